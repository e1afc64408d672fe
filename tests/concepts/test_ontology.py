import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lixtopdf.concepts.ontology import Concept, builtin
from lixtopdf.concepts.text import fold, plain
from lixtopdf.concepts.vocabulary import read
from lixtopdf.errors import WrapperError

ontology = builtin()

KINDS = {
    "integer": "0|007|-12|1,234|1 234 567|1.234.567|1,23,456|１２３|١٢٣|12,-",
    "decimal": "1.5|1.234|0,123|1.234,56|(12.00)|12.00-|−3.5|.5|1'234.50|1.5e-3",
    "money": "$5|1.234,56 €|EUR12.50|US$ 3|-£4|$(4.00)|Rs. 1,23,456|1,200円|$9.00 USD|12.00 CR",
    "percentage": "5%|12,5 %|-0.3%|(4%)|５％",
    "date": "03/04/2025|2025-03-04|4.3.25|4 March 2025|March 4th, 2025|04-MAR-25|04MAR2025"
    "|Di., 4. März 2025|1er août 2025|4 de marzo de 2025|1º de março de 2025|4 maart 2025"
    "|2025年3月4日|令和７年３月４日|2025년 3월 4일|2025. 03. 04.",
    "partial-date": "5 March|March 2025|03/15|3月4日",
    "date-time": "2025-03-04 12:30|2025-03-04T12:30:00Z|4 March 2025 at 9:05 pm",
    "time": "9:05|21:05:30|9:05 PM|9 a.m.|21h05|14.30 Uhr",
    "duration": "1:23.456|45:10|1'23.456|1'23\"456|1h 02m 03s|+1.234s|:30|1:02:03.4",
    "email": "first.last@example.com",
    "url": "https://example.com/a?b=1|www.example.org|example.com",
    "iban": "DE00 1234 5678 0000 1111 22|NL00BANK0123456789",
    "phone": "+49 30 555010|(555) 555-0100|030 / 5550100|555-555-0100",
    "code": "INV-1|R12|24.91²|20-45-77|31/02/2025|1.2.3|12,34,5|A4",
    "text": "|Total|Room 12|ABC 123|May|12 Mayfair 2025|S.p.A.|1 2 3",
}


@pytest.mark.parametrize("kind", KINDS)
def test_values_have_their_kind(kind):
    texts = KINDS[kind].split("|")
    assert {text: ontology.kind_of(text) for text in texts} == dict.fromkeys(texts, kind)
    assert all(ontology.holds(name, t) for name in ontology.lineage(kind) for t in texts if t)


def test_a_text_can_hold_for_a_second_kind():
    assert ontology.holds("decimal", "1,234")
    assert ontology.holds("duration", "12:30")
    assert not ontology.holds("integer", "1,23")
    assert not ontology.holds("date", "Date")
    assert not ontology.holds("text", "12")


@pytest.mark.parametrize(
    ("column", "kind"),
    [
        (["1", "1.234"], "integer"),
        (["1", "$2.50"], "number"),
        (["12:30", "45:10"], "duration"),
        (["A1", "12"], "code"),
        (["one", "12"], None),
    ],
)
def test_a_column_has_the_kind_that_all_its_values_share(column, kind):
    assert ontology.common_kind(column) == kind


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("date", "INV-12 of 3 March 2025, due 04/05/2025.", ["3 March 2025", "04/05/2025"]),
        ("date", "Lindenau, den 04.03.2025 12:30", ["04.03.2025"]),
        ("date", "発行日２０２５年３月４日です", ["２０２５年３月４日"]),
        ("money", "Total:$1,200.50 (was 1.300,00 €).", ["$1,200.50", "1.300,00 €"]),
        ("number", "INV-12 on 04/05/2025 at 12:30", []),
        ("number", "Bolts - 15.00", ["15.00"]),
        ("number", "Total.......(12.00)", ["(12.00)"]),
        ("number", "12  345", ["12", "345"]),
        ("decimal", "24.91²", ["24.91"]),
        ("code", "Invoice #A-12 (copy 2)", ["A-12", "2"]),
        ("email", "Write to a@example.com.", ["a@example.com"]),
        ("continued", "Table 3 (continued)", ["continued"]),
    ],
)
def test_instances_are_found_inside_a_text(name, text, found):
    assert [text[start:stop] for start, stop in ontology.find(name, text)] == found


@pytest.mark.parametrize(
    ("label", "texts"),
    [
        ("plain-total", "TOTAL:|Total (EUR)|Total US$|Totaal in EUR|合計|Итого|कुल"),
        ("subtotal", "Sub-Total|Zwischensumme|sous total|小計"),
        ("grand-total", "Total incl. 21% VAT|TOTAL T.T.C.|Total TTC en euros|Rechnungsbetrag"),
        ("net-total", "Total H.T.|Base imponible|Summe netto"),
        ("tax", "VAT 19%|21% btw|GST @ 5%|zzgl. 19 % MwSt."),
        ("invoice-number", "Invoice Nº|N° de facture|Rechnungs-Nr.|Fatura n.º|ＩＮＶＯＩＣＥ ＮＯ"),
        ("invoice-date", "Date d’émission|FECHA DE EMISION|Rechnungsdatum / Invoice date"),
        ("continued", "(cont'd)|Fortsetzung|続き"),
    ],
)
def test_labels_are_known_however_they_are_set(label, texts):
    texts = texts.split("|")
    assert {text: ontology.labels_of(text)[:1] for text in texts} == dict.fromkeys(texts, (label,))


@pytest.mark.parametrize(
    "text", ["", "--", "Totally", "Total care plan", "Total 12", "5%", "EUR", "INV-1"]
)
def test_other_text_is_no_label(text):
    assert ontology.labels_of(text) == ()


def test_any_total_is_a_total():
    assert ontology.lineage("subtotal") == ("subtotal", "total")
    assert ontology.holds("total", "Net à payer")
    assert not ontology.holds("grand-total", "Subtotal")


@pytest.mark.parametrize(
    ("text", "label", "rest"),
    [
        ("Invoice #123", "invoice-number", "123"),
        ("Invoice No.123", "invoice-number", "123"),
        ("Invoice N-123", "invoice-number", "N-123"),
        ("Invoice INV-123", "invoice-number", "INV-123"),
        ("Invoice NR2025", "invoice-number", "NR2025"),
        ("Facture n° : F-12", "invoice-number", "F-12"),
        ("Invoice date 4 March", "invoice-date", "4 March"),
        ("Total EUR 12.00", "total", "EUR 12.00"),
        ("Total (EUR): 12.00", "total", "12.00"),
        ("Total in EUR 12.00", "total", "EUR 12.00"),
        ("Total: -5", "total", "-5"),
        ("Total ..... 5", "total", "5"),
        ("Discount: 5%", "discount", "5%"),
        ("合計金額1200円", "grand-total", "1200円"),
    ],
)
def test_a_label_is_parted_from_the_value_on_its_line(text, label, rest):
    found = ontology.label_at_start(text)
    assert label in found.labels
    assert text[found.stop :] == rest


def test_the_prefix_of_a_code_is_no_label():
    assert ontology.label_at_start("INV-123") is None
    assert ontology.label_at_start("PO4711") is None


def test_labels_are_given_in_all_seven_languages():
    for name, label in read("labels").items():
        assert name not in ontology.kinds
        assert name == "total" or {"en", "de", "fr", "es", "pt", "it", "nl"} <= label.keys()
        for synonyms in label.values():
            assert all(each.count("(") == each.count(")") for each in synonyms.split(","))


def test_a_wrapper_adds_its_own_concepts():
    own = ontology.extended(
        [
            Concept("party", words=("Green Party", "Liberal")),
            Concept("part", regex=r"P-\d{3}"),
            Concept("subtotal", words=("Bits so far",)),
        ]
    )
    own = pickle.loads(pickle.dumps(own))
    assert own.holds("party", "GREEN PARTY")
    assert own.holds("part", "P-123")
    assert not own.holds("part", "P-1234")
    assert own.find("part", "see P-123") == [(4, 9)]
    assert own.holds("total", "Bits so far:")
    assert own.holds("subtotal", "Subtotal")
    assert "party" not in ontology
    assert not ontology.holds("total", "Bits so far")


def test_faulty_concepts_are_named():
    with pytest.raises(WrapperError, match='"part" is faulty'):
        ontology.extended([Concept("part", regex="(")])
    with pytest.raises(WrapperError, match='no concept named "mony"'):
        ontology.holds("mony", "5")


def test_fold_keeps_only_what_is_spelt():
    assert fold("Échéance :") == fold("E\u0301CHE\u0301ANCE") == "echeance"
    assert fold("Straße № ﬁ") == "strassenofi"
    assert fold("합계") == "합계"


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text("0129.,:-/ ()$%'eMay年月²T", max_size=16) | st.text(max_size=16))
def test_whatever_is_found_holds(text):
    assert len(plain(text)) == len(text)
    assert ontology.kind_of(text) in ontology.kinds
    ontology.labels_of(text)
    for kind in ontology.kinds:
        assert all(ontology.holds(kind, text[a:b]) for a, b in ontology.find(kind, text))

"""What the kinds of example teach, and which are refused."""

import pytest

from lixtopdf.errors import ExampleError
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Mark
from lixtopdf.wrapper.xmlfile import dumps
from tests.paper import ARTICLES, stock, stock_examples, teach

CREWS = """
    *Crew list*

    *Name*               *Boat*          *Berth*
    Ada Norvane          Petrel               12
    Ben Kestrom          Skua                 31
    Cai Veldmar          withdrawn             7
    Dora Quillon         Fulmar               18
    Eli Brisalto         withdrawn            22
    Fay Ostrelia         Gannet                5
"""


def test_one_row_gives_every_row_and_not_the_total(stock_paper, stock_wrapper):
    assert stock_paper.rows(stock_wrapper) == [
        ("Eastmere", "14.03.2024", str(no), name, str(qty), f"{price:.2f}", f"{qty * price:.2f}")
        for no, (name, qty, price) in enumerate(ARTICLES, 1)
    ]


def test_the_same_clicks_give_the_same_file(stock_paper, stock_wrapper):
    assert dumps(teach([stock_paper], *stock_examples(stock_paper))) == dumps(stock_wrapper)


def test_a_single_click_gives_its_column(stock_paper):
    wrapper = teach([stock_paper], stock_paper.example("item", article="Oak panel", partial=True))
    assert stock_paper.rows(wrapper) == [(name,) for name, *_ in ARTICLES]


def test_half_marked_records_teach_their_fields_together(stock_paper):
    wrapper = teach(
        [stock_paper],
        stock_paper.example("item", article="Oak panel", price="31.20", partial=True),
        stock_paper.example("item", article="Glass shelf", value="38.25", partial=True),
    )
    assert stock_paper.rows(wrapper) == [(n, f"{p:.2f}", f"{q * p:.2f}") for n, q, p in ARTICLES]


def test_a_rejected_record_takes_its_like_with_it(paper):
    crews = paper(CREWS)
    wanted = crews.example("crew", name="Ada Norvane", boat="Petrel")
    unwanted = crews.example("crew", name="Cai Veldmar", boat="withdrawn", reject=True)
    assert len(crews.rows(teach([crews], wanted))) == 6
    boats = [boat for _, boat in crews.rows(teach([crews], wanted, unwanted))]
    assert boats == ["Petrel", "Skua", "Fulmar", "Gannet"]


def test_a_field_may_be_marked_in_another_document(paper):
    form = "*Delivery note*\n\nCarrier:      {}\nDock:         {}\n"
    plain = paper(form.format("Norvane", "B4"))
    insured = paper(form.format("Kestrom", "C1") + "Insurer:      Veldmar Mutual\n")
    wrapper = teach(
        [plain, insured],
        plain.example("note", carrier="Norvane"),
        insured.example("note", carrier="Kestrom", insurer="Veldmar Mutual"),
    )
    third = paper(form.format("Quillon", "A2") + "Insurer:      Ostrelia\n")
    assert third.rows(wrapper) + plain.rows(wrapper) == [("Quillon", "Ostrelia"), ("Norvane", "")]
    assert plain.extract(wrapper).status == insured.extract(wrapper).status == "ok"


def test_a_wrapped_description_stays_in_its_row(paper, stock_wrapper):
    wrapped = paper(stock().replace("62.40\n", "62.40\n       oiled and sanded\n"))
    articles = [row[3] for row in wrapped.rows(stock_wrapper)]
    assert articles[1:3] == ["Oak panel oiled and sanded", "Copper wire"]


def test_a_value_that_starts_in_mid_line_is_marked_in_pieces(paper):
    notes = paper("""
        *Case 101*
        Finding: The gate was left open all night and
        the goats got out.

        *Case 102*
        Finding: Nothing was amiss.

        *Case 103*
        Finding: A lamp on the north quay had failed and
        was replaced at dawn.
        """)
    pieces = ["The gate was left open all night and", "the goats got out."]
    wrapper = teach([notes], notes.example("case", number="101", finding=pieces))
    assert notes.rows(wrapper) == [
        ("101", " ".join(pieces)),
        ("102", "Nothing was amiss."),
        ("103", "A lamp on the north quay had failed and was replaced at dawn."),
    ]


def test_a_value_that_runs_over_a_page_is_marked_in_pieces(paper):
    pieces = ["Oak panel, oiled and", "sanded"]
    text = stock().replace("Oak panel".ljust(20), pieces[0])
    sample = paper(text.replace("62.40\n", "62.40\n===\n       sanded\n"))
    wrapper = teach([sample], sample.example("item", article=pieces, value="62.40"))
    assert sample.rows(wrapper)[:3] == [
        ("Brass hinge", "10.00"),
        ("Oak panel, oiled and sanded", "62.40"),
        ("Copper wire", "8.50"),
    ]


def test_unmarked_documents_show_which_words_are_data(paper):
    card = "*Member card*\n\n*{}*\n{}\n\nValid until:     {}\n"
    sample = paper(card.format("Harbour Rowing Club", "Ada Norvane", "2031"))
    other = paper(card.format("Valley Chess Circle", "Ben Kestrom", "2029"))
    wrapper = teach([sample, other], sample.example("card", member="Ada Norvane", until="2031"))
    assert b"Rowing" not in dumps(wrapper) and b"Member card" in dumps(wrapper)
    third = paper(card.format("Eastmere Choir", "Cai Veldmar", "2030"))
    assert (third.rows(wrapper), third.extract(wrapper).status) == ([("Cai Veldmar", "2030")], "ok")


def test_an_unmarked_document_of_another_family_does_no_harm(paper, stock_paper, stock_wrapper):
    wrapper = teach([stock_paper, paper(CREWS)], *stock_examples(stock_paper))
    assert stock_paper.rows(wrapper) == stock_paper.rows(stock_wrapper)
    assert paper(CREWS).extract(wrapper).status == "no-match"


def test_a_translated_label_still_finds_its_value(paper):
    form = "*Harbour dues*\n\n{:22}{}\n{:22}{}\nBerth code:           B4\nVessel class:    K\n"
    sample = paper(form.format("Invoice date:", "14.03.2024", "Due date:", "28.03.2024"))
    wrapper = teach([sample], sample.example("bill", due="28.03.2024", berth="B4"))
    german = paper(form.format("Fällig am:", "30.05.2024", "Invoice date:", "16.05.2024"))
    assert german.rows(wrapper) == [("30.05.2024", "B4")]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"name": "Ada Norvane", "boat": "Petrel", "reject": True}, "the other rejects"),
        ({"name": "Ada", "boat": "Petrel"}, 'mark "name" of one record differently'),
        ({"name": "Ada Norvane"}, 'one marks "boat", and the other leaves it empty'),
    ],
)
def test_marks_that_contradict_each_other_are_named(paper, second, cause):
    crews = paper(CREWS)
    first = crews.example("crew", name="Ada Norvane", boat="Petrel")
    with pytest.raises(ExampleError, match=f"examples 1 and 2 contradict each other: .*{cause}"):
        teach([crews], first, crews.example("crew", **second))


def test_fields_that_swap_columns_between_examples_are_refused(paper):
    crews = paper(CREWS)
    with pytest.raises(ExampleError, match=r"example [12]\b.*\b[12]\b"):
        teach(
            [crews],
            crews.example("crew", name="Ada Norvane", boat="Petrel"),
            crews.example("crew", name="Skua", boat="Ben Kestrom"),
        )


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        (Mark(1, Box(300, 600, 400, 620)), "holds no text: it is on blank paper"),
        (Mark(2, Box(40, 40, 90, 60)), "there is no page 2"),
    ],
)
def test_a_mark_on_nothing_is_refused(stock_paper, mark, cause):
    with pytest.raises(ExampleError, match=f'example 1, field "article": .*{cause}'):
        teach([stock_paper], stock_paper.example("item", article=mark))

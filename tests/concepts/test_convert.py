from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal, get_decimal_symbol
from hypothesis import given, settings
from hypothesis import strategies as st

from lixtopdf.concepts.convert import (
    Conversion,
    as_text,
    choices,
    convert,
    propose,
    settle,
    wording,
)
from lixtopdf.errors import WrapperError

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
SEVEN = ["en_US", "en_GB", "en_IN", "de_DE", "de_AT", "de_CH", "fr_FR", "fr_CA", "es_ES", "es_MX"]
SEVEN += ["pt_PT", "pt_BR", "it_IT", "nl_NL"]
EAST_ASIAN = ["ja_JP", "zh_CN", "ko_KR"]
locales = st.sampled_from([*SEVEN, *EAST_ASIAN, "sv_SE", "pl_PL", "ru_RU", "tr_TR", "he_IL"])
amounts = st.builds(
    lambda whole, places: Decimal(whole).scaleb(-places),
    st.integers(-(10**10), 10**10),
    st.integers(0, 3),
)
days = st.dates(date(1950, 1, 1), date(2049, 12, 31))
NUMBER, DATE = Conversion("number"), Conversion("date")


def converted(text, conversion):
    value = convert(text, conversion)
    return None if value is None else as_text(value)


@seeded
@given(amounts, locales)
def test_a_number_of_any_locale_is_read_right_or_not_at_all(amount, locale):
    text = format_decimal(amount, locale=locale)
    assert convert(text, NUMBER) in (amount, None)
    assert convert(text, Conversion("number", get_decimal_symbol(locale))) == amount


@seeded
@given(
    st.integers(-(10**10), 10**10),
    locales,
    st.sampled_from(["EUR", "USD", "GBP", "CHF", "BRL", "INR", "CAD"]),
    st.sampled_from(["standard", "accounting"]),
)
def test_money_with_cents_needs_no_other_evidence(cents, locale, currency, style):
    amount = Decimal(cents).scaleb(-2)
    text = format_currency(amount, currency, locale=locale, format_type=style)
    assert convert(text, Conversion("money")) == amount, text


@seeded
@given(days, st.sampled_from(SEVEN + EAST_ASIAN), st.sampled_from(["long", "full"]))
def test_a_date_in_words_needs_no_other_evidence(day, locale, style):
    text = format_date(day, style, locale)
    assert convert(text, DATE) == day, text


@seeded
@given(days, locales, st.sampled_from(["short", "medium"]))
def test_a_short_date_is_read_right_or_not_at_all(day, locale, style):
    assert convert(format_date(day, style, locale), DATE) in (day, None)


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("number", "1.234,56", "1234.56"),
        ("number", "1 234", "1234"),
        ("number", "1,23,456", "123456"),
        ("number", "(12.00)", "-12.00"),
        ("number", "12.00-", "-12.00"),
        ("number", "-0.00", "0.00"),
        ("number", "1.5E+3", "1500"),
        ("money", "1.200,– €", "1200"),
        ("percentage", "12,5 %", "12.5"),
        ("date", "03.04.2025", "2025-04-03"),
        ("date", "04/04/2025", "2025-04-04"),
        ("date", "09/25/25", "2025-09-25"),
        ("date", "20250304", "2025-03-04"),
        ("date", "mar. 4 mars 2025", "2025-03-04"),
        ("date", "令和元年5月1日", "2019-05-01"),
        ("seconds", "1:23.456", "83.456"),
        ("seconds", "59.123", "59.123"),
        ("seconds", "1:02:03,5", "3723.5"),
        ("seconds", "1'23\"456", "83.456"),
        ("seconds", "1h02'03", "3723"),
        ("seconds", "1h 5s", "3605"),
        ("seconds", "-0:01.5", "-1.5"),
        ("seconds", ":30", "30"),
    ],
)
def test_values_convert(kind, text, value):
    assert converted(text, Conversion(kind)) == value


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("number", "1,234|1.234|007|24.91²|5%|12.00 CR|1,2,3|--5|<5|5 kg|"),
        ("percentage", "$5"),
        ("date", "03/04/2025|03-04-2025|24/03/15|31/02/2025|March 2025|5 March"),
        ("seconds", "DNF|1:75.0|+1 lap"),
    ],
)
def test_what_is_in_doubt_does_not_convert(kind, texts):
    assert [t for t in texts.split("|") if convert(t, Conversion(kind)) is not None] == []


def test_a_value_that_contradicts_the_conversion_does_not_convert():
    assert convert("1,50", Conversion("number", ".")) is None
    assert convert("13/01/2025", Conversion("date", order="mdy")) is None


@pytest.mark.parametrize(
    ("texts", "mark"),
    [
        ("1,234|2.50", "."),
        ("1,234|0,5", ","),
        ("1,234|Total: 12,50 €|Version 1.10", ","),
        ("1,023|640|812|955|701|333", "."),
        ("1,250|2|12|100", None),
        ("1.234|2.1|Scope|Terms", None),
        ("1,234|2.50|2,50", None),
    ],
)
def test_the_decimal_mark_is_settled_by_evidence(texts, mark):
    assert settle(NUMBER, texts.split("|")).decimal == mark


@pytest.mark.parametrize(
    ("texts", "order"),
    [
        ("03/04/2025|13/04/2025", "dmy"),
        ("03/04/2025|Please pay by 04/18/2025.", "mdy"),
        ("03/04/2025|13/04/2025|04/13/2025", None),
        ("03/04/2025|2025-04-13|4 May 2025", None),
        ("24/03/15|24/03/16|24/03/19", "ymd"),
        ("15/03/24|16/03/24|19/03/24", "dmy"),
        ("24/03/15|Total", "dmy"),
        ("24/03/15|Total|請求書", None),
        ("03.04.25|Datum", "dmy"),
        ("03-04-2025|Factuurdatum|Omschrijving|Aantal", "dmy"),
        ("03/04/2025|Report|Suite 100|Article 5|Date", None),
    ],
)
def test_the_date_order_is_settled_by_evidence(texts, order):
    assert settle(DATE, texts.split("|")).order == order


def test_what_is_known_is_not_settled_again():
    assert settle(Conversion("number", ","), ["2.50"]).decimal == ","
    assert settle(Conversion("date", order="mdy"), ["13/04/2025"]).order == "mdy"


@pytest.mark.parametrize(
    ("column", "conversion"),
    [
        ("1|22|-|n/a|", NUMBER),
        ("1.234|2,50", Conversion("number", ",")),
        ("$1,200.00|35.00", Conversion("money", ".")),
        ("5%|7,5%", Conversion("percentage", ",")),
        ("03/04/2025|03/14/2025", Conversion("date", order="mdy")),
        ("1:23.456|59.123|1:24.000|1:25.100|DNF", Conversion("seconds")),
        ("", None),
        ("007|120", None),
        ("11|12|13|14|R15", None),
        ("10115|80331", None),
        ("1234567890123456789|12", None),
        ("1,234|5,678", None),
        ("03/04/2025|05/06/2025", None),
        ("$5|€5", None),
        ("9:30|37:30", None),
        ("2025-03-04 12:30", None),
        ("Bolts|Nuts|12", None),
    ],
)
def test_a_column_suggests_its_conversion(column, conversion):
    assert propose(column.split("|")) == conversion


def test_the_document_decides_what_the_column_cannot():
    assert propose(["1,234"], ["Fee", "$2.50"]) == Conversion("number", ".")


def test_every_menu_entry_has_its_own_wording():
    assert len({wording(each) for each in choices()}) == len(choices())


def test_an_unknown_conversion_is_refused():
    with pytest.raises(WrapperError, match='"euro" is not a conversion'):
        Conversion("euro")


@seeded
@given(st.text("0129.,:-+/ ()$%'\"ehms年月", max_size=12))
def test_any_text_gives_a_value_that_reads_back_or_none(text):
    for conversion in choices():
        value = convert(text, conversion)
        if isinstance(value, Decimal):
            assert convert(as_text(value), Conversion("number", ".")) == value

"""A later edition of a template words its labels and headings a little differently."""

from lixtopdf.extract.rewording import shared_words
from tests.paper import teach

BERTHS = """
    *Harbour berths*

    *{}*     *{}*         *Skipper*          *Fee*

    B10       Petrel             Norvane           120.00
    B22       Skua               Kestrom            85.50
    B31       Gannet             Veldmar           240.00
"""
ENTRY = """
    *Vessel {0}*
    Home port:          Eastmere
    {1:20}{0}0 crates
"""


def messages(result):
    return " ".join(problem.message for problem in result.problems)


def register(label="Cargo:", without=()):
    entries = (ENTRY.format(number, label) for number in range(1, 9))
    return "".join(
        entry.rpartition(f"    {label}")[0] if number in without else entry
        for number, entry in enumerate(entries, 1)
    )


def register_wrapper(paper, without=()):
    sample = paper(register(without=without))
    first = sample.example("call", vessel="Vessel 1", port="Eastmere", cargo="10 crates")
    port = sample.mark("Eastmere", 2)
    return teach(
        [sample], first, sample.example("call", vessel="Vessel 2", port=port, cargo="20 crates")
    )


def test_words_are_shared_in_full_or_cut_short():
    assert shared_words("Qty shipped:", "Shipped:") == 1
    assert shared_words("Descr.", "Description of goods") == 1
    assert shared_words("Date of birth:", "Date of issue:") == 0.5
    assert shared_words("No.", "Number") == 0


def test_a_lengthened_label_gives_its_value_and_is_reported(paper):
    wrapper, later = register_wrapper(paper), paper(register("Cargo on board:"))
    assert later.rows(wrapper)[2] == ("Vessel 3", "Eastmere", "30 crates")
    assert "“Cargo on board:” was taken for “Cargo:”" in messages(later.extract(wrapper))


def test_a_usual_field_that_no_record_has_is_reported(paper):
    wrapper = register_wrapper(paper, without=(4, 6))
    assert paper(register(without=(1, 2, 3))).extract(wrapper).status == "ok"
    assert "no call has cargo" in messages(paper(register(without=range(9))).extract(wrapper))


def test_a_reworded_heading_is_known_by_a_word_that_it_keeps(paper):
    sample = paper(BERTHS.format("Berth", "Boat name"))
    marks = {"berth": "B10", "boat": "Petrel", "skipper": "Norvane", "fee": "120.00"}
    wrapper = teach([sample], sample.example("berth", **marks))
    later = paper(
        """
        *Berth*     *Flag*     *Name of craft*       *Skipper*            *Fee*

        B14       NO       Tern                Brisalto           60.00
        B15       DK       Fulmar              Ostrelia           75.00
        """
    )
    assert later.rows(wrapper)[1] == ("B15", "Fulmar", "Ostrelia", "75.00")


NOTICE = """
    *Landing notice*

    Vessel: Petrel                {} 14.03.2024
    Port: Eastmere                Crates: 12
"""


def test_a_value_after_an_unknown_label_is_missed_with_a_report(paper):
    sample = paper(NOTICE.format("Landed:"))
    marks = sample.example("notice", vessel="Petrel", day="14.03.2024", crates="12")
    result = paper(NOTICE.format("Brought in:")).extract(teach([sample], marks))
    assert "day" in messages(result)


def test_a_value_that_runs_past_a_lost_label_is_reported(paper):
    line = "\n    *Landing notice*\n\n    Vessel: Petrel {} Eastmere Skipper: Norvane\n"
    sample = paper(line.format("Port:"))
    wrapper = teach([sample], sample.example("notice", vessel="Petrel"))
    assert "runs on since “Port:” is missing" in messages(paper(line.format("at")).extract(wrapper))

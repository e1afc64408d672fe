"""Which rows of a list are records, and which of its texts are in their cells."""

from tests.paper import teach

RULE = "+" + "-" * 74 + "+"
PARTS = (
    ("A10", "Brass hinge", "Eastmere", "12"),
    ("B22", "Oak panel", "Westholm", "7"),
    ("C31", "Copper wire", "Northwick", "40"),
    ("D47", "Glass shelf", "Southby", "3"),
)
LEDGER = """
    *Account*        *Purpose*                  *Amount*    *Fund*

    4010           Harbour dredging            1,200    A
    4020           Lamp oil                      310    B
    4030           Rope                           95    A
    4040           Pilot boat                  2,400    C
{}
"""
VOTES = """
    *Choice*                       *Votes*

    Harbour party                  410
    Island league                  385
    Quay alliance                  120
    {:28}{:>6}
"""
GROUPS = """
    *Timber*
    Oak panel             12     4.10
    Ash beam               7     9.25

    *Metal*
    Brass hinge           40     2.50
    Copper wire            3     0.85
{}
"""


def grid(headings, rows, widths=(12, 20, 18, 10)):
    """A table with a ruling round every cell. A line feed wraps a cell."""
    lines = [RULE]
    for row in ([f"*{heading}*" for heading in headings], *rows):
        cells = [cell.split("\n") for cell in row]
        for index in range(max(map(len, cells))):
            texts = ["".join(cell[index : index + 1]) for cell in cells]
            lines.append("".join(f"|  {t:{w}}" for t, w in zip(texts, widths, strict=True)) + "|")
        lines.append(RULE)
    return "\n".join(["*Parts in store*", "", *lines])


def parts_wrapper(paper):
    sample = paper(grid(("Part code", "Article", "Depot", "Quantity"), PARTS * 3))
    marks = dict(zip(("code", "article", "depot", "qty"), PARTS[0], strict=True))
    return teach([sample], sample.example("part", **marks))


def test_a_ruled_cell_stands_in_for_its_reworded_heading(paper):
    other = paper(grid(("Part code", "Goods", "Store", "Quantity"), PARTS, (12, 30, 10, 10)))
    wrapper = parts_wrapper(paper)
    assert other.rows(wrapper) == list(PARTS)
    assert "worded differently" in other.extract(wrapper).problems[0].message


def test_a_ruled_cell_is_read_whole_though_the_sample_wraps_none(paper):
    rows = [*PARTS[:2], ("C31", "Copper wire", "North\nwick", "40"), PARTS[3]]
    found = paper(grid(("Part code", "Article", "Depot", "Quantity"), rows)).rows(
        parts_wrapper(paper)
    )
    assert [row[2] for row in found] == ["Eastmere", "Westholm", "North wick", "Southby"]


def test_a_shortened_heading_is_known_by_its_place(paper):
    both = "*Office*          *Audited actual*      *Plan*      *Actual*      *Budget*\n"
    rows = "Harbour{:25}{:12}{:14}{:14}\nLights {:25}{:12}{:14}{:14}\nPilots {:25}{:12}{:14}{:14}"
    sample = paper(both + rows.format(*range(101, 113)))
    marks = {"office": "Harbour", "before": "101", "now": "103", "budget": "104"}
    wrapper = teach([sample], sample.example("line", **marks))
    fewer = f"*Office*{'*Actual*':>20}{'*Budget*':>20}\nHarbour{71:19}{74:16}"
    assert paper(fewer).rows(wrapper) == [("Harbour", "71", "", "74")]


def test_the_figures_under_a_total_belong_to_it(paper):
    sample = paper(LEDGER.format(""))
    wrapper = teach([sample], sample.example("line", amount="1,200", fund="A"))
    totals = f"{'':19}{'Total by fund':28}1,295    A\n{'':49}310    B\n{'':47}2,400    C"
    assert paper(LEDGER.format(totals)).rows(wrapper) == sample.rows(wrapper)
    assert len(sample.rows(wrapper)) == 4


def test_a_row_that_is_less_than_another_is_no_total(paper):
    sample = paper(VOTES.format("Pier union", "66"))
    wrapper = teach([sample], sample.example("result", choice="Harbour party", votes="410"))
    assert paper(VOTES.format("Postal totals", "14")).rows(wrapper)[-1] == ("Postal totals", "14")
    assert len(paper(VOTES.format("Party totals", "915")).rows(wrapper)) == 3


def test_a_row_after_the_end_of_its_table_is_reported(paper):
    sample = paper(LEDGER.format(""))
    marks = {"account": "4010", "purpose": "Harbour dredging", "amount": "1,200", "fund": "A"}
    wrapper = teach([sample], sample.example("line", **marks))
    late = f"\n    *Withdrawn*\n{'':19}{'Ice house':37}B"
    result = paper(LEDGER.format(late)).extract(wrapper)
    assert any("Ice house" in problem.message for problem in result.problems)


def test_a_note_under_a_list_is_no_problem(paper):
    sample = paper(LEDGER.format(""))
    marks = {"account": "4010", "amount": "1,200"}
    wrapper = teach([sample], sample.example("line", **marks))
    assert paper(LEDGER.format("    Note: amounts are rounded")).extract(wrapper).problems == []


def test_a_title_far_from_the_lists_is_no_empty_group(paper):
    sample = paper(GROUPS.format(""))
    wrapper = teach(
        [sample],
        sample.example("group", kind="Metal"),
        sample.example("item", article="Oak panel", qty="12", price="4.10"),
    )
    signed = "===\nSigned for the store\n*The keeper*\n*Eastmere*      *Quay office*"
    other = paper(GROUPS.format("").replace("\n    ", "\n") + signed)
    assert other.rows(wrapper) == sample.rows(wrapper)

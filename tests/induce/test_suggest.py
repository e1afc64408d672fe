"""What is suggested for a document without any mark."""

from contextlib import ExitStack

import pytest

from lixtopdf.errors import ExampleError
from lixtopdf.extract.replay import extract
from lixtopdf.induce.learn import learn
from lixtopdf.induce.suggest import suggest
from lixtopdf.layout.document import Document

TREES = ("Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Pine")


def suggested_rows(documents):
    wrapper = learn(suggest(documents), documents)
    results = (extract(wrapper, document) for document in documents.values())
    return [{k: v.text for k, v in row.values.items()} for r in results for row in r.rows()]


def values(*papers):
    with ExitStack() as stack:
        documents = {paper.name: stack.enter_context(Document(paper.path)) for paper in papers}
        return [tuple(row.values()) for row in suggested_rows(documents)]


def test_suggestion_gives_every_item_with_its_invoice(documents):
    rows = suggested_rows(documents)
    assert len(rows) == 14
    assert rows[-1].items() >= {"invoice_number": "HS-20455", "amount": "6,492.08"}.items()


def test_records_may_be_made_of_labelled_values(paper):
    people = [(name, f"R-{n}7", f"{n}1 May 2020") for n, name in enumerate(("Ada", "Bo", "Cy"))]
    page = "".join(f"Name:      {a}\nLicence:   {b}\nIssued:    {c}\n\n" for a, b, c in people)
    assert values(paper(page)) == people


def test_prose_has_nothing_to_suggest(paper):
    with pytest.raises(ExampleError, match="no list and no labelled values"):
        values(paper("It was a quiet morning by the sea."))


def test_lanes_out_of_step_are_one_list(paper):
    rows = [(f"{n + 10}", tree, f"{n}.50") for n, tree in enumerate(TREES)]
    lines = [f"{a}   {b:14}{c}" for a, b, c in rows]
    page = "".join(
        f"{left}\n{'':45}{right}\n" for left, right in zip(lines[:5], lines[5:], strict=True)
    )
    assert sorted(values(paper(page))) == rows


def test_figure_on_the_last_line_of_a_wrapped_text_stays_in_its_row(paper):
    page, rows = "*Units*    *Holding*                          *Value*\n", []
    for n, tree in enumerate(TREES):
        more = " and its many subsidiaries" * (n % 2)
        rows.append((f"{n + 1},200", f"{tree} Timber Holdings{more}", f"{n + 1}5.00"))
        first = f"{rows[-1][0]:>6}   {tree} Timber Holdings"
        page += f"{first}\n{'':8}{more:33}" if more else f"{first:41}"
        page += f"{rows[-1][2]:>6}\n"
    assert values(paper(page)) == rows


def test_titles_between_the_rows_become_their_groups(paper):
    rows = [
        (region, f"{tree} Park", f"{r + 1}{n}", f"{n}.50")
        for r, region in enumerate(("North", "South", "East", "West"))
        for n, tree in enumerate(TREES[2 * r : 2 * r + 3])
    ]
    page = "".join(
        f"\n*{region}*\n" * (n % 3 == 0) + f"  {park:20}{count}      {price}\n"
        for n, (region, park, count, price) in enumerate(rows)
    )
    assert values(paper(page)) == rows


def test_sparse_rows_are_records_but_totals_and_footnote_signs_are_left_out(paper):
    rows = [(tree, f"1{n}", f"2{n}.5", f"3{n}.5", f"4{n}.5") for n, tree in enumerate(TREES)]
    rows[3], rows[7] = rows[3][:2], rows[7][:2]
    lines = [f"{tree:16}" + "".join(f"{v:>10}" for v in rest) for tree, *rest in rows]
    lines[0] += "†"
    head = "*Tree*                 *Count*    *Height*     *Girth*    *Spread*"
    total = f"{'Woodland Total':16}" + "".join(f"{v:>10}" for v in (145, 196.5, 276.5, 356.5))
    assert values(paper("\n".join([head, *lines, total]))) == rows


def test_list_that_the_family_shares_beats_a_richer_one(paper):
    def report(start, headings):
        shared = "*Site*            *Planted*      *Felled*\n"
        shared += "".join(f"{t:20}{start + n}{start + 2 * n:>12}\n" for n, t in enumerate(TREES))
        own = "".join(f"{f'*{heading}*':>12}" for heading in headings) + "\n"
        own += "".join(
            "".join(f"{f'{n}.{c}5':>12}" for c in range(len(headings))) + "\n" for n in range(10)
        )
        return paper(f"*Forest report*\n\n{shared}===\n{own}")

    rows = values(
        report(100, ("Marsh", "Heath", "Fen", "Moor", "Dale")), report(200, ("Bog", "Glen"))
    )
    assert [row[-3:] for row in rows[::10]] == [("Alder", "100", "100"), ("Alder", "200", "200")]


def test_entry_keeps_all_the_lines_of_its_paragraph(paper):
    text = (
        "This course looks at how the tree grows, and at the uses",
        "of its wood.",
        "Held in spring.",
    )
    page = "".join(
        f"*FOR 10{n} - {tree} Studies*\n\n" + "\n".join(text).replace("tree", tree) + "\n\n"
        for n, tree in enumerate(TREES[:6])
    )
    assert values(paper(page))[-1] == (
        "FOR 105",
        "Hazel Studies",
        " ".join(text).replace("tree", "Hazel"),
    )

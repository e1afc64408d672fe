import random

import pymupdf
from hypothesis import given, settings
from hypothesis import strategies as st

from lixtopdf.layout.document import Document
from lixtopdf.spatial.box import Box
from lixtopdf.understand.tables.areas import Area
from lixtopdf.understand.tables.find import find_tables
from lixtopdf.understand.tables.given import table_in
from lixtopdf.understand.tables.logical import entries

TEXTS = [
    *("", "", "7", "1,204.50", "12 (3.4)", "2024", "-", "$", "9.5 8.1", "Total", "of the", "Net:"),
    *("A longer label that spans", "Table 2", "------", "--- Mid ---", "|", "a", "Dues ......."),
]
places = st.integers(0, 8)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.lists(st.lists(st.sampled_from(TEXTS), min_size=2, max_size=6), min_size=2, max_size=9),
    st.lists(st.tuples(st.booleans(), places, places, places), max_size=16),
)
def test_cells_never_overlap_and_hold_each_word_once(tmp_path_factory, rows, rules):
    chance = random.Random(repr(rows))
    path = tmp_path_factory.getbasetemp() / "jumble.pdf"
    with pymupdf.open() as pdf:
        sheet = pdf.new_page()
        sheet.insert_text((60, 60), "A page of jumbled text")
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts):
                x, y = chance.choice([0, 0, 0, 15]), chance.choice([0, 0, 0, 0, 6])
                sheet.insert_text((60 + 55 * column + x, 110 + 14 * row + y), text, fontsize=9)
        for across, at, start, end in rules:
            ends = [(start, at), (end + 3, at)] if across else [(at, start), (at, end + 3)]
            sheet.draw_line(*[(57 + 55 * x, 100 + 14 * y) for x, y in ends])
        pdf.save(path)
    with Document(path) as document:
        page = document.page(1)
        found = find_tables(page)
        whole = table_in(page, Area())
        parted = table_in(page, Area(Box(50, 40, 300, 300), (110, 170, 225)))
    taken = [word for table in found for word in table.words]
    assert len(taken) == len(set(taken))
    assert {word for word in page.words if any(map(str.isalnum, word.text))} <= set(whole.words)
    for table in [*found, whole, parted]:
        slots = [
            (cell.row + row, cell.column + column)
            for cell in table.cells
            for row in range(cell.rows)
            for column in range(cell.columns)
        ]
        assert len(slots) == len(set(slots))
        assert all(cell.rows > 0 and cell.columns > 0 for cell in table.cells)
        assert all(entry.cell.row >= table.heading_rows for entry in entries([table]))

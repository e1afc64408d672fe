"""A table as it is printed: a grid of cells, some of which span rows or columns."""

from dataclasses import dataclass

from lixtopdf.layout.text import Word
from lixtopdf.spatial.box import Box


@dataclass(slots=True)
class Cell:
    """A cell that holds text. Rows and columns count from 0; `rows` and `columns` are spans."""

    row: int
    column: int
    rows: int
    columns: int
    text: str
    box: Box
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Table:
    """The part of a table that stands on one page. Boxes are in the page's upright coordinates."""

    page: int
    box: Box
    cells: tuple[Cell, ...]
    """In reading order. Blank cells are left out."""
    heading_rows: int
    caption: str = ""
    caption_words: tuple[Word, ...] = ()
    continued: bool = False
    """Whether this carries on the table before it, from the previous page."""

    @property
    def row_count(self) -> int:
        return max((cell.row + cell.rows for cell in self.cells), default=0)

    @property
    def column_count(self) -> int:
        return max((cell.column + cell.columns for cell in self.cells), default=0)

    @property
    def words(self) -> list[Word]:
        """The words of the cells. Leaders and typed rules lie in the box, but in no cell."""
        return [word for cell in self.cells for word in cell.words]

    def grid(self) -> list[list[str]]:
        """Return the text by row and column. A spanning cell's text is in its first slot."""
        width = self.column_count
        rows = [[""] * width for _ in range(self.row_count)]
        for cell in self.cells:
            rows[cell.row][cell.column] = cell.text
        return rows

    def column_paths(self) -> list[tuple[str, ...]]:
        """Return the headings over each column, outermost first."""
        paths: list[tuple[str, ...]] = [()] * self.column_count
        for cell in self.cells:
            if cell.row < self.heading_rows:
                for column in range(cell.column, cell.column + cell.columns):
                    paths[column] += (cell.text,)
        return paths

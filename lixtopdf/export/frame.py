"""Records as a pandas data frame, with the extra `pandas`."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import pandas

from lixtopdf.export.formats import json_value, problem_data
from lixtopdf.extract.result import Result, Value


def data_frame(results: Iterable[Result], fields: Sequence[str]) -> pandas.DataFrame:
    """Return the flat rows, with the problems as dictionaries in `attrs["problems"]`."""
    rows: list[list[object]] = []
    problems: list[dict[str, Any]] = []
    for result in results:
        about = {"file": result.file, "status": str(result.status)}
        problems += [about | problem_data(problem) for problem in result.problems]
        rows += [
            [result.file, row.page, *map(_cell, map(row.values.get, fields))]
            for row in result.rows()
        ]
    frame = pandas.DataFrame(rows, columns=["file", "page", *fields])
    frame.attrs["problems"] = problems
    return frame


def _cell(value: Value | None) -> object:
    if value is None or value.converted is None or isinstance(value.converted, Decimal):
        return json_value(value)
    return pandas.Timestamp(value.converted)

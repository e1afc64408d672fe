"""Examples as JSON files: the input of `lixtopdf learn`."""

import json
from difflib import get_close_matches
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from lixtopdf.errors import ExampleError, LixtoError
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Example, Examples, Level, Mark
from lixtopdf.wrapper.validity import name_faults

# Bytes. A wrapper with a thousand examples of ten fields takes under 1 MB.
LARGEST_FILE = 10_000_000
# The bound that the schema sets on a wrapper's numbers, which a mark's become.
_LARGEST_NUMBER = 1_000_000
# An unknown key that is this similar to a missing one, from 0 to 1, is a misspelling of it.
_MISSPELT = 0.75
_KINDS = {dict: "an object", list: "a list", str: "a text", bool: "true or false"}

T = TypeVar("T")


def read_limited(path: str | PathLike[str], error: type[LixtoError]) -> bytes:
    """Read a wrapper or example file, or raise `error` if it is unreadable, too large or empty."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as cause:
        raise error(f"{path}: {cause.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise error(f"{path}: the file is over the limit of {LARGEST_FILE // 10**6} MB")
    if not data.strip():
        raise error(f"{path}: the file is empty")
    return data


def load_examples(path: str | PathLike[str]) -> Examples:
    """Read an example file. The documents that it names are relative to it."""
    data = read_limited(path, ExampleError)
    try:
        return _examples(json.loads(data, object_pairs_hook=_without_repeats))
    except (ValueError, RecursionError, OverflowError) as error:
        raise ExampleError(f"{path}: this is not valid JSON: {error}") from None
    except ExampleError as error:
        raise ExampleError(f"{path}: {error}") from None


def verify(examples: Examples) -> None:
    """Raise an ExampleError unless the examples fit their patterns and mark every field."""
    levels = examples.levels
    if not levels:
        raise ExampleError("there is no pattern")
    fields = [field for level in levels for field in level.fields]
    for _, fault in name_faults((level.name for level in levels), fields):
        raise ExampleError(fault)
    fields_of = {level.name: level.fields for level in levels}
    for number, example in enumerate(examples.examples, 1):
        if example.pattern not in fields_of:
            raise ExampleError(f'example {number}: there is no pattern "{example.pattern}"')
        if not example.fields or not all(example.fields.values()):
            raise ExampleError(f"example {number} marks nothing")
        for field in example.fields.keys() - fields_of[example.pattern]:
            raise ExampleError(f'example {number}: "{example.pattern}" has no field "{field}"')
    marked = {field for e in examples.examples if not e.reject for field in e.fields}
    for level in levels:
        if not level.fields:
            raise ExampleError(f'the pattern "{level.name}" has no field')
        for field in level.fields:
            if field not in marked:
                raise ExampleError(f'no example marks the field "{field}"')


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ExampleError(f'"{key}" is given twice in one object')
        found[key] = value
    return found


def _typed(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        fault = "is missing" if value is None else f"must be {_KINDS[kind]}"
        raise ExampleError(f"{what} {fault}")
    return value


def _object(value: object, what: str, *keys: str) -> dict[str, Any]:
    """Return a JSON object. Keys other than `keys` may hold notes, unless they look misspelt."""
    found: dict[str, Any] = _typed(value, dict, what)
    missing = set(keys) - found.keys()
    for key in found.keys() - keys:
        for meant in get_close_matches(key.lower().strip(), missing, n=1, cutoff=_MISSPELT):
            raise ExampleError(f'{what} has "{key}"; did you mean "{meant}"?')
    return found


def _examples(data: object) -> Examples:
    top = _object(data, "the file", "document", "patterns", "examples")
    levels: list[Level] = []
    for number, item in enumerate(_typed(top.get("patterns"), list, '"patterns"'), 1):
        what = f"pattern {number}"
        pattern = _object(item, what, "name", "parent", "fields")
        outer = levels[-1].name if levels else None
        if (pattern.get("parent") or outer) != outer:
            raise ExampleError(f"{what}: its parent must be the pattern listed before it")
        fields = _typed(pattern.get("fields"), list, f'{what}: "fields"')
        name = _typed(pattern.get("name"), str, f'{what}: "name"')
        levels.append(Level(name, tuple(_typed(f, str, f"{what}: a field") for f in fields)))
    items = _typed(top.get("examples"), list, '"examples"')
    document = top.get("document")
    marked = (_example(item, f"example {n}", document) for n, item in enumerate(items, 1))
    examples = Examples(tuple(levels), tuple(marked))
    verify(examples)
    return examples


def _example(item: object, what: str, document: object) -> Example:
    example = _object(item, what, "pattern", "fields", "document", "reject", "partial")
    fields = {
        field: tuple(
            _mark(mark, f'{what}, field "{field}"')
            for mark in (marks if isinstance(marks, list) else [marks])
        )
        for field, marks in _typed(example.get("fields"), dict, f'{what}: "fields"').items()
    }
    return Example(
        _typed(example.get("pattern"), str, f'{what}: "pattern"'),
        fields,
        _typed(example.get("document", document), str, f'{what}: "document"'),
        reject=_typed(example.get("reject", False), bool, f'{what}: "reject"'),
        partial=_typed(example.get("partial", False), bool, f'{what}: "partial"'),
    )


def _mark(item: object, what: str) -> Mark:
    mark = _object(item, what, "page", "box")
    page, box = mark.get("page"), mark.get("box")
    if not _is_number(page) or page is None or page < 1 or page != int(page):
        raise ExampleError(f'{what}: "page" must be a whole number, counted from 1')
    if not (isinstance(box, list) and len(box) == 4 and all(map(_is_number, box))):
        raise ExampleError(f'{what}: "box" must be four numbers: left, top, right, bottom')
    if box[0] >= box[2] or box[1] >= box[3]:
        raise ExampleError(f'{what}: "box" must be left, top, right, bottom, from the top left')
    return Mark(int(page), Box(*map(float, box)))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and isfinite(value) and abs(value) <= _LARGEST_NUMBER

"""Reads the ontology's data from resources/concepts/, each file when it is first needed."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read(name: str) -> dict[str, Any]:
    """The tables of one file."""
    return tomllib.loads((files("lixtopdf.resources") / f"concepts/{name}.toml").read_text("utf-8"))


@cache
def words(name: str) -> frozenset[str]:
    """One of the lists of words that values are written with."""
    return frozenset(read("values")["words"][name].split())

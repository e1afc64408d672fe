import os
from pathlib import Path

import pytest

from lixtopdf.batch.sources import Pages, find_sources
from lixtopdf.errors import LixtoError


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in/b.PDF", "in/a.pdf", "in/._a.pdf", "in/notes.txt", "in/sub/c.pdf", "[1].pdf"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    Path("empty").mkdir()


def names(*inputs):
    return [source.name.replace(os.sep, "/") for source in find_sources(inputs)]


def test_folder_is_searched_in_order_for_pdfs_in_any_letter_case():
    assert names("./in") == ["./in/a.pdf", "./in/b.PDF", "./in/sub/c.pdf"]


def test_glob_is_expanded_unless_a_file_has_that_very_name():
    assert names("[1].pdf", "in/**/[ac].pdf") == ["[1].pdf", "in/a.pdf", "in/sub/c.pdf"]


def test_overlapping_inputs_do_not_double_a_file():
    assert names("in/sub/c.pdf", "./in") == ["in/sub/c.pdf", "./in/a.pdf", "./in/b.PDF"]


def test_folder_or_glob_that_gives_nothing_says_so():
    assert [source.fault for source in find_sources(["empty", "*.nothing"])] == [
        "there is no PDF in this folder",
        "no file matches this name",
    ]


def test_each_file_may_have_its_own_password_which_is_never_shown():
    first, second = find_sources(["a.pdf", "b.pdf"], password={"b.pdf": "sesame"})
    assert (first.password, second.password) == (None, "sesame")
    assert "sesame" not in repr(second)


def test_choice_of_pages():
    pages = Pages.parse("1, 3-4,9-")
    assert [number for number in range(1, 12) if number in pages] == [1, 3, 4, 9, 10, 11]


@pytest.mark.parametrize("text", ["", "0", "5-3", "a", "1,,2", "-3", "1-0"])
def test_bad_choice_of_pages_is_refused(text):
    with pytest.raises(LixtoError, match="not a choice of pages"):
        Pages.parse(text)

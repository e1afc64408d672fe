import hashlib
import json
from pathlib import Path

import pytest

import lixtopdf
from tests.cli.calling import call, rows

pytestmark = pytest.mark.usefixtures("truth")


def edit_examples(change):
    content = json.loads(Path("examples.json").read_bytes())
    change(content)
    Path("examples.json").write_text(json.dumps(content))


def test_existing_wrapper_is_replaced_only_by_force():
    learnt = Path("wrapper.xml").read_bytes()
    Path("wrapper.xml").write_text("mine")
    refused = call("learn", "examples.json", "-o", "wrapper.xml")
    assert (refused.exit_code, Path("wrapper.xml").read_text()) == (2, "mine")
    assert "--force" in refused.stderr
    assert call("learn", "examples.json", "-o", "wrapper.xml", "--force").exit_code == 0
    assert Path("wrapper.xml").read_bytes() == learnt


@pytest.mark.parametrize("name", ["examples.json", "a.pdf"])
def test_force_does_not_replace_an_input(name):
    assert "is an input" in call("learn", "examples.json", "-o", name, "--force").stderr


def test_wrapper_knows_its_sample_by_name_and_hash_and_not_by_place(tmp_path):
    edit_examples(lambda content: content.update(document=str(tmp_path / "a.pdf")))
    done = call("learn", "examples.json", "--also", "a.pdf", "b.pdf", str(tmp_path / "c.pdf"))
    assert tmp_path.name not in done.stdout
    Path("new.xml").write_bytes(done.stdout_bytes)
    digest = hashlib.sha256(Path("a.pdf").read_bytes()).hexdigest()
    assert lixtopdf.Wrapper.load("new.xml").rules.examples.hashes == {"a.pdf": digest}


def test_types_convert_dates_and_amounts_but_not_codes(truth):
    call("learn", "examples.json", "-o", "typed.xml", "--types")
    file, page, code, day, article, amount = truth["b.pdf"][0]
    iso = "-".join(reversed(day.split(".")))
    first = rows(call("run", "typed.xml", "b.pdf").stdout_bytes)[0]
    assert first == [file, page, code, iso, article, amount.replace(",", "")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content.update(document="gone.pdf"), "gone.pdf"),
        (lambda content: content.update(document="a\0.pdf"), "name of a file"),
        (lambda c: c["examples"][0]["fields"]["day"].update(box=[9, 700, 90, 720]), "day"),
        (lambda c: c["examples"][0]["fields"]["day"].update(page=9), "page 9"),
    ],
)
def test_unusable_examples_get_one_line_and_no_wrapper(change, cause):
    edit_examples(change)
    done = call("learn", "examples.json", "-o", "new.xml")
    (line,) = done.stderr.splitlines()
    assert (done.exit_code, cause in line, Path("new.xml").exists()) == (2, True, False)


def test_suggested_wrapper_gets_the_rows_of_another_file(truth):
    assert call("suggest", "a.pdf", "b.pdf", "-o", "new.xml").exit_code == 0
    found = rows(call("run", "new.xml", "c.pdf").stdout_bytes)
    assert [row[-4:] for row in found] == [row[-4:] for row in truth["c.pdf"]]

import subprocess
import sys
from pathlib import Path

import pytest

import lixtopdf
from tests.cli.calling import rows


@pytest.fixture
def wrapper(truth):
    return lixtopdf.Wrapper.load("wrapper.xml")


def test_one_file_gives_values_with_their_places(wrapper, truth):
    first = next(wrapper.extract("c.pdf", pages="3").rows())
    assert [first.values[field].text for field in wrapper.fields] == truth["c.pdf"][16][2:]
    assert first.values["code"].page == 3
    assert first.values["code"].box.holds(70, 127)


def test_unreadable_file_raises_alone_and_is_a_result_among_many(wrapper):
    with pytest.raises(lixtopdf.DocumentError):
        wrapper.extract("gone.pdf")
    results = wrapper.extract_all(["gone.pdf", Path("b.pdf")], jobs=1)
    assert [(r.file, r.status) for r in results] == [("gone.pdf", "error"), ("b.pdf", "ok")]


def test_data_frame_has_typed_columns_and_warns_of_lost_documents(truth):
    pytest.importorskip("pandas")
    typed = lixtopdf.learn("examples.json", types=True)
    with pytest.warns(lixtopdf.DocumentWarning, match="gone.pdf"):
        frame = typed.to_pandas(["b.pdf", "gone.pdf"], jobs=1)
    assert list(frame["amount"]) == [float(row[5].replace(",", "")) for row in truth["b.pdf"]]
    assert set(frame["day"].dt.year) == {2024}
    assert [problem["file"] for problem in frame.attrs["problems"]] == ["gone.pdf"]


def test_misspelt_option_is_refused(wrapper):
    with pytest.raises(TypeError, match="'page'"):
        wrapper.run("a.pdf", "out.csv", page="1")


def test_script_needs_no_main_guard_and_loads_neither_qt_nor_the_reader(truth):
    Path("job.py").write_text(
        "import sys, lixtopdf\n"
        "lixtopdf.Wrapper.load('wrapper.xml').run('[ab].pdf', 'out.csv', jobs=2)\n"
        "print({'PySide6', 'pymupdf', 'numpy'} & sys.modules.keys())\n"
    )
    done = subprocess.run([sys.executable, "job.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("set()\n", "")
    assert rows("out.csv") == truth["a.pdf"] + truth["b.pdf"]


def test_tables_and_structure_need_no_wrapper(truth):
    (table,) = lixtopdf.tables("b.pdf")
    assert truth["b.pdf"][-1][2] in [cell.text for cell in table.cells]
    assert lixtopdf.structure("b.pdf").elements[0].text == "Warehouse ledger"

from pathlib import Path

from tests.cli.calling import call


def test_explanation_covers_the_wrapper_and_each_value_and_draws_the_pages(truth):
    alone = call("explain", "wrapper.xml")
    done = call("explain", "wrapper.xml", "a.pdf", "--pages", "2", "--pictures", "drawn")
    assert (alone.exit_code, done.exit_code) == (0, 0)
    assert "amount" in alone.stdout and done.stdout.startswith(alone.stdout)
    assert truth["a.pdf"][8][2] in done.stdout
    assert [path.name for path in Path("drawn").iterdir()] == ["a-2.png"]
    assert Path("drawn/a-2.png").read_bytes().startswith(b"\x89PNG")


def test_unreadable_file_is_named(truth):
    done = call("explain", "wrapper.xml", "gone.pdf")
    assert (done.exit_code, done.stdout, "gone.pdf" in done.stderr) == (1, "", True)

"""Runs the manual's examples, page by page, in a copy of the sample wrappers.

Python blocks run whole. In `sh` blocks, each line that calls a headless command runs, with or
without `uv run` in front, and must end with status 0.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.cli.calling import call

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"^(?:uv run )?lixtopdf +(?!gui\b)([^#\s].*)", re.MULTILINE)


def examples(page):
    for block in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if block.info == "python":
            yield block.content
        elif block.info == "sh":
            lines = COMMAND.findall(block.content.replace("\\\n", " "))
            yield from (shlex.split(line, comments=True) for line in lines)


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda p: p.name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "wrappers", tmp_path / "wrappers")
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        if isinstance(example, str):
            exec(compile(example, page.name, "exec"), names)
        else:
            done = call(*example)
            assert done.exit_code == 0, f"{example}: {done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]

"""Jobs of the reader: opening, drawing and searching pages."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from lixtopdf.batch.sources import find_sources
from lixtopdf.errors import LixtoError
from lixtopdf.gui.jobs import shelf
from lixtopdf.gui.jobs.messages import Outline, Picture, Source
from lixtopdf.layout.text import in_reading_order
from lixtopdf.spatial.box import Box, around
from lixtopdf.wrapper.examples import Mark


def find_pdfs(paths: Sequence[str]) -> list[str]:
    sources = find_sources(paths)
    if sources and all(source.fault for source in sources):
        raise LixtoError(f"{sources[0].name}: {sources[0].fault}")
    return [os.path.normpath(source.path) for source in sources if not source.fault]


def fewest_inputs(paths: Sequence[str]) -> list[str]:
    """Return the folder that stands for just these files in this order, or else the files."""
    folder = str(min((Path(path).parent for path in paths), key=lambda found: len(found.parts)))
    return [folder] if [s.name for s in find_sources(folder)] == list(paths) else list(paths)


def find_samples(
    hashes: Mapping[str, str], candidates: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    """Return, for each sample, the first of its candidates that has its hash."""

    def fits(path: str, sha: str) -> bool:
        if not (Path(path).is_file() and os.access(path, os.R_OK)):
            return False
        with Path(path).open("rb") as file:
            return not sha or hashlib.file_digest(file, "sha256").hexdigest() == sha

    found = {n: next((p for p in candidates[n] if fits(p, sha)), None) for n, sha in hashes.items()}
    return {name: os.path.normpath(path) for name, path in found.items() if path}


def outline(source: Source) -> Outline:
    document = shelf.document(source)
    return Outline([document.size(number) for number in document.numbers], document.sha256)


def render(source: Source, page: int, scale: float, clip: Box | None) -> Picture:
    raster = shelf.document(source).render(page, scale, clip)
    return Picture(raster.width, raster.height, raster.stride, raster.samples)


def search(source: Source, query: str, first: int, count: int) -> tuple[list[Mark], int | None]:
    """Return where some pages have a text, and the page to go on with, if there is one."""
    document, wanted = shelf.document(source), _plain(query) or query
    hits = []
    for number in range(first, min(first + count, document.page_count + 1)):
        page = document.page(number)
        for words in [line.words for line in page.lines] + [p.words for p in page.turned]:
            ordered = in_reading_order(words)
            texts = [_plain(word.text) for word in ordered]
            if wanted not in (joined := "".join(texts)):
                continue
            owners = [word for word, text in zip(ordered, texts, strict=True) for _ in text]
            for found in re.finditer(re.escape(wanted), joined):
                hits.append(
                    Mark(number, page.to_display(around(owners[found.start() : found.end()])))
                )
    return hits, first + count if first + count <= document.page_count else None


def _plain(text: str) -> str:
    """Leave out what a searcher does not mind: case, accents and spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not (c.isspace() or unicodedata.combining(c)))

"""Put seeded mutations of generated PDFs, wrappers and example files through the product.

    python -m benchmarks.fuzz [--count 1000] [--seed 0] [--keep FOLDER]

An input may be read or refused with a message. A traceback, a fault, a crash or a passed limit of
time or memory is a finding. The exit status is 1 if there is any.
"""

import argparse
import copy
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import pymupdf
from lxml import etree

import lixtopdf
from lixtopdf.batch.limits import Limits
from lixtopdf.batch.runner import Batch, Workers
from lixtopdf.batch.sources import Source
from lixtopdf.cli.explain import explain_file

FAMILIES = sorted(
    p.parent for p in (Path(__file__).parents[1] / "wrappers").glob("*/examples.json")
)
LIMITS = Limits(seconds=15, megabytes=1024)
FINDING = re.compile("Traceback|a fault in lixtopdf|crashed|-limit")
NUMBER = re.compile(rb"(?<![\w#])-?\d*\.?\d+")
NUMBERS = ("0", "-1", "0.00001", "99999", "-32768", "2147483648", "1" + "0" * 30)
TEXTS = (*NUMBERS, "", " ", "nan", "INF", "1 2", "true", "(", "page", "é\u202e", "x" * 5000)
VALUES = (
    None,
    True,
    0,
    -1,
    1.5,
    1e300,
    "",
    "page",
    "\ud800",
    "a\0",
    [],
    {},
    [[]],
    [0, 0, 999, 999],
)


def mutate_bytes(rng: Random, data: bytes) -> bytes:
    at, size = rng.randrange(len(data) or 1), rng.choice((1, 8, 64, 1000))
    head, piece, tail = data[:at], data[at : at + size], data[at + size :]
    return rng.choice(
        (head, head + tail, head + piece * 9 + tail, head + rng.randbytes(len(piece)) + tail)
    )


def mutate_numbers(rng: Random, data: bytes) -> bytes:
    share = rng.choice((0.001, 0.01, 0.1))
    return NUMBER.sub(
        lambda m: rng.choice(NUMBERS).encode() if rng.random() < share else m[0], data
    )


def mutate_pdf(rng: Random, path: Path) -> bytes:
    """Damage the file itself or, so that the damage gets past the parser, what its pages draw."""
    mutate = rng.choice((mutate_bytes, mutate_numbers))
    with pymupdf.open(path) as document:
        if rng.random() < 0.3:
            return mutate(rng, document.tobytes(expand=rng.choice((0, 255)), no_new_id=True))
        for page in document:
            for stream in page.get_contents():
                document.update_stream(stream, mutate(rng, document.xref_stream(stream)))
            if rng.random() < 0.1:
                page.set_rotation(rng.choice((90, 180, 270)))
            if rng.random() < 0.1:
                size = " ".join(rng.choices(("1", "600", "14400", "9999999"), k=2))
                document.xref_set_key(page.xref, "MediaBox", f"[0 0 {size}]")
        return bytes(document.tobytes(no_new_id=True))


def mutate_wrapper(rng: Random, data: bytes) -> bytes:
    if rng.random() < 0.1:
        return mutate_bytes(rng, data)
    root = etree.fromstring(data)
    elements = list(root.iterdescendants())
    element, other = rng.choices(elements, k=2)
    kind = rng.randrange(5)
    if kind == 0:
        element.getparent().remove(element)
    elif kind == 1:
        element.addnext(copy.deepcopy(rng.choice((element, other))))
    elif kind == 2 and element.attrib:
        del element.attrib[rng.choice(element.keys())]
    elif element.attrib:
        element.set(rng.choice(element.keys()), rng.choice((*TEXTS, *other.values() * 5)))
    return etree.tostring(root)


def mutate_examples(rng: Random, data: bytes) -> bytes:
    if rng.random() < 0.1:
        return mutate_bytes(rng, data)
    content = json.loads(data)
    (holder, key), (other, other_key) = rng.choices(list(_slots(content)), k=2)
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(rng.choice((rng.choice(VALUES), other[other_key])))
    return json.dumps(content).encode()


def _slots(data: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from _slots(data[key])


def through_command(folder: Path, *arguments: str) -> list[str]:
    limits = ["--time-limit", str(LIMITS.seconds), "--memory-limit", str(LIMITS.megabytes)]
    command = [sys.executable, "-m", "lixtopdf", *arguments, *limits]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    lines = done.stderr.decode(errors="replace").splitlines()
    found = [line for line in lines if FINDING.search(line)]
    if done.returncode not in (0, 1):
        found.append(f"exit status {done.returncode}: {lines[-1:]}")
    return [f"{arguments[0]}: {line}" for line in found]


def through_workers(
    name: str, paths: list[Path], work: Callable[[Path, Workers], Any]
) -> list[str]:
    """Call what a command for one file calls, without starting a process for each."""

    def task(index: int, workers: Workers) -> str:
        try:
            work(paths[index], workers)
        except lixtopdf.LixtoError as error:
            return str(error) if FINDING.search(str(error)) else ""
        return ""

    said = Batch([Source.of(str(path)) for path in paths], limits=LIMITS).map(task)
    return [f"{name}: {p.name}: {line}" for p, line in zip(paths, said, strict=True) if line]


def fuzz(family: Path, seeds: range, folder: Path) -> list[str]:
    """Make one mutation of each kind of file for each seed, and return the findings."""
    examples = (family / "examples.json").read_bytes()
    marks = json.loads(examples)
    sample = Path(shutil.copy(family / marks["document"], folder))
    lixtopdf.learn(family / "examples.json").save(folder / "wrapper.xml")
    wrapper = (folder / "wrapper.xml").read_bytes()

    def write(suffix: str, make: Callable[[Random], bytes]) -> list[Path]:
        paths = [folder / f"m{seed}{suffix}" for seed in seeds]
        for seed, path in zip(seeds, paths, strict=True):
            path.write_bytes(make(Random(seed)))
        return paths

    def learn_from(pdf: Path, workers: Workers) -> None:
        path = pdf.with_suffix(".marks.json")
        path.write_text(json.dumps(marks | {"document": pdf.name}))
        workers.call(partial(lixtopdf.learn, path, types=True))

    def explain(wrapper: Path, pdf: Path, workers: Workers) -> None:
        rules = workers.call(lixtopdf.Wrapper.load, wrapper).rules
        workers.call(explain_file, rules, Source.of(str(pdf)), None)

    pdfs = write(".pdf", lambda rng: mutate_pdf(rng, sample))
    wrappers = write(".xml", lambda rng: mutate_wrapper(rng, wrapper))
    example_files = write(".json", lambda rng: mutate_examples(rng, examples))
    return [
        *through_command(folder, "run", "wrapper.xml", "m*.pdf", "-o", "out.xlsx"),
        *through_command(folder, "tables", "m*.pdf", "--format", "json"),
        *through_command(folder, "layout", "m*.pdf", "--format", "markdown"),
        *through_workers("learn", pdfs, learn_from),
        *through_workers("suggest", pdfs, lambda pdf, w: w.call(lixtopdf.suggest, pdf)),
        *through_workers("explain", pdfs, partial(explain, folder / "wrapper.xml")),
        *through_workers("wrapper", wrappers, lambda path, w: explain(path, sample, w)),
        *through_workers("examples", example_files, lambda path, w: w.call(lixtopdf.learn, path)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=1000, help="mutations of each kind of file")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--keep", type=Path, help="leave the mutated files in this folder")
    args = parser.parse_args()
    pymupdf.TOOLS.mupdf_display_errors(False)
    seeds, total = range(args.seed, args.seed + args.count), 0
    with tempfile.TemporaryDirectory() as scratch:
        for index, family in enumerate(FAMILIES[: args.count]):
            folder = (args.keep or Path(scratch)).absolute() / family.name
            folder.mkdir(parents=True, exist_ok=True)
            for finding in fuzz(family, seeds[index :: len(FAMILIES)], folder):
                print(f"{family.name}: {finding}", flush=True)
                total += 1
    print(f"mutations {args.count} findings {total}")
    sys.exit(bool(total))


if __name__ == "__main__":
    main()

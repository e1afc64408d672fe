"""Measure how `lixtopdf run` starts and scales, on generated ledgers of 40 rows a page.

    python -m benchmarks.scale [start-up] [workers] [pages] [files]

It takes a few minutes, and needs two cores with no other work. Memory is the peak of the sum of
the resident sizes of the command and its workers.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from tests.batch.ledger import write_examples, write_ledger

ROWS = 40
STARTS = 15
SAMPLE_EVERY = 0.2
"""Seconds between readings of memory, each of which takes a little of a core."""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: bytes


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        write_examples(folder / "e.json", "one.pdf", write_ledger(folder / "one.pdf", 1, ROWS))
        self.time("learn", "e.json", "-o", "wrapper.xml")

    def time(self, *arguments: str) -> float:
        start = time.perf_counter()
        command = [sys.executable, "-m", "lixtopdf", *arguments]
        subprocess.run(command, cwd=self.folder, capture_output=True, check=True)
        return time.perf_counter() - start

    def run(self, given: str, pages: int, jobs: int) -> Run:
        arguments = ["run", "wrapper.xml", given, "-o", "out.csv", "--jobs", str(jobs)]
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [sys.executable, "-m", "lixtopdf", *arguments], cwd=self.folder, stderr=subprocess.PIPE
        )
        while True:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(subprocess.TimeoutExpired):
                said = process.communicate(timeout=SAMPLE_EVERY)[1]
                break
        seconds = time.perf_counter() - start
        output = (self.folder / "out.csv").read_bytes()
        if process.returncode or output.count(b"\n") != 1 + pages * ROWS:
            raise SystemExit(f"{given} did not give its rows: {said.decode()[-500:]}")
        return Run(seconds, peak / 2**20, output)

    def long_file(self, pages: int, jobs: int) -> Run:
        if not (path := self.folder / f"{pages}.pdf").exists():
            write_ledger(path, pages, ROWS)
        return self.run(path.name, pages, jobs)

    def many_files(self, count: int, jobs: int) -> Run:
        if not (folder := self.folder / str(count)).exists():
            folder.mkdir()
            for number in range(count):
                shutil.copyfile(self.folder / "one.pdf", folder / f"{number:05}.pdf")
        return self.run(folder.name, count, jobs)


def start_up(bench: Bench) -> None:
    calls = {"--help": ["--help"], "run, one page": ["run", "wrapper.xml", "one.pdf"]}
    for name, arguments in calls.items():
        print(f"{name}: {1000 * median(bench.time(*arguments) for _ in range(STARTS)):.0f} ms")


def workers(bench: Bench) -> None:
    for name, run in ("2,000 files", bench.many_files), ("2,000 pages", bench.long_file):
        one, two = run(2000, 1), run(2000, 2)
        same = "the same bytes" if one.output == two.output else "DIFFERENT bytes"
        print(
            f"{name}: one worker {one.seconds:.1f} s, two {two.seconds:.1f} s "
            f"({one.seconds / two.seconds:.2f} times, {two.megabytes:.0f} MB), {same}"
        )


def pages(bench: Bench) -> None:
    _growth("pages", {count: bench.long_file(count, 1) for count in (200, 2000)})


def files(bench: Bench) -> None:
    _growth("files", {count: bench.many_files(count, 2) for count in (1000, 10_000)})


def _growth(unit: str, runs: dict[int, Run]) -> None:
    small, large = runs.values()
    print(
        *(f"{n:,} {unit}: {run.seconds:.1f} s, {run.megabytes:.0f} MB;" for n, run in runs.items()),
        f"{large.seconds / small.seconds:.1f} times the time",
    )


def main() -> None:
    trials = {"start-up": start_up, "workers": workers, "pages": pages, "files": files}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("trials", nargs="*", metavar="|".join(trials), default=list(trials))
    chosen = parser.parse_args().trials
    if not set(chosen) <= trials.keys():
        parser.error(f"choose among {', '.join(trials)}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in chosen:
            trials[name](bench)


if __name__ == "__main__":
    main()

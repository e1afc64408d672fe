"""Do each record task in the window with mouse and key events, and time the window.

Each task gets a new process. Its export is compared, byte for byte, with the output of the line
that "Copy command" gives. The figures of the last line are medians over the tasks:

  open_ms     from starting the process until the first page is painted
  preview_ms  from a click until the visible page's matches are painted (each task's median)
  stall_ms    the longest time for which the interface thread did not turn its event loop

Where learning is slow, the first matches come from a sketch that is learnt from the pages in view.
`learnt_ms`, in each task's line, is the time until the whole wrapper has taken its place.

With --large, it works on 100,000 generated records instead: in one file, and in 500. Then
`mb` is the peak of the summed resident sizes of the window and its workers before the export,
and `mb_exporting` the peak with it.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path

sys.path[0] = str(Path(__file__).parent.parent)


class Pulse:
    """Measures the longest gap between the beats of a timer on the interface thread."""

    def __init__(self) -> None:
        from PySide6.QtCore import Qt, QTimer

        self.longest, self._last = 0.0, time.perf_counter()
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)
        self._timer.start()

    def _beat(self) -> None:
        now = time.perf_counter()
        self.longest, self._last = max(self.longest, now - self._last), now


def work(examples_file: Path, inputs: list[str], folder: Path, started: float) -> None:
    """Do one job in a window of this process, and print the figures as JSON."""
    from lixtopdf.gui.app import launch

    window = launch(inputs, folder)
    window.resize(1366, 768)

    from tests.gui.analyst import Analyst, run_until

    session, library = window.session, window.session.library
    run_until(lambda: session.pages.stand_in(1) is not None)
    window.canvas.viewport().repaint()
    figures = {"open_ms": 1000 * (time.time() - started)}

    from statistics import median

    import psutil
    from PySide6.QtWidgets import QApplication

    from lixtopdf.wrapper.examplefile import load_examples
    from lixtopdf.wrapper.examples import Examples

    examples, analyst, previews, memory = load_examples(examples_file), Analyst(window), [], [0]
    pulse, settled = Pulse(), []

    def matched(before: Examples) -> bool:
        draft, entry = session.draft, library.current
        if draft.examples is before:
            return session.note.trouble
        is_replayed = entry.replayed is draft.wrapper or not session.teacher.busy
        return bool(entry.sketch or draft.error or (is_replayed and not draft.pending))

    def marked(before: Examples) -> None:
        run_until(lambda: matched(before))
        window.canvas.viewport().repaint()
        previews.append(1000 * (time.perf_counter() - analyst.released))
        analyst.wait()
        settled.append(1000 * (time.perf_counter() - analyst.released))
        if session.draft.error or session.note.trouble:
            trouble = session.draft.error or session.note.text
            print(f"  click {len(previews)}: {trouble}"[:200], file=sys.stderr)

    def weigh() -> None:
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        while True:
            time.sleep(0.5)
            with suppress(psutil.Error):
                family[1:] = family[0].children(recursive=True)
                memory.append(sum(process.memory_info().rss for process in family))

    from contextlib import suppress
    from threading import Thread

    if "--large" in sys.argv:
        Thread(target=weigh, daemon=True).start()
    names = [entry.name for entry in library.entries]
    analyst.click_cell(window.documents, names.index(Path(examples.examples[0].document).name), 0)
    analyst.mark_all(examples, marked)
    analyst.wait(batch=True)
    for number in regrouped(examples, session.draft.examples):
        print(f"  the marks of example {number} were not kept as one record", file=sys.stderr)
    if "--large" in sys.argv:
        browse(analyst)
    browsing = max(memory) >> 20
    analyst.save(folder / "wrapper.xml")
    analyst.export(folder / "records.csv")
    analyst.press("Ctrl+Shift+C")
    analyst.wait()
    figures |= {
        "preview_ms": median(previews),
        "learnt_ms": median(settled),
        "stall_ms": 1000 * pulse.longest,
    }
    figures |= {
        "rows": window.bench.records.total,
        "mb": browsing,
        "mb_exporting": max(memory) >> 20,
    }
    print(json.dumps(figures | {"command": QApplication.clipboard().text()}))
    window.leave()


def regrouped(wanted, made) -> list[int]:
    """Return the numbers of the task's examples that none of the window's is like."""
    from lixtopdf.induce.propose.aims import overlap

    def holds(own, example) -> bool:
        return all(overlap(own.fields.get(n, ()), marks) for n, marks in example.fields.items())

    numbered = enumerate(wanted.examples, 1)
    return [n for n, example in numbered if not any(holds(own, example) for own in made.examples)]


def browse(analyst) -> None:
    """Go to the end of the document and of the table, then sort and filter the records."""
    window, header = analyst.window, analyst.window.records.horizontalHeader()
    analyst.press("Esc")
    for keys in ("End", "PgUp", "PgUp", "Ctrl++", "Ctrl+0", "Ctrl+PgUp"):
        analyst.press(keys)
        analyst.wait()
    analyst.click_cell(window.records, analyst.bench.records.rowCount() - 1, header.count() - 1)
    corner = header.viewport().rect().topLeft()
    corner.setX(header.sectionViewportPosition(header.count() - 1) + 12)
    corner.setY(header.height() // 2)
    analyst.click_on(header.viewport(), corner)
    analyst.wait()
    analyst.click_on(window.filter)
    analyst.type("12")
    analyst.wait()


def measure(name: str, examples: Path, inputs: Path, *options: str) -> dict[str, float] | None:
    """Run one job in a process of its own, and check its export against the command line."""
    import shlex
    import subprocess
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        job = ["--job", str(examples), str(inputs), folder, str(time.time()), *options]
        settings = {"QT_QPA_PLATFORM": "offscreen"} | dict(os.environ)
        done = subprocess.run([sys.executable, __file__, *job], capture_output=True, env=settings)
        output = Path(folder, "records.csv")
        if done.returncode or not output.exists():
            print(f"{name:34} failed: {done.stderr.decode(errors='replace')[-600:].strip()}")
            return None
        notes = done.stderr.decode(errors="replace").splitlines()
        print(
            *(f"{line}\n" for line in notes if not line.startswith("This plugin")), sep="", end=""
        )
        figures = json.loads(done.stdout.splitlines()[-1])
        exported = output.read_bytes()
        output.unlink()
        words = shlex.split(figures.pop("command"), posix=os.name == "posix")
        subprocess.run([sys.executable, "-m", *(w.strip("'") for w in words)], capture_output=True)
        figures["same_as_cli"] = output.exists() and output.read_bytes() == exported
    print(
        f"{name:34}",
        *(f"{key} {value:.0f}" for key, value in figures.items() if value or key[0] != "m"),
        flush=True,
    )
    return figures


def large(only: str) -> None:
    import tempfile
    from fnmatch import fnmatch

    from tests.batch.ledger import write_examples, write_ledger

    for name, files, pages in (
        ("1 file of 2,500 pages", 1, 2500),
        ("500 files of 5 pages", 500, 5),
    ):
        if not fnmatch(name, only):
            continue
        with tempfile.TemporaryDirectory() as folder:
            for number in reversed(range(files)):
                truth = write_ledger(Path(folder, f"{number:03}.pdf"), pages, rows=40, seed=number)
            write_examples(examples := Path(folder, "examples.json"), "000.pdf", truth)
            measure(name, examples, Path(folder), "--large")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tasks", type=Path, nargs="?", help="a folder with tasks anywhere below it")
    parser.add_argument("--only", default="*", help="a glob of task names")
    parser.add_argument("--large", action="store_true", help="work on large generated inputs")
    parser.add_argument("--job", nargs=4, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.job:
        examples, inputs, folder, started = args.job
        work(Path(examples), [inputs], Path(folder), float(started))
        return
    if args.large:
        large(args.only)
        return
    from statistics import median

    found = args.tasks.resolve().rglob(f"{args.only}/examples.json") if args.tasks else ()
    if not (tasks := sorted(found)):
        parser.error("no task to do")
    done = [f for task in tasks if (f := measure(task.parent.name, task, task.parent))]
    keys = ("open_ms", "preview_ms", "stall_ms") if done else ()
    medians = (f"{key} {median(figures[key] for figures in done):.0f}" for key in keys)
    print(f"tasks {len(tasks)} same_as_cli {sum(f['same_as_cli'] for f in done)}", *medians)


if __name__ == "__main__":
    main()

"""Takes a batch from wrappers to files: the outputs, the report, and going on after a stop."""

import hashlib
import os
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from lixtopdf.batch.journal import Journal
from lixtopdf.batch.outcome import Outcome
from lixtopdf.batch.replay import Job, replay
from lixtopdf.batch.runner import Batch
from lixtopdf.batch.sources import Source
from lixtopdf.export.atomic import OutputError, check_targets, is_special, replacing, writing
from lixtopdf.export.formats import FORMATS, Format, format_name, problem_data, write_documents
from lixtopdf.export.records import choose_format, write_parts
from lixtopdf.export.text import json_bytes
from lixtopdf.extract.result import Status
from lixtopdf.wrapper.model import Wrapper
from lixtopdf.wrapper.xmlfile import dumps

JOURNAL_SUFFIX = ".lixtopdf-partial"


@dataclass(frozen=True)
class Outputs:
    """Where a run's records and report go."""

    path: Path | None = None
    """A file, a folder where there are several wrappers, or None for standard output."""
    format: str | None = None
    delimiter: str | None = None
    report: Path | None = None
    resume: bool = False


@dataclass(frozen=True)
class _Target:
    name: str | None
    wrapper: Wrapper
    format: Format
    path: Path | None


def run(
    batch: Batch,
    wrappers: Wrapper | Mapping[str, Wrapper],
    outputs: Outputs,
    note: Callable[[Outcome], None] = lambda outcome: None,
    wrapper_files: Sequence[Path] = (),
) -> None:
    """Replay one wrapper, or the best of several by name, and call `note` for each document."""
    targets = _targets(wrappers, outputs)
    paths = [path for path in (*(t.path for t in targets), outputs.report) if path]
    check_targets(paths, chain(wrapper_files, (Path(source.path) for source in batch.sources)))
    settings = repr([(t.name, dumps(t.wrapper), t.format) for t in targets]).encode()
    keys = _keys(batch.sources, settings)
    owners: list[str | None] = []
    could_read = False

    def parts(journal: Journal) -> Generator[bytes, None, None]:
        nonlocal could_read
        to_do = [s for s, key in zip(batch.sources, keys, strict=True) if key not in journal]
        jobs = [Job(t.wrapper, t.format.part, t.name) for t in targets]
        with closing(replay(replace(batch, sources=to_do), jobs)) as done:
            for key in keys:
                if key in journal:
                    outcome, part = journal[key]
                else:
                    outcome, part = next(done)
                    journal.add(key, outcome, part if outputs.path else b"")
                owners.append(outcome.wrapper)
                could_read |= outcome.status != Status.ERROR
                yield part
                note(outcome)

    with _journal(outputs) as journal, closing(parts(journal)) as coming:
        if outputs.path is None:
            write_parts(coming, targets[0].format, None)
        else:
            for _ in coming:
                pass
            for target in targets if could_read else ():
                own = (key for key, name in zip(keys, owners, strict=True) if name == target.name)
                write_parts((journal[key][1] for key in own), target.format, target.path)
        if outputs.report:
            with replacing(outputs.report) as stream:
                write_documents((_report_entry(journal[key][0]) for key in keys), stream)


def _targets(wrappers: Wrapper | Mapping[str, Wrapper], outputs: Outputs) -> list[_Target]:
    def target(name: str | None, wrapper: Wrapper, path: Path | None) -> _Target:
        format = choose_format(wrapper.field_names, path, outputs.format, outputs.delimiter)
        return _Target(name, wrapper, format, path)

    if not isinstance(wrappers, Mapping):
        return [target(None, wrappers, outputs.path)]
    folder = outputs.path
    if folder is None or not (folder.is_dir() or folder.suffix[1:].lower() not in FORMATS):
        raise OutputError("several wrappers give one file each, so -o must name a folder")
    suffix = format_name(None, outputs.format)
    targets = [target(name, w, folder / f"{name}.{suffix}") for name, w in wrappers.items()]
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return targets


@contextmanager
def _journal(outputs: Outputs) -> Iterator[Journal]:
    """Yield the run's journal, which stays beside the output only if the run does not finish."""
    path = outputs.path
    if path and path.is_dir():
        path /= f"run{JOURNAL_SUFFIX}"
    elif path and not is_special(path):
        path = Path(os.path.realpath(path) + JOURNAL_SUFFIX)
    elif outputs.resume:
        raise OutputError("--resume needs the file that the run was writing, named with -o")
    else:
        path = None
    with writing(outputs.path or "a temporary file"):
        journal = Journal(path, resume=outputs.resume)
        try:
            yield journal
        except BaseException:
            journal.close(keep=True)
            raise
        journal.close(keep=False)


def _keys(sources: Sequence[Source], settings: bytes) -> list[str]:
    """Name all that each document's output depends on, so that no stale one is taken over."""
    common = hashlib.sha256(settings).hexdigest()
    return [
        hashlib.sha256(repr((common, source, _version(source))).encode()).hexdigest()
        for source in sources
    ]


def _version(source: Source) -> tuple[int, int] | None:
    try:
        status = Path(source.path).stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def _report_entry(outcome: Outcome) -> bytes:
    entry = {"file": outcome.file, "status": outcome.status, "records": outcome.records}
    if outcome.wrapper is not None:
        entry["wrapper"] = outcome.wrapper
    return json_bytes(entry | {"problems": [problem_data(p) for p in outcome.problems]})

"""The Python API: learn a wrapper, save and load it, and replay it on one file or on many."""

import pickle
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from lixtopdf.batch import run as running
from lixtopdf.batch.limits import Limits
from lixtopdf.batch.outcome import Outcome
from lixtopdf.batch.replay import Job, replay
from lixtopdf.batch.runner import Batch, cores
from lixtopdf.batch.sources import Inputs, Passwords, Source, find_sources, unique_names
from lixtopdf.errors import DocumentError, ExampleError, LixtoError
from lixtopdf.export.atomic import write_file
from lixtopdf.extract.result import Result, Status
from lixtopdf.wrapper import model, xmlfile
from lixtopdf.wrapper.examplefile import load_examples
from lixtopdf.wrapper.examples import Examples

if TYPE_CHECKING:
    import pandas

    from lixtopdf.layout.document import Document
    from lixtopdf.understand.structure import Structure
    from lixtopdf.understand.tables.model import Table

File = str | PathLike[str]

MOST_UNMARKED = 20
"""Documents that learning looks at beside the marked ones. More would show nothing new."""


class BatchOptions(TypedDict, total=False):
    """How to read many files. Each is the command line's option of that name."""

    pages: str | None
    password: Passwords
    jobs: int
    time_limit: float
    memory_limit: int
    executor: Executor | None


class DocumentWarning(UserWarning):
    """Some of the documents behind a data frame are not `ok`."""


@dataclass(frozen=True, repr=False)
class Wrapper:
    """The rules that get the records of one family of PDFs."""

    rules: model.Wrapper

    def __repr__(self) -> str:
        return f"<Wrapper of {', '.join(self.fields)}>"

    @property
    def fields(self) -> tuple[str, ...]:
        """The names of all fields, outermost pattern first."""
        return self.rules.field_names

    @classmethod
    def load(cls, path: File) -> "Wrapper":
        return cls(xmlfile.load(path))

    def save(self, path: File) -> None:
        write_file(Path(path), xmlfile.dumps(self.rules))

    def extract(
        self, pdf: File, *, pages: str | None = None, password: str | None = None
    ) -> Result:
        """Read one file in this process. One that cannot be read raises a DocumentError."""
        from lixtopdf.extract.replay import extract

        with open_pdf(pdf, pages=pages, password=password) as document:
            return replace(extract(self.rules, document), file=fspath(pdf))

    def extract_all(self, inputs: Inputs, **options: Unpack[BatchOptions]) -> Iterator[Result]:
        """Yield a result for each file, in order, whether or not it can be read."""
        with closing(replay(_batch(inputs, options), [Job(self.rules, pickle.dumps)])) as done:
            for _, result in done:
                yield pickle.loads(result)

    def run(
        self,
        inputs: Inputs,
        output: File,
        *,
        format: str | None = None,
        delimiter: str | None = None,
        report: File | None = None,
        resume: bool = False,
        progress: Callable[[Outcome], object] | None = None,
        **options: Unpack[BatchOptions],
    ) -> Counter[Status]:
        """Do what `lixtopdf run` does, and return how many documents have each status."""
        statuses: Counter[Status] = Counter()

        def note(outcome: Outcome) -> None:
            statuses[outcome.status] += 1
            if progress:
                progress(outcome)

        report_path = None if report is None else Path(report)
        outputs = running.Outputs(Path(output), format, delimiter, report_path, resume)
        running.run(_batch(inputs, options), self.rules, outputs, note)
        return statuses

    def to_pandas(self, inputs: Inputs, **options: Unpack[BatchOptions]) -> "pandas.DataFrame":
        """Return the rows of all the files, and warn of documents that are not `ok`."""
        try:
            from lixtopdf.export.frame import data_frame
        except ModuleNotFoundError as error:
            raise LixtoError("to_pandas needs pandas: pip install pandas") from error

        frame = data_frame(self.extract_all(inputs, **options), self.fields)
        if problems := frame.attrs["problems"]:
            first = problems[0]
            warnings.warn(
                f"{len({problem['file'] for problem in problems})} of the documents are not ok, "
                f"such as {first['file']} ({first['status']}: {first['message']}). "
                'The frame lists the problems in attrs["problems"].',
                DocumentWarning,
                stacklevel=2,
            )
        return frame


def open_pdf(pdf: File, *, pages: str | None = None, password: str | None = None) -> "Document":
    """Open a PDF in this process, as a context manager."""
    return Source.of(fspath(pdf), pages, password).open()


def tables(pdf: File, *, pages: str | None = None, password: str | None = None) -> list["Table"]:
    """Find the tables of a PDF without a wrapper. One that runs over pages comes whole."""
    from lixtopdf.understand.tables.survey import whole_tables

    with open_pdf(pdf, pages=pages, password=password) as document:
        return whole_tables(document)


def structure(pdf: File, *, pages: str | None = None, password: str | None = None) -> "Structure":
    """Find the headings, paragraphs, lists and tables of a PDF, in reading order."""
    from lixtopdf.understand.structure import read_structure

    with open_pdf(pdf, pages=pages, password=password) as document:
        return read_structure(document)


def learn(
    examples: File, *, also: Inputs = (), types: bool = False, password: str | None = None
) -> Wrapper:
    """Induce a wrapper from a file of examples.

    `also` are unmarked documents of the family, which help to tell its template from its data.
    With `types`, fields whose values are clearly numbers or dates get that conversion.
    """
    marked = load_examples(examples)
    paths = {e.document: str(sample_path(examples, e.document)) for e in marked.examples}
    samples = {name: Source.of(path, password=password) for name, path in paths.items()}
    unmarked = find_sources(also, password=password)[:MOST_UNMARKED]
    sources = {source.path: source for source in [*samples.values(), *unmarked]}
    with ExitStack() as stack:
        documents = _open_all(list(sources.values()), stack)
        names = dict(zip(sources, documents, strict=True))
        renamed = [replace(e, document=names[samples[e.document].path]) for e in marked.examples]
        return _induce(replace(marked, examples=tuple(renamed)), documents, types)


def suggest(inputs: Inputs, *, types: bool = False, password: str | None = None) -> Wrapper:
    """Make a wrapper for the first document without marks. The others show what is template."""
    from lixtopdf.induce.suggest import suggest

    if not (sources := find_sources(inputs, password=password)[: 1 + MOST_UNMARKED]):
        raise ExampleError("there is no document to suggest a wrapper for")
    with ExitStack() as stack:
        documents = _open_all(sources, stack)
        return _induce(suggest(documents), documents, types)


def sample_path(examples: File, document: str) -> Path:
    """Return where a document that an example file names is, on whatever system it was written."""
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", document):
        raise ExampleError(f"{examples}: {document!r} cannot be the name of a file")
    return Path(examples).parent / document.replace("\\", "/")


def _open_all(sources: list[Source], stack: ExitStack) -> dict[str, "Document"]:
    """Open documents under names without folders, since a wrapper keeps them and may be shared."""
    documents = {}
    for source, name in zip(sources, unique_names(sources), strict=True):
        try:
            documents[name + Path(source.name).suffix] = stack.enter_context(source.open())
        except DocumentError as error:
            raise ExampleError(f"{source.name}: {error}") from error
    return documents


def _induce(marked: Examples, documents: Mapping[str, "Document"], types: bool) -> Wrapper:
    from lixtopdf.induce.learn import learn

    hashes = {example.document: documents[example.document].sha256 for example in marked.examples}
    rules = learn(replace(marked, hashes=hashes), documents)
    return Wrapper(_with_types(rules, documents) if types else rules)


def _with_types(rules: model.Wrapper, documents: Mapping[str, "Document"]) -> model.Wrapper:
    from lixtopdf.concepts.convert import propose
    from lixtopdf.extract.replay import extract

    rows = [row for document in documents.values() for row in extract(rules, document).rows()]
    for field in rules.field_names:
        column = [row.values[field].text for row in rows if field in row.values]
        texts = (p.text for d in documents.values() for page in d for p in page.phrases)
        rules = rules.with_conversion(field, propose(column, texts))
    return rules


def _batch(inputs: Inputs, options: BatchOptions) -> Batch:
    for name in options.keys() - BatchOptions.__optional_keys__:
        raise TypeError(f"there is no option {name!r}")
    usual = Limits()
    return Batch(
        find_sources(inputs, options.get("pages"), options.get("password")),
        options.get("jobs", cores()),
        Limits(
            options.get("time_limit", usual.seconds), options.get("memory_limit", usual.megabytes)
        ),
        options.get("executor"),
    )

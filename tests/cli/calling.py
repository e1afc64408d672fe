import csv
import io
from pathlib import Path

from click.testing import CliRunner

from lixtopdf.cli import lixtopdf


def call(*arguments):
    """Run the command in this process. Its workers are real."""
    return CliRunner().invoke(lixtopdf, arguments, catch_exceptions=False)


def rows(source):
    content = source if isinstance(source, bytes) else Path(source).read_bytes()
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))[1:]

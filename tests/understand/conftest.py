import pytest

from tests.understand.composing import Sheet


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path / "sheet.pdf")

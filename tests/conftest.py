from itertools import count

import pytest

from tests.paper import Paper, stock, stock_examples, teach


@pytest.fixture
def paper(tmp_path):
    """Makes a PDF of a typed page."""
    numbers = count(1)
    return lambda text: Paper(tmp_path / f"paper-{next(numbers)}.pdf", text)


@pytest.fixture(scope="session")
def stock_paper(tmp_path_factory):
    return Paper(tmp_path_factory.mktemp("stock") / "stock.pdf", stock())


@pytest.fixture(scope="session")
def stock_wrapper(stock_paper):
    """Learnt from the head and one row of a stock report."""
    return teach([stock_paper], *stock_examples(stock_paper))

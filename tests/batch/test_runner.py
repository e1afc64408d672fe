import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import psutil
import pytest

from lixtopdf.batch.limits import Limits
from lixtopdf.batch.runner import AHEAD, Batch
from lixtopdf.batch.sources import Source
from lixtopdf.errors import DocumentError, LixtoError
from tests.batch.hazards import behave, sleep_after_noting_pid


def outcomes(behaviours, **options):
    def task(index, workers):
        try:
            return workers.call(behave, behaviours[index])
        except DocumentError as error:
            return str(error)

    return list(Batch([Source(how, how) for how in behaviours], **options).map(task))


@pytest.mark.parametrize(
    ("hazard", "limits", "message"),
    [
        ("crash", Limits(), "crashed"),
        ("hang", Limits(seconds=1), "more than 1 s"),
        ("swell", Limits(megabytes=100), "more than 100 MB"),
        ("fault", Limits(), "KeyError('key') in hazards.py"),
    ],
)
def test_hazard_costs_its_own_document_alone(hazard, limits, message):
    before, failed, after = outcomes(["a", hazard, "b"], jobs=1, limits=limits)
    assert (before, after) == ("a", "b")
    assert message in failed


def test_long_document_has_the_time_limit_for_each_page():
    assert outcomes(["long"], jobs=1, limits=Limits(seconds=1)) == ["long"]


def test_what_a_library_prints_reaches_neither_replies_nor_output(capfd):
    assert outcomes(["print", "a"], jobs=1) == ["print", "a"]
    assert capfd.readouterr() == ("", "")


def test_outcomes_keep_their_order_when_later_documents_finish_first():
    behaviours = ["slow", *map(str, range(200))]
    assert outcomes(behaviours, jobs=2) == behaviours


def test_work_runs_only_a_bounded_way_ahead_of_the_output():
    started = []
    results = Batch([Source("a", "a")] * 1000, jobs=1).map(lambda index, _: started.append(index))
    next(results)
    time.sleep(0.1)
    assert len(started) <= AHEAD
    results.close()


@pytest.mark.parametrize(
    "make",
    [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, multiprocessing.get_context("spawn"))],
)
def test_any_executor_serves_and_survives_a_crash(make):
    with make(2) as executor:
        first, crashed, last = outcomes(["a", "crash", "b"], jobs=2, executor=executor)
        assert executor.submit(abs, -1).result() == 1
    assert (first, last) == ("a", "b")
    assert "crashed" in crashed


def test_failing_executor_ends_the_batch_and_is_not_blamed_on_documents():
    executor = ThreadPoolExecutor()
    executor.shutdown()
    with pytest.raises(LixtoError, match="the executor failed"):
        outcomes(["a"], executor=executor)


def test_closing_a_batch_ends_a_worker_in_mid_document(tmp_path):
    note = tmp_path / "pid"

    def task(index, workers):
        return index and workers.call(sleep_after_noting_pid, note)

    results = Batch([Source("a", "a")] * 2, jobs=1).map(task)
    next(results)
    deadline = time.monotonic() + 20
    while not note.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    worker = psutil.Process(int(note.read_text()))
    results.close()
    assert not worker.is_running()

from benchmarks.fuzz import FAMILIES, fuzz, through_workers
from tests.batch.hazards import behave


def test_mutated_files_are_read_or_refused_with_a_message(tmp_path):
    assert fuzz(FAMILIES[1], range(3), tmp_path) == []


def test_fuzzing_notices_faults_and_crashes(tmp_path):
    paths = [tmp_path / how for how in ("fault", "fine", "crash")]
    found = through_workers("trial", paths, lambda path, workers: workers.call(behave, path.name))
    assert [line.split(": ")[1] for line in found] == ["fault", "crash"]

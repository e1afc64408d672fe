import shutil
from pathlib import Path

import psutil
import pytest

from lixtopdf.batch.journal import Journal
from tests.cli.calling import call, rows

distributed = pytest.importorskip("distributed")


def test_rows_survive_a_dask_worker_killed_in_mid_run(truth, monkeypatch):
    names = [f"{number:03}.pdf" for number in range(60)]
    for name in names:
        shutil.copy("b.pdf", name)
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        local_directory=str(Path("dask").absolute()),
    )
    with cluster:
        victim = psutil.Process(cluster.workers[0].pid)
        add, readers = Journal.add, []

        def add_and_kill(journal, key, outcome, output):
            if outcome.file == names[10]:
                readers.extend(victim.children())
                victim.kill()
            add(journal, key, outcome, output)

        monkeypatch.setattr(Journal, "add", add_and_kill)
        address = cluster.scheduler_address
        done = call("run", "wrapper.xml", *names, "-o", "out.csv", "--scheduler", address)
    assert readers, "the killed worker had been reading"
    assert done.exit_code == 0
    assert rows("out.csv") == [[name, *row[1:]] for name in names for row in truth["b.pdf"]]

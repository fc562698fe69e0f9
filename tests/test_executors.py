import multiprocessing
import time

import pytest

from tests.commands import wait_until
from tollens.executors import ordered_map


@pytest.fixture(autouse=True)
def two_workers(monkeypatch):
    monkeypatch.setenv("TOLLENS_WORKERS", "2")


def test_results_keep_their_order_and_few_items_are_read_ahead():
    items = iter(range(100))
    results = ordered_map(str, items, 100)
    assert [next(results) for _ in range(10)] == [str(n) for n in range(10)]
    assert 10 < next(items) < 20
    results.close()


def test_leaving_early_ends_busy_workers():
    others = set(multiprocessing.active_children())
    results = ordered_map(time.sleep, iter([0, 120, 120]), 3)
    next(results)
    workers = set(multiprocessing.active_children()) - others
    results.close()
    assert workers
    wait_until(lambda: not workers & set(multiprocessing.active_children()), 30)
    assert all(worker.exitcode < 0 for worker in workers)

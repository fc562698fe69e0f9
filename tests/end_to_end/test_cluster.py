"""The logic stages on this machine's cores and on a real Dask cluster."""

import json
import shutil
import sys
from contextlib import ExitStack

import pytest
from distributed import Client

from tests.commands import call, finish, free_port, service, start, wait_until
from tests.imports import ROOT
from tollens.schemas.corpora import SHARD_SIZE

STAGES = ("parse", "extract_symbols", "extend_logic", "verbalize", "build_negatives")


def stage(name):
    return sys.executable, "-m", f"stages.{name}", "quiz"


def tables(workspace):
    return {path.name: path.read_bytes() for path in workspace.glob("data/quiz/*")}


@pytest.fixture
def quiz(workspace):
    """Four shards of questions."""
    questions = (
        {
            "context": f"If gate {n % 97} is open, the yard floods. If the yard floods, we leave.",
            "question": "What follows?",
            "options": [f"If we do not leave, gate {n % 97} is not open.", "We leave."],
            "label": 0,
        }
        for n in range(3 * SHARD_SIZE + 5)
    )
    (workspace / "quiz.jsonl").write_text("\n".join(map(json.dumps, questions)))
    (workspace / "params.yaml").write_text(
        "load_questions: {quiz: {path: ., splits: {train: quiz.jsonl}}}"
    )
    call(workspace, *stage("load_questions"))
    return workspace


def test_a_cluster_that_loses_a_worker_writes_the_bytes_of_a_local_run(quiz, tmp_path):
    local = shutil.copytree(quiz, tmp_path / "local", symlinks=True)
    for name in STAGES:
        call(local, *stage(name), TOLLENS_WORKERS="2")

    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    worker = ("dask", "worker", address, *loopback, "--no-nanny", "--nthreads", "1", "--name")
    with ExitStack() as stack:
        stack.enter_context(service(elsewhere, "dask", "scheduler", *loopback, "--port", str(port)))
        workers = {
            name: stack.enter_context(service(elsewhere, *worker, name, PYTHONPATH=str(ROOT)))
            for name in ("first", "second")
        }
        client = stack.enter_context(Client(address, timeout=120))
        client.wait_for_workers(2, timeout=120)
        names = {at: about["name"] for at, about in client.scheduler_info()["workers"].items()}
        parse = start(quiz, *stage("parse"), TOLLENS_SCHEDULER=address)
        busy = wait_until(lambda: [at for at, tasks in client.processing().items() if tasks])
        workers[names[busy[0]]].kill()
        finish(parse)
        for name in STAGES[1:]:
            call(quiz, *stage(name), TOLLENS_SCHEDULER=address)
    assert len(tables(quiz)) > len(STAGES)
    assert tables(quiz) == tables(local)
    assert {path.suffix for path in elsewhere.iterdir()} == {".log"}


def test_a_full_disk_leaves_no_table(quiz):
    before = tables(quiz)
    (quiz / "data/quiz/questions.parquet").unlink()
    full = ("bash", "-c", 'ulimit -f 4 && exec "$@"', "-", *stage("load_questions"))
    assert "File too large" in call(quiz, *full, status=1)
    assert not tables(quiz)
    call(quiz, *stage("load_questions"))
    assert tables(quiz) == before

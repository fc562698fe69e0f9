import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from flows.cores import Cores
from tests.commands import are_gone, call, finish, free_port, start, wait_until
from tollens.processes import cores
from tollens.workspace import graph


def started(signals):
    return (signals / "started").read_text().split()


def outputs(workspace):
    return {
        path.name: path.read_bytes()
        for path in [workspace / "dvc.lock", *workspace.glob("out/[a-z]*")]
    }


def find(server, kind):
    return requests.post(f"{server}/{kind}/filter", json={}, timeout=30).json()


@pytest.mark.skipif(cores() < 2, reason="needs two cores")
def test_stages_run_side_by_side_with_no_server_and_leave_what_dvc_would(toy, twin, signals):
    (signals / "hold-left").touch()
    (signals / "hold-right").touch()
    run = start(toy, "tollens", "run", "--jobs", "2")
    wait_until(lambda: {"left", "right"} <= set(started(signals)) or run.poll() is not None)
    (signals / "hold-right").unlink()
    wait_until(lambda: "right:" in (toy / "dvc.lock").read_text())
    (signals / "hold-left").unlink()
    finish(run)
    assert call(toy / "stages", "tollens", "run") == "All 4 stages are up to date.\n"
    assert sorted(started(signals)) == ["left", "right", "score", "source"]
    call(twin, "dvc", "repro")
    assert outputs(toy) == outputs(twin)


def test_a_failure_stops_only_what_depends_on_it_and_the_next_run_goes_on(toy, signals, server):
    (signals / "fail-left").touch()
    output = call(toy, "tollens", "run", status=1)
    assert output.endswith("error: quiz.csv:7: the label is out of range.\nNot run: score\n")
    assert sorted(started(signals)) == ["left", "right", "source"]
    (signals / "fail-left").unlink()
    # Two at once: the second waits, and finds nothing left to do.
    for run in [start(toy, "tollens", "run", "score") for _ in range(2)]:
        finish(run)
    assert started(signals)[3:] == ["left", "score"]
    wait_until(lambda: "working on score" in [log["message"] for log in find(server, "logs")])
    assert any("val.accuracy" in str(artifact["data"]) for artifact in find(server, "artifacts"))
    assert {"left", "right", "score", "source"} <= {
        task["name"] for task in find(server, "task_runs")
    }


@pytest.mark.parametrize(
    ("command", "kill", "number"),
    [
        ("tollens run", os.killpg, signal.SIGINT),
        ("tollens run", os.kill, signal.SIGKILL),
        ("dvc repro", os.killpg, signal.SIGINT),
        ("dvc repro", os.kill, signal.SIGKILL),
    ],
)
def test_an_interrupted_run_leaves_no_process_or_output_and_recovers(
    toy, signals, server, command, kill, number
):
    (signals / "hold-source").touch()
    run = start(toy, *command.split(), SHELL="/bin/sh")
    wait_until(lambda: started(signals))
    children = psutil.Process(run.pid).children(recursive=True)
    kill(run.pid, number)
    run.communicate(timeout=60)
    assert run.returncode != 0
    wait_until(lambda: are_gone(children), 10)
    assert not (toy / "out/source").exists()
    (signals / "hold-source").unlink()
    call(toy, "dvc", "repro", "source")
    assert (toy / "out/source").read_text() == '{"val": {"accuracy": 0.5}}'
    assert not list(toy.glob("out/*.partial"))


def test_dvc_files_cut_by_a_full_disk_are_mended(toy, signals):
    call(toy, "dvc", "repro", "source")
    whole = outputs(toy)
    # Cut in a key, it is no lock file, and the run cache restores it. Cut in a sum, it still is.
    for end, runs in [(whole["dvc.lock"].index(b"outs:") + 2, 1), (-20, 2)]:
        (toy / ".dvc/tmp/rwlock").write_text('{"wri')
        (toy / "dvc.lock").write_bytes(whole["dvc.lock"][:end])
        with graph.exclusive(toy):
            call(toy, "dvc", "repro", "source")
        assert outputs(toy) == whole
        assert started(signals) == ["source"] * runs


def test_a_second_dvc_repro_leaves_a_running_stage_alone(toy, signals):
    (signals / "hold-source").touch()
    first = start(toy, "dvc", "repro", "source")
    wait_until(lambda: started(signals))
    assert "is busy" in call(toy, "dvc", "repro", "source", status=255)
    (signals / "hold-source").unlink()
    finish(first)
    assert started(signals) == ["source"]
    assert (toy / "out/source").read_text() == '{"val": {"accuracy": 0.5}}'


def test_mistakes_are_named_before_any_stage_runs(toy, signals):
    assert "lft" in call(toy, "tollens", "run", "lft", status=1)
    url = f"http://127.0.0.1:{free_port()}/api"
    assert "No Prefect server answers" in call(toy, "tollens", "run", status=1, PREFECT_API_URL=url)
    (toy / "params.yaml").write_text("parse: {spacey: big}")
    assert "parse.spacey: unknown key" in call(toy, "tollens", "run", status=1)
    assert "parse.spacey: unknown key" in call(toy, "dvc", "repro", status=255)
    assert not started(signals)


def test_jobs_stay_within_the_cores():
    budget, running, seen, lock = Cores(4, jobs=3), [], [], threading.Lock()

    def work(threads):
        with budget.reserve(threads):
            with lock:
                running.append(threads)
                seen.append(list(running))
            time.sleep(0.01)
            with lock:
                running.remove(threads)

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(work, [1, 1, 1, 1, 2, 3, 8, 2] * 2))
    assert all(jobs == [8] or (sum(jobs) <= 4 and len(jobs) <= 3) for jobs in seen)
    assert max(map(len, seen)) > 1

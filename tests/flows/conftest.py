import shutil

import pytest

from tests.commands import free_port, is_listening, service, wait_until

# Flows read the graph from DVC, so a small one tests them as well as the real one.
GRAPH = """
stages:
  source: {cmd: python -m stages.step source, deps: [../seed.txt], outs: [out/source]}
  left: {cmd: python -m stages.step left, deps: [out/source], outs: [out/left]}
  right: {cmd: python -m stages.step right, deps: [out/source], outs: [out/right]}
  score:
    cmd: python -m stages.step score
    deps: [out/left]
    metrics: [{out/score: {cache: false}}]
"""
STEP = """
import json, os, time
from pathlib import Path
from stages.common import run
from tollens.errors import InputError
from tollens.files import atomic

def main(params, name):
    signals = Path(os.environ["SIGNALS"])
    with atomic(Path("out", name)) as partial:
        partial.write_text("half")
        with (signals / "started").open("a") as log:
            print(name, file=log)
        print("working on", name)
        while (signals / f"hold-{name}").exists():
            time.sleep(0.05)
        if (signals / f"fail-{name}").exists():
            raise InputError("the label is out of range.", "quiz.csv", 7)
        bias = signals / f"bias-{name}"
        value = float(Path("../seed.txt").read_text())
        value += float(bias.read_text()) if bias.exists() else 0
        partial.write_text(json.dumps({"val": {"accuracy": value}}))

run(main)
"""


@pytest.fixture
def signals(tmp_path, monkeypatch):
    """Files here hold a stage back, make it fail or change its result."""
    folder = tmp_path / "signals"
    folder.mkdir()
    (folder / "started").touch()
    monkeypatch.setenv("SIGNALS", str(folder))
    return folder


@pytest.fixture
def toy(workspace, signals):
    (workspace / "dvc.yaml").write_text(GRAPH)
    (workspace / "stages/step.py").write_text(STEP)
    (workspace / "params.yaml").write_text(
        "verify: {exact: [left], tolerances: {'*accuracy': 0.1}}"
    )
    (workspace.parent / "seed.txt").write_text("0.5")
    return workspace


@pytest.fixture
def twin(toy):
    return shutil.copytree(toy, toy.with_name("twin"), symlinks=True)


@pytest.fixture(scope="session")
def prefect_home(tmp_path_factory):
    return tmp_path_factory.mktemp("prefect")


@pytest.fixture(scope="session")
def server_url(prefect_home):
    port = free_port()
    command = ("prefect", "server", "start", "--host", "127.0.0.1", "--port", str(port), "--no-ui")
    with service(
        prefect_home,
        *command,
        PREFECT_HOME=str(prefect_home),
        PREFECT_SERVER_SERVICES_SCHEDULER_LOOP_SECONDS="1",
    ):
        wait_until(lambda: is_listening(port))
        yield f"http://127.0.0.1:{port}/api"


@pytest.fixture(autouse=True)
def own_prefect_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PREFECT_HOME", str(tmp_path / "prefect"))


@pytest.fixture
def server(server_url, monkeypatch):
    monkeypatch.setenv("PREFECT_API_URL", server_url)
    return server_url

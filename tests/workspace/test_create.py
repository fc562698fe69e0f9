import tomllib

import pytest

from tests.commands import call
from tests.imports import ROOT
from tollens.errors import TollensError
from tollens.workspace.create import CARRIED, PACKAGE, find_root, init_workspace


def test_init_overwrites_nothing_and_adds_what_is_missing(workspace):
    (workspace / "params.yaml").write_text("# mine")
    (workspace / "stages/parse.py").unlink()
    output = call(workspace, "tollens", "init", ".")
    assert "Kept your params.yaml" in output
    assert (workspace / "params.yaml").read_text() == "# mine"
    assert (workspace / "stages/parse.py").read_bytes() == (ROOT / "stages/parse.py").read_bytes()


def test_init_points_a_clone_from_another_machine_at_this_package(workspace):
    (workspace / "tollens").unlink()
    (workspace / "tollens").symlink_to("/elsewhere/site-packages/tollens")
    assert init_workspace(workspace) == []
    assert (workspace / "tollens").resolve() == PACKAGE


@pytest.mark.parametrize(("name", "message"), [("new", "is a file"), ("new/tollens", "in the way")])
def test_init_names_what_is_in_its_way(tmp_path, name, message):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(TollensError, match=message):
        init_workspace(tmp_path / "new")
    assert (tmp_path / name).read_text() == "mine"


def test_a_workspace_sends_no_telemetry(workspace):
    assert call(workspace, "dvc", "config", "core.analytics").strip() == "false"


def test_commands_find_the_workspace_from_any_folder_in_it(workspace, monkeypatch):
    monkeypatch.chdir(workspace / "data/sample")
    assert find_root() == workspace
    monkeypatch.chdir(workspace.parent)
    with pytest.raises(TollensError, match="tollens init"):
        find_root()


def test_the_wheel_carries_what_init_copies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert included == {name: f"tollens/template/{name}" for name in (*CARRIED, ".dvc/config")}

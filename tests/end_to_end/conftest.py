import shutil

import pytest

from tests.commands import call
from tests.end_to_end.steps import commit, edited_params, repro
from tests.imports import ROOT


@pytest.fixture(scope="session")
def finished(pristine, tmp_path_factory):
    """The sample, cut down to one model of each kind, after `dvc repro`. Don't change it."""
    workspace = shutil.copytree(pristine, tmp_path_factory.mktemp("run") / "my work", symlinks=True)
    # As in a checkout, so that tests can edit the library.
    (workspace / "tollens").unlink()
    shutil.copytree(ROOT / "tollens", workspace / "tollens")
    with edited_params(workspace) as params:
        params["readers"] = {"deduction-ce_da": params["readers"]["deduction-ce_da"]}
        params["miners"] = {"trials-nesy": params["miners"]["trials-nesy"] | {"baseline": "nesy"}}
        params["compare"], params["encode"] = {}, {}
        params["fine_tune"]["epochs"] = 1
        params["train_ltn"].update(members=2, max_epochs=20)
    repro(workspace)
    call(workspace, "git", "config", "user.name", "tests")
    call(workspace, "git", "config", "user.email", "tests@localhost")
    commit(workspace)
    return workspace


@pytest.fixture
def rerun(finished, tmp_path):
    """A copy of `finished` to change."""
    yield shutil.copytree(finished, tmp_path / "my work", symlinks=True)
    shutil.rmtree(tmp_path / "my work")

import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tollens.console import ENVIRONMENT
from tollens.workspace.create import init_workspace

os.environ.update(ENVIRONMENT)
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
# Tests never talk to the user's own servers.
for name in ("PREFECT_API_URL", "PREFECT_PROFILE", "TOLLENS_SCHEDULER"):
    os.environ.pop(name, None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pristine")
    init_workspace(folder)
    return folder


@pytest.fixture
def workspace(pristine, tmp_path):
    """A new workspace, with a space in its path."""
    return shutil.copytree(pristine, tmp_path / "my work", symlinks=True)

import os
import shutil
import signal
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
# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share costly fixtures, so each folder goes to one process."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pristine")
    init_workspace(folder)
    return folder


@pytest.fixture
def workspace(pristine, tmp_path):
    """A new workspace, with a space in its path."""
    return shutil.copytree(pristine, tmp_path / "my work", symlinks=True)

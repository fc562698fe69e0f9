"""What users do in a workspace."""

import re
from contextlib import contextmanager

from ruamel.yaml import YAML

from tests.commands import call


@contextmanager
def edited_params(workspace):
    yaml = YAML()
    params = yaml.load(workspace / "params.yaml")
    yield params
    yaml.dump(params, workspace / "params.yaml")


def repro(workspace, *targets):
    """The stages whose commands ran."""
    return set(re.findall("Running stage '(.*)':", call(workspace, "dvc", "repro", *targets)))


def commit(workspace):
    call(workspace, "git", "add", ".")
    call(workspace, "git", "commit", "--message", "Record a run")

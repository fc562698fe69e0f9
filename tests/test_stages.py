import sys

from tests.commands import call
from tests.imports import ROOT


def test_a_stage_that_has_used_a_torch_optimizer_ends_silently():
    optimize = "lambda *_: torch.optim.AdamW([torch.ones(1)])"
    script = f"import torch; from stages.common import run; run({optimize})"
    assert call(ROOT, sys.executable, "-c", script) == ""

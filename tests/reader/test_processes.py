"""The `fine_tune` stage in real processes: killed, out of disk, and two at once."""

import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from tests.commands import call, finish, free_port, start, wait_until
from tollens.reader.settings import Recipe
from tollens.reader.training import fine_tune

STAGE = [sys.executable, "-m", "stages.fine_tune", "toy-base"]
ROOT = {"PYTHONPATH": str(Path(__file__).parents[2])}
MODEL = "models/toy/base"
# A replica that outlives its process group hangs only now and then, so this looks for the cause.
WATCHED_STAGE = """
import gc, runpy, torch

def destroy(group, destroy=torch.distributed.destroy_process_group):
    assert torch.nn.parallel.DistributedDataParallel not in map(type, gc.get_objects())
    destroy(group)
    print("left the group")

torch.distributed.destroy_process_group = destroy
runpy.run_module("stages.fine_tune", run_name="__main__")
"""


def undisturbed(folder, rows, settings):
    recipe = Recipe(extension=False)
    curve = fine_tune(rows, recipe, settings, folder=folder / "alone", checkpoints=folder / "none")
    return folder / "alone", curve


def test_after_kill_9_and_a_full_disk_it_resumes_to_the_same_bytes(staged, settings, corpus):
    rows, given = corpus(train=120, val=4), settings(batch_size=2)
    folder = staged(rows, given)
    process = start(folder, *STAGE, TOLLENS_CHECKPOINT_SECONDS="0", **ROOT)
    wait_until(lambda: any(folder.glob(".checkpoints/toy/base/[!.]*.pt")) or process.poll())
    process.kill()
    finish(process, -9)
    assert not (folder / MODEL).exists()
    # A limit on a file's size makes writes fail as on a full disk.
    limited = ["sh", "-c", 'ulimit -f 8 && exec "$@"', "sh", *STAGE]
    output = call(folder, *limited, status=1, TOLLENS_CHECKPOINT_SECONDS="0", **ROOT)
    assert "could not be written" in output
    assert not (folder / MODEL).exists()
    assert "resuming after step" in call(folder, *STAGE, **ROOT)
    alone, _ = undisturbed(folder, rows, given)
    for path in alone.iterdir():
        assert (folder / MODEL / path.name).read_bytes() == path.read_bytes()
    assert not (folder / ".checkpoints/toy/base").exists()


def test_two_processes_on_loopback_train_what_one_does(staged, settings, corpus, tmp_path):
    # The last batch has one question, so that one process has no share of it.
    rows = corpus(train=11, val=5)
    given = settings(batch_size=5, accumulation=2, dropout=0.0, learning_rate=0.01, epsilon=0.01)
    folders = [staged(rows, given, name) for name in ("first", "second")]
    group = ROOT | {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free_port()), "WORLD_SIZE": "2"}
    group |= {"LOCAL_RANK": "0", "LOCAL_WORLD_SIZE": "1", "CUDA_VISIBLE_DEVICES": ""}
    first = start(folders[0], *STAGE, RANK="0", **group)
    second = start(folders[1], sys.executable, "-c", WATCHED_STAGE, "toy-base", RANK="1", **group)
    finish(first)
    assert "left the group" in finish(second)
    alone, curve = undisturbed(tmp_path, rows, given)
    assert not (folders[1] / "models").exists()
    found, expected = (load_file(f / "best.safetensors") for f in (folders[0] / MODEL, alone))
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)
    lines = (folders[0] / "reports/plots/toy-base.csv").read_text().split()
    assert lines[0] == "epoch,step,train_loss,val_accuracy"
    for line, row in zip(lines[1:], curve, strict=True):
        assert list(map(float, line.split(","))) == pytest.approx(list(row.values()), abs=1e-3)

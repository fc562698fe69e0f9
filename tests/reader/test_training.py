import logging
import shutil

import pytest
import torch
from safetensors.torch import load_file

from tollens.errors import ParamsError
from tollens.reader import checkpoints, training
from tollens.reader.network.card import read_card
from tollens.reader.settings import FineTune, Recipe
from tollens.reader.training import Step, Trainer, fine_tune, plan

PLAIN = Recipe(extension=True)


@pytest.fixture
def train(tmp_path):
    def run(rows, settings, name="model", recipe=PLAIN):
        folder = tmp_path / name
        return fine_tune(rows, recipe, settings, folder=folder, checkpoints=tmp_path / "kept")

    return run


@pytest.fixture
def interrupt(train, monkeypatch, tmp_path):
    """Train, stop as Ctrl-C would before the given step, and give the checkpoint."""

    def run(rows, settings, number):
        step = Trainer.step

        def stopping(self, batch, at):
            if at == number:
                raise KeyboardInterrupt
            return step(self, batch, at)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setenv("TOLLENS_CHECKPOINT_SECONDS", "0")
            patch.setattr(Trainer, "step", stopping)
            train(rows, settings)
        assert not (tmp_path / "model").exists()
        (checkpoint,) = (tmp_path / "kept").iterdir()
        return checkpoint

    return run


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "tollens")
    return caplog


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("family", "layout"),
    [
        ("bert", "shared"),
        ("bert", "separate"),
        ("roberta", "shared"),
        ("albert", "shared"),
        ("deberta", "separate"),
        ("deberta-v2", "separate"),
    ],
)
def test_each_backbone_learns(train, settings, corpus, family, layout):
    quick = settings(family, layout=layout, learning_rate=0.01, epochs=5, batch_size=8, dropout=0.0)
    curve = train(corpus(train=64, val=20), quick)
    assert [row["epoch"] for row in curve] == [1, 2, 3, 4, 5]
    assert curve[-1]["val_accuracy"] >= 90


def test_a_reader_learns_to_extract(train, settings, example):
    rows = [
        example(f"{'a ' * n}yes{' b' * (n % 5)}", "c", [], answers=["yes"], answer_starts=[2 * n])
        | {"split": "val" if n % 4 == 0 else "train"}
        for n in range(32)
    ]
    recipe = Recipe(extension=True, extractive=True)
    curve = train(rows, settings(learning_rate=0.01, max_length=20, epochs=4), recipe=recipe)
    assert (curve[-1]["val_accuracy"], curve[-1]["val_f1"]) == (100, 100)


def test_the_rate_warms_up_for_a_tenth_and_falls_linearly_and_each_epoch_has_each_item_once():
    steps = list(plan(range(19), [1, 2], FineTune(batch_size=2, learning_rate=18.0)))
    assert [step.learning_rate for step in steps] == pytest.approx([9, 18, *range(18, 0, -1)])
    assert [number for number, step in enumerate(steps) if step.ends_epoch] == [9, 19]
    first, second = ([i for s in steps if s.epoch == epoch for i in s.items] for epoch in (1, 2))
    assert first != second
    assert sorted(first) == sorted(second) == list(range(19))


@pytest.mark.parametrize("accumulation", [2, 9])
def test_accumulation_changes_no_update(model, corpus, accumulation):
    def updated(accumulation):
        reader = model(accumulation=accumulation, dropout=0.0, epsilon=1.0)
        loss = Trainer(reader).step(Step(1, reader.encode(corpus(train=5)), 1.0, False), 0)
        return loss, reader.state_dict()

    torch.testing.assert_close(updated(accumulation), updated(1), atol=1e-5, rtol=1e-5)


def test_drills_come_first_and_the_best_epoch_of_real_questions_is_kept(
    train, settings, corpus, monkeypatch, tmp_path
):
    accuracies, seen = iter([99.0, 40.0, 60.0, 50.0]), []

    def validate(self, examples, items):
        seen.append(self.model.head.weight.detach().cpu().clone())
        return {"val_accuracy": next(accuracies)}

    monkeypatch.setattr(Trainer, "validate", validate)
    curve = train(corpus(train=4, val=1, drill=8), settings(epochs=3))
    assert [(row["epoch"], row["step"]) for row in curve] == [(0, 2), (1, 3), (2, 4), (3, 5)]
    assert read_card(tmp_path / "model").best_epoch == 2
    for name, epoch in [("best", 2), ("last", 3)]:
        saved = load_file(tmp_path / "model" / f"{name}.safetensors")
        assert torch.equal(saved["head.weight"], seen[epoch])


@pytest.mark.parametrize("number", [1, 4, 6])
def test_a_resumed_run_ends_with_the_same_bytes(
    train, interrupt, settings, corpus, tmp_path, log, number
):
    rows = corpus(train=10, val=4, drill=3)
    curve = train(rows, settings(), "undisturbed")
    interrupt(rows, settings(), number)
    assert train(rows, settings()) == curve
    assert f"resuming after step {number}" in log.text
    assert contents(tmp_path / "model") == contents(tmp_path / "undisturbed")
    assert not (tmp_path / "kept").exists()


@pytest.mark.parametrize("change", [None, "params", "data", "code", "weights", "damage"])
def test_only_its_own_checkpoint_is_resumed(
    train, interrupt, settings, corpus, backbone, tmp_path, monkeypatch, log, change
):
    source = tmp_path / "source.py"
    source.write_text("")
    monkeypatch.setattr(checkpoints, "CODE", [source])
    start = shutil.copytree(backbone(), tmp_path / "backbone")
    rows, given = corpus(train=6, val=2), settings().overridden({"model": str(start)})
    checkpoint = interrupt(rows, given, 2)
    if change == "params":
        given = given.overridden({"weight_decay": 0.02})
    elif change == "data":
        rows[0]["context"] += " a"
    elif change == "code":
        source.write_text("# edited")
    elif change == "weights":
        weights = start / "model.safetensors"
        weights.write_bytes(weights.read_bytes()[:-4] + b"\0\0\x80\x3f")
    elif change == "damage":
        checkpoint.write_bytes(checkpoint.read_bytes()[:5000])
    train(rows, given)
    assert ("resuming" in log.text) == (change is None)


def test_the_checkpoints_name_covers_the_code_that_trains():
    names = {path.name for path in checkpoints.CODE}
    assert {"training.py", "encoder.py", "model.py", "choices.py", "storage.py"} <= names


def test_a_checkpoint_that_holds_an_object_is_not_unpickled(tmp_path):
    torch.save({"progress": training.Progress()}, tmp_path / "state.pt")
    assert checkpoints.load_checkpoint(tmp_path / "state.pt") is None


def test_divergence_names_the_rate_and_leaves_no_model(train, settings, corpus, tmp_path):
    with pytest.raises(ParamsError, match=r"Lower fine_tune\.learning_rate"):
        train(corpus(train=12, val=2), settings(learning_rate=1e30))
    assert not (tmp_path / "model").exists()

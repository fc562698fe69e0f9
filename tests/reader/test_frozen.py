import pytest
import torch

from tollens.errors import ParamsError
from tollens.reader.frozen import with_states
from tollens.reader.network import encoder
from tollens.reader.network.batches import pack
from tollens.reader.network.storage import load_reader
from tollens.reader.settings import Recipe
from tollens.reader.training import fine_tune

UPPER = "backbone.encoder.layer.1."


@pytest.mark.parametrize("layout", ["shared", "separate"])
@pytest.mark.parametrize("family", ["bert", "roberta", "electra"])
def test_kept_states_give_the_scores_and_upper_gradients_of_the_whole_pass(
    model, corpus, tmp_path, family, layout
):
    reader = model(family, layout=layout, frozen_layers=1)
    items = reader.encode(corpus(train=7))
    upper = [weights for name, weights in reader.named_parameters() if name.startswith(UPPER)]

    def outcome(items):
        scores = reader(items)
        return scores, torch.autograd.grad(reader.loss(items, scores), upper)

    # They are computed without dropout, whatever the model was doing.
    kept = with_states(reader.train(), items, tmp_path)
    torch.testing.assert_close(outcome(kept), outcome(items), atol=1e-4, rtol=1e-4)
    assert not list(tmp_path.iterdir())


def test_padding_changes_nothing_of_kept_states(model, corpus, tmp_path):
    reader = model(frozen_layers=1)
    items = with_states(reader, reader.encode(corpus(train=7)), tmp_path)
    trees = [tree for item in items for tree in item.trees]
    exact, padded = (pack(trees, pad_id=1, slack=s, device=torch.device("cpu")) for s in (0, 0.9))
    assert len(padded.states) > len(exact.states)
    torch.testing.assert_close(*(encoder.encode(reader.backbone, b, 1) for b in (exact, padded)))


def test_training_runs_frozen_layers_once_and_changes_only_the_others(
    model, settings, corpus, tmp_path, monkeypatch
):
    embed, embedded = encoder._embed, []
    monkeypatch.setattr(encoder, "_embed", lambda *given: embedded.append(1) or embed(*given))
    rows, start = corpus(train=64, val=20), model()
    quick = settings(frozen_layers=1, learning_rate=0.01, epochs=8, batch_size=8, dropout=0.0)
    curve = fine_tune(
        rows, Recipe(extension=True), quick, folder=tmp_path / "model", checkpoints=tmp_path / "k"
    )
    assert len(embedded) == sum(len(item.trees) for item in start.encode(rows))
    assert curve[-1]["val_accuracy"] >= 90
    trained = load_reader(tmp_path / "model", checkpoint="last").cpu()
    before, after = start.state_dict(), trained.state_dict()
    changed = {name for name in before if not torch.equal(before[name], after[name])}
    assert changed - {"head.bias"} == {n for n in before if n.startswith((UPPER, "head.weight"))}
    answers = trained.predict(rows[64:], trained.encode(rows[64:]))
    assert 5 * sum(row["correct"] for row in answers) == curve[-1]["val_accuracy"]


@pytest.mark.parametrize(
    ("family", "layers", "message"),
    [
        ("albert", 1, "is a albert. Set it to 0"),
        ("deberta", 1, "is a deberta. Set it to 0"),
        ("bert", 2, "has 2 layers. Leave at least one"),
    ],
)
def test_layers_that_cannot_be_frozen_are_refused(model, family, layers, message):
    with pytest.raises(ParamsError, match=message):
        model(family, layout="separate", frozen_layers=layers)

import pytest

from tests.commands import call
from tollens.errors import TollensError
from tollens.params import load_params
from tollens.workspace import graph
from tollens.workspace.presets import use_preset


@pytest.fixture
def corpora(tmp_path):
    folder = tmp_path / "my data"
    for name in (
        *("reclor/train.json", "reclor/val.json", "reclor/test.json"),
        *("logiqa/Train.txt", "logiqa/Eval.txt", "logiqa/Test.txt"),
        *("squad/train-part-v1.1.json", "squad/dev-v1.1.json"),
        "glove/glove.twitter.27B.25d.part.txt",
    ):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


@pytest.mark.parametrize("preset", ["cpu", "paper"])
def test_a_preset_gives_a_graph_from_the_downloads_to_the_report(workspace, preset):
    assert use_preset(workspace, preset) is None
    load_params(workspace / "params.yaml")
    parents = {stage.name: stage.parents for stage in graph.plan(workspace)}
    assert parents["load_questions@reclor"] == ["download@reclor"]
    assert parents["fine_tune@logiqa-ce_da"] == ["build_examples@logiqa-ce_da"]
    assert "download@glove" in parents["embed@abstrct"]
    assert {"compare@reclor", "measure@abstrct-nesy"} <= set(parents["report"])


def test_local_data_replaces_downloads_and_what_differs_is_noted(workspace, corpora):
    output = call(workspace, "tollens", "use", "cpu", "--data", "../my data")
    assert "has no folder abstrct, so that will be downloaded" in output
    params = load_params(workspace / "params.yaml")
    assert list(params.download) == ["abstrct"]
    assert params.load_questions["reclor"].path == "../my data/reclor"
    assert "Train.txt is not the official file" in params.load_questions["logiqa"].note
    assert params.embed.vectors == "../my data/glove/glove.twitter.27B.25d.part.txt"
    assert use_preset(workspace, "sample") is None


def test_a_part_of_a_split_stands_in_for_it_with_a_note(workspace, corpora):
    use_preset(workspace, "experiments", data=corpora)
    squad = load_params(workspace / "params.yaml").load_questions["squad"]
    assert squad.splits["train"] == "train-part-v1.1.json"
    assert "train-part-v1.1.json, not train-v1.1.json" in squad.note


def test_edits_are_kept_each_time(workspace):
    params = workspace / "params.yaml"
    backups = {}
    for edit in ("# first\n", "# second\n"):
        params.write_text(edited := params.read_text() + edit)
        backups[use_preset(workspace, "cpu")] = edited
    assert [path.read_text() for path in backups] == list(backups.values())
    assert len(backups) == 2


def test_a_mistake_leaves_the_params_alone(workspace, corpora):
    before = (workspace / "params.yaml").read_bytes()
    (corpora / "reclor/val.json").rename(corpora / "reclor/val_predictions.json")
    for preset, data, message in [
        ("gpu", None, "There are: cpu"),
        ("cpu", corpora / "reclor", "must be a folder with one of"),
        ("cpu", corpora, r"val\.json: is missing"),
    ]:
        with pytest.raises(TollensError, match=message):
            use_preset(workspace, preset, data=data)
    assert (workspace / "params.yaml").read_bytes() == before

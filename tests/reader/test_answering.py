import json

import pytest
from click.testing import CliRunner

from tollens.cli.main import main
from tollens.errors import InputError
from tollens.logic.settings import Verbalize
from tollens.reader.answering import answer
from tollens.reader.network.storage import from_pretrained, load_reader, save
from tollens.reader.settings import LogicSettings, Recipe

QUESTION = {
    "id": "[red]q\x1b[2J",
    "context": "If the river rises, the ferry stops. If the ferry stops, the market closes.",
    "question": "What must be true?",
    "options": [
        "If the market closes, the river rises.",
        "If the market does not close, the river does not rise.",
        "Geese are [bold]loud[/bold].",
    ],
    "label": "B",
}


@pytest.fixture
def trained(settings, tmp_path):
    def make(**recipe):
        reader = from_pretrained(settings(), Recipe(**recipe))
        save(reader, tmp_path / "reader", best=reader.state_dict(), best_epoch=2, truncated=0)
        return tmp_path / "reader"

    return make


@pytest.fixture
def file(tmp_path):
    (tmp_path / "new.jsonl").write_text(json.dumps(QUESTION))
    return tmp_path / "new.jsonl"


def command(*words):
    return CliRunner().invoke(main, ["answer", *map(str, words)], env={"COLUMNS": "200"})


@pytest.mark.parametrize("most", [1, 2])
def test_the_logic_runs_with_the_readers_own_settings(trained, example, most):
    folder = trained(extension=True, logic=LogicSettings(verbalize=Verbalize(max_sentences=most)))
    (found,) = answer([QUESTION], folder)
    options = found["options"]
    assert [option["verdict"] for option in options] == ["neither", "proved", "neither"]
    assert "ferry" in options[1]["proof"]
    assert len(options[1]["derived"]) == most
    assert options[1]["extension"] == " ".join(each["sentence"] for each in options[1]["derived"])
    assert options[2]["extension"] == ""
    reader = load_reader(folder)
    rows = [example(QUESTION["context"], QUESTION["question"], QUESTION["options"])]
    rows[0]["extensions"] = [option["extension"] for option in options]
    (expected,) = reader.predict(rows, reader.encode(rows))
    assert found["probabilities"] == expected["probabilities"]
    assert found["answer"] == QUESTION["options"][expected["prediction"]]
    assert found["correct"] == (found["letter"] == "B")


def test_a_file_records_a_loaded_reader_and_the_command_agree(trained, file):
    folder = trained(extension=True, logic=LogicSettings())
    expected = answer(file, folder)
    assert answer([QUESTION], load_reader(folder)) == answer(QUESTION, str(folder)) == expected
    assert [json.loads(command(file, "--model", folder, "--json").stdout)] == expected
    assert answer([], folder) == []
    shown = command(file, "--model", folder).stdout
    assert "[red]q" in shown
    assert "[bold]loud[/bold]" in shown
    assert "\x1b[2J" not in shown
    assert expected[0]["options"][1]["derived"][0]["sentence"] in shown
    assert "proved: " in shown


def test_an_unlabelled_question_is_not_marked(trained):
    (found,) = answer([QUESTION | {"label": None}], trained(extension=False))
    assert (found["correct"], found["extension"], found["proof"]) == (None, "", None)


def test_an_extractive_reader_gives_a_span_and_refuses_options(trained, file, tmp_path):
    folder = trained(extension=True, extractive=True, logic=LogicSettings())
    asked = {"id": "s", "question": "When does the market close?", "answers": []}
    paragraph = {"context": QUESTION["context"], "qas": [asked]}
    (tmp_path / "squad.json").write_text(json.dumps({"data": [{"paragraphs": [paragraph]}]}))
    (found,) = answer(tmp_path / "squad.json", folder)
    assert found["answer"]
    assert found["answer"] in QUESTION["context"]
    assert "market" in found["extension"]
    assert found["answer"] in command(tmp_path / "squad.json", "--model", folder).stdout
    with pytest.raises(InputError, match=r"new\.jsonl:1: .* is multiple-choice"):
        answer(file, folder)


def test_a_folder_that_is_no_reader_is_named(file, tmp_path):
    result = command(file, "--model", tmp_path)
    assert result.exit_code == 1
    assert "is not a trained reader" in result.output

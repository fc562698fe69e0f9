"""The manual's examples, followed as written."""

import re
import shutil

from ruamel.yaml import YAML

from tests.commands import call
from tests.end_to_end.steps import edited_params, repro
from tests.imports import ROOT
from tollens.params import load_params
from tollens.schemas.inference import VERDICTS


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_each_recipe_finds_something(finished, monkeypatch):
    monkeypatch.chdir(finished)
    shown = []
    recipes = blocks("recipes.md", "python")
    exec("\n".join(recipes), {"print": shown.append})
    assert len(shown) == len(recipes) - 1
    assert all(len(found) for found in shown)


def test_the_api_page_gives_what_its_comments_say(rerun):
    code = "".join(blocks("api.md", "python"))
    output = call(rerun, "python", "-c", code)
    for expected in re.findall(r"^ *print.*  # (.*)", code, re.MULTILINE):
        assert expected in output.splitlines()
    assert (rerun / "demo/data/trials/components.parquet").exists()
    assert list(rerun.glob("mined/*.ann"))


def test_own_data_is_an_edit_to_params_alone(workspace):
    quiz = workspace / "corpora/quiz"
    quiz.mkdir(parents=True)
    for split in ("train", "val"):
        (quiz / f"{split}.csv").write_text(blocks("data.md", "csv")[0])
    shutil.copytree(workspace / "data/sample/trials", workspace / "corpora/essays")
    with edited_params(workspace) as params:
        for example in blocks("data.md", "yaml"):
            params.update(YAML().load(example))
    assert repro(workspace, "extend_logic", "load_arguments") == {
        *("load_questions@quiz", "parse@quiz", "extract_symbols@quiz", "extend_logic@quiz"),
        "load_arguments@essays",
    }
    first = VERDICTS.rows(workspace / "data/quiz")[0]
    assert (first["text"], first["verdict"]) == ("The match is off.", "proved")


def test_the_params_example_is_valid(workspace):
    with edited_params(workspace) as params:
        params.update(YAML().load(blocks("params.md", "yaml")[0]))
    assert load_params(workspace / "params.yaml").verbalize.of("deduction").max_sentences == 3

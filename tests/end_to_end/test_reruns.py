"""What runs again after a change, in the real graph."""

import json

from tests.commands import call
from tests.end_to_end.steps import commit, edited_params, repro

READER = "deduction-ce_da"


def weights(workspace):
    return [path.read_bytes() for path in sorted(workspace.glob("models/ded*/**/*.safetensors"))]


def test_a_second_repro_runs_nothing(finished):
    assert (finished / "reports/index.html").stat().st_size
    assert not repro(finished)
    assert not call(finished, "git", "status", "--porcelain")


def test_a_new_rate_trains_again_and_the_old_one_comes_from_the_cache(rerun):
    before = weights(rerun)
    original = (rerun / "params.yaml").read_text()
    output = call(rerun, "dvc", "exp", "run", "-S", "fine_tune.learning_rate=0.001")
    ran = {line.split("'")[1] for line in output.splitlines() if line.startswith("Running stage")}
    assert ran == {f"fine_tune@{READER}", f"evaluate@{READER}", "compare@deduction", "report"}
    assert weights(rerun) != before
    assert "fine_tune.learning_rate" in call(rerun, "dvc", "params", "diff")
    assert f"{READER}.json" in call(rerun, "dvc", "metrics", "diff")

    (rerun / "params.yaml").write_text(original)
    assert not repro(rerun)
    assert weights(rerun) == before


def test_fewer_sentences_do_not_parse_again(rerun):
    with edited_params(rerun) as params:
        params["verbalize"]["max_sentences"] = 1
    assert repro(rerun, f"build_examples@{READER}") == {
        *("verbalize@deduction", "build_negatives@deduction", f"build_examples@{READER}")
    }


def test_editing_the_closure_reruns_no_argument_stage(rerun):
    with (rerun / "tollens/logic/closure.py").open("a") as file:
        file.write("# edited\n")
    ran = repro(rerun)
    assert "extend_logic@deduction" in ran
    assert not {name for name in ran if "trials" in name or name.startswith(("parse", "fine"))}


def test_a_second_clone_pulls_and_has_nothing_to_run(rerun, tmp_path):
    call(rerun, "dvc", "remote", "add", "--default", "store", tmp_path / "a store")
    commit(rerun)
    call(rerun, "dvc", "push")
    call(tmp_path, "git", "clone", rerun, "clone")
    call(tmp_path / "clone", "dvc", "pull")
    assert json.loads(call(tmp_path / "clone", "dvc", "status", "--json")) == {}
    assert weights(tmp_path / "clone") == weights(rerun) != []


def test_plots_show_each_learning_curve(finished):
    plots = json.loads(call(finished, "dvc", "plots", "show", "--json"))["data"]
    assert {
        name: [plot["content"]["layer"][0]["encoding"]["y"]["field"] for plot in found]
        for name, found in plots.items()
    } == {
        f"reports/plots/{READER}.csv": ["val_accuracy"],
        "reports/plots/trials-nesy.csv": ["val_link_f1"],
    }

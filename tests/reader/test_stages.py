"""`build_examples` to `compare`, on tables that are written out here."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from stages import build_examples, compare, evaluate, fine_tune
from tollens.errors import InputError, ParamsError
from tollens.params import Params
from tollens.reader.network.storage import load_reader
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.examples import EXAMPLES
from tollens.schemas.inference import DRILLS, EXTENSIONS, NEGATIVES

TABLES = Path("data/toy")
PLAIN = {"extension": False, "negatives": "none"}
VARIANTS = {
    "base": PLAIN,
    "base2": PLAIN | {"fine_tune": {"seed": 2}},
    "blind": PLAIN | {"options_only": True},
    "ce_da": {"extension": True, "negatives": "logic"},
    "rd": PLAIN | {"negatives": "random_deletion"},
    "more": {"extension": True, "negatives": "logic", "verdict": True, "drills": True},
}


def write(table, rows):
    """Columns that a row leaves out are null or empty."""
    blank = {field.name: None if field.nullable else "" for field in table.columns}
    table.write(TABLES, [{name: row.get(name, blank[name]) for name in blank} for row in rows])


def write_tables(rows):
    write(QUESTIONS, [row | {"source": "toy.csv", "line": i} for i, row in enumerate(rows, 2)])
    write(
        EXTENSIONS,
        [
            row
            | {"part": part, "extension": text, "verdict": "neither" if part > "A" else "proved"}
            for row in rows
            for part, text in zip("ABCD", row["extensions"], strict=False)
        ],
    )
    passages = {"logic": "p o", "rewording": "n m l", "random_deletion": "k"}
    write(
        NEGATIVES,
        [
            row | {"strategy": name, "context": text, "extension": "j", "verdict": "refuted"}
            for row in rows[::2]
            if row["label"] is not None
            for name, text in passages.items()
        ],
    )
    forms = {"restated": "a yes", "contrapositive": "b no", "converse": "a no", "inverse": "b yes"}
    write(DRILLS, [row | forms for row in rows[::3]])


def params_of(variants, fine_tune, **sections):
    splits = {name: f"{name}.csv" for name in ("train", "val", "test")}
    readers = {f"toy-{k}": {"dataset": "toy", "variant": k} | v for k, v in variants.items()}
    return Params.model_validate(
        {"load_questions": {"toy": {"path": "toy", "splits": splits}}, "readers": readers}
        | {"fine_tune": fine_tune.model_dump(), "evaluate": {"threads": 1}}
        | sections
    )


@pytest.fixture(scope="module")
def finished(tmp_path_factory, corpus, settings):
    folder, rows = tmp_path_factory.mktemp("stages"), corpus(train=36, val=12, test=5)
    for row in rows[48:]:
        row["label"] = None
    params = params_of(
        VARIANTS,
        settings(learning_rate=0.01, epochs=4),
        compare={"ensembles": {"all": ["base", "ce_da", "rd"]}},
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        write_tables(rows)
        for name in params.readers:
            for stage in (build_examples, fine_tune, evaluate):
                stage.main(params, name)
        compare.main(params, "toy")
    return folder, rows


@pytest.fixture
def rows(finished, monkeypatch):
    monkeypatch.chdir(finished[0])
    return finished[1]


def metrics(name):
    return json.loads(Path(f"reports/metrics/{name}.json").read_text())


def test_each_variant_sees_its_own_text(rows):
    seen = {name: EXAMPLES.rows(TABLES / name) for name in VARIANTS}

    def column(variant, name):
        return [row[name] for row in seen[variant][: len(rows)]]

    assert not any(text for texts in column("base", "extensions") for text in texts)
    assert set(column("base", "negative_context")) == {None}
    assert set(column("blind", "context") + column("blind", "question")) == {""}
    assert column("ce_da", "extensions") == [row["extensions"] for row in rows]
    assert column("ce_da", "negative_context") == ["p o", None] * 18 + [None] * 17
    assert (seen["rd"][0]["negative_context"], seen["rd"][0]["negative_extension"]) == ("k", "")
    assert seen["more"][0]["extensions"][0].startswith("This follows from the passage.")
    assert seen["more"][0]["negative_extension"] == "The passage rules this out. j"
    drills = seen["more"][len(rows) :]
    assert [row["options"] for row in drills] == [["b no", "b yes"], ["a yes", "a no"]] * 12
    assert all(row["question_id"].startswith("train") for row in drills)
    assert {row["negative_context"] for row in drills} == {None}


def test_metrics_are_those_of_the_predictions_and_of_the_learning_curve(rows):
    for name in VARIANTS:
        found, table = (
            metrics(f"toy-{name}"),
            pd.read_parquet(TABLES / name / "predictions.parquet"),
        )
        curve = pd.read_csv(f"reports/plots/toy-{name}.csv").query("epoch > 0").val_accuracy
        for checkpoint, expected in [("best", curve.max()), ("last", curve.iloc[-1])]:
            val = table[(table.split == "val") & (table.checkpoint == checkpoint)]
            right = 100 * np.mean(val.prediction.to_numpy() == [r["label"] for r in rows[36:48]])
            assert found["val"][checkpoint]["accuracy"]["value"] == pytest.approx(right, abs=0.01)
            assert expected == pytest.approx(right, abs=0.01)


def test_unlabelled_questions_get_a_leaderboard_file_and_no_accuracy(rows):
    assert metrics("toy-ce_da")["test"] == {"questions": 5, "labelled": 0, "truncated": 0}
    assert set(pd.read_parquet("reports/comparisons/toy/scores.parquet").split) == {"val"}
    for folder in (TABLES / "ce_da", Path("reports/comparisons/toy/all")):
        table = pd.read_parquet(folder / "predictions.parquet").query("split == 'test'")
        assert list(table.question_id) == [f"test_{i}" for i in range(5)]
        assert np.load(folder / "test_preds.npy").tolist() == list(table.prediction)


def test_sensitivity_is_the_right_options_score_under_each_passage(rows):
    table = pd.read_parquet(TABLES / "ce_da/sensitivity.parquet").query("checkpoint == 'best'")
    assert list(table.question_id) == [row["question_id"] for row in rows[36:48:2]]
    reader, row = load_reader("models/toy/ce_da"), rows[36]
    extensions = ["j"] * len(row["options"])
    probes = [row, *(row | {"context": c, "extensions": extensions} for c in ("p o", "n m l"))]
    expected = [p["scores"][row["label"]] for p in reader.predict(probes, reader.encode(probes))]
    columns = ["score", "negative_score", "rewording_score"]
    assert list(table[columns].iloc[0]) == pytest.approx(expected, abs=1e-5)
    found = metrics("toy-ce_da")["val"]["best"]["sensitivity"]
    for name in ("negative", "rewording"):
        falls = 100 * (table[f"{name}_score"] < table.score).mean()
        assert found[f"falls_under_{name}"]["value"] == pytest.approx(falls, abs=0.01)
    assert "sensitivity" not in metrics("toy-blind")["val"]["best"]


def test_direction_counts_each_kind_of_pair(rows):
    # The reader has learnt to choose `yes`, which is right in one kind and wrong in the other.
    found = metrics("toy-base")["val"]["last"]["direction"]
    assert found["questions"] == 4
    assert found["restated_over_converse"]["value"] == 100
    assert found["contrapositive_over_inverse"]["value"] == 0


def test_seeds_are_pooled_and_compared_with_the_reader_without_logic(rows):
    found = metrics("toy")
    assert set(found) == {"base", "blind", "ce_da", "rd", "more", "all"}
    assert "spread" in found["base"]["val"]["accuracy"]
    assert "p" in found["all"]["val"]["accuracy"]["against_base"]


def test_a_data_set_without_readers_has_an_empty_comparison(
    corpus, settings, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    write_tables(corpus(train=2, val=2))
    compare.main(params_of({}, settings()), "toy")
    assert metrics("toy") == {}
    assert pd.read_parquet("reports/comparisons/toy/scores.parquet").empty


def test_extractive_questions_go_through_the_same_stages(example, settings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_tables(
        [
            example(f"{'a ' * n}yes b", "c", [], answers=["yes"], answer_starts=[2 * n])
            | {"question_id": str(n), "split": "train" if n % 4 else "val", "extensions": ["d"]}
            for n in range(24)
        ]
    )
    variants = {"base": PLAIN, "ce": PLAIN | {"extension": True}, "da": VARIANTS["rd"]}
    params = params_of(variants, settings(learning_rate=0.01, epochs=4))
    with pytest.raises(ParamsError, match="need options"):
        build_examples.main(params, "toy-da")
    del params.readers["toy-da"]
    for name in params.readers:
        for stage in (build_examples, fine_tune, evaluate):
            stage.main(params, name)
    compare.main(params, "toy")
    assert set(metrics("toy-ce")["val"]["last"]) == {"exact_match", "f1"}
    table = pd.read_parquet(TABLES / "ce/predictions.parquet").query("checkpoint == 'last'")
    exact = metrics("toy")["ce"]["val"]["exact_match"]["value"]
    assert exact == pytest.approx(100 * (table.answer == "yes").mean(), abs=0.01)
    assert exact >= 50


def test_a_training_question_without_a_label_is_named(corpus, settings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = corpus(train=3, val=1)
    rows[1]["label"] = None
    write_tables(rows)
    with pytest.raises(InputError, match=r"toy\.csv:3: question `train_1` has no label"):
        build_examples.main(params_of(VARIANTS, settings()), "toy-base")

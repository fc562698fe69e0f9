"""The stages on a corpus with classes and rules of its own, then `mine` and `query`."""

import json
import random
import shutil
from contextlib import chdir
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from stages import embed, encode, load_arguments, measure, train_ltn
from tollens.arguments.mining import mine
from tollens.arguments.querying import query
from tollens.cli.main import main
from tollens.corpora.brat import read_brat
from tollens.corpora.settings import Scheme
from tollens.errors import FormatError, InputError, ParamsError
from tollens.params import load_params

INPUTS = Path(__file__).parents[1] / "inputs"
PARAMS = """
load_arguments:
  essays:
    path: corpus
    splits: {train: train, val: val, test: test}
    classes: {Reason: [Reason], Objection: [Objection], Thesis: [Thesis]}
    links: [About]
embed: {vectors: vectors.txt}
encode: {essays: {encoder: "%s", folds: 2, epochs: 1}}
rules:
  definitions: ["Root(x) := (exists y: Link(y, x)) & ~(exists y: Link(x, y))"]
  axioms:
    to_theses: {formula: "forall x, y: Link(x, y) -> Thesis(y)", weight: 2}
    one_thesis: {formula: "exists x: forall y: Thesis(x) & (Thesis(y) -> x = y)", hard: true}
miners:
  essays-plain: {dataset: essays, variant: plain, network: paper, baseline: plain}
  essays-context:
    {dataset: essays, variant: context, network: context, baseline: plain, hard: [to_theses],
     train_ltn: {aggregator: log_product, hidden: [8, 8]}}
train_ltn: {members: 2, hidden: [16], dropout: 0.1, learning_rate: 0.03, max_epochs: 75}
measure: {resamples: 20}
"""
OPENINGS = {"Reason": "Since", "Objection": "Yet", "Thesis": "So"}
SCHEME = Scheme(classes={name: [name] for name in OPENINGS}, links=["About"])


def write_essays(folder, count, seed):
    folder.mkdir(parents=True)
    draw = random.Random(seed)
    for number in range(count):
        kinds = [*draw.choices(["Reason", "Objection"], k=draw.randint(1, 3)), "Thesis"]
        text, lines = "Hello there. ", []
        for i, kind in enumerate(kinds, 1):
            sentence = f"{OPENINGS[kind]} {draw.choice(['cats', 'dogs'])} sleep."
            lines.append(f"T{i}\t{kind} {len(text)} {len(text) + len(sentence)}\t{sentence}\n")
            text += sentence + " "
        lines += [f"R{i}\tAbout Arg1:T{i} Arg2:T{len(kinds)}\n" for i in range(1, len(kinds))]
        (folder / f"e{number}.txt").write_text(text)
        (folder / f"e{number}.ann").write_text("".join(lines))


@pytest.fixture(scope="module")
def root(tmp_path_factory, tiny_encoder, one_thread):
    folder = tmp_path_factory.mktemp("essays")
    for seed, (split, count) in enumerate({"train": 16, "val": 6, "test": 6}.items()):
        write_essays(folder / "corpus" / split, count, seed)
    (folder / "vectors.txt").write_text("since 9 0 0\nyet 0 9 0\nso 0 0 9\nowls 1 1 1\n")
    (folder / "params.yaml").write_text(PARAMS % tiny_encoder)
    with chdir(folder):
        params = load_params()
        for stage in (load_arguments, embed, encode):
            stage.main(params, "essays")
        for name in params.miners:
            train_ltn.main(params, name)
            measure.main(params, name)
    return folder


@pytest.fixture(scope="module")
def models(root, tmp_path_factory):
    """Copied elsewhere, with the vector file gone."""
    (root / "vectors.txt").unlink()
    return shutil.copytree(root / "models" / "essays", tmp_path_factory.mktemp("a b") / "models")


def tollens(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("variant", ["plain", "context"])
def test_another_corpus_with_other_rules_is_learned(root, variant):
    table = pd.read_parquet(root / f"data/essays/{variant}/measured/scores.parquet")
    scores = table.query("split == 'test'").set_index(["labelling", "measure"])["value"]
    assert scores["output", "f1_Thesis"] == scores["output", "compliance_one_thesis"] == 100
    assert scores["end_to_end", "span_f1"] == 100
    metrics = json.loads((root / f"reports/metrics/essays-{variant}.json").read_text())
    assert metrics["test"]["link_f1"] == scores["output", "link_f1"] > 90
    curves = pd.read_csv(root / f"reports/plots/essays-{variant}.csv")
    assert curves["rule_to_theses"].iloc[-1] > curves["rule_to_theses"].iloc[0]


@pytest.mark.parametrize("variant", ["plain", "context"])
def test_mine_ignores_labels_and_gives_what_was_measured(root, models, tmp_path, variant):
    shutil.copytree(root / "corpus" / "test", tmp_path / "in")
    for path in (tmp_path / "in").glob("*.ann"):
        text = path.read_text().replace("\tThesis", "\tWhatever")
        path.write_text(text.replace("Arg1:T1", "Arg1:T99"))
    result = tollens("mine", tmp_path / "in", "--model", models / variant, "--out", tmp_path / "o")
    assert result.exit_code == 0, result.output
    for name in ("predicted_components", "predicted_links"):
        measured = pd.read_parquet(root / f"data/essays/{variant}/measured/{name}.parquet")
        pd.testing.assert_frame_equal(
            pd.read_parquet(tmp_path / "o" / f"{name}.parquet").drop(columns=["split", "gold"]),
            measured.query("split == 'test'")
            .drop(columns=["split", "gold"])
            .reset_index(drop=True),
            atol=1e-5,
        )
    written = read_brat(tmp_path / "o", SCHEME)
    assert [p["linked"] for p in written.pairs] == [*measured.query("split == 'test'")["linked"]]


@pytest.mark.parametrize("variant", ["plain", "context"])
def test_plain_text_unseen_words_and_documents_with_little_in_them(models, tmp_path, variant):
    (folder := tmp_path / "in").mkdir()
    (folder / "empty.txt").write_text("")
    assert mine(folder, model=models / variant, out=tmp_path / "nothing") == ([], [])
    (folder / "one.txt").write_text("So owls sleep.")
    components, pairs = mine(folder, model=models / variant, out=tmp_path / "one")
    assert ([row["label"] for row in components], pairs) == (["Thesis"], [])
    (folder / "two.txt").write_text("Hello there. Since émus sleep. So owls sleep.", "utf-8")
    mine(folder, model=models / variant, out=tmp_path / "two")
    lines = (tmp_path / "two" / "two.ann").read_text("utf-8").splitlines()
    assert lines[0].endswith(" 13 30\tSince émus sleep.")
    assert lines[1:] == ["T2\tThesis 31 45\tSo owls sleep.", "R1\tAbout Arg1:T1 Arg2:T2\t"]


@pytest.mark.parametrize("name", ["bom-notes", "crlf-counted", "crlf-uncounted", "fragments"])
def test_the_output_passes_brats_own_checks(models, tmp_path, name):
    mine(INPUTS / f"brat-{name}", model=models / "plain", out=tmp_path)
    text, lines = ((tmp_path / f"trial.{end}").read_bytes().decode() for end in ("txt", "ann"))
    spans = [line.split("\t") for line in lines.splitlines() if line.startswith("T")]
    assert len(spans) == 2
    for _, middle, quoted in spans:
        kind, offsets = middle.split(" ", 1)
        pieces = [text[slice(*map(int, piece.split(" ")))] for piece in offsets.split(";")]
        assert " ".join(pieces) == quoted
        assert kind in (tmp_path / "annotation.conf").read_text().splitlines()


def test_mine_overwrites_nothing(root, models):
    with pytest.raises(InputError, match="already in use"):
        mine(root / "corpus" / "test", model=models / "plain", out=root / "corpus" / "test")


def test_a_query_gives_truth_counts_and_counterexamples(root, models):
    where = {"model": models / "plain", "data": root / "corpus" / "test"}
    true, false = (query(f, **where) for f in ("to_theses", "forall x, y: Link(x, y) -> Thesis(x)"))
    assert true.holds == true.applies == false.applies == len(false.examples) > 0
    assert (true.examples, false.holds) == ([], 0)
    assert false.truth < true.truth <= 1
    roots = query("Main(x)", definitions=["Main(x) := Root(x) & Thesis(x)"], **where)
    assert [example["components"]["x"]["text"][:3] for example in roots.examples] == ["So "] * 6
    with pytest.raises(ParamsError, match="column 11: no predicate `Claim`"):
        query("forall x: Claim(x)", **where)
    with pytest.raises(ParamsError, match=r"no rule `to_thesis`.*\(.*to_theses.*\)"):
        query("to_thesis", **where)


def test_query_in_a_terminal(models, tmp_path):
    (tmp_path / "a.txt").write_text("So \x1b[2Jowls sleep.")
    (tmp_path / "a.ann").write_text("T1\tX 0 18\tSo \x1b[2Jowls sleep.\n")
    options = ["--model", models / "plain", "--data", tmp_path]
    shown = CliRunner().invoke(main, ["query", "Thesis(x)", *map(str, options)], color=True).output
    assert "matches: 1" in shown and "owls sleep" in shown and "\x1b" not in shown
    assert "no figure" in tollens("query", "to_theses", *options).output
    assert json.loads(tollens("query", "one_thesis", "--json", *options).stdout)["holds"] == 1


def test_a_model_holds_no_pickles_and_a_newer_or_damaged_one_is_refused(root, models, tmp_path):
    files = [path for path in models.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".json", ".safetensors", ".parquet"}
    model = shutil.copytree(models / "context", tmp_path / "model")
    for path in sorted(model.rglob("*.*")):
        whole = path.read_bytes()
        path.write_bytes(whole[: len(whole) // 2])
        with pytest.raises(FormatError, match="missing or damaged"):
            mine(root / "corpus" / "test", model=model, out=tmp_path / "out")
        if b'"format_version": 1' in whole:
            path.write_bytes(whole.replace(b'"format_version": 1', b'"format_version": 2'))
            with pytest.raises(FormatError, match="has format version 2"):
                mine(root / "corpus" / "test", model=model, out=tmp_path / "out")
        path.write_bytes(whole)
    assert not (tmp_path / "out").exists()


def test_a_validation_set_without_links_is_refused(root, tmp_path):
    with chdir(shutil.copytree(root, tmp_path / "copy")):
        for path in Path("corpus/val").glob("*.ann"):
            path.write_text(path.read_text().split("R1\t")[0])
        load_arguments.main(load_params(), "essays")
        with pytest.raises(InputError, match="`val` has no links"):
            train_ltn.main(load_params(), "essays-plain")

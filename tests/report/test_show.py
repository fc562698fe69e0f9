import json
import shutil
from contextlib import chdir

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from tests.commands import call
from tests.report.workspaces import CHAIN, HOSTILE, PARAMS, write_params
from tollens.cli.main import main
from tollens.errors import FormatError
from tollens.logic.analysis import analyze
from tollens.report.inspection import follow
from tollens.report.questions import flat_marks
from tollens.schemas.corpora import COMPONENTS
from tollens.schemas.extraction import IMPLICATIONS, SYMBOLS


def show(folder, *words, status=0):
    with chdir(folder):
        result = CliRunner().invoke(main, ["show", *words], env={"COLUMNS": "200"})
    assert result.exit_code == status, result.output
    assert isinstance(result.exception, SystemExit | None)
    return result.output


def test_a_question_has_the_logic_that_its_passage_has_alone(finished):
    (record,) = follow("chain", workspace=finished)
    alone = analyze(CHAIN)
    assert len(record["stated"]) == 2
    for key in ("sentence", "premises", "contraposed"):
        assert [row[key] for row in record["derived"]] == [row[key] for row in alone["derived"]]
    words = [record["repaired"][start:end] for start, end, *_ in record["marks"]]
    assert words == ["it rains", "the street is wet", "the street is wet", "the buses are late"]
    assert [option["verdict"] for option in record["options"]] == ["proved", "neither"]


@pytest.mark.parametrize(
    ("key", "change"), [("chain", "fixed"), ("broken", "broken"), ("hostile", None)]
)
def test_logic_is_held_against_the_plain_reader_at_the_last_epoch(finished, key, change):
    (record,) = follow(key, workspace=finished)
    changes = {reader["variant"]: reader["change"] for reader in record["readers"]}
    assert changes == {"base": None, "ce": None, "ce_da": change, "all": None}


def test_another_backbone_is_no_baseline(copy):
    readers = PARAMS["readers"]
    other = {"reclor-base": readers["reclor-base"] | {"fine_tune": {"model": "roberta-base"}}}
    write_params(copy, PARAMS | {"readers": readers | other})
    assert not any(reader["change"] for reader in follow("chain", workspace=copy)[0]["readers"])


def test_a_question_in_the_terminal(finished):
    output = show(finished, "chain")
    for part in ("Right answer: A", "α → γ", "proved", "A  75%", "fixed by logic, against base"):
        assert part in output
    assert "It has no label." in show(finished, "a/b #1")
    assert "“street is”  F1 50%" in show(finished, "span10")


def test_an_abstract_in_the_terminal(finished):
    output = " ".join(show(finished, "shared", "--split", "val").split())
    for part in ("T3 Claim It is <b>safe</b>.", "T3 Evidence ✗ 2/3", "T2 → T1 link ✗ 3/3"):
        assert part in output
    assert "neural: rules broken one_way x = T1, y = T2" in output
    assert "nesy: rules broken" not in output


def test_an_id_in_two_splits_gives_both(finished):
    records = [json.loads(line) for line in show(finished, "shared", "--json").splitlines()]
    assert [record["split"] for record in records] == ["val", "neoplasm"]
    assert [len(record["miners"][0]["violations"]) for record in records] == [1, 0]
    assert "2 have this id" in show(finished, "shared")


def test_text_stays_text_in_the_terminal(finished):
    output = show(finished, "hostile")
    assert HOSTILE in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["chaim"], "Did you mean 'chain'?"),
        (["zzz"], "Ids look like 'learnt'"),
        (["chain", "--dataset", "abstrct"], "No question or abstract has the id 'chain'"),
        (["chain", "--dataset", "other"], "There are: reclor, spans, abstrct."),
        (["chain", "--split", "test"], "It is in: val."),
    ],
)
def test_what_is_not_there_is_explained(finished, words, message):
    assert message in show(finished, *words, status=1)


def test_it_shows_as_much_as_has_been_run(copy):
    for path in (copy / "data/reclor").rglob("*.parquet"):
        if path.name != "questions.parquet":
            path.unlink()
    output = show(copy, "chain")
    assert "the buses are late" in output
    assert "Not made yet: data/reclor/sentences.parquet" in output
    assert "states no implication" not in output
    shutil.rmtree(copy / "data/abstrct/nesy/measured")
    assert "neural: output" in show(copy, "shared")
    shutil.rmtree(copy / "data")
    assert "`reclor` has not been loaded" in show(copy, "chain", status=1)


@pytest.mark.parametrize(
    ("table", "folder", "key", "change"),
    [
        (IMPLICATIONS, "reclor", "chain", lambda rows: []),
        (SYMBOLS, "reclor", "chain", lambda rows: [row | {"text": "other"} for row in rows]),
        (COMPONENTS, "abstrct", "shared", lambda rows: rows[:-1]),
    ],
)
def test_tables_of_different_runs_are_refused(copy, table, folder, key, change):
    table.write(copy / "data" / folder, change(table.rows(copy / "data" / folder)))
    with pytest.raises(FormatError, match="different runs"):
        follow(key, workspace=copy)


def test_the_command_loads_no_framework(finished):
    output = call(finished, "tollens", "show", "chain", PYTHONPROFILEIMPORTTIME="1")
    modules = {line.split("|")[-1].strip() for line in output.splitlines()}
    assert "pyarrow" in modules
    assert not modules & {"pandas", "torch", "tensorflow", "spacy", "jinja2", "scipy"}


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 9)), max_size=6))
def test_each_character_is_marked_once_as_its_shortest_mention(spans):
    mentions = [(start, start + size, n, False) for n, (start, size) in enumerate(spans)]
    marks = flat_marks(mentions)
    places = [place for start, end, *_ in marks for place in range(start, end)]
    assert places == sorted({place for start, end, *_ in mentions for place in range(start, end)})
    for start, end, symbol, _ in marks:
        for place in range(start, end):
            sizes = {n: size for n, (at, size) in enumerate(spans) if at <= place < at + size}
            assert sizes[symbol] == min(sizes.values())

"""What the page says, without a browser."""

import html
import re
import sys
from contextlib import chdir

import pytest

from tests.commands import call
from tests.imports import ROOT
from tests.report.workspaces import NOTE, PARAMS, run_stage, write_params
from tollens.errors import FormatError
from tollens.params import load_params
from tollens.report import papers
from tollens.report.build import build_report


def words(page):
    page = re.sub(r"<(script|style)\b.*?</\1>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def report(folder, **changes):
    return words(build_report(write_params(folder, PARAMS | changes), folder))


@pytest.fixture(scope="module")
def text(finished):
    return words(build_report(load_params(finished / "params.yaml"), finished))


def test_our_accuracy_stands_beside_the_papers(text):
    # 12 of 13 with Wilson's interval, the paper's figure, and both gains over the plain reader.
    assert re.search(r"logical negatives 92\.3 66\.7–98\.6 66\.2 \+76\.9 \S+ to \S+ \+3\.6", text)
    assert "Against base, ce_da (+76.9)" in text
    assert re.search(
        r"ce_da \(\+76\.9\) is higher; ce \(\+7\.7\) and all \S+ are within noise", text
    )
    assert "ce_da (+26.1) is higher; base (−47.2)" in text
    assert "There are no labels in test" in text
    assert "over the inverse base 1 100.0 20.7–100.0 0.0 0.0–79.3" in text


def test_mining_stands_beside_the_papers_table(text):
    assert "trained on rules MAJ 79 36.0 34.0–38.0 35 36.0 34.0–38.0 79 36.0" in text
    assert (
        "Against the paper's link F1, neural (−4.0) is lower; nesy (+1.0) is within noise." in text
    )
    assert "Link F1: yes. Agreement: in part. Compliance: undefined." in text


def test_it_says_what_differs(text):
    assert "Backbone all-MiniLM-L6-v2 roberta-large" in text
    assert "ReClor: 1 / 13 / 1 questions (see the note) ReClor: 4,638 / 500 / 1,000" in text
    assert "Word vectors vectors.txt: 3 usable words, 2 dimensions" in text
    assert "Extended context At most 2 sentences The same" in text


def test_a_note_stands_beside_the_figures_of_its_corpus(text):
    summary, _, rest = text.partition("Reading comprehension reclor")
    own, _, others = rest.partition("Reading comprehension spans")
    assert (NOTE in summary, NOTE in own, NOTE in others) == (True, True, False)


def test_another_corpus_is_not_compared_with_the_paper(text):
    section = text.partition("Reading comprehension spans")[2].partition("Argument mining")[0]
    assert "Paper, on SQuAD" in section
    assert "Against the paper's" not in section


def test_a_smoke_test_is_never_called_a_result(copy):
    text = report(
        copy,
        **{
            key: {name: corpus | {"smoke_test": True} for name, corpus in PARAMS[key].items()}
            for key in ("load_questions", "load_arguments")
        },
    )
    assert text.count("Smoke test.") == 3
    assert not re.search("result|Against the paper's|the paper claims", text, re.IGNORECASE)


@pytest.mark.parametrize(
    ("dropped", "present", "absent"),
    [
        (["load_arguments", "miners"], ["Question explorer", "Table 3"], ["bstract", "Table 1"]),
        (["load_questions", "readers", "compare"], ["Abstract explorer"], ["uestion", "Table 3"]),
        (["readers", "compare", "miners"], ["No reader", "No miner", "logic reaches"], ["epoch"]),
        (list(PARAMS), ["names no data set"], ["explorer"]),
    ],
)
def test_it_is_complete_with_part_of_the_pipeline(copy, dropped, present, absent):
    text = report(copy, **{key: {} for key in dropped})
    assert [part for part in [*present, *absent] if part in text] == present


def test_a_missing_table_is_named(copy):
    (copy / "data/reclor/ce/predictions.parquet").unlink()
    with pytest.raises(FormatError, match=r"data/reclor/ce/predictions\.parquet is missing"):
        report(copy)


def test_scores_made_with_other_params_are_refused(copy):
    with pytest.raises(FormatError, match="`abstrct` come from different runs"):
        report(copy, rules={"axioms": {"renamed": PARAMS["rules"]["axioms"]["one_way"]}})


def test_the_stage_gives_the_same_bytes_anywhere_and_loads_no_framework(finished, copy):
    output = call(
        copy, sys.executable, "-X", "importtime", "-m", "stages.report", PYTHONPATH=str(ROOT)
    )
    modules = {line.split("|")[-1].strip() for line in output.splitlines()}
    assert "jinja2" in modules
    assert not modules & {"torch", "tensorflow", "spacy"}
    expected = build_report(load_params(finished / "params.yaml"), finished)
    same = (copy / "reports/index.html").read_bytes() == expected.encode()
    assert same  # pytest would take minutes to compare the pages


def test_the_papers_rules_are_known_by_their_formula():
    assert papers.equation("forall x,y: Link(x,y) & Claim(x)  ->  Claim(y)") == "Eq. 3"
    assert papers.equation("forall x, y: Link(x, y) -> Claim(y)") is None
    assert papers.miner_figure("NeSy", papers.TEST_SETS, "maj", "link_f1") == (35 + 47 + 39) / 3


def test_hard_rules_get_a_row_of_their_own(copy, text):
    miners = {name: miner | {"hard": ["one_way"]} for name, miner in PARAMS["miners"].items()}
    assert "hard rules 36.0 34.0–38.0" in report(copy, miners=miners)
    assert "hard rules 36.0" not in text


def test_seeds_are_one_system_with_a_spread(copy):
    readers = PARAMS["readers"]
    twin = readers["reclor-ce"] | {"extension": False, "fine_tune": {"seed": 2}}
    readers = readers | {"reclor-ce": twin}
    with chdir(copy):
        run_stage("compare", write_params(copy, PARAMS | {"readers": readers}), "reclor")
    # 2 and 3 of 13 are right.
    assert re.search(r"base no logic 19\.2 \S+ ± 5\.4 over 2 seeds", report(copy, readers=readers))

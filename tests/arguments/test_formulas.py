import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.arguments.making import CLASSES, EQ_2, EQ_3, KNOWN, formulas, is_true, link_set
from tollens.arguments.evaluation.compliance import holds
from tollens.arguments.formulas import free_variables, parse, predicates
from tollens.arguments.graphs import Graphs, Labelling
from tollens.arguments.grounding import instances
from tollens.errors import InputError, ParamsError
from tollens.params import load_params


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("∀x, y: Link(x, y) ∧ Claim(x) ⇒ Claim(y)", EQ_3),
        ("forall x: forall y: Link(x, y) and Claim(x) implies Claim(y)", EQ_3),
        ("forall x, y: ((Link(x, y) & Claim(x)) -> Claim(y))", EQ_3),
        ("forall x,y:Link(x,y)->not Link(y,x)", EQ_2),
        ("forall x, y: x!=y", "forall x, y: ~(x = y)"),
        (
            "exists x: ~Claim(x) | Claim(x) & Evidence(x)",
            "exists x: (~Claim(x)) | (Claim(x) & Evidence(x))",
        ),
        (
            "exists x: Claim(x) -> Evidence(x) -> Claim(x)",
            "exists x: Claim(x) -> (Evidence(x) -> Claim(x))",
        ),
        (
            "forall x: Claim(x) & exists y: Link(y, x) | x = y",
            "forall x: Claim(x) & (exists y: (Link(y, x) | x = y))",
        ),
    ],
)
def test_spellings_and_precedence(text, same):
    assert parse(text, KNOWN) == parse(same, KNOWN)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("forall x Claim(x)", 10, "expected `,` or `:`, not `Claim`"),
        ("forall x: Claim(x) &", 21, "not the end"),
        ("forall x: Claim(x) % 2", 20, "`%` has no meaning"),
        ("forall x: Clam(x)", 11, "no predicate `Clam`. There are: Evidence, Claim, Link"),
        ("forall x: Link(x, y)", 19, "`y` needs a quantifier"),
        ("forall x: Link(x)", 11, "write `Link(x, y)`"),
        ("forall x: exists x: Claim(x)", 18, "already in use"),
        ("forall x, y, z, w: x = w", 17, "at most 3 variables"),
        ("", 1, "not the end"),
    ],
)
def test_a_mistake_is_pointed_at(text, column, cause):
    with pytest.raises(ParamsError) as error:
        parse(text, KNOWN)
    message, _, pointer = str(error.value).split("\n")
    assert message.startswith(f"column {column}: ") and cause in message
    assert pointer == " " * (column + 1) + "^"


@given(st.lists(st.sampled_from([*"xy(),:~&|=", "->", "forall ", "exists ", "Claim", "Link"])))
def test_any_text_is_read_or_refused_clearly(pieces):
    try:
        assert free_variables(parse("".join(pieces), KNOWN)) == ()
    except ParamsError as error:
        assert str(error).startswith("column ")


def test_limits():
    for text in ("forall x: " + "~" * 1500 + "Claim(x)", "forall x: " + "Claim(x) | " * 9000):
        with pytest.raises(ParamsError, match="Split it"):
            parse(text, KNOWN)
    doubling = [f"P{i + 1}(x) := P{i}(x) & P{i}(x)" for i in range(60)]
    with pytest.raises(ParamsError, match="over 200 parts"):
        predicates(CLASSES, ["P0(x) := Claim(x)", *doubling])
    with pytest.raises(InputError, match="125,000,000 instances"):
        instances(parse("forall x, y, z: x = z", KNOWN), Graphs(np.array([500])))


def test_a_definition_needs_a_new_name_and_cannot_use_itself():
    with pytest.raises(ParamsError, match="already has a meaning"):
        predicates(CLASSES, ["Claim(x) := Evidence(x)"])
    with pytest.raises(ParamsError, match="no predicate `P`"):
        predicates(CLASSES, ["P(x) := P(x)"])


@settings(max_examples=150)
@given(formulas(), st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(0, 99))
def test_grounding_agrees_with_plain_first_order_logic(text, sizes, seed):
    formula, graphs = parse(text, KNOWN), Graphs(np.array(sizes))
    random = np.random.default_rng(seed)
    classes, links = random.integers(2, size=sum(sizes)), random.random(len(graphs.source)) < 0.4
    cases = instances(formula, graphs)
    true = holds(cases, Labelling(classes, links))
    for document in range(len(sizes)):
        graph, components, pairs = graphs.select(np.array([document]))
        expected = is_true(formula, classes[components], link_set(graph, links[pairs]))
        assert true[cases.documents == document].all() == expected


PARAMS = """
load_arguments: {a: {path: a, splits: {train: t, val: v}}}
rules: {axioms: {r: {formula: "%s"}}}
miners: {a-v: {dataset: a, variant: v, %s}}
"""
PAPER = "network: paper, baseline: v"
CORPUS = "train_ltn: {variables_range: corpus}"


@pytest.mark.parametrize(
    ("formula", "miner", "message"),
    [
        ("forall x: Clam(x)", PAPER, r"rules, for `a`: axioms\.r\.formula: column 11"),
        (EQ_2, f"{PAPER}, hard: [s]", r"miners\.a-v: `hard` names no rule `s`"),
        (EQ_2, "network: paper, baseline: w", "`baseline` names no variant `w`"),
        (EQ_2, "network: context, baseline: v", "needs `a` under `encode`"),
        ("exists x: Claim(x)", f"{PAPER}, {CORPUS}", "must start with `forall`"),
    ],
)
def test_params_are_checked_before_any_stage(tmp_path, formula, miner, message):
    (tmp_path / "params.yaml").write_text(PARAMS % (formula, miner))
    with pytest.raises(ParamsError, match=message):
        load_params(tmp_path / "params.yaml")


def test_checking_rules_loads_no_numerical_library():
    code = "import sys, tollens.arguments.theory; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"

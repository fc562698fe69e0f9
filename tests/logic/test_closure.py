from itertools import pairwise, permutations, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tollens.errors import InputError
from tollens.logic.closure import Premise, close
from tollens.logic.symbols import KINDS, Literal

SYMBOLS = 5
LITERALS = [Literal(symbol, negated) for symbol in range(SYMBOLS) for negated in (False, True)]
A, B, C, D = LITERALS[:8:2]

literals = st.sampled_from(LITERALS)
any_premise = st.builds(Premise, literals, literals, st.sampled_from(KINDS))
premise_sets = st.lists(any_premise, max_size=9)


def models(premises):
    """The rows of the truth table in which every premise holds, as sets of true literals."""
    rows = (
        {Literal(symbol, negated) for symbol, negated in enumerate(row)}
        for row in product((False, True), repeat=SYMBOLS)
    )
    return [row for row in rows if all(~p.condition in row or p.result in row for p in premises)]


def pairs(implications):
    return {(each.condition, each.result) for each in implications}


@given(premise_sets)
def test_sound_and_complete_by_truth_table(premises):
    closure, rows = close(premises), models(premises)
    assert closure.consistent == bool(rows)
    if not rows:
        return
    forced = {literal for literal in LITERALS if all(literal in row for row in rows)}
    assert {proof.result for proof in closure.forced} == forced
    free = [literal for literal in LITERALS if not {literal, ~literal} & forced]
    entailed = {
        (a, b) for a, b in permutations(free, 2) if all(~a in row or b in row for row in rows)
    }
    assert pairs(closure.derived) == entailed - pairs(premises)


@given(premise_sets)
def test_proofs_are_valid_shortest_and_of_their_weakest_kind(premises):
    graph = nx.DiGraph([edge for a, b, _ in premises for edge in ((a, b), (~b, ~a))])
    for (start, end), proof in close(premises).proofs.items():
        assert (proof.steps[0].condition, proof.steps[-1].result) == (start, end)
        assert all(first.result == second.condition for first, second in pairwise(proof.steps))
        for step in proof.steps:
            a, b, _ = premises[step.premise]
            assert (step.condition, step.result) == ((~b, ~a) if step.contraposed else (a, b))
        assert len(proof.steps) == nx.shortest_path_length(graph, start, end)
        assert proof.kind == max((premises[s.premise].kind for s in proof.steps), key=KINDS.index)


@given(premise_sets, any_premise)
def test_meaning_changes_exactly_when_the_truth_table_does(premises, extra):
    before, after = models(premises), models([*premises, extra])
    if after:
        assert (close(premises).meaning == close([*premises, extra]).meaning) == (before == after)


def test_the_papers_example():
    derived = close([Premise(~A, ~B), Premise(~B, ~C)]).derived
    assert pairs(derived) == {(B, A), (C, B), (~A, ~C), (C, A)}


def test_the_stronger_of_two_equally_short_proofs_wins():
    premises = [Premise(A, B, "generic"), Premise(B, D), Premise(A, C), Premise(C, D, "causal")]
    assert close(premises).proofs[A, D].kind == "causal"


def test_a_contradiction_brings_no_flood_and_spares_the_rest():
    closure = close([Premise(A, ~A), Premise(~A, A), Premise(A, B), Premise(C, D)])
    assert not closure.consistent
    assert {proof.result for proof in closure.forced} == {A, ~A, B}
    assert pairs(closure.derived) == {(~D, ~C)}


def test_a_long_chain_is_refused_by_the_limit():
    chain = [Premise(Literal(n, False), Literal(n + 1, False)) for n in range(1000)]
    with pytest.raises(InputError, match=r"1,000 implications .* limit of 10,000"):
        close(chain, limit=10_000)
    assert len(close(chain[:20], limit=20 * 21).derived) == 20 * 21 - 20

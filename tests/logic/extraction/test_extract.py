"""The extractor on any input, and its tables."""

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import notation
from tollens.logic.extraction import cues
from tollens.logic.extraction.extract import extract_logic, extract_symbols
from tollens.logic.extraction.grammar.structure.statements import MAX_JOINTS
from tollens.logic.extraction.rows import from_rows, to_rows
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.schemas.extraction import LOGIC_TABLES
from tollens.syntax.parsing import parse_questions, parse_texts
from tollens.syntax.sentence import by_question
from tollens.syntax.settings import Parse

QUESTION = {
    "question_id": "q",
    "context": "If the dam leaks, the road floods. The road is dry unless it rains. The dam leaks.",
    "question": "What follows?",
    "options": ["The road floods.", "Some roads flood if the mayor says so, or so I am told."],
}

# Pieces of sentences, as word/TAG/dep/lemma.
PIECES = """if/IN/mark/if only/RB/advmod/only unless/IN/mark/unless then/RB/advmod/then
    all/DT/det/all no/DT/det/no the/DT/det/the a/DT/det/a not/RB/neg/not and/CC/cc/and or/CC/cc/or
    nor/CC/cc/nor neither/CC/preconj/neither ,/,/punct/, ;/:/punct/; (/-LRB-/punct/( )/-RRB-/punct/)
    who/WP/nsubj/who that/IN/mark/that because/IN/mark/because without/IN/prep/without to/TO/aux/to
    cats/NNS/nsubj/cat Ann/NNP/nsubj/Ann it/PRP/nsubj/it is/VBZ/ROOT/be does/VBZ/aux/do
    must/MD/aux/must sleeps/VBZ/advcl/sleep swim/VB/xcomp/swim requires/VBZ/ROOT/require
    necessary/JJ/acomp/necessary fed/VBN/acl/feed eating/VBG/pcomp/eat for/IN/prep/for""".split()  # noqa: SIM905


def logic_of(sentences, **chosen):
    return extract_logic("q", {"context": sentences}, settings=ExtractSymbols(**chosen))


def built(pieces):
    """A sentence with a flat tree."""
    parts = (piece.split("/") for piece in pieces)
    return notation.read(
        " ".join(f"{word}/{tag}/{dep}/0/{lemma}" for word, tag, dep, lemma in parts)
    )


def conditional(number):
    return [
        "if/IN/mark/if",
        *("valve/NN/nsubj/valve", f"{number}/CD/nummod/{number}", "opens/VBZ/advcl/open"),
        ",/,/punct/,",
        *("valve/NN/nsubj/valve", f"{number + 1}/CD/nummod/{number + 1}", "opens/VBZ/ROOT/open"),
    ]


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4), min_size=1, max_size=5))
def test_any_words_give_sound_tables(runs):
    # Between the runs stands a clause, so that many of the sentences state something.
    pieces = [piece for run in runs for piece in [*run, "Ann/NNP/nsubj/Ann", "eats/VBZ/conj/eat"]]
    for sentence in (built(pieces), built(pieces[:-2])):
        logic = logic_of([sentence])
        assert from_rows(*to_rows([logic])) == {"q": logic}
        for each in logic.implications:
            assert each.condition.literal != each.consequence.literal
            for span in (each.span, each.condition.span, each.consequence.span):
                assert 0 <= span.start < span.end <= len(sentence.text)


@pytest.mark.parametrize("joint", [[";/:/punct/;"], [",/,/punct/,", "and/CC/cc/and"]])
def test_a_thousand_conditionals_in_one_sentence_are_all_read(joint):
    pieces = [piece for number in range(1000) for piece in [*joint, *conditional(number)]]
    logic = logic_of([built(pieces[len(joint) :])])
    chain = [(each.condition.symbol, each.consequence.symbol) for each in logic.implications]
    assert chain == [(number, number + 1) for number in range(1000)]


def test_a_statement_past_the_limit_states_nothing_and_is_marked():
    more = [",/,/punct/,", "cats/NNS/conj/cat"]
    within, past = (logic_of([built(conditional(1) + more * n)]) for n in (3, MAX_JOINTS))
    assert within.implications
    assert (past.implications, past.complete) == ([], {"context": False})


@pytest.mark.parametrize("extractor", ["grammar", "paper"])
def test_both_extractors_write_the_same_tables(extractor):
    chosen = ExtractSymbols(extractor=extractor)
    (sentences,) = parse_questions([QUESTION], settings=Parse())
    tables = extract_symbols(sentences, settings=chosen)
    stored = [
        pa.Table.from_pylist(rows, table.schema).to_pylist()
        for table, rows in zip(LOGIC_TABLES, tables, strict=True)
    ]
    logic = extract_logic("q", by_question(sentences)["q"], settings=chosen)
    assert "unless" in [each.cue for each in logic.implications_in("context")]
    assert stored == tables
    assert from_rows(*stored) == {"q": logic}


def test_facts_share_symbols_with_rules_and_a_part_is_complete_only_if_all_of_it_was_read():
    (sentences,) = parse_questions([QUESTION], settings=Parse())
    logic = extract_logic("q", by_question(sentences)["q"], settings=ExtractSymbols())
    rule = logic.implications[0]
    assert [fact.mention.literal for fact in logic.facts_in("context")] == [rule.condition.literal]
    assert [fact.mention.literal for fact in logic.facts_in("A")] == [rule.consequence.literal]
    assert logic.complete == {"context": True, "A": True, "B": False}


def test_overlap_merges_what_exact_keeps_apart():
    [sentences] = parse_texts(
        ["If it snows, the old stone bridge is shut. If the old stone gate is shut, we stay."]
    )
    assert len(logic_of(sentences).symbols) == 4
    assert len(logic_of(sentences, merge="overlap").symbols) == 3


def test_the_longest_cue_comes_first():
    found = cues.phrases_of(("sufficient", "equivalent"))["if"]
    assert [phrase.text for phrase in found][-1] == "if"
    assert found[0].role == "equivalent"


def test_questions_that_share_a_context_keep_their_own_symbols():
    other = QUESTION | {"question_id": "r", "options": ["If it snows, the dam leaks.", "It rains."]}
    (sentences,) = parse_questions([QUESTION, other], settings=Parse())
    together = from_rows(*extract_symbols(sentences, settings=ExtractSymbols()))
    assert together == {
        name: extract_logic(name, parts, settings=ExtractSymbols())
        for name, parts in by_question(sentences).items()
    }

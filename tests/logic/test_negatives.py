from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tollens.logic.analysis import analyze
from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.negatives.build import Upstream, build_negatives
from tollens.logic.negatives.donors import draw_donors
from tollens.logic.negatives.negating import negations
from tollens.logic.negatives.rereading import reread
from tollens.logic.negatives.reversing import reversals
from tollens.logic.negatives.rewording import rewordings
from tollens.logic.negatives.surface import Edit, Statement
from tollens.logic.pipeline import run_logic
from tollens.logic.settings import BuildNegatives, ExtendLogic, Verbalize
from tollens.logic.symbols import CONTEXT, Span
from tollens.schemas.extraction import LOGIC_TABLES
from tollens.schemas.inference import NEGATIVES
from tollens.syntax.parsing import parse_texts
from tollens.syntax.settings import Parse


def question(number, context, option="It is so.", *, split="train", label=0):
    row = {"question_id": f"q{number}", "split": split, "context": context, "label": label}
    return row | {"question": "What follows?", "options": [option, "It is not so."]}


def build(questions, extractor="grammar", **settings):
    upstream = Upstream(Parse(), ExtractSymbols(extractor=extractor), ExtendLogic(), Verbalize())
    tables = run_logic(questions, extraction=upstream.extraction)
    donors = draw_donors(questions, tables["verbalized"], seed=0, settings=Verbalize())
    logic = [tables[table.name] for table in LOGIC_TABLES]
    (rows,) = build_negatives(
        questions,
        donors,
        tables["sentences"],
        *logic,
        settings=BuildNegatives(**settings),
        upstream=upstream,
    )
    NEGATIVES.arrow(rows)
    return rows


def of(strategy, rows):
    return [row for row in rows if row["strategy"] == strategy]


@cache
def outcomes(context, operation, strategy="logic"):
    """Every text that comes of many draws."""
    rows = build([question(n, context) for n in range(32)], operations=[operation])
    return {row["context"] for row in of(strategy, rows)}


@pytest.mark.parametrize(
    ("context", "negatives"),
    [
        ("If the dam fails, the town will suffer.", ["If the town suffers, the dam will fail."]),
        ("If Ann wins the race, she will rest.", ["If Ann rests, she will win the race."]),
        ("Every whale is an animal.", ["Every animal is a whale."]),
        ("Anyone who sings can dance.", ["Anyone who can dance sings."]),
        (
            "The siren is on only if the door is open.",
            ["The siren is on if the door is open.", "The door is open only if the siren is on."],
        ),
        (
            "The shop will close because the rent rose.",
            ["The rent rose because the shop will close."],
        ),
        ("If Ann does not pay, Bob will ask her.", ["If Ann pays, Bob will not ask her."]),
        (
            "If the dam failed, the town would be empty.",
            ["If the town were empty, the dam would fail."],
        ),
        ("If the dam fails, the town may suffer.", []),
        ("It is too early to judge the plan, since it has not started.", []),
        ("If the team is to win, the captain must play.", []),
        ("The siren is on if and only if the door is open.", []),
    ],
)
def test_reverse(context, negatives):
    assert outcomes(context, "reverse") == set(negatives)


@pytest.mark.parametrize(
    ("context", "negative"),
    [
        ("If the dam holds, the town won't suffer.", "If the dam holds, the town will suffer."),
        ("If Ann doesn't call, Bob worries.", "If Ann calls, Bob worries."),
        ("If the dam broke, the town flooded.", "If the dam did not break, the town flooded."),
        ("The pump stops unless the alarm sounds.", "The pump stops if the alarm sounds."),
        ("The pump stops if the alarm sounds.", "The pump stops unless the alarm sounds."),
        ("No reptile has any feathers.", "Every reptile has some feathers."),
        ("All pilots can swim.", "No pilots can swim."),
        ("If there is no strike, we leave.", "If there is some strike, we leave."),
    ],
)
def test_negate(context, negative):
    assert negative in outcomes(context, "negate")


@pytest.mark.parametrize(
    ("context", "operation", "strategy", "words"),
    [
        ("If the dam fails, the town will probably suffer.", "negate", "logic", "not probably"),
        ("If the dam fails, the town will thus suffer.", "negate", "logic", "not thus"),
        ("The gate opens only if the guard pushes.", "negate", "logic", "not open only"),
        ("The shop closed simply because the rent rose.", "delete", "rewording", "simply since"),
        ("The berry is safe if eaten fresh.", "delete", "rewording", "that eaten"),
        ("We leave if that bus stops.", "delete", "rewording", "that that"),
        ("To use the pool at the gym, one must pay there.", "delete", "rewording", "there, then"),
        ("All pilots can swim. Ann is a pilot.", "delete", "rewording", "is not Ann"),
    ],
)
def test_what_no_editor_would_pass(context, operation, strategy, words):
    assert not [text for text in outcomes(context, operation, strategy) if words in text]


def test_delete_keeps_the_speaker_and_takes_only_what_states_logic():
    context = "Mayor: If the dam fails, the town suffers. We met on Monday."
    assert outcomes(context, "delete") == {"Mayor: We met on Monday."}


def test_deleting_what_follows_anyway_is_no_negative():
    first, second = "If Ann calls, Bob waits.", "If Bob waits, Cy leaves."
    shortcut = "If Ann calls, Cy leaves."
    assert outcomes(f"{first} {second} {shortcut}", "delete") == {
        f"{first} {shortcut}",
        f"{second} {shortcut}",
    }


@pytest.mark.parametrize(
    ("context", "rewording"),
    [
        (
            "If the dam fails, the town suffers.",
            "If the town does not suffer, then the dam does not fail.",
        ),
        ("The pump stops unless the alarm sounds.", "The alarm sounds unless the pump stops."),
        ("The shop closed because the rent rose.", "The shop closed since the rent rose."),
    ],
)
def test_rewording(context, rewording):
    assert rewording in outcomes(context, "delete", "rewording")


def test_what_has_exceptions_is_not_contraposed():
    assert outcomes("Birds have feathers.", "delete", "rewording") == set()


@pytest.mark.parametrize(
    ("operation", "after", "accepted"),
    [
        ("reverse", "If the town suffers, the dam fails.", True),
        ("reverse", "If the town does not suffer, the dam does not fail.", False),
        ("reverse", "If the village suffers, the dam fails.", False),
        ("negate", "If the dam fails, the town does not suffer.", True),
        ("negate", "If the dam does not fail, the town does not suffer.", False),
        ("negate", "The town suffers.", False),
        ("contrapose", "If the town does not suffer, the dam does not fail.", True),
        ("contrapose", "If the town suffers, the dam fails.", False),
    ],
)
def test_an_edit_must_state_what_its_operation_says(operation, after, accepted):
    before, (edited,) = parse_texts(["If the dam fails, the town suffers.", after])
    logic = extract_logic("q", {CONTEXT: before}, settings=ExtractSymbols())
    found = reread(logic, Edit(operation, before[0], after, 1), edited, ExtractSymbols())
    assert (found is not None) == accepted


def test_a_negative_has_its_own_extension_and_verdict():
    option = "If the town does not suffer, the dam does not fail."
    rows = build(
        [question(0, "If the dam fails, the town suffers.", option)], operations=["reverse"]
    )
    assert [(row["strategy"], row["verdict"], row["extension"]) for row in rows] == [
        ("logic", "neither", "If the dam does not fail, then the town does not suffer."),
        ("rewording", "proved", "If the dam fails, then the town suffers."),
    ]


def test_no_negative_without_logic_or_label():
    rows = build(
        [
            question(0, "We met on Monday. It rained."),
            question(1, "If the dam fails, the town suffers.", label=None),
        ]
    )
    assert [(row["question_id"], row["strategy"]) for row in rows] == [
        ("q0", "random_deletion"),
        ("q0", "random_context"),
    ]
    assert rows[0]["context"] in ("We met on Monday.", "It rained.")


def test_a_random_context_is_another_passage_of_the_same_split():
    passages = [("train", "It rained."), ("train", "It rained."), ("train", "It snowed.")]
    passages += [("val", "It hailed.")]
    rows = build([question(n, text, split=split) for n, (split, text) in enumerate(passages)])
    assert [row["context"] for row in of("random_context", rows)] == [
        *("It snowed.", "It snowed.", "It rained."),
    ]


CLAUSES = ["the dam fails", "the road is closed", "Ann can swim", "the siren is not on"]
SHAPES = ["If {}, {}.", "We know that {} only if {}.", "Unless {}, {}."]
CORPUS = [
    question(n, f"We met on Monday. {shape.format(a, b)}")
    for n, (shape, a, b) in enumerate(product(SHAPES, CLAUSES, CLAUSES))
    if a != b
]


def meaning(text, extractor):
    found = analyze(text, extraction=ExtractSymbols(extractor=extractor))
    names = {each["id"]: each["text"] for each in found["symbols"]}
    return {
        tuple((names[each[side]["symbol"]], each[side]["negated"]) for side in ("if", "then"))
        for each in (*found["stated"], *found["derived"])
    }


def test_read_again_negatives_differ_and_rewordings_do_not():
    rows, contexts = build(CORPUS), {row["question_id"]: row["context"] for row in CORPUS}
    assert len(of("logic", rows)) == len(of("rewording", rows)) == len(CORPUS)
    for row in of("logic", rows) + of("rewording", rows):
        before, after = (
            meaning(text, "grammar") for text in (contexts[row["question_id"]], row["context"])
        )
        assert (before != after) == (row["strategy"] == "logic"), row


def test_the_papers_extractor_gets_every_operation():
    rows = of("logic", build(CORPUS, "paper"))
    assert {row["operation"] for row in rows} >= {"reverse", "negate"}


def test_the_seed_decides():
    assert build(CORPUS) == build(CORPUS) != build(CORPUS, seed=1)


def test_added_words_do_not_pile_up():
    passage = "If the road is closed, the bus is late. We met on Monday."
    rows = build([question(n, passage) for n in range(60)], operations=["negate", "delete"])
    words = Counter(word.lower() for row in of("logic", rows) for word in row["after"].split())
    assert 0 < words["not"] + words["unless"] <= 12


@cache
def statements():
    texts = [
        "If the road is closed and no bus runs, Al won't be able to go, because he has no car.",
        "Mayor: Only those who don't pay will never get any help, unless there is a storm.",
        "Every whale that would have surfaced is a mammal, so no one can deny it.",
    ]
    found = []
    for (sentence,) in parse_texts(texts):
        logic = extract_logic("q", {CONTEXT: [sentence]}, settings=ExtractSymbols())
        found += [(sentence, each, logic) for each in logic.implications]
    return found


@settings(max_examples=300)
@given(st.data())
def test_any_spans_can_be_edited(data):
    """The extractor's spans need not be phrases of the dependency tree, or whole tokens."""
    sentence, stated, logic = statements()[data.draw(st.integers(0, len(statements()) - 1))]
    offsets = st.sampled_from([1, *(token.start for token in sentence.tokens), sentence.end])
    spans = st.lists(offsets, min_size=2, max_size=2).map(lambda ends: Span(*sorted(ends)))

    def moved(thing, *names):
        return replace(thing, **{n: data.draw(st.just(getattr(thing, n)) | spans) for n in names})

    stated = moved(stated, "span", "cue_span")
    stated.condition = moved(stated.condition, "span", "negator_span")
    stated.consequence = moved(stated.consequence, "span", "negator_span")
    statement = Statement(sentence, [stated], [])
    for edit in (*reversals(statement), *negations(statement), *rewordings(statement, logic)):
        assert edit.after.strip()
        assert "  " not in edit.after

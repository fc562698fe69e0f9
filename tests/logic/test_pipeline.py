"""`extend_logic` and `verbalize`, from the text of a question to the rows of their tables."""

from itertools import pairwise

import pytest

from tollens.errors import InputError
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.pipeline import run_logic
from tollens.logic.settings import ExtendLogic, Verbalize
from tollens.schemas.inference import EXTEND_TABLES, VERBALIZE_TABLES

# Built like the question of the paper's Figure 2.
SAILING = (
    "If you have no sailing lessons at all, you will not be able to steer a boat. And if you are "
    "not able to steer a boat, you will not be able to cross the bay using the club's dinghy."
)
CROSS = "able to cross the bay using the club's dinghy"
SAILING_OPTIONS = [
    f"If you are not {CROSS}, you have no sailing lessons.",
    f"If you are {CROSS}, you have at least some sailing lessons.",
    f"If you are not {CROSS}, you are not able to steer a boat.",
    f"If you have some sailing lessons, you will be {CROSS}.",
]
# And like that of its Figure 4.
LOBBY = (
    "Everyone sitting in the lobby of the music school today at noon had just registered for a "
    "beginner's violin class. Marta, Oliver, and Priya were sitting in the lobby at noon. "
    "No accomplished violinist would register for a beginner's violin class."
)


def run(context, options=("Yes.", "No."), question="What follows?", **settings):
    row = {"question_id": "q", "context": context, "question": question, "options": list(options)}
    return run_logic([row], **settings)


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize("extractor", ["grammar", "paper"])
def test_figure_2(extractor):
    tables = run(SAILING, SAILING_OPTIONS, extraction=ExtractSymbols(extractor=extractor))
    sides = ("if_symbol", "if_negated", "then_symbol", "then_negated")
    assert [(*(row[name] for name in sides), row["premises"]) for row in tables["derived"]] == [
        (1, False, 0, False, [0]),
        (2, False, 1, False, [1]),
        (0, True, 2, True, [0, 1]),
        (2, False, 0, False, [1, 0]),
    ]
    assert column(tables["verdicts"], "verdict") == ["neither", "proved", "neither", "neither"]
    for table in (*EXTEND_TABLES, *VERBALIZE_TABLES):
        table.arrow(tables[table.name])


def test_figure_4_needs_merging_by_overlap():
    options = ["Neither Marta nor Priya is an accomplished violinist.", "Oliver is a teacher."]
    exact = run(LOBBY, options)
    assert column(exact["verdicts"], "verdict") == ["neither", "neither"]
    tables = run(LOBBY, options, extraction=ExtractSymbols(merge="overlap"))
    assert column(tables["verdicts"], "verdict") == ["proved", "neither"]
    assert (
        "If someone is Marta, then that person is not an accomplished violinist."
        in (tables["extensions"][0]["extension"])
    )


@pytest.mark.parametrize("count", [0, 1, 3])
def test_the_most_relevant_sentences_come_first(count):
    tables = run(SAILING, SAILING_OPTIONS, verbalization=Verbalize(max_sentences=count))
    related = [row for row in tables["related"] if row["part"] == "B"]
    assert column(related, "rank") == list(range(count))
    assert column(related, "relevance") == sorted(column(related, "relevance"), reverse=True)
    best = f"If you are {CROSS}, then you have sailing lessons."
    assert column(related, "sentence")[:1] == [best][:count]
    assert tables["extensions"][1]["extension"] == " ".join(column(related, "sentence"))


@pytest.mark.parametrize(
    ("min_overlap", "extended"), [(0.5, [True, True, False]), (0.6, [True, False, False])]
)
def test_an_opposite_sign_counts_half(min_overlap, extended):
    options = ["The buses do not take the tunnel.", "The buses take the tunnel.", "Ann sings."]
    context = "If the bridge is closed, the buses take the tunnel."
    tables = run(context, options, verbalization=Verbalize(min_overlap=min_overlap))
    assert [bool(row["extension"]) for row in tables["extensions"]] == extended


def test_an_extractive_question_plays_the_options_role():
    context = "The gate opens only if the guard turns the key."
    tables = run(context, [], "What happens when the guard does not turn the key?")
    assert [(row["part"], row["extension"]) for row in tables["extensions"]] == [
        ("question", "If the guard does not turn the key, then the gate does not open.")
    ]


def test_a_derived_implication_has_its_weakest_premises_kind_and_proves_nothing():
    option = "Every penguin has feathers."
    tables = run("All penguins are birds. Birds have feathers.", [option, "No."])
    assert {row["kind"] for row in tables["derived"] if row["premises"][1:]} == {"generic"}
    assert tables["verdicts"][0]["verdict"] == "neither"


def test_a_forced_symbol_is_reported_in_place_of_its_consequences():
    tables = run("If it snows, the road is closed. If it does not snow, the road is closed.")
    assert [(row["text"], row["value"]) for row in tables["forced"]] == [
        ("the road is closed", "true")
    ]
    assert tables["derived"] == []


def test_a_contradiction_settles_no_option():
    context = " ".join(
        f"If the lamp is {a}lit, the door is {b}open." for a in ("", "not ") for b in ("", "not ")
    )
    tables = run(context, ["If the lamp is lit, the door is open.", "The door is open."])
    assert column(tables["forced"], "value") == ["contradiction"] * 2
    assert set(column(tables["verdicts"], "reason")) == {"the passage contradicts itself"}


def test_drills_leave_out_what_holds_both_ways_or_only_explains():
    context = (
        "If the bridge is closed, the buses stop. The bell rings if and only if the door is open. "
        "The lake froze because the night was cold."
    )
    assert run(context)["drills"] == [
        {
            "question_id": "q",
            "restated": "If the bridge is closed, then the buses stop.",
            "contrapositive": "If the buses do not stop, then the bridge is not closed.",
            "converse": "If the buses stop, then the bridge is closed.",
            "inverse": "If the bridge is not closed, then the buses do not stop.",
        }
    ]


def test_the_limit_names_the_question():
    context = " ".join(f"If lamp {a} is lit, lamp {b} is lit." for a, b in pairwise(range(6)))
    assert len(run(context, extension=ExtendLogic(max_implications=30))["derived"]) == 25
    with pytest.raises(InputError, match=r"^q: .* limit of 29\b"):
        run(context, extension=ExtendLogic(max_implications=29))


def test_empty_texts():
    tables = run("", ["", "If it rains, the match is off."])
    assert column(tables["verdicts"], "verdict") == ["neither", "neither"]
    assert column(tables["extensions"], "extension") == ["", ""]

"""`tollens logic`."""

import json
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner

from tollens.cli.main import main
from tollens.logic.analysis import analyze

HARD = Path(__file__).parents[1] / "inputs" / "sentences-hard.txt"
PASSAGE = "If it rains, the match is off. If the match is off, the fans leave. It rains."


def logic(*arguments):
    return CliRunner().invoke(main, ["logic", *map(str, arguments)], env={"COLUMNS": "120"})


def objects(*arguments):
    result = logic("--json", *arguments)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def stated(found):
    return [
        tuple("¬" * each[side]["negated"] + each[side]["text"] for side in ("if", "then"))
        for each in found["stated"]
    ]


def chain(length):
    return " ".join(f"If lamp {a} is lit, lamp {b} is lit." for a, b in pairwise(range(length + 1)))


def test_hard_sentences():
    first, empty, third, long = found = objects("--lines", HARD)
    assert [each["text"] for each in found] == HARD.read_text("utf-8").splitlines()
    assert stated(first) == [("¬the valve is shut", "the tank overflows")]
    assert (empty["stated"], empty["derived"]) == ([], [])
    assert stated(third) == [
        ("the alarm sounds", "the tank overflows"),
        ("¬the alarm sounds", "the pump stops"),
    ]
    sentences = [each["sentence"] for each in third["derived"]]
    assert "If the tank does not overflow, then the pump stops." in sentences
    assert stated(long)[0][0] == "the tank overflows"


def test_json_is_what_the_function_returns():
    options = ["The fans leave.", "The match is not off."]
    (found,) = objects(PASSAGE, "--option", options[0], "--option", options[1])
    assert found == analyze(PASSAGE, options=options)
    assert [each["verdict"] for each in found["options"]] == ["proved", "refuted"]
    assert [each["sentence"] for each in found["conclusions"]] == [
        "The match is off.",
        "The fans leave.",
    ]


def test_the_terminal_shows_symbols_implications_proofs_and_sentences():
    shown = " ".join(logic(PASSAGE, "--option", "The fans leave.").stdout.split())
    for part in (
        "α it rains",
        "(1) α → β strict, by “if”",
        "¬γ → ¬α If the fans do not leave, then it does not rain.",
        "strict, by (2) contraposed, (1) contraposed: ¬γ → ¬β → ¬α",
        "A proved The fans leave. given: it rains → the match is off → the fans leave",
    ):
        assert part in shown


def test_the_terminal_shows_a_forced_symbol():
    result = logic("If it snows, the road is closed. If it does not snow, the road is closed.")
    assert "Forced β is true" in " ".join(result.stdout.split())


def test_facts_that_contradict_a_rule_are_shown_in_place_of_conclusions():
    text = "If it rains, we stay. It rains. We do not stay."
    (found,) = objects(text)
    assert found["conclusions"] == []
    assert [each["proof"] for each in found["contradiction"]] == [
        "given: it rains",
        "given: ¬(we stay) → ¬(it rains)",
    ]
    assert "Its facts contradict it α It rains." in " ".join(logic(text).stdout.split())
    assert analyze(PASSAGE)["contradiction"] == []


def test_an_output_that_cannot_hold_greek():
    result = CliRunner(charset="cp1252").invoke(main, ["logic", PASSAGE])
    assert result.exit_code == 0
    assert "If the fans do not leave" in result.stdout


def test_text_stays_text():
    result = logic(
        "If the [bold]lamp is lit, the door is open.", "--option", "[/x] \x1b[2J :cat:\u202e"
    )
    assert "[bold]lamp" in result.stdout
    assert "[/x]" in result.stdout
    assert ":cat:" in result.stdout
    assert not {"\x1b", "\u202e"} & set(result.stdout)


def test_the_papers_extractor_reads_unless_backwards():
    text = "The pump stops unless the alarm sounds."
    ((ours,), (papers,)) = (objects(text, "--extractor", name) for name in ("grammar", "paper"))
    assert stated(ours) == [("¬the alarm sounds", "the pump stops")]
    assert stated(papers) == [("sounds", "¬stops")]


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (b"", 0),
        (b"\n", 1),
        (b"If it rains, we stay.\n\nBye.", 3),
        (b"\xef\xbb\xbfIf it rains, we stay.\r\n\r\nBye.\r\n", 3),
        ("If it rains, we stay.\u2028Bye.\x85Bye.\n".encode(), 1),
    ],
)
def test_one_object_a_line(tmp_path, content, count):
    (path := tmp_path / "lines.txt").write_bytes(content)
    found = objects("--lines", path)
    assert len(found) == count
    assert all(stated(each) == [("it rains", "we stay")] for each in found if "If" in each["text"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Fine.\ncaf\xe9\n", "lines.txt:2: is not UTF-8"),
        ("Fine.".encode("utf-16"), "lines.txt:1: is not UTF-8"),
        (b"Fine.\n" + b"a " * 60_000, "lines.txt:2: the line has 120,000 characters"),
        (b"Fine.\n" + chain(1000).encode(), "lines.txt:2: the passage's"),
    ],
    ids=["latin-1", "utf-16", "length", "chain"],
)
def test_a_refused_line_is_named(tmp_path, content, message):
    (path := tmp_path / "lines.txt").write_bytes(content)
    result = logic("--json", "--lines", path)
    assert result.exit_code == 1
    assert message in result.output


def test_a_long_section_is_cut_in_the_terminal_and_whole_in_json():
    assert "and 25 more" in logic(chain(15)).stdout
    assert len(objects(chain(15))[0]["derived"]) == 225


@pytest.mark.parametrize(
    "arguments", [[], ["text", "--lines", HARD], ["--lines", HARD, "--option", "x"]]
)
def test_usage_errors(arguments):
    assert logic(*arguments).exit_code == 2

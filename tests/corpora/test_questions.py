import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tollens.corpora import text
from tollens.corpora.inspection import read_corpus
from tollens.corpora.questions import load_questions, question_rows, read_questions
from tollens.corpora.settings import QuestionCorpus
from tollens.errors import InputError

INPUTS = Path(__file__).parents[1] / "inputs"
SHARED = Path(__file__).parents[3] / "shared/data"

CLEAN = [
    {
        "id": "007",
        "context": "Zoë runs, or walks.",
        "question": "Who?",
        "options": ["NA", "None", "007"],
        "label": 2,
    },
    {
        "id": "8",
        "context": "It rains.",
        "question": "So?",
        "options": ["1.50", "null"],
        "label": None,
    },
]
HEADER = "id,context,question,A,B,C,label\n"
CSV = HEADER + '007,"Zoë runs, or walks.",Who?,NA,None,007,C\n8,It rains.,So?,1.50,null,,\n'
LINES = "\n".join(json.dumps(record) for record in CLEAN)
RECORD = '{"context": "c", "question": "q", "options": ["x", "y"]}'


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", CSV),
        ("windows.CSV", "\ufeff" + CSV.replace("\n", "\r\n")),
        ("mac.csv", CSV.replace("\n", "\r")),
        (
            "semicolons.csv",
            CSV.replace(",", ";").replace('"Zoë runs; or walks."', "Zoë runs, or walks."),
        ),
        ("tabs.tsv", CSV.replace(",", "\t").replace("runs\t", "runs,")),
        (
            "case.csv",
            CSV.replace(HEADER, "ID, Context ,QUESTION,a,b,c,Label\n").replace(",C\n", ",c\n"),
        ),
        ("title.csv", 'My "quiz, 2027\n,,,\n' + CSV),
        ("empty-rows.csv", CSV.replace("\n", "\n\n,,,,,,\n")),
        ("empty-columns.csv", CSV.replace("\n", ",,\n")),
        ("joined.csv", CSV.replace("\n8,", "\n" + HEADER + "8,")),
        ("data-frame.csv", CSV.replace(",C\n", ",2.0\n")),
        ("decomposed.csv", CSV.replace("ë", "e\u0308")),
        ("array.json", json.dumps(CLEAN, indent=2)),
        ("lines.jsonl", "\ufeff\n\n" + LINES.replace("\n", "\r\n\r\n") + "\n\n"),
        ("lines.json", LINES),
        (
            "reclor.json",
            json.dumps(CLEAN).replace('"id"', '"id_string"').replace("options", "answers"),
        ),
        (
            "numbers.jsonl",
            LINES.replace('"1.50"', "1.50").replace('"8"', "8").replace("2}", '"c"}'),
        ),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, name, content):
    assert read_corpus(saved(tmp_path, name, content)) == CLEAN


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", CSV.replace("\n8,", "\n007,"), "a.csv:3: the id '007' is also on line 2"),
        ("a.csv", CSV.replace(",C\n", ",3\n"), "a.csv:2: the label '3' is none of the 3 options"),
        ("a.csv", CSV.replace(",,\n", ",,C\n"), "a.csv:3: the label 'C'"),
        ("a.csv", CSV.replace(",C\n", ",-1\n"), "a.csv:2: the label '-1'"),
        ("a.csv", CSV.replace('"', ""), "a.csv:2: this row has 8 cells"),
        ("a.csv", CSV.replace(",,\n", ",B\n"), "a.csv:3: this row has 6 cells"),
        ("a.csv", CSV.replace('walks."', "walks."), "a.csv:2: unexpected end of data"),
        ("a.csv", CSV.replace("None", ""), "a.csv:2: option B is empty"),
        ("a.csv", CSV.replace("A,B,C", "A,B,b"), "a.csv:1: `b` stands twice"),
        ("a.csv", CSV.encode("cp1252"), "a.csv:2: is not UTF-8"),
        ("a.csv", CSV.encode("utf-16"), "a.csv:1: is not UTF-8"),
        ("a.csv", HEADER, "a.csv: has no questions"),
        ("a.csv", LINES, "a.csv:1: no header row"),
        ("a.xlsx", b"PK", "a.xlsx: a question file must end in"),
        ("a.txt", CSV, "a.txt:1: a LogiQA question is seven lines"),
        ("a.json", "", "a.json: has no questions"),
        ("a.json", f"[\n{RECORD},\n{RECORD}", "a.json:3: is not valid JSON"),
        ("a.json", f"[{RECORD}]\n[{RECORD}]", "a.json:2: there is more after"),
        ("a.json", "[1]", "a.json:1: a record must be a JSON object"),
        pytest.param("a.json", "[" * 100_000, "a.json:1: is nested too deeply", id="nested"),
        ("a.json", '{"data": [1]}', "a.json:1: has `data`, but not SQuAD's layout"),
        (
            "a.jsonl",
            RECORD + "\n\n" + RECORD.replace("context", "text"),
            "a.jsonl:3: `context` is missing",
        ),
        ("a.jsonl", RECORD.replace(', "y"', ""), "a.jsonl:1: a question needs 2 to 26 options"),
        ("a.jsonl", RECORD.replace("}", ', "label": true}'), "a.jsonl:1: `label` must be text"),
        ("a.jsonl", RECORD.replace('"c"', r'"\ud800"'), "surrogate"),
        pytest.param(
            "a.jsonl",
            RECORD.replace('"c"', f'"{"c" * 100_001}"'),
            "the limit is 100,000",
            id="long",
        ),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(tmp_path, name, content, message):
    with pytest.raises(InputError) as error:
        read_questions(saved(tmp_path, name, content))
    assert message in str(error.value)


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(text.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="over the limit"):
        read_questions(tmp_path / "big.json")


def test_unused_columns_are_named(tmp_path, caplog):
    read_questions(saved(tmp_path, "a.csv", CSV.replace("label", "Answer")))
    assert "not used: 'answer'" in caplog.text


words = st.text("aé大 ,;\"'\n\t|=0\x85\u2028", min_size=1).map(str.strip).filter(bool)


@given(
    context=words,
    options=st.lists(words, min_size=3, max_size=3),
    delimiter=st.sampled_from(",;\t"),
)
def test_any_text_survives_a_csv_file(tmp_path_factory, context, options, delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(
        [["context", "question", *"ABC"], [context, "q", *options]]
    )
    [row] = read_questions(saved(tmp_path_factory.getbasetemp(), "any.csv", stream.getvalue()))
    assert (row["context"], row["options"]) == (context, options)


def test_logiqa_options_follow_their_letters():
    rows = read_questions(INPUTS / "logiqa-letters.txt")
    answers = [row["options"][row["label"]] for row in rows]
    assert answers == ["The gate is not open.", "30 years", "Barley (大麦)", "Shed 4"]
    assert rows[1]["options"][2:] == ["3.5 years", "1"]
    assert rows[2]["options"][3] == "A little of both"
    assert rows[3]["options"] == ["Shed 1", "Shed 2", "Shed 3", "Shed 4"]
    assert [row["line"] for row in rows] == [2, 10, 18, 26]


def test_a_displaced_letter_wins_over_the_article_a(tmp_path):
    content = "d\nc\nq\nA.one\nB.two\nA field in C.North town\nd.four\n"
    [row] = read_questions(saved(tmp_path, "a.txt", content))
    assert row["options"] == ["one", "two", "A field in North town", "four"]


def test_squad_answers_must_stand_at_their_offsets(tmp_path):
    question = {"id": "q", "question": "Who?", "answers": [{"text": "Ann", "answer_start": 1}]}
    squad = json.dumps({"data": [{"paragraphs": [{"context": " Ann ran.", "qas": [question]}]}]})
    [row] = read_questions(saved(tmp_path, "a.json", squad))
    assert (row["context"], row["answers"], row["answer_starts"]) == (" Ann ran.", ["Ann"], [1])
    with pytest.raises(InputError, match="not at offset 1"):
        read_questions(saved(tmp_path, "a.json", squad.replace(" Ann", "Ann")))


def test_ids_are_unique_across_splits(tmp_path):
    saved(tmp_path, "ids.csv", CSV)
    saved(tmp_path, "none.jsonl", RECORD)

    def ids(name):
        corpus = QuestionCorpus(path=str(tmp_path), splits={"train": name, "val": name}, limit=1)
        return [row["question_id"] for row in load_questions(corpus)]

    assert ids("none.jsonl") == ["train_0", "val_0"]
    assert ids("ids.csv") == ["train/007", "val/007"]


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the real corpora")
def test_the_published_corpora_are_read_whole():
    counts = {
        "reclor/train.json": 4638,
        "reclor/test.json": 1000,
        "logiqa/Train.txt": 7376,
        "logiqa/Test.txt": 651,
    }
    assert {name: len(read_questions(SHARED / name)) for name in counts} == counts


def test_dictionaries_are_checked_like_a_file():
    record = {
        "Context": "c",
        "question": "q",
        "options": np.array(["x", "y"]),
        "label": np.int64(1),
    }
    [row] = question_rows([record | {"id": 7}])
    assert (row["question_id"], row["options"], row["label"]) == ("7", ["x", "y"], 1)
    assert question_rows([]) == []
    with pytest.raises(InputError, match="input:2: the label '2'"):
        question_rows([record, record | {"label": 2}])

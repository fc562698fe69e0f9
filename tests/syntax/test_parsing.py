import subprocess
import sys

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from tollens.corpora.text import MAX_TEXT_CHARACTERS
from tollens.errors import InputError
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.syntax import SENTENCES
from tollens.syntax import dependencies, spacy_model
from tollens.syntax.cleanup import repair
from tollens.syntax.corpus import parse_corpus
from tollens.syntax.parsing import parse_questions, parse_texts
from tollens.syntax.sentence import passage
from tollens.syntax.settings import Parse


def question(name, context, options):
    empty = {"label": None, "question_type": None, "answers": [], "answer_starts": []}
    place = {"split": "train", "source": "train.json", "line": 1}
    text = {"context": context, "question": "Who purrs?", "options": options}
    return {"question_id": name, **text, **empty, **place}


@pytest.fixture
def seen(monkeypatch):
    """The sentences that reach spaCy."""
    texts, parse = [], dependencies.parse
    monkeypatch.setattr(dependencies, "parse", lambda n, new: texts.extend(new) or parse(n, new))
    return texts


def test_text_is_repaired_split_and_parsed():
    [[first, second]] = parse_texts(["The <b>pump</b> isn' t\nrunning.Ann left Paris."])
    assert [token.lemma for token in first.tokens] == ["the", "pump", "be", "not", "run", "."]
    assert (first.notes, second.notes) == (["whitespace_skipped"], [])
    assert second.root.child("nsubj").start == len("The pump isn't running. ")
    assert second.root.child("dobj").entity == "GPE"
    assert ("VP", 1, 3) in second.constituents


def test_a_speaker_is_not_the_root_or_the_subject():
    [[sentence]] = parse_texts(["City planner: Roads that are wet are closed."])
    assert sentence.root.child("dep").text == "planner"
    assert sentence.root.child("nsubj", "nsubjpass").text == "Roads"


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("It\trains. We stay. We  read.", [True, False, True]),
        ("  It rains.\t\tWe stay.\n", [False, False]),
        ("It isn' t <b>wet</b>.We\xa0go. So &amp; so.", [False, True, False]),
    ],
)
def test_odd_whitespace_is_noted_in_the_sentence_that_held_it(text, noted):
    [sentences] = parse_texts([text])
    assert [sentence.notes == ["whitespace_skipped"] for sentence in sentences] == noted


def test_the_analysis_is_that_of_spacys_whole_pipeline():
    texts = [
        "French cooks sold two pies to Ann Lee in May.",
        "It can't rain for three days, and there is no well.",
        "Let's say that the saws which we saw are better than hers.",
        "Is the goose's leaving worse than the geese's?",
    ]
    nlp = spacy_model.load(spacy_model.DEFAULT)
    for text, [sentence] in zip(texts, parse_texts(texts), strict=True):
        assert [(t.tag, t.pos, t.lemma, t.dep, t.head.i) for t in sentence.tokens] == [
            (t.tag_, t.pos_, t.lemma_, t.dep_, t.head.i) for t in nlp(text)
        ]
    names = {t.text: t.entity for [s] in parse_texts(texts[:2]) for t in s.tokens if t.entity}
    assert names == {"French": "NORP", "Ann": "PERSON", "Lee": "PERSON"}


def test_a_model_with_other_parts_runs_them_all():
    nlp = spacy.load(spacy_model.load(spacy_model.DEFAULT).path)
    texts = ["Mayor: If Ann's geese fly, let's go.", "All zorps purred."]
    usual = dependencies.parse(nlp, texts)
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "BEAST", "pattern": "zorps"}])
    usual[1]["entities"][1] = "BEAST"
    assert dependencies.parse(nlp, texts) == usual


def test_each_distinct_sentence_is_parsed_once(seen):
    first, second = parse_texts(["Cats purr. Dogs bark.", "Dogs bark."])
    assert seen == ["Cats purr.", "Dogs bark."]
    assert (first[1].root.start, second[0].root.start) == (16, 5)


def test_parts_of_choice_and_extractive_questions():
    questions = [question("q", "Cats purr. So?", ["Yes.", " ", "No."]), question("r", "Hi.", [])]
    [rows] = parse_questions(questions, settings=Parse())
    assert [(row["question_id"], row["part"], row["sentence"]) for row in rows] == [
        *[("q", "context", 0), ("q", "context", 1), ("q", "A", 0), ("q", "C", 0)],
        *[("r", "context", 0), ("r", "question", 0)],
    ]


def test_too_much_text_is_refused():
    with pytest.raises(InputError, match="limit is 100,000"):
        parse_texts(["a" * (MAX_TEXT_CHARACTERS + 1)])


def test_a_sentence_of_thousands_of_words_is_parsed_whole():
    [[sentence]] = parse_texts(["We sweep the hall" + " and the stairs" * 1000])
    assert len(sentence.root.subtree()) == 3004


def test_a_long_run_of_marks_is_one_token():
    [[sentence]] = parse_texts([f"Sign {'_=' * 10_000} here"])
    assert [token.text for token in sentence.tokens] == ["Sign", "_=" * 10_000, "here"]


@settings(max_examples=60)
@given(st.text(max_size=40) | st.text("aA.:(1) \n\t\"'", max_size=20))
def test_any_text_gives_trees_over_its_repaired_form(text):
    [sentences] = parse_texts([text])
    assert passage(sentences) == repair(text)
    for sentence in sentences:
        assert sentence.root.subtree() == sentence.tokens
        assert all(repair(text)[t.start : t.end] == t.text.strip() for t in sentence.tokens)


def test_a_sentence_is_parsed_once_across_shards(tmp_path, monkeypatch, seen):
    monkeypatch.setenv("TOLLENS_WORKERS", "1")
    contexts = ["Cats purr.", "Dogs bark. Cats purr.", "", "Dogs bark."]
    questions = [question(f"q{n}", text, [" ", ""]) for n, text in enumerate(contexts)]
    QUESTIONS.write(tmp_path, questions, group_size=1)
    parse_corpus(tmp_path, Parse())
    assert seen == ["Cats purr.", "Dogs bark."]
    assert [SENTENCES.rows(tmp_path)] == parse_questions(questions, settings=Parse())
    shards = SENTENCES.open(tmp_path).metadata
    assert [shards.row_group(n).num_rows for n in range(shards.num_row_groups)] == [1, 2, 0, 1]


def test_the_table_is_the_same_for_any_number_of_workers(tmp_path, monkeypatch):
    questions = [question(f"q{n}", f"If {n} cats purr, we stay. Go.", ["Go."]) for n in range(6)]
    QUESTIONS.write(tmp_path, questions, group_size=2)
    written = set()
    for workers in ("1", "2"):
        monkeypatch.setenv("TOLLENS_WORKERS", workers)
        parse_corpus(tmp_path, Parse())
        written.add(SENTENCES.path(tmp_path).read_bytes())
    assert len(written) == 1


def test_spacy_alone_does_not_import_torch():
    code = (
        "import sys; from tollens.syntax.parsing import parse_texts; parse_texts(['It rains.']); "
        "print('spacy' in sys.modules, 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True False\n"

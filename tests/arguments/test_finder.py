import pytest
from hypothesis import given
from hypothesis import strategies as st

from tollens.arguments.features.finder import Finder, find_components, train_finder
from tollens.arguments.features.sentences import split_sentences
from tollens.errors import InputError


@pytest.mark.parametrize(
    "sentences",
    [
        ["Pain fell by 2.5 points vs. 1.0 (P =. 04).", "12 patients left."],
        ["It was given i.v. Twice, as Doe et al. Advise.", "Was it safe?", "It was."],
        ["E. coli grew (n = 3).", "pH fell."],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert [text[a:b] for a, b in split_sentences(text)] == sentences


def test_headings_are_left_out():
    text = "RESULTS: Pain fell.\nConclusions:\nIt works.\n\nA title\n\nLast"
    expected = ["Pain fell.", "It works.", "A title", "Last"]
    assert [text[a:b] for a, b in split_sentences(text)] == expected


@given(st.text("ab A.1?)\n"))
def test_sentences_are_in_order_and_lose_no_small_letter(text):
    spans = split_sentences(text)
    ends = [offset for span in spans for offset in span]
    assert ends == sorted(ends) and all(a < b for a, b in spans)
    assert sum(text[a:b].count("b") for a, b in spans) == text.count("b")


def document(name, text):
    return {"split": "train", "document_id": name, "text": text}


def test_the_finder_learns_which_sentences_are_marked():
    method, result = "We enrolled some adults.", "Pain fell with the drug."
    texts = [f"{method} {result}", f"{result} {method}"] * 5
    documents = [document(str(i), text) for i, text in enumerate(texts)]
    starts = [text.index(result) for text in texts]
    marked = [d | {"start": s, "end": s + 24} for d, s in zip(documents, starts, strict=True)]
    new = document("new", "We enrolled children. Fever fell\nwith the syrup. We enrolled none.")
    (found,) = find_components(train_finder(documents, marked), new)
    assert (found["text"], found["start"], found["end"]) == ("Fever fell with the syrup.", 22, 48)


def test_too_many_sentences_are_refused():
    with pytest.raises(InputError, match=r"long\.txt: has 501 argumentative sentences"):
        find_components(Finder(bias=1.0, weights={}), document("long", "It works. " * 501))

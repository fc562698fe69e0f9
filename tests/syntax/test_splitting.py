import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tollens.syntax.cleanup import repair
from tollens.syntax.splitting import lead_in, split


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rains.", "Does it?", "Yes!"],
        ["Dr. Li met J. K. Rowe of Acme Inc. in the U.S. market at 3.5 p.m. today."],
        ["She lives in the U.S.", "The rest don't."],
        ["Ann sits by B.", "C is next to her."],
        ["We chose plan B.", "Ann objects."],
        ["He said no.", "Ann chose No. 2."],
        ['He said "Stop."', "We stopped."],
        ['"Why?" he asked.'],
        ["Cats, dogs, etc. are pets.", "80 of them ran."],
        ["We know:", "(1) A goes;", "(2) B stays."],
        ["1. Cats purr.", "2. Dogs bark."],
        ["if it rains, we stay inside.", "if not, we leave."],
        ["A wrapped line\ngoes on."],
        ["下雨。", "It rains."],
    ],
)
def test_boundaries(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split(text)] == sentences


def test_blank_lines_and_list_items_end_a_sentence_that_has_no_stop():
    text = "Rules\n\nCats purr\n- dogs bark\nIf so, we leave"
    assert [text[a:b] for a, b in split(text)] == text.replace("\n\n", "\n").split("\n")


@pytest.mark.parametrize(
    ("head", "body"),
    [("City planner: ", "We must build."), ("(2) ", "B stays."), ("", "Li said: We must build.")],
)
def test_lead_in(head, body):
    assert lead_in(head + body) == len(head)


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*'.?。;:" \n', ". ", "\n\n", "(1)", "A", "The", "go"])).map("".join)
)
def test_sentences_cover_all_but_whitespace(text):
    text = repair(text)
    sentences = [text[start:end] for start, end in split(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())

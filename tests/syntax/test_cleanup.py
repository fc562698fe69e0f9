import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tollens.syntax.cleanup import repair


@pytest.mark.parametrize(
    ("damaged", "mended"),
    [
        ("The firm' s van can' t go, and I' m late.", "The firm's van can't go, and I'm late."),
        ("Li ’s dog and the cook ' s cat", "Li’s dog and the cook's cat"),
        ("at 8: 00 A. M. , or at ten o' clock", "at 8:00 A.M., or at ten o'clock"),
        ("from 1: 15 to 1: 45", "from 1:15 to 1:45"),
        ("It ran 100, 000 km, or 2, 000, 000 laps.", "It ran 100,000 km, or 2,000,000 laps."),
        ("about 1, 200 jobs at $1, 350 each", "about 1,200 jobs at $1,350 each"),
        ("It fell 3. 5 percent, to $1. 25.", "It fell 3.5 percent, to $1.25."),
        ("a U. S. firm, e. g. , ours", "a U.S. firm, e.g., ours"),
        ("They left the park.These stayed.", "They left the park. These stayed."),
        (
            "It shut in 2019.A fire did it.80 men left.",
            "It shut in 2019. A fire did it. 80 men left.",
        ),
        ("Ann picks B.If so, why?Nobody knows.", "Ann picks B. If so, why? Nobody knows."),
        ("So <b> rents rise </b>. Tea &amp; cake.", "So rents rise. Tea & cake."),
        ('He said "stop. " We sat on the"log"there.', 'He said "stop." We sat on the "log" there.'),
        ("self- interest in a product(GNP) ( 1610 )", "self-interest in a product (GNP) (1610)"),
        ("It fails because__ .", "It fails because __."),
        ("  a \t b\xa0c\u200b\r\nd \n \n\n e\x00 ", "a b c\nd\n\ne"),
        ("Rents \x1b[1;32mrise\x1b[0m.", "Rents rise."),
        ("lone \ud800 half", "lone \ufffd half"),
    ],
)
def test_damage_is_mended(damaged, mended):
    assert repair(damaged) == mended


@pytest.mark.parametrize(
    "clean",
    [
        "See https://example.org/a.Page?Id=1,b or write to Ann.Lee@example.org.",
        "Amazon.Com and ASP.NET read robots.txt with os.Open().",
        "The U.S. has 3.5 million Ph.D. and B.Sc. students, i.e., many.",
        "Use rooms 101, 102 and 103, or groups of 50, 100 and 200.",
        "In phase 2, 300 patients left. On May 4, 250 came back.",
        "It opened in 1990. 5 percent left. She scored 3. 20 others failed.",
        "It costs $5. 20 people paid.",
        "Rule 1: 20 players start. The odds are 3: 1.",
        "1. 5 percent left; 2. 10 percent stayed.",
        "The dogs' bowls, the letter 's' and the low- and middle-income homes.",
        'She said, "Go." Then "we" left ... slowly, with a .45 and a 6" nail.',
        "If x < 3 and y > 4, the (re)design of lipoprotein(a) holds for 大麦.",
    ],
)
def test_clean_text_is_left_alone(clean):
    assert repair(clean) == clean


PIECES = [
    *"\"'’.,:;?()-_$ \n",
    "  ",
    "s",
    "t",
    "n",
    "A",
    "U",
    "S",
    "The",
    "park",
    "at ",
    "1",
    "000",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_only_spacing_changes(text):
    assert re.sub(r"\s", "", repair(text)) == re.sub(r"\s", "", text)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*PIECES, "<b>", "<", "b>", "&amp;", "lt;"])).map("".join) | st.text()
)
def test_repair_is_idempotent(text):
    assert repair(repair(text)) == repair(text)

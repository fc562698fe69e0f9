"""The sentences and words of scientific abstracts."""

import re

# A full stop after these ends no sentence, even before a capital or a number.
ABBREVIATIONS = (
    *("al", "approx", "ca", "cf", "Dr", "e.g", "Eq", "Fig", "i.e", "i.v", "Inc", "no", "No"),
    *("p.o", "Prof", "resp", "s.c", "St", "U.S", "v", "viz", "vs", "Vs"),
)
_BOUNDARY = re.compile(r"""[.!?]["'”’)\]]*\s+(?=["'“‘(\[]?(\w+))|\n\s*\n|:\s*\n""")
_LAST_WORD = re.compile(r"[\w.]*$")
# As in PubMed's structured abstracts: `RESULTS: ` or `Main outcome measures: `.
_HEADING = re.compile(
    r"(?:[A-Z][A-Z ,/&-]{2,50}|(?:Aims?|Background|Conclusions?|Findings|Interpretation|Methods?"
    r"|Objectives?|Purpose|Results?))\s*(?::|\n)\s*"
)


def words(text: str) -> list[str]:
    """In lower case, with punctuation, and with each number as `0`."""
    return re.findall(r"[^\W\d]+|0|[^\w\s]", re.sub(r"\d+(?:[.,]\d+)*", "0", text.lower()))


def split_sentences(text: str) -> list[tuple[int, int]]:
    """Each sentence's offsets, without its section heading or the space around it."""
    ends = [match.end() for match in _BOUNDARY.finditer(text) if _ends_sentence(text, match)]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        start += len(text[start:end]) - len(text[start:end].lstrip())
        if heading := _HEADING.match(text, start, end):
            start = heading.end()
        if sentence := text[start:end].rstrip():
            spans.append((start, start + len(sentence)))
    return spans


def _ends_sentence(text: str, match: re.Match[str]) -> bool:
    following = match[1]
    if following is None or "\n\n" in match[0]:
        return True
    before = text[max(match.start() - 20, 0) : match.start()]
    word = _LAST_WORD.search(before)
    assert word
    if word[0] in ABBREVIATIONS or following.islower():
        return False
    # PubMed's text has numbers that are broken after the point: `P =. 048` and `0. 5`.
    return not (
        following[0].isdigit() and (not word[0] or word[0].isdigit()) and before[-1:] != ")"
    )

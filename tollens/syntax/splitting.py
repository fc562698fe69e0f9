"""Sentence boundaries, by rule, so that a sentence is parsed once and alike wherever it stands."""

import re

# These never end a sentence.
TITLES = {
    *("mr", "mrs", "ms", "dr", "prof", "st", "mt", "ft", "gen", "gov", "sen", "rep", "rev", "lt"),
    *("col", "sgt", "capt", "fr", "messrs", "vs", "v", "e.g", "i.e", "cf", "viz"),
}
# These end one only before a word of STARTERS.
ABBREVIATIONS = {
    *("inc", "ltd", "co", "corp", "bros", "jr", "sr", "al", "approx", "ca", "dept", "ave", "op"),
    *("no", "nos", "fig", "vol", "pp", "ch", "sec", "art"),
    *("jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec"),
}
# Of those, these are also words, and are abbreviations only before a number.
WORDS = {"no", "art", "fig", "sec", "mar", "jan"}
# Words that open sentences and are no surnames. ReClor misspells `Therefore` throughout.
_STARTERS = """
    A According After All Also Although Among An And Another Any Anyone As At Based Because Before
    Both But By Clearly Consequently Despite During Each Either Even Every Everyone Few Finally
    For From Furthermore Given He Hence Her Here His How However I If In Indeed Instead It Its
    Later Many Meanwhile Moreover Most My Neither Nevertheless No Nobody None Not Now Of On Once
    One Only Or Other Otherwise Our People She Since So Some Someone Such That The Their Then
    There Therefore These They This Those Though Thus To Today Ttherefore Two Under Unless Until
    We What When Whenever Where Whether Which While Who Whoever Why With Without Yet You Your
"""
STARTERS = frozenset(_STARTERS.split())
# After these a lone capital is a name ("plan B. Ann agrees"), and not an initial ("by J. Smith").
BEFORE_LETTER = re.compile(
    r"(?:\b[A-Z],? (?:and|or|nor|than) |\b[A-Z], |\b(?i:city|class|company|country|group|plan|team"
    r"|type|vitamin|brand|medication|province|state|grade"
    r"|option|room|school|region|factory|product|model|drug|war) )$"
)

_ITEM = r"(?:\((?:\d\d?|[a-z]|[ivx]{2,4}|[IVX]{1,4})\)|\d\d?\)|[①-⒛]|(?:\d\d?|[IVX]{1,4})\.(?=\s))"
_CANDIDATE = re.compile(
    rf"""(?<![.?!…])(?P<stop>[.?!…]+)["”’')\]]*\.?\s|[。！？]\s?|\n\n|(?:;|(?<!\d):)\s(?={_ITEM})|\n"""
)
_LAST_WORD = re.compile(r"(?:\w[\w.]*)?$")
_NEXT_WORD = re.compile(r"""["“‘'(\[]*(\w*)(\.?)""")
_ONLY_ITEM = re.compile(_ITEM)
_SPEAKER = r"(?:[A-Z][\w.'’-]*(?: [\w.'’-]+){0,4}(?<! said)(?<! says): (?=[\"“]?[A-Z]))"
_LEAD_IN = re.compile(rf"{_ITEM} ?(?=\w)|{_SPEAKER}")
_LOOK_BACK = 40


def split(text: str) -> list[tuple[int, int]]:
    """The spans of the sentences of a repaired text. Only whitespace lies between them."""
    spans, start = [], 0
    for match in _CANDIDATE.finditer(text):
        if match.start() >= start and match.end() < len(text) and _ends(text, start, match):
            end = match.start() + len(match[0].rstrip())
            if end > start:
                spans.append((start, end))
            start = match.end() + text.startswith("\n", match.end())
    return [*spans, (start, len(text))] if start < len(text) else spans


def lead_in(sentence: str) -> int:
    """The length of a speaker's name or an item's number at the start, such as `Economist: `."""
    match = _LEAD_IN.match(sentence)
    return match.end() if match else 0


def _ends(text: str, start: int, match: re.Match[str]) -> bool:
    if text.startswith("\n", match.end()):
        return True
    following = _NEXT_WORD.match(text, match.end())
    assert following is not None
    word, dot = following.groups()
    is_item = _ONLY_ITEM.match(text, match.end()) is not None
    if match[0] == "\n":
        # A wrapped line goes on; a list or a heading doesn't.
        return is_item or (word in STARTERS and word != "I") or text[match.end()] in "-*•"
    if match["stop"] is None:
        return True
    before = text[max(start, match.start() - _LOOK_BACK) : match.start()]
    if match["stop"] != ".":
        return not word[:1].islower()
    if re.fullmatch(r"\d\d?|[IVX]+|[A-Za-z]", before):
        return False  # An item's number.
    last = _LAST_WORD.search(before)
    assert last is not None
    lower = last[0].lower()
    if lower in TITLES and last[0] != "V":
        return False
    starts = is_item or (word in STARTERS and not (len(word) == 1 and dot))
    if len(lower) == 1 and lower.isalpha():
        is_name = BEFORE_LETTER.search(before[:-1]) and word[:1].isupper()
        # In "Ann sits by B. C is next", the capital with no dot is not a second initial.
        return starts or bool(is_name) or (len(word) == 1 and word.isupper() and not dot)
    if lower in WORDS:
        return not word[:1].isdigit() and not word[:1].islower()
    if lower in ABBREVIATIONS or re.fullmatch(r"(?:[a-z]{1,2}\.)+[a-z]", lower):
        return starts
    if word[:1].islower() and not is_item:
        # Text in lower case still has sentences, but "etc. and" and a quotation's end go on.
        return len(match[0]) == 2 and lower.isalpha() and len(lower) > 3
    return True

"""Repair of damaged spacing. Besides markup and invisible characters, only whitespace changes."""

import html
import re
from itertools import accumulate

_TAG = re.compile(r"</?(?:b|i|u|em|strong)>", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#39);")
# A terminal's colour codes, and characters that print nothing.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")

# Words after which a number is an amount, and not a label as in "phase 2, 300 patients".
_BEFORE_AMOUNT = (
    "about after and approximately around at before between by from least minus most nearly of "
    "only over roughly some than the those to until"
)
_UNITS = (
    r"%|(?:percent|per cent|[mb]illion|trillion|times|degrees?|miles|pounds|inches|feet|lux"
    r"|(?:kilo|centi|milli)?(?:gram|meter|metre|liter|litre)s?|[kcm]m[23]?|[km]g)\b"
)
_AMOUNT = "(?:{}|(?<=[$£€(])|(?<=-- ))".format(
    "|".join(rf"(?<=\b(?i:{word}) )" for word in _BEFORE_AMOUNT.split())
)

# What a text must hold for a rule to apply, which is quick to find, and the rule. All spaces in a
# rule's match are removed.
_CLOSE_UP = {
    r"['’]": (
        # firm' s, driver 's, can' t
        r"(?<=[\w.!)])(?: ['’] ?|['’] )(?:s|re|ve|ll|d)\b(?!['’-])",
        r"(?<=n)(?: ['’] ?|['’] )t\b(?!['’-])|(?<=\bI)(?: ['’] ?|['’] )m\b",
        r"\bo['’] (?=clock)",
    ),
    r"\. \w\.": (
        r"\b(?:U\. [SKN]|[AP]\. M|[ap]\. m|B\. C|A\. D|e\. g|i\. e|Ph\. D)\.|(?<=\bU\.S\.) A\.",
    ),
    r"[,.:] \d": (
        # 100, 000 and "about 1, 200", but not the list "of 50, 100 and 200"
        r"(?<![\d.])\d{1,3}, 0\d\d\b(?!,\d)",
        rf"(?=\d){_AMOUNT}\d\d?, \d{{3}}\b(?!,\d|,? (?:and |or )?\d+\b(?!, ?\d{{3}}\b(?!,)))",
        # 0. 5, 9. 0, $1. 25, 3. 5 billion, "only 3. 2", but not a year or an item's number
        r"(?<![\d.,])(?:0\. \d|\d{1,3}\. 0)",
        r"(?:(?<=[$£€])|(?<=[A-Z]{2}))\d{1,3}\. \d\d\b(?! [a-z]+s\b| people\b| of\b)",
        rf"(?<=[^\d.,\n])(?<![.;] )\d{{1,3}}\. \d+(?=[ -]?(?:{_UNITS}))",
        r"(?:(?<=\bonly )|(?<=\bbetween )|(?<=\babout ))\d\. \d\b",
        # 8: 00, "at 1: 45", 1: 30 p.m.
        rf"(?=\d)(?:\b\d\d?: 0\d|{_AMOUNT}\d\d?: [0-5]\d|\b\d\d?: [0-5]\d(?= ?(?i:[ap]\.m\.)))\b",
    ),
    "- ": (
        # self- interest, but not "low- and middle-income"
        r"(?<=[a-z]{2})- (?!(?:and|or|nor|to|but|as|than|through|versus|vs|rather)\b)(?=[A-Za-z])",
    ),
    r" [.,;:?!)”'’]|\( ": (
        # "viruses , insects", "( 1610 )"
        r"(?<=\S) [.,;:?!](?=[\s\"”’')]|$)|(?<=[\w.]) \)|\( (?=\w)",
        r"(?<=[.,?!]) (?:”|['’](?=\s|$))",
    ),
}

# Each matches the end of a word that lacks the space after it.
_OPEN_UP = re.compile(
    r"""
      # park.These, 2019.The, B.If, but not B.Sc or Amazon.Com
      (?<=[\w%)\]"”’'])[.?!](?=[A-Z][a-z])(?!(?:Sc|Div|Arch|Mus|Phil|Ed|Eng|Tech|Com|Net|Org)\b)
      # park.A man, 2019.I, park.GDP, female.80 students, park.(2), but not Ph.D or ASP.NET
    | (?:(?<=[a-z]{2})|(?<=[\d%)"”]))[.?!](?=[A-Z]+\b(?!\.[A-Z]\b))(?!(?:COM|NET|ORG|JS|TXT|PDF)\b)
    | (?:(?<=[a-z]{2})(?<!\b(?:no|pp|ch))|(?<=[%)]))
      [.?!](?=\d+(?:[\s%,]|\.\d|\. ?[A-Z])|\(\w|[①-⒛])
    | (?<=[ ][A-Z])\.(?=[A-Z][ ])(?<!U\.)(?!(?<=[AP]\.)M|(?<=A\.)D)
    | (?<=\bU\.S)\.(?=[a-z]{2}) | (?<=\b[MD][rs])\.(?=[A-Z])
      # definitions,which and it:No
    | (?<=[A-Za-z]{2})[,;](?=[A-Za-z]) | (?<=[a-z]{2}):(?=[A-Za-z][a-z])
      # product(GNP), (HDL)in, because__
    | [a-z](?=\([A-Z]{2,}\)) | (?:(?<=[A-Z]{2})|(?<=\(\d))\)(?=[A-Za-z]{2})
    | (?<=[a-z])[a-z](?=__+(?!\w))
    """,
    re.VERBOSE,
)
_TIGHT = re.compile(r"[.?!,;:)]\S|\w[(_]")
_ADDRESS = re.compile(r"://|\bwww\.|\w@\w|\\|\w\.\w+/|\w\.\w+\(\)|\.(?:com|org|net|edu|gov)\b")
_CHUNK = re.compile(r"\S+")
_QUOTATION = re.compile(r'"([^"]*)"')


def repair(text: str) -> str:
    """Mend the spacing and drop inline HTML. Repairing the result again changes nothing.

    A run of whitespace becomes one space, or one line break if it held any, or two if it held more.
    """
    text = _SURROGATE.sub("\ufffd", text)
    previous = None
    while text != previous:
        previous = text
        text = _space_quotations(_respace(_ODD_SPACE.sub(_one_space, _without_markup(text))))
    return text


def odd_spaces(text: str) -> list[int]:
    """For each run of whitespace but a single space, the count of visible characters before it."""
    pieces = _ODD_SPACE.split(_without_markup(text))[:-1]
    return list(accumulate(len(piece) - piece.count(" ") for piece in pieces))


def _without_markup(text: str) -> str:
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), _INVISIBLE.sub("", text))
    return _LINE_BREAK.sub("\n", _TAG.sub("", text)).strip()


def _one_space(run: re.Match[str]) -> str:
    breaks = len(f"{run[0]}.".splitlines()) - 1
    return "\n" * min(breaks, 2) or " "


def _respace(text: str) -> str:
    for sign, rules in _CLOSE_UP.items():
        for rule in rules if re.search(sign, text) else ():
            text = re.sub(rule, lambda match: match[0].replace(" ", ""), text)
    if not _TIGHT.search(text):
        return text
    addresses = {
        position
        for chunk in (_CHUNK.finditer(text) if _ADDRESS.search(text) else ())
        if _ADDRESS.search(chunk[0])
        for position in range(*chunk.span())
    }
    return _OPEN_UP.sub(lambda m: m[0] if m.start() in addresses else f"{m[0]} ", text)


def _space_quotations(text: str) -> str:
    """Straight quotes open and close by turns, which tells on which side the space belongs."""
    if text.count('"') % 2:
        return text

    def respaced(match: re.Match[str]) -> str:
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 2]
        inside = re.sub(r"(?<=[.,?!]) $", "", match[1])
        if inside != match[1] and after[:1].isalnum():
            return match[0]  # Out of step: this quote opens.
        opening = " " if before.isalpha() and inside[:1].isalpha() else ""
        closing = " " if len(after) == 2 and after.isalpha() and inside[-1:].strip() else ""
        return f'{opening}"{inside}"{closing}'

    return _QUOTATION.sub(respaced, text)

"""A passage's analysis, laid out for a terminal. Text goes in as `Text`, never as markup."""

import re
from collections.abc import Callable, Iterable, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from tollens.tables import Row

MAX_ROWS = 200  # of a section

_GREEK = "αβγδεζηθικλμνξπρστυφχψω"
_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_VERDICT_STYLES = {"proved": "bold green", "refuted": "bold red", "neither": "dim"}
# The last two ranges would turn the rest of a line right to left.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def render(analysis: Row) -> Group:
    names = {each["id"]: _name(number) for number, each in enumerate(analysis["symbols"])}
    stated = {each["id"]: each for each in analysis["stated"]}
    sections: dict[str, tuple[str, Callable[[Row], Sequence[Text]]]] = {
        "symbols": ("Symbols", lambda each: (names[each["id"]], plain(each["text"]))),
        "stated": ("Stated", lambda each: _stated(each, names)),
        "derived": ("Derived", lambda each: _derived(each, stated, names)),
        "conclusions": ("From its facts", lambda each: _conclusion(each, names)),
        "contradiction": ("Its facts contradict it", lambda each: _conclusion(each, names)),
        "forced": ("Forced", lambda each: _forced(each, names)),
        "options": ("Options", _option),
    }
    blocks: list[RenderableType] = [Panel(_highlighted(analysis, names), border_style="dim")]
    if not stated:
        blocks.append(Text("It states no implication.", "dim"))
    for key, (title, row) in sections.items():
        if items := analysis.get(key):
            blocks += [Text(title, "bold"), grid(map(row, items[:MAX_ROWS]))]
            if more := len(items[MAX_ROWS:]):
                blocks.append(Text(f"  and {more:,} more, left out here\n", "dim"))
    return Group(*blocks)


def plain(text: str, style: str = "") -> Text:
    return Text(_CONTROLS.sub(" ", text), style)


def symbol_name(number: int) -> str:
    lap, letter = divmod(number, len(_GREEK))
    return f"{_GREEK[letter]}{lap + 1 if lap else ''}"


def _name(number: int) -> Text:
    return Text(symbol_name(number), _COLOURS[number % len(_COLOURS)])


def _label(implication_id: int) -> Text:
    return Text(f"({implication_id + 1})", "dim")


def _stated(stated: Row, names: dict[int, Text]) -> tuple[Text, Text, Text]:
    origin = f"{stated['kind']}, by “{stated['cue']}”" if stated["cue"] else stated["kind"]
    return _label(stated["id"]), _formula(stated, names), plain(origin, "dim")


def _literal(side: Row, names: dict[int, Text], *, flipped: bool = False) -> Text:
    return Text.assemble("¬" * (side["negated"] != flipped), names[side["symbol"]])


def _formula(implication: Row, names: dict[int, Text]) -> Text:
    return Text(" → ").join(_literal(implication[side], names) for side in ("if", "then"))


def _highlighted(analysis: Row, names: dict[int, Text]) -> Text:
    text = plain(analysis["repaired"])
    for each in analysis["stated"]:
        for side in (each["if"], each["then"]):
            text.stylize(names[side["symbol"]].style, *side["span"])
    return text


def _derived(derived: Row, stated: dict[int, Row], names: dict[int, Text]) -> tuple[Text, Text]:
    path, reasons = [_literal(derived["if"], names)], []
    for premise, flipped in zip(derived["premises"], derived["contraposed"], strict=True):
        path.append(_literal(stated[premise]["if" if flipped else "then"], names, flipped=flipped))
        reasons.append(f"{_label(premise)}{' contraposed' * flipped}")
    because = Text(f"{derived['kind']}, by {', '.join(reasons)}", "dim")
    steps = [Text(": "), Text(" → ").join(path)] if len(reasons) > 1 else []
    text = Text.assemble(plain(derived["sentence"]), "\n", because, *steps)
    return _formula(derived, names), text


def _conclusion(conclusion: Row, names: dict[int, Text]) -> tuple[Text, Text]:
    lines = [plain(conclusion["sentence"]), plain(conclusion["proof"], "dim")]
    return _literal(conclusion, names), Text("\n").join(lines)


def _forced(forced: Row, names: dict[int, Text]) -> tuple[Text, Text]:
    value = forced["value"]
    claim = "is both true and false: a contradiction" if value == "contradiction" else f"is {value}"
    reasons = ", ".join(str(_label(premise)) for premise in dict.fromkeys(forced["premises"]))
    proof = plain(f"{forced['kind']}, by {reasons}: {forced['proof']}", "dim")
    return names[forced["symbol_id"]], Text.assemble((claim, "bold"), "\n", proof)


def _option(option: Row) -> tuple[Text, Text, Text]:
    lines = [plain(option["text"]), plain(option["proof"] or option["reason"], "dim")]
    if option["extension"]:
        lines.append(Text.assemble(("extended by: ", "dim"), plain(option["extension"], "italic")))
    verdict = Text(option["verdict"], _VERDICT_STYLES[option["verdict"]])
    return Text(option["part"], "bold"), verdict, Text("\n").join(lines)


def grid(rows: Iterable[Sequence[Text]]) -> Padding:
    first, *others = rows
    table = Table.grid(padding=(0, 2))
    for _ in first[1:]:
        table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for row in (first, *others):
        table.add_row(*row)
    return Padding(table, (0, 0, 1, 2), expand=False)

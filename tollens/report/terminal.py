"""A question's or an abstract's record, laid out for a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text

from tollens.logic.terminal import grid, plain, render
from tollens.tables import Row

_COLOURS = ("cyan", "magenta", "yellow", "blue", "green", "red")
_MARKS = {True: Text("✓", "green"), False: Text("✗", "red"), None: Text("")}
_SHADES = "▁▂▃▄▅▆▇█"

Sections = dict[str, list[Sequence[Text]]]


def render_record(record: Row) -> Group:
    place = [record["dataset"], record["split"], record["id"], record.get("source")]
    blocks: list[RenderableType] = [Rule(plain(" · ".join(filter(None, place)), "bold"))]
    opening, sections = _question(record) if record["kind"] == "question" else _abstract(record)
    blocks += opening
    for title, rows in sections.items():
        if rows:
            blocks += [plain(title, "bold"), grid(rows)]
    if missing := record["missing"]:
        more = f" and {len(missing) - 1} more tables" if missing[1:] else ""
        blocks.append(plain(f"Not made yet: {missing[0]}{more}. Run `dvc repro`.", "yellow"))
    return Group(*blocks)


def _question(record: Row) -> tuple[list[RenderableType], Sections]:
    letters = [option["part"] for option in record["options"]]
    right = record["answers"] if record["label"] is None else [letters[record["label"]]]
    # In extractive QA the question stands in for an option, and only its extension is news.
    asked = [each for each in record["options"] if each["part"] == "question"]
    passage = record | {"options": []} if asked else record
    opening: list[RenderableType] = [
        plain(record["question"], "bold"),
        plain(f"Right answer: {' | '.join(right)}" if right else "It has no label.", "dim"),
        render(passage) if record["extracted"] else _unread(passage),
    ]
    return opening, {
        "Extended context": [(plain(each["extension"]),) for each in asked if each["extension"]],
        "Negatives": [_negative(each) for each in record["negatives"]],
        "Readers": [_reader(each, letters) for each in record["readers"]],
    }


def _unread(record: Row) -> Group:
    options = [(plain(each["part"], "bold"), plain(each["text"])) for each in record["options"]]
    passage = Panel(plain(record["repaired"]), border_style="dim")
    return Group(passage, grid(options)) if options else Group(passage)


def _negative(negative: Row) -> tuple[Text, Text]:
    if negative["donor"]:
        lines = [plain(f"the passage of {negative['donor']}")]
    else:
        lines = [plain(f"- {negative['before']}", "red")]
        lines += [plain(f"+ {negative['after']}", "green")] if negative["after"] else []
    if negative["extension"]:
        lines.append(plain(f"extended by: {negative['extension']}", "dim"))
    name = Text.assemble(plain(negative["strategy"]), "\n", plain(negative["operation"], "dim"))
    return name, Text("\n").join(lines)


def _reader(reader: Row, letters: Sequence[str]) -> tuple[Text, Text, Text]:
    if reader["prediction"] is None:
        overlap = "" if reader["f1"] is None else f"  F1 {reader['f1']:.0%}"
        cells = [plain(f"“{reader['answer']}”{overlap}")]
    else:
        cells = [
            plain(f"{letter} {share:4.0%}", "bold" if place == reader["prediction"] else "dim")
            for place, (letter, share) in enumerate(
                zip(letters, reader["probabilities"], strict=False)
            )
        ]
    if reader["change"]:
        colour = "green" if reader["change"] == "fixed" else "red"
        cells.append(plain(f"{reader['change']} by logic, against {reader['against']}", colour))
    if reader["truncated"]:
        cells.append(Text("truncated", "yellow"))
    return plain(reader["variant"]), _MARKS[reader["correct"]], Text("  ").join(cells)


def _abstract(record: Row) -> tuple[list[RenderableType], Sections]:
    colours = {name: _COLOURS[n % len(_COLOURS)] for n, name in enumerate(record["classes"])}
    text, components = plain(record["text"].rstrip()), []
    for each in record["components"]:
        colour = colours.get(each["label"], "")
        for span in each["spans"]:
            text.stylize(colour, *span)
        words = " ".join(record["text"][start:end] for start, end in each["spans"])
        components.append((plain(each["id"]), plain(each["label"] or "", colour), plain(words)))
    sections: Sections = {
        "Components": list(components),
        "Gold links": [(plain(f"{source} → {target}"),) for source, target in record["links"]],
    }
    for miner in record["miners"]:
        sections.setdefault("Rules that the gold labels break", _violations(miner, "gold"))
        sections[f"{miner['variant']}: output, votes, and each member's probability"] = [
            *_decisions(miner, record)
        ]
        sections[f"{miner['variant']}: rules broken"] = _violations(miner, "output", "maj", "avg")
    return [Panel(text, border_style="dim")], sections


def _decisions(miner: Row, record: Row) -> Iterator[Sequence[Text]]:
    for own, gold in zip(miner["components"], record["components"], strict=True):
        right = None if gold["label"] is None else own["output"] == gold["label"]
        yield plain(own["id"]), plain(own["output"]), _MARKS[right], *_votes(own)
    for link in miner["links"]:
        outcome = "link" if link["output"] else "missed" if link["gold"] else "no link"
        pair = plain(f"{link['source']} → {link['target']}")
        yield pair, Text(outcome), _MARKS[link["output"] == link["gold"]], *_votes(link)


def _votes(decision: Row) -> tuple[Text, Text]:
    members = decision["members"]
    bars = "".join(_SHADES[round(share * (len(_SHADES) - 1))] for share in members)
    overruled = "  set by a hard rule" if decision["output"] != decision["avg"] else ""
    tally = f"{decision['votes']:>2}/{len(members)}  {decision['probability']:.2f}"
    return Text(tally), Text.assemble((bars, "dim"), (overruled, "yellow"))


def _violations(miner: Row, *labellings: str) -> list[Sequence[Text]]:
    broken: dict[tuple[str, str], list[str]] = {}
    for each in miner["violations"]:
        if each["labelling"] in labellings:
            binding = ", ".join(f"{name} = {key}" for name, key in each["binding"].items())
            broken.setdefault((each["rule"], binding), []).append(each["labelling"])
    return [
        (plain(rule, "red"), plain(binding), Text(f"in {', '.join(names)}", "dim"))
        for (rule, binding), names in broken.items()
    ]

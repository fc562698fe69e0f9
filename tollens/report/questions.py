"""All that the stages have made of a question, as plain data for the page and the terminal.

A record extends what `tollens.logic.analysis.analyze` gives, so one function prints both.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from tollens import layout
from tollens.logic.questions import options_of
from tollens.logic.symbols import CONTEXT
from tollens.logic.terminal import symbol_name
from tollens.params import Params
from tollens.report.lookup import Lookup, in_step
from tollens.report.variants import readers_of, without_logic
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.extraction import IMPLICATIONS, MENTIONS, SYMBOLS
from tollens.schemas.inference import (
    DERIVED,
    DONORS,
    EXTENSIONS,
    FORCED,
    NEGATIVES,
    VERBALIZED,
    VERDICTS,
)
from tollens.schemas.reader import PREDICTIONS, SENSITIVITY
from tollens.schemas.syntax import SENTENCES
from tollens.tables import Row, Table

_SIDES = ("if", "then")
_NEGATIVE = ["strategy", "operation", "before", "after", "extension", "verdict"]
_TABLES: list[tuple[Table, list[str] | None]] = [
    (SENTENCES, ["part", "text", "space_after"]),
    (SYMBOLS, ["symbol_id", "text", "general_id"]),
    (MENTIONS, ["part", "mention_id", "symbol_id", "negated", "start", "end"]),
    (IMPLICATIONS, ["part", "implication_id", "if_mention_id", "then_mention_id", "kind", "cue"]),
    (DERIVED, None),
    (FORCED, None),
    (VERDICTS, ["part", "verdict", "proof", "reason"]),
    (VERBALIZED, ["derived_id", "sentence"]),
    (EXTENSIONS, ["part", "extension"]),
    (NEGATIVES, _NEGATIVE),
    (DONORS, ["donor_id"]),
]


def gather_questions(
    params: Params, dataset: str, ids: Iterable[str], *, workspace: Path = Path()
) -> Iterator[Row]:
    """A record for each of these questions that the data set has, in its order."""
    lookup, folder = Lookup(workspace, "question_id", ids), layout.tables(dataset)
    questions = lookup(QUESTIONS, folder)
    if not questions:
        return
    tables = {table.name: lookup(table, folder, columns) for table, columns in _TABLES}
    readers = readers_of(params, dataset)
    folders = {name: layout.run_tables(reader) for name, reader in readers.items()}
    probes = {name: lookup(SENSITIVITY, path) for name, path in folders.items()}
    for name in params.compare.of(dataset).ensembles if readers else ():
        folders[name] = layout.comparisons(dataset) / name
    predictions = {name: lookup(PREDICTIONS, path) for name, path in folders.items()}
    baselines = without_logic(params, dataset)

    for key, (question,) in questions.items():
        rows = {name: table[key] for name, table in tables.items()}
        with in_step(dataset):
            logic = _logic(question, rows)
        answers = {
            name: _answer(name, table[key], probes[name][key] if name in probes else [])
            for name, table in predictions.items()
            if table[key]
        }
        yield {
            "kind": "question",
            "dataset": dataset,
            "id": key,
            "split": question["split"],
            "source": f"{question['source']}:{question['line']}",
            "question": question["question"],
            "type": question["question_type"],
            "label": question["label"],
            "answers": list(dict.fromkeys(question["answers"])),
            "extracted": IMPLICATIONS.path(folder).as_posix() not in lookup.missing,
            **logic,
            "negatives": [_negative(row, rows["donors"]) for row in rows["negatives"]],
            "readers": [each | _change(each, answers, baselines) for each in answers.values()],
            "missing": lookup.missing,
        }


def _logic(question: Row, rows: Mapping[str, list[Row]]) -> Row:
    """Raises KeyError if one table refers to what another lacks."""
    texts = {CONTEXT: question["context"]} | options_of(question)
    repaired = dict.fromkeys((row["part"] for row in rows["sentences"]), "")
    for row in rows["sentences"]:
        repaired[row["part"]] += row["text"] + row["space_after"]
    texts |= repaired

    mentions = {row["mention_id"]: row for row in rows["mentions"]}
    implications: dict[str, list[Row]] = {part: [] for part in texts}
    for row in rows["implications"]:
        implications[row["part"]].append(_stated(row, mentions))
    stated = implications.pop(CONTEXT)
    own = _symbols_in(stated)
    # An option's implication matters only where it touches the passage's.
    for part, claims in implications.items():
        implications[part] = [each for each in claims if own & _symbols_in([each])]
    others = _symbols_in(each for claims in implications.values() for each in claims) - own

    table = {row["symbol_id"]: row for row in rows["symbols"]}
    symbols = [
        {"id": key, "name": symbol_name(number), "text": table[key]["text"]}
        for number, key in enumerate([*sorted(own), *sorted(others)])
    ]
    # What is said of a named individual is marked as the general statement is.
    shown = {key: row["general_id"] for key, row in table.items() if row["general_id"] in own}
    shown |= {key: key for key in own | others}

    def marks(part: str) -> list[list[int]]:
        return flat_marks(
            (row["start"], row["end"], shown[row["symbol_id"]], row["negated"])
            for row in rows["mentions"]
            if row["part"] == part and row["symbol_id"] in shown
        )

    premises = {each["id"]: each for each in stated}
    sentences = {row["derived_id"]: row["sentence"] for row in rows["verbalized"]}
    unjudged = {"verdict": "neither", "proof": "", "reason": "", "extension": ""}
    judged = {part: dict(unjudged) for part in implications}
    for row in [*rows["verdicts"], *rows["extensions"]]:
        judged[row["part"]] |= row
    for row in [*rows["derived"], *rows["forced"]]:
        _check(row, premises, table)
    return {
        "repaired": texts[CONTEXT],
        "marks": marks(CONTEXT),
        "symbols": symbols,
        "stated": stated,
        "derived": [_derived(row, sentences) for row in rows["derived"]],
        "forced": rows["forced"],
        "options": [
            {"part": part, "text": texts[part], "marks": marks(part), "stated": claims}
            | judged[part]
            for part, claims in implications.items()
        ],
    }


def _check(row: Row, premises: Mapping[int, Row], symbols: Mapping[int, Row]) -> None:
    """A conclusion must be about the symbols of its premises, as they are worded now."""
    used = _symbols_in(premises[key] for key in row["premises"])
    for key, text in [
        ("if_symbol", "if_text"),
        ("then_symbol", "then_text"),
        ("symbol_id", "text"),
    ]:
        if key in row and (row[key] not in used or symbols[row[key]]["text"] != row[text]):
            raise KeyError(row[key])


def _stated(row: Row, mentions: Mapping[int, Row]) -> Row:
    sides = {}
    for side in _SIDES:
        mention = mentions[row[f"{side}_mention_id"]]
        span = [mention["start"], mention["end"]]
        sides[side] = {"symbol": mention["symbol_id"], "negated": mention["negated"], "span": span}
    return {"id": row["implication_id"], **sides, "kind": row["kind"], "cue": row["cue"]}


def _derived(row: Row, sentences: Mapping[int, str]) -> Row:
    sides = {
        side: {"symbol": row[f"{side}_symbol"], "negated": row[f"{side}_negated"]}
        for side in _SIDES
    }
    proof = {key: row[key] for key in ("kind", "premises", "contraposed")}
    return sides | proof | {"sentence": sentences.get(row["derived_id"], row["proof"])}


def _symbols_in(implications: Iterable[Row]) -> set[int]:
    return {each[side]["symbol"] for each in implications for side in _SIDES}


def flat_marks(mentions: Iterable[tuple[int, int, int, bool]]) -> list[list[int]]:
    """[start, end, symbol, negated], in order and apart. Of nested mentions the shortest shows."""
    spans = sorted({(end - start, start, *literal) for start, end, *literal in mentions})
    cuts = sorted({cut for length, start, *_ in spans for cut in (start, start + length)})
    marks: list[list[int]] = []
    for left, right in pairwise(cuts):
        for length, start, *literal in spans:
            if start <= left < start + length:
                if marks and marks[-1][1:] == [left, *literal]:
                    marks[-1][1] = right
                else:
                    marks.append([left, right, *literal])
                break
    return marks


def _negative(row: Row, donors: Sequence[Row]) -> Row:
    replaced = row["strategy"] == "random_context" and donors
    return row | {"donor": donors[0]["donor_id"] if replaced else None}


def _answer(variant: str, predictions: Sequence[Row], probes: Sequence[Row]) -> Row:
    """The last checkpoint's, as in every comparison. Only the best one sees unlabelled data."""
    row = max(predictions, key=lambda each: each["checkpoint"] == "last")
    probe = next((each for each in probes if each["checkpoint"] == row["checkpoint"]), None)
    return {
        "variant": variant,
        **{key: row[key] for key in ("checkpoint", "prediction", "correct", "truncated")},
        "answer": row["answer"] if row["prediction"] is None else None,
        "f1": None if row["f1"] is None else round(row["f1"], 3),
        "probabilities": [round(value, 3) for value in row["probabilities"]],
        "sensitivity": probe
        and {key: round(probe[key], 3) for key in ("score", "negative_score", "rewording_score")},
    }


def _change(answer: Row, answers: Mapping[str, Row], baselines: Mapping[str, str]) -> Row:
    plain = answers.get(baselines.get(answer["variant"], ""))
    if plain is None or plain["correct"] == answer["correct"]:
        return {"change": None, "against": None}
    return {"change": "fixed" if answer["correct"] else "broken", "against": plain["variant"]}

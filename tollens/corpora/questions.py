"""Question files of every format, as rows of the `questions` table."""

import json
import logging
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from tollens.corpora.logiqa import read_logiqa
from tollens.corpora.records import Records, parse_json, read_csv, read_json
from tollens.corpora.settings import QuestionCorpus
from tollens.corpora.squad import squad_questions
from tollens.corpora.text import check_length
from tollens.errors import InputError
from tollens.tables import Row

logger = logging.getLogger(__name__)

_read_csv = partial(read_csv, required={"context", "question"})
READERS: dict[str, Callable[[Path], Records]] = {
    ".json": read_json,
    ".jsonl": read_json,
    ".ndjson": read_json,
    ".csv": _read_csv,
    ".tsv": _read_csv,
    ".txt": read_logiqa,
}
KEYS = {
    *("id", "id_string", "context", "question", "options", "answers", "label", "question_type"),
    *ascii_lowercase,
}
# ReClor's `question_type` is an index into these.
RECLOR_TYPES = (
    *("Necessary Assumptions", "Sufficient Assumptions", "Strengthen", "Weaken", "Evaluation"),
    *("Implication", "Conclusion/Main Point", "Most Strongly Supported", "Explain or Resolve"),
    *("Principle", "Dispute", "Technique", "Role", "Identify a Flaw", "Match Flaws"),
    *("Match Structures", "Others"),
)
_TYPE_NAMES = {str(index): name for index, name in enumerate(RECLOR_TYPES)}


def load_questions(corpus: QuestionCorpus) -> list[Row]:
    """All splits of a data set. If they share an id, each id gets its split as a prefix."""
    rows = [
        row
        for split, name in corpus.splits.items()
        for row in read_questions(Path(corpus.path, name), split=split)[: corpus.limit]
    ]
    if len({bool(row["options"]) for row in rows}) > 1:
        raise InputError("mixes multiple-choice and extractive questions.", corpus.path)
    if len({row["question_id"] for row in rows}) < len(rows):
        return [row | {"question_id": f"{row['split']}/{row['question_id']}"} for row in rows]
    return rows


def read_questions(path: Path | str, *, split: str | None = None) -> list[Row]:
    """Read and check a file. A question with no id gets `<split>_<index>`."""
    path = Path(path)
    read = READERS.get(path.suffix.lower())
    if read is None:
        raise InputError(f"a question file must end in one of {', '.join(READERS)}.", path)
    if rows := _rows(read(path), path, split or path.stem):
        return rows
    raise InputError("has no questions.", path)


def question_rows(records: Iterable[Mapping[str, Any]]) -> list[Row]:
    """Check dictionaries as if they were the lines of a JSON Lines file."""
    text, path = "\n".join(json.dumps(record, default=_plain) for record in records), Path("input")
    return _rows(parse_json(text, path), path, "question")


def _plain(value: Any) -> Any:
    """A data frame's records hold NumPy's numbers and arrays."""
    if not hasattr(value, "tolist"):
        raise InputError(f"a question can hold text, numbers and lists, not {value!r:.40}.")
    return value.tolist()


def _rows(records: Records, path: Path, split: str) -> list[Row]:
    rows: dict[str, Row] = {}
    for index, (line, row) in enumerate(_numbered_questions(records, path)):
        name = row["question_id"] or f"{split}_{index}"
        if name in rows:
            raise InputError(f"the id {name!r} is also on line {rows[name]['line']}.", path, line)
        rows[name] = row | {"question_id": name, "split": split, "source": path.name, "line": line}
    return list(rows.values())


def _numbered_questions(records: Records, path: Path) -> Iterator[tuple[int, Row]]:
    unused: set[str] = set()
    for line, record in records:
        try:
            if "data" in record and "question" not in record:
                yield from ((line, row) for row in squad_questions(record))
            else:
                unused |= record.keys() - KEYS
                yield line, _question(record)
        except InputError as error:
            raise InputError(str(error), path, line) from None
    if unused:
        logger.warning("%s: not used: %s", path, ", ".join(map(repr, sorted(unused))))


def _question(record: dict[str, Any]) -> Row:
    for key in ("context", "question"):
        if key not in record:
            raise InputError(f"`{key}` is missing. The record has: {', '.join(record)}.")
    question = _text(record["question"], "`question`")
    if not question:
        raise InputError("`question` is empty.")
    options = _options(record)
    kind = _text(record.get("question_type"), "`question_type`")
    return {
        "question_id": _text(record.get("id", record.get("id_string")), "the id"),
        "context": _text(record["context"], "`context`"),
        "question": question,
        "options": options,
        "label": _label(_text(record.get("label"), "`label`"), len(options)),
        "question_type": _TYPE_NAMES.get(kind, kind) or None,
        "answers": [],
        "answer_starts": [],
    }


def _text(value: Any, what: str) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise InputError(f"{what} must be text in quotes, not {value!r:.40}.")
    check_length(value, what)
    if not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise InputError(f"{what} holds half of a Unicode surrogate pair.")
    return unicodedata.normalize("NFC", value).strip()


def _options(record: dict[str, Any]) -> list[str]:
    lettered = {key: record[key] for key in ascii_lowercase if key in record}
    lists = [record[key] for key in ("options", "answers") if key in record]
    if len(lists) + bool(lettered) != 1 or not all(isinstance(found, list) for found in lists):
        raise InputError("give the options once: as a list `options` or `answers`, or as A, B, ...")
    if lists:
        if None in lists[0]:
            raise InputError("an option is null.")
        options = [_text(option, "an option") for option in lists[0]]
    else:
        options = [_text(lettered.get(key), f"option {key.upper()}") for key in ascii_lowercase]
        while options and not options[-1]:
            options.pop()
        if "" in options:
            letter = ascii_lowercase[options.index("")].upper()
            raise InputError(f"option {letter} is empty, but a later one is not.")
    if not 2 <= len(options) <= len(ascii_lowercase):
        raise InputError(f"a question needs 2 to 26 options, and this has {len(options)}.")
    return options


def _label(text: str, count: int) -> int | None:
    if not text:
        return None
    # Data frames write 1.0, or 1,0, once a column has an empty cell.
    match = re.fullmatch(r"\(?([a-z])[.)]?|([0-9]{1,9})(?:[.,]0+)?", text.lower())
    if match:
        index = ascii_lowercase.index(match[1]) if match[1] else int(match[2])
        if index < count:
            return index
    raise InputError(
        f"the label {text[:40]!r} is none of the {count} options. Use a letter from A to "
        f"{ascii_lowercase[count - 1].upper()}, or an index from 0 to {count - 1}."
    )

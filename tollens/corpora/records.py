"""JSON, JSON Lines and CSV files as records, each with the line on which it starts."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from tollens.corpora.text import MAX_FILE_BYTES, read_text
from tollens.errors import InputError

Records = Iterator[tuple[int, dict[str, Any]]]

MAX_TITLE_ROWS = 50
_SPACE = re.compile(r"\s*")


def _key(name: str) -> str:
    return name.strip().casefold()


def _object(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    record = {_key(name): value for name, value in pairs}
    if len(record) < len(pairs):
        [(name, _)] = Counter(_key(name) for name, _ in pairs).most_common(1)
        raise InputError(f"`{name}` stands twice. Keep one.")
    return record


def _constant(name: str) -> str | None:
    """Python writes a data frame's empty cell as NaN."""
    return None if name == "NaN" else name


def read_json(path: Path) -> Records:
    return parse_json(read_text(path), path)


def parse_json(text: str, path: Path) -> Records:
    """An array of objects, or objects one after another. Numbers stay as they are written."""
    decoder = json.JSONDecoder(
        object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=_constant
    )
    at, line = 0, 1

    def move(to: int) -> str:
        nonlocal at, line
        space = _SPACE.match(text, to)
        assert space
        line += text.count("\n", at, space.end())
        at = space.end()
        return text[at : at + 1]

    in_array = move(0) == "["
    last = "]" if in_array else ""
    ahead = move(at + in_array)
    while ahead != last:
        try:
            record, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            cause = f"is not valid JSON at column {error.colno}: {error.msg}."
            raise InputError(cause, path, error.lineno) from None
        except RecursionError:
            raise InputError("is nested too deeply. Stay under 500 levels.", path, line) from None
        except InputError as error:
            raise InputError(str(error), path, line) from None
        if not isinstance(record, dict):
            raise InputError("a record must be a JSON object, in braces.", path, line)
        yield line, record
        ahead = move(end)
        if ahead == ",":
            ahead = move(at + 1)
    if move(at + in_array):
        raise InputError("there is more after the closing `]`. Join the arrays.", path, line)


def read_csv(path: Path, *, required: set[str]) -> Records:
    """The rows under the first row that names the `required` columns."""
    text = read_text(path)
    csv.field_size_limit(MAX_FILE_BYTES)
    title_rows, delimiter = _find_header(path, text, required)
    lines = islice(io.StringIO(text), title_rows, None)
    rows = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    line = title_rows + 1
    try:
        header = [_key(name) for name in next(rows)]
        while not header[-1]:
            header.pop()
        _object([(name, None) for name in header if name])
        while True:
            line = title_rows + rows.line_num + 1
            if (cells := next(rows, None)) is None:
                return
            if "".join(cells).strip() and [_key(cell) for cell in cells[: len(header)]] != header:
                yield line, _record(header, cells, delimiter)
    except csv.Error as error:
        cause = f'{error}. Put a cell that holds `"` in quotes, and write each `"` in it twice.'
        raise InputError(cause, path, line) from None
    except InputError as error:
        raise InputError(str(error), path, line) from None


def _find_header(path: Path, text: str, required: set[str]) -> tuple[int, str]:
    for number, line in enumerate(islice(io.StringIO(text), MAX_TITLE_ROWS + 1)):
        for delimiter in ",;\t|":
            [names] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
            if required <= {_key(name) for name in names}:
                return number, delimiter
    raise InputError(f"no header row names the columns {' and '.join(sorted(required))}.", path, 1)


def _record(header: list[str], cells: list[str], delimiter: str) -> dict[str, str]:
    if len(cells) < len(header) or "".join(cells[len(header) :]).strip():
        raise InputError(
            f"this row has {len(cells)} cells and the header has {len(header)}. "
            f"Keep empty cells, and put text that holds {delimiter!r} in quotes."
        )
    return {
        name or f"column {n}": cell
        for n, (name, cell) in enumerate(zip_longest(header, cells), 1)
        if name or cell.strip()
    }

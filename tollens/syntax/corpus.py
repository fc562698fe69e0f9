"""The `sentences` table of a whole data set, with each distinct sentence parsed once."""

import pickle
import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from tollens.errors import TollensError
from tollens.executors import ordered_map
from tollens.progress import track
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.syntax import SENTENCES
from tollens.syntax.parsing import parse_sentences
from tollens.syntax.placing import Place, question_places
from tollens.syntax.settings import Parse


def parse_corpus(folder: Path, settings: Parse) -> None:
    """Write `sentences` from `questions`, shard for shard.

    A sentence is parsed with the first shard that has it, whoever the worker is. Parses wait for
    later shards in a temporary database, which spills to a file that has no name.
    """
    try:
        with closing(sqlite3.connect("")) as store:
            store.execute("CREATE TABLE parses (text TEXT PRIMARY KEY, parse BLOB)")
            _write(folder, settings, store)
    except sqlite3.OperationalError as error:
        raise TollensError(f"The temporary folder can't hold the parses: {error}.") from None


def _write(folder: Path, settings: Parse, store: sqlite3.Connection) -> None:
    waiting: deque[list[tuple[Place, str, str]]] = deque()

    def is_new(text: str) -> bool:
        return store.execute("INSERT OR IGNORE INTO parses VALUES (?, NULL)", [text]).rowcount > 0

    def stored(text: str) -> bytes:
        return bytes(store.execute("SELECT parse FROM parses WHERE text = ?", [text]).fetchone()[0])

    with QUESTIONS.open(folder) as questions, SENTENCES.writer(folder) as writer:
        count = questions.num_row_groups

        def new_sentences() -> Iterator[list[str]]:
            for shard in range(count):
                waiting.append(question_places(questions.read_row_group(shard).to_pylist()))
                yield [place.text for place, _, _ in waiting[-1] if is_new(place.text)]

        with closing(ordered_map(partial(_parse, settings), new_sentences(), count)) as results:
            for parses in track(results, "sentences, shards", count):
                store.executemany("UPDATE parses SET parse = ? WHERE text = ?", parses)
                rows = [
                    place.row(pickle.loads(stored(place.text)), *owner)
                    for place, *owner in waiting.popleft()
                ]
                writer.write_table(SENTENCES.arrow(rows), row_group_size=max(len(rows), 1))


def _parse(settings: Parse, texts: list[str]) -> list[tuple[bytes, str]]:
    parses = parse_sentences(texts, settings=settings)
    return [(pickle.dumps(row), text) for text, row in parses.items()]

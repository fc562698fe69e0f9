"""Word vectors in GloVe's text format, and a text's mean vector."""

import hashlib
import logging
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tollens.arguments.features.embedding import EMBEDDER_FILE
from tollens.arguments.graphs import Examples, Graphs
from tollens.arguments.stored import Stored, load
from tollens.errors import InputError
from tollens.schemas.arguments import LEXICON
from tollens.tables import Row

logger = logging.getLogger(__name__)

TOKEN = re.compile(r"\d+(?:[.,]\d+)+|\w+|[^\w\s]")
# About the spread of GloVe's own values.
UNKNOWN_DEVIATION = 0.5
MAX_LINE = 1_000_000
ROWS_PER_GROUP = 20_000


class MeanVectors(Stored):
    seed: int


def read_vectors(path: Path) -> Iterator[tuple[str, NDArray]]:
    """Stream the file's words. Only LF or CR ends a line, and only an ASCII space a field."""
    width = announced = count = 0
    for number, line in _lines(path):
        fields = line.rstrip(" \t\n").split(" ")
        if fields == [""]:
            continue
        if not (width or announced) and len(fields) == 2 and all(map(str.isdecimal, fields)):
            announced, width = map(int, fields)  # word2vec's and fastText's header
            continue
        width = width or len(fields) - 1
        try:
            with np.errstate(over="ignore"):
                vector = np.array(fields[1:], np.float32)
        except ValueError:
            vector = np.empty(0, np.float32)
        if len(vector) != width or not width or not np.isfinite(vector).all():
            raise InputError(
                f"expected a word and {width or 'its'} finite numbers, with one space between "
                f"them, not {line.strip()[:60]!r}.",
                path,
                number,
            )
        count += 1
        yield fields[0], vector
    if not count:
        raise InputError("has no word vectors.", path)
    if count < announced:
        raise InputError(f"announces {announced:,} words, but has {count:,}. Is it cut?", path)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    if not path.is_file():
        raise InputError("is not a file. Set `embed.vectors` to a file of word vectors.", path)
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
            try:
                line.encode()
            except UnicodeEncodeError:
                cause = "is not UTF-8 text. Unpack it, or save it with the encoding UTF-8."
                raise InputError(cause, path, number) from None
            if len(line) == MAX_LINE:
                raise InputError(f"the line is over {MAX_LINE:,} characters long.", path, number)
            yield number, line


def write_embedder(folder: Path, vectors: Path, *, seed: int) -> None:
    """Keep each word that can be a token, since a model must embed words it never trained on."""
    usable = (entry for entry in read_vectors(vectors) if TOKEN.fullmatch(entry[0]))
    with LEXICON.writer(folder) as writer:
        if not (group := list(islice(usable, ROWS_PER_GROUP))):
            raise InputError("has no word that could be a token of a text.", vectors)
        while group:
            words, rows = zip(*group, strict=True)
            offsets = np.arange(len(rows) + 1, dtype=np.int32) * len(rows[0])
            columns = [pa.array(words), pa.ListArray.from_arrays(offsets, np.concatenate(rows))]
            writer.write_table(pa.table(columns, schema=LEXICON.schema))
            group = list(islice(usable, ROWS_PER_GROUP))
    MeanVectors(seed=seed).save(folder / EMBEDDER_FILE)


def embed_components(folder: Path, components: Sequence[Row]) -> Examples:
    """Each component's mean word vector. A token is looked up as written, then in lower case."""
    seed = load(MeanVectors, folder / EMBEDDER_FILE).seed
    tokenized = [TOKEN.findall(row["text"]) for row in components]
    tokens = {token for tokens in tokenized for token in tokens}
    wanted = pa.array(tokens | {token.lower() for token in tokens}, pa.string())
    lexicon: dict[str, list[float]] = {}
    with LEXICON.open(folder) as file:
        for batch in file.iter_batches(ROWS_PER_GROUP):
            width = len(batch["vector"][0])
            for row in batch.filter(pc.is_in(batch["word"], wanted)).to_pylist():
                lexicon.setdefault(row["word"], row["vector"])
    known = {token: lexicon.get(token) or lexicon.get(token.lower()) for token in tokens}
    vectors = {t: np.array(known[t] or _unknown(t.lower(), seed, width)) for t in tokens}
    means = np.zeros((len(components), width), np.float32)
    for place, words in enumerate(tokenized):
        if words:
            means[place] = np.mean([vectors[word] for word in words], axis=0)
    covered = [known[word] is not None for words in tokenized for word in words]
    logger.info("the word vectors cover %d of %d tokens", sum(covered), len(covered))
    graphs = Graphs.of(components)
    return Examples(graphs, means, np.zeros((len(graphs.source), 0), np.float32))


def _unknown(word: str, seed: int, width: int) -> NDArray:
    """A function of the word and the seed alone, so the same in every split and at inference."""
    digest = int.from_bytes(hashlib.sha256(word.encode()).digest())
    return np.random.default_rng([seed, digest]).normal(0, UNKNOWN_DEVIATION, width)

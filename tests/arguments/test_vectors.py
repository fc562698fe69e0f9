from pathlib import Path

import numpy as np
import pytest

from tests.arguments.making import rows
from tollens.arguments.features.vectors import embed_components, read_vectors, write_embedder
from tollens.errors import InputError

ODD = Path(__file__).parents[1] / "inputs" / "vectors-odd-words.txt"
WORDS = ["diet", "\x85", '"', "nan", ".\xa0.", "null"]


def embedded(folder, *texts, seed=0):
    write_embedder(folder, ODD, seed=seed)
    components = [row | {"text": t} for row, t in zip(rows([len(texts)]), texts, strict=True)]
    return embed_components(folder, components).components


@pytest.mark.parametrize(
    "save",
    [
        lambda data: data,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"6 3\n" + data.replace(b"\n", b" \n"),
        lambda data: b"\n" + data.replace(b"\n", b"\n\n").rstrip(),
    ],
    ids=["as it is", "windows", "old mac", "word2vec", "blank lines"],
)
def test_odd_words_are_ordinary_words(tmp_path, save):
    (tmp_path / "v.txt").write_bytes(save(ODD.read_bytes()))
    words, vectors = zip(*read_vectors(tmp_path / "v.txt"), strict=True)
    assert list(words) == WORDS
    np.testing.assert_allclose(vectors, np.arange(1, 19).reshape(6, 3) / 10, rtol=1e-6)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a 1 2\nb 1\n", r"v\.txt:2: expected a word and 2 finite numbers"),
        (b"a 1 2\nb 1 nan\n", r"v\.txt:2: expected"),
        (b"a 1 2\nb 1 1e99\n", r"v\.txt:2: expected"),
        (b"a,1,2\n", r"v\.txt:1: expected"),
        (b"a 1 2\ncaf\xe9 1 2\n", r"v\.txt:2: is not UTF-8"),
        (b"3 2\na 1 2\n", "announces 3 words, but has 1"),
        (b"\n", "has no word vectors"),
        (b"a" * 1_000_001, "over 1,000,000 characters"),
    ],
    ids=range(8),
)
def test_bad_files_are_refused(tmp_path, content, message):
    (tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_vectors(tmp_path / "v.txt"))


def test_a_text_is_the_mean_of_its_words(tmp_path):
    means = embedded(tmp_path, 'Diet "null"', "NaN", " ")
    np.testing.assert_allclose(means, [[0.775, 0.875, 0.975], [1, 1.1, 1.2], [0, 0, 0]], rtol=1e-6)


def test_an_unknown_word_depends_on_itself_and_the_seed_alone(tmp_path):
    first, other = embedded(tmp_path / "a", "timolol", "latanoprost")
    assert (embedded(tmp_path / "b", "placebo", "Timolol")[1] == first).all()
    assert (first != other).all()
    assert (embedded(tmp_path / "c", "timolol", seed=1)[0] != first).all()

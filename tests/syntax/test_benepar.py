import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import sentencepiece
import torch
from benepar import InputSentence
from benepar.decode_chart import get_labeled_spans
from hypothesis import given
from hypothesis import strategies as st
from transformers import BertConfig, BertModel, BertTokenizer, T5Config, T5Model, T5Tokenizer

from studies.benepar_folders import new_parser, save
from tollens.corpora import downloads
from tollens.errors import DownloadError, ParamsError
from tollens.syntax import benepar_model, chart
from tollens.syntax.benepar_model import WEIGHTS
from tollens.syntax.parsing import parse_texts
from tollens.syntax.settings import Parse

LETTERS = "abcdefghijklmnopqrstuvwxyz.,'"
LABELS = {"": 0, "S": 1, "NP": 2, "VP": 3, "S::VP": 4}
HEAD = {"num_layers": 1, "d_model": 16, "num_heads": 2, "d_kv": 4, "d_ff": 16, "d_label_hidden": 8}
TEXTS = ["Go.", "If it rains, we don't go.", "Cats purr", "x", "The tank that we built overflows."]


def build(folder, tokenizer, encoder, **changes):
    tokenizer.save_pretrained(folder / "encoder")
    encoder.save_pretrained(folder / "encoder")
    parser = new_parser(str(folder / "encoder"), LABELS, **HEAD | changes)
    parser.f_label[-1].bias.data -= 0.5  # Else every span is a phrase.
    save(parser, folder / "benepar_tiny")
    return folder / "benepar_tiny"


@pytest.fixture(scope="module")
def t5(tmp_path_factory):
    torch.manual_seed(0)
    pieces = [(piece, -1.0) for piece in ("<pad>", "</s>", "<unk>", "▁", *LETTERS)]
    tokenizer = T5Tokenizer(vocab=pieces, extra_ids=0, model_max_length=512)
    sizes = {"d_model": 8, "d_kv": 4, "d_ff": 8, "num_layers": 1, "num_heads": 2}
    encoder = T5Model(T5Config(vocab_size=len(pieces), **sizes))
    return build(tmp_path_factory.mktemp("t5"), tokenizer, encoder, encoder_max_len=40)


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    torch.manual_seed(0)
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LETTERS, *(f"##{c}" for c in LETTERS)]
    tokenizer = BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)})
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2}
    encoder = BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes))
    return build(tmp_path_factory.mktemp("bert"), tokenizer, encoder, use_encoder=False)


@pytest.fixture
def copy(t5, tmp_path):
    return shutil.copytree(t5, tmp_path / "copy")


def parse(texts, model, precision="fp32"):
    settings = Parse(benepar=str(model), precision=precision)
    return [sentence for text in parse_texts(texts, settings) for sentence in text]


def trees(model):
    return [sentence.constituents for sentence in parse(TEXTS, model)]


@pytest.mark.filterwarnings("ignore:.*arg_constraints")
@pytest.mark.parametrize("kind", ["t5", "bert"])
def test_brackets_are_those_of_benepars_own_parse(kind, request):
    model = request.getfixturevalue(kind)
    for sentence in parse(TEXTS, model):
        words = [token.text for token in sentence.tokens]
        spaces = [sentence.text[token.end :].startswith(" ") for token in sentence.tokens]
        example = InputSentence(words, spaces, ["UNK"] * len(words), words)
        [tree] = benepar_model.load(str(model)).parse([example])
        assert sentence.parser == "benepar"
        assert sorted(sentence.constituents) == sorted(
            (label, first, last + 1)
            for first, last, chain in get_labeled_spans(tree)
            for label in chain.split("::")
        )


@given(st.integers(1, 7), st.integers(0, 1000))
def test_cky_finds_the_best_of_all_trees(length, seed):
    gains = np.random.default_rng(seed).integers(0, 9, (length, length)).astype(float)

    def best(start, end):
        splits = (best(start, mid) + best(mid, end) for mid in range(start + 1, end))
        return gains[start, end - 1] + max(splits, default=0)

    spans = chart.best_tree(gains)
    assert len(set(spans)) == 2 * length - 1
    assert sum(gains[start, end - 1] for start, end in spans) == best(0, length)


@pytest.mark.parametrize(("kind", "expected"), [("t5", [7, 8, 1]), ("bert", [2, 7, 8, 3])])
def test_the_fix_for_transformers_5_holds_only_while_loading(kind, expected, request):
    tokenizer = benepar_model.load(str(request.getfixturevalue(kind))).retokenizer.tokenizer
    with benepar_model.transformers_5():
        assert tokenizer.build_inputs_with_special_tokens([7, 8]) == expected
    assert not hasattr(tokenizer, "build_inputs_with_special_tokens")


def test_what_benepar_cannot_take_is_noted_and_keeps_spacys_tree(t5):
    hard = (Path(__file__).parents[1] / "inputs/sentences-hard.txt").read_text().splitlines()
    texts = [hard[3], "a " * 39, "a " * 38, "it\n  rains\ttoday"]
    sentences = parse(texts, t5)
    assert [(sentence.parser, sentence.notes) for sentence in sentences] == [
        *[("spacy", ["too_long_for_benepar"])] * 2,
        ("benepar", []),
        ("benepar", ["whitespace_skipped"]),
    ]
    assert sentences[0].constituents == parse_texts(texts)[0][0].constituents


def test_words_that_the_tokenizer_drops_are_noted(bert):
    for sentence in parse(["it rains \ufffd", "\ufffd"], bert):
        assert (sentence.parser, sentence.notes) == ("spacy", ["unreadable_for_benepar"])


def test_threads_change_neither_the_trees_nor_the_callers_setting(t5, monkeypatch):
    monkeypatch.setattr(chart, "BATCH_SUBWORDS", 30)
    before, results = torch.get_num_threads(), []
    for workers in ("1", "3"):
        monkeypatch.setenv("TOLLENS_WORKERS", workers)
        results.append(trees(t5))
    assert results[0] == results[1]
    assert torch.get_num_threads() == before


def test_an_older_checkpoint_loads(t5, copy):
    extra = {"pretrained_model.embeddings.position_ids": torch.arange(4)}
    torch.save(torch.load(copy / WEIGHTS) | extra, copy / WEIGHTS)
    config = json.loads((copy / "config.json").read_text())
    del config["benepar"]["hparams"]["force_root_constituent"]
    (copy / "config.json").write_text(json.dumps(config))
    assert trees(copy) == trees(t5)


def test_a_folder_with_a_sentencepiece_model_and_no_tokenizer_json_loads(copy):
    """That is how transformers 4 saved tokenizers when the models were released."""
    (copy / "tokenizer.json").unlink()
    (copy / "tokenizer_config.json").write_text('{"extra_ids": 0}')
    with (copy / "spiece.model").open("wb") as file:
        ids = {"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([LETTERS]), model_writer=file, vocab_size=33, **ids
        )
    short, long = parse(["it rains", "rain" * 200], copy)
    tokenizer = benepar_model.load(str(copy), "fp32").retokenizer.tokenizer
    assert tokenizer.tokenize("it") == ["▁", "i", "t"]
    assert (short.parser, long.notes) == ("benepar", ["too_long_for_benepar"])


@pytest.mark.parametrize("kind", ["t5", "bert"])
def test_bf16_gives_nearly_the_scores_of_fp32(kind, request):
    def scores(precision):
        parser = benepar_model.load(str(request.getfixturevalue(kind)), precision)
        batch = parser.pad_encoded([parser.retokenizer(["we", "go", "."], [True, False, False])])
        features = chart.word_features(parser, batch)
        return next(chart.span_scores(parser, features, batch["valid_token_mask"]))

    assert 0 < (scores("bf16") - scores("fp32")).abs().max() < 0.1


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_weights_are_never_run_as_code(copy):
    torch.save(Touch(copy / "ran"), copy / WEIGHTS)
    with pytest.raises(ParamsError, match="other than tensors"):
        trees(copy)
    assert not (copy / "ran").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / WEIGHTS).unlink(), "no benepar_model.bin"),
        (lambda folder: (folder / WEIGHTS).write_bytes(b""), "can't be loaded"),
        (lambda folder: torch.save({}, folder / WEIGHTS), "don't fit"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "no tokenizer"),
        (lambda folder: (folder / "config.json").write_text("{"), "can't be loaded"),
        (lambda folder: (folder / "config.json").write_text('{"model_type": "t5"}'), "`benepar`"),
        (shutil.rmtree, "neither a folder nor"),
    ],
)
def test_a_damaged_folder_is_explained(copy, damage, message):
    damage(copy)
    with pytest.raises(ParamsError, match=message):
        trees(copy)


def test_a_name_is_downloaded_once(t5, site, tmp_path, monkeypatch):
    monkeypatch.setenv("TOLLENS_CACHE", str(tmp_path / "cache"))
    archive = shutil.make_archive(site.folder / "benepar_tiny", "zip", t5.parent, t5.name)
    monkeypatch.setenv("TOLLENS_BENEPAR_URL", site.url)
    folder = benepar_model.locate("benepar_tiny")
    Path(archive).unlink()
    assert benepar_model.locate("benepar_tiny") == folder
    assert (folder / WEIGHTS).read_bytes() == (t5 / WEIGHTS).read_bytes()
    assert benepar_model.load("benepar_tiny").label_vocab == LABELS
    with pytest.raises(DownloadError, match="404"):
        benepar_model.locate("benepar_unknown")


def test_benepar_en3_must_have_its_checksum(site, tmp_path, monkeypatch):
    (site.folder / "benepar_en3.zip").write_text("something else")
    monkeypatch.setenv("TOLLENS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("TOLLENS_BENEPAR_URL", site.url)
    monkeypatch.setattr(downloads, "PAUSES_SECONDS", ())
    with pytest.raises(DownloadError, match="sha256"):
        benepar_model.locate("benepar_en3")

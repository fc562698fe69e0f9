"""Tiny backbones and examples, built on the spot."""

import random

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

from tollens.files import write_json
from tollens.reader.network.storage import from_pretrained
from tollens.reader.settings import RECIPE, FineTune, Recipe
from tollens.schemas.examples import EXAMPLES

WORDS = [*"abcdefghijklmnop", "yes", "no", "[", "]", "SEP", "EXT"]
SHAPES = {
    "bert": {},
    "roberta": {"type_vocab_size": 1, "max_position_embeddings": 66},
    "albert": {"embedding_size": 8},
    "electra": {"embedding_size": 8},
    "deberta": {"relative_attention": True, "pos_att_type": ["c2p", "p2c"]},
    "deberta-v2": {"relative_attention": True, "position_biased_input": False},
    "distilbert": {"hidden_dim": 32},
}


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    """The folder of an untrained encoder of the given family."""
    root = tmp_path_factory.mktemp("backbones")

    def make(family="bert"):
        folder = root / family
        if not folder.exists():
            vocabulary = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", *WORDS]
            core = Tokenizer(models.WordLevel({w: i for i, w in enumerate(vocabulary)}, "[UNK]"))
            core.pre_tokenizer = pre_tokenizers.Whitespace()
            second = "[SEP] $B [SEP]" if family == "roberta" else "$B:1 [SEP]:1"
            core.post_processor = processors.TemplateProcessing(
                "[CLS] $A [SEP]", f"[CLS] $A [SEP] {second}", [("[CLS]", 0), ("[SEP]", 2)]
            )
            names = {f"{name}_token": f"[{name.upper()}]" for name in ("cls", "pad", "sep", "unk")}
            PreTrainedTokenizerFast(tokenizer_object=core, **names).save_pretrained(folder)
            shape = {
                "vocab_size": len(vocabulary),
                "hidden_size": 16,
                "intermediate_size": 32,
                "num_hidden_layers": 2,
                "num_attention_heads": 2,
                "max_position_embeddings": 64,
                "pad_token_id": 1,
                "initializer_range": 0.3,  # large, so that scores depend visibly on every token
            }
            torch.manual_seed(0)
            config = AutoConfig.for_model(family, **shape | SHAPES[family])
            AutoModel.from_config(config).save_pretrained(folder)
        return str(folder)

    return make


@pytest.fixture(scope="session")
def settings(backbone):
    def make(family="bert", **changes):
        tiny = {"max_length": 64, "batch_size": 4, "epochs": 2, "threads": 1, "precision": "fp32"}
        return FineTune(model=backbone(family), **tiny | changes)

    return make


@pytest.fixture(scope="session")
def model(settings):
    def make(family="bert", *, extractive=False, **changes):
        recipe = Recipe(extension=True, extractive=extractive)
        return from_pretrained(settings(family, **changes), recipe).eval()

    return make


@pytest.fixture(scope="session")
def example():
    def make(context="a b c", question="d", options=("e", "f g"), **columns):
        return {
            "question_id": "q",
            "split": "val",
            "context": context,
            "question": question,
            "options": list(options),
            "extensions": [""] * max(len(options), 1),
            "label": 0 if options else None,
            "negative_context": None,
            "negative_extension": None,
            "answers": [],
            "answer_starts": [],
        } | columns

    return make


@pytest.fixture(scope="session")
def corpus(example):
    """Questions of two to four options, of which the right one says `yes`."""

    def make(**counts):
        rng = random.Random(0)

        def text(most):
            return " ".join(rng.choices(WORDS[:16], k=rng.randint(1, most)))

        rows = []
        for split, count in counts.items():
            for number in range(count):
                size = rng.randint(2, 4)
                label = rng.randrange(size)
                options = [f"{text(3)} {'yes' if i == label else 'no'}" for i in range(size)]
                row = example(text(9), text(3), options, label=label, split=split)
                row["question_id"] = f"{split}_{number}"
                row["extensions"] = [rng.choice(["", text(4)]) for _ in options]
                if split == "train" and number % 2:
                    row |= {"negative_context": text(9), "negative_extension": text(3)}
                rows.append(row)
        return rows

    return make


@pytest.fixture
def staged(tmp_path):
    """A workspace in which `fine_tune@toy-base` is ready to run."""

    def make(rows, settings, name="workspace"):
        folder = tmp_path / name
        reader = {"dataset": "toy", "variant": "base", "extension": False, "negatives": "none"}
        corpus = {"path": "toy", "splits": {"train": "train.csv", "val": "val.csv"}}
        params = {"load_questions": {"toy": corpus}, "readers": {"toy-base": reader}}
        write_json(folder / "params.yaml", params | {"fine_tune": settings.model_dump()})
        EXAMPLES.write(folder / "data/toy/base", rows)
        write_json(folder / "data/toy/base" / RECIPE, Recipe(extension=False).model_dump())
        return folder

    return make

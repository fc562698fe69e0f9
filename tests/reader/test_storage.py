import json
import shutil

import pytest
from safetensors import safe_open
from transformers import AutoConfig

from tollens.errors import FormatError, ParamsError
from tollens.reader.network.storage import from_pretrained, load_reader, save
from tollens.reader.settings import FineTune, Recipe


@pytest.fixture
def saved(model, tmp_path):
    def make(family="bert"):
        reader = model(family, layout="separate")
        save(reader, tmp_path / "reader", best=reader.state_dict(), best_epoch=1, truncated=0)
        return reader, tmp_path / "reader"

    return make


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize("family", ["bert", "roberta", "albert", "deberta", "deberta-v2"])
def test_a_moved_folder_gives_the_same_answers_and_holds_no_pickle(saved, corpus, tmp_path, family):
    reader, folder = saved(family)
    moved = shutil.move(folder, tmp_path / "else where")
    loaded, rows = load_reader(str(moved)), corpus(val=4)
    assert loaded.predict(rows, loaded.encode(rows)) == reader.predict(rows, reader.encode(rows))
    for path in moved.iterdir():
        if path.suffix == ".json":
            assert json.loads(path.read_bytes())
        else:
            assert "head.weight" in safe_open(path, "pt").keys()  # noqa: SIM118


def test_a_newer_format_is_refused(saved):
    _, folder = saved()
    edit(folder / "reader.json", format_version=2, novelty=True)
    with pytest.raises(FormatError, match=r"format version 2.*Upgrade"):
        load_reader(folder)


@pytest.mark.parametrize("fault", ["missing", "cut", "other"])
@pytest.mark.parametrize(
    "name",
    ["reader.json", "config.json", "tokenizer.json", "tokenizer_config.json", "best.safetensors"],
)
def test_a_damaged_folder_is_named(saved, name, fault):
    _, folder = saved()
    path = folder / name
    if fault == "missing":
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[:40] if fault == "cut" else b"{}")
    with pytest.raises(FormatError, match=str(folder)):
        load_reader(folder)


def test_a_name_that_is_no_model_is_named(tmp_path):
    with pytest.raises(ParamsError, match=r"fine_tune\.model: can't load"):
        from_pretrained(FineTune(model=str(tmp_path)), Recipe(extension=False))


@pytest.mark.parametrize("lacking", ["a tokenizer", "encoder.layer.2"])
def test_part_of_an_encoder_is_refused(backbone, tmp_path, lacking):
    folder = shutil.copytree(backbone(), tmp_path / "part")
    if lacking == "a tokenizer":
        for path in folder.glob("tokenizer*"):
            path.unlink()
    else:
        edit(folder / "config.json", num_hidden_layers=3)
    with pytest.raises(ParamsError, match=f"lacks {lacking}"):
        from_pretrained(FineTune(model=str(folder), max_length=64), Recipe(extension=False))


def test_a_model_with_a_decoder_is_refused(tmp_path):
    AutoConfig.for_model("t5").save_pretrained(tmp_path)
    with pytest.raises(ParamsError, match="has a decoder"):
        from_pretrained(FineTune(model=str(tmp_path)), Recipe(extension=False))

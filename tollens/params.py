"""params.yaml, read and checked as a whole."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from pydantic import NonNegativeFloat, ValidationError, model_validator
from ruamel.yaml import YAML, YAMLError

from tollens.arguments.settings import Embed, Encode, Measure, Miner, Rules, TrainLtn
from tollens.arguments.theory import check_miners
from tollens.corpora.settings import ArgumentCorpus, Corpus, Download, QuestionCorpus
from tollens.errors import ParamsError
from tollens.files import check_version
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.settings import BuildNegatives, ExtendLogic, Verbalize
from tollens.reader.settings import Compare, Evaluate, FineTune, Reader
from tollens.settings import Name, PerDataset, Run, Settings
from tollens.syntax.settings import Parse

PARAMS = Path("params.yaml")
VERSION = 1


class Verify(Settings):
    exact: list[str] = [
        *("load_questions", "parse", "extract_symbols", "extend_logic", "verbalize"),
        *("build_negatives", "build_examples", "load_arguments"),
    ]
    tolerances: dict[str, NonNegativeFloat] = {}


class Params(Settings):
    format_version: int = VERSION
    download: dict[Name, Download] = {}
    load_questions: dict[Name, QuestionCorpus] = {}
    parse: Parse = Parse()
    extract_symbols: ExtractSymbols = ExtractSymbols()
    extend_logic: ExtendLogic = ExtendLogic()
    verbalize: Verbalize = Verbalize()
    build_negatives: BuildNegatives = BuildNegatives()
    readers: dict[Name, Reader] = {}
    fine_tune: FineTune = FineTune()
    evaluate: Evaluate = Evaluate()
    compare: Compare = Compare()
    load_arguments: dict[Name, ArgumentCorpus] = {}
    embed: Embed = Embed()
    encode: dict[Name, Encode] = {}
    rules: Rules = Rules()
    miners: dict[Name, Miner] = {}
    train_ltn: TrainLtn = TrainLtn()
    measure: Measure = Measure()
    verify: Verify = Verify()

    @model_validator(mode="after")
    def _sections_agree(self) -> Self:
        datasets = [*self.load_questions, *self.load_arguments]
        for name in datasets:
            if name in ("sample", "downloads") or datasets.count(name) > 1:
                raise ValueError(f"the data set name `{name}` is taken. Choose another.")
        for key, section in self:
            if isinstance(section, PerDataset):
                for name in section.per_dataset:
                    with _explained(key, "per_dataset", name):
                        if name not in datasets:
                            raise ParamsError(f"no such data set. There are: {', '.join(datasets)}")
                        section.of(name)
        _check_runs("readers", self.readers, self.load_questions)
        _check_runs("miners", self.miners, self.load_arguments)
        for name, reader in self.readers.items():
            with _explained("readers", name, "fine_tune"):
                self.fine_tune.overridden(reader.fine_tune)
        for name, miner in self.miners.items():
            with _explained("miners", name, "train_ltn"):
                self.train_ltn.overridden(miner.train_ltn)
        check_miners(
            self.miners,
            corpora=self.load_arguments,
            rules=self.rules,
            encode=self.encode,
            train_ltn=self.train_ltn,
        )
        for name in self.load_questions:
            variants = [run.variant for run in self.readers.values() if run.dataset == name]
            with _explained("compare"):
                if variants:
                    self.compare.of(name).check(variants)
        return self


def _check_runs(section: str, runs: Mapping[str, Run], corpora: Mapping[str, Corpus]) -> None:
    for name, run in runs.items():
        with _explained(section, name):
            if run.dataset not in corpora:
                raise ParamsError(f"no data set `{run.dataset}`. There are: {', '.join(corpora)}")
            if name != f"{run.dataset}-{run.variant}":
                raise ParamsError(f"name it `{run.dataset}-{run.variant}`, as data set and variant")
            if not {"train", "val"} <= corpora[run.dataset].splits.keys():
                raise ParamsError(f"training needs `train` and `val` splits in `{run.dataset}`")


def _describe(error: Mapping[str, Any], prefix: tuple[str, ...]) -> str:
    key = ".".join(map(str, prefix + error["loc"]))
    if error["type"] == "extra_forbidden":
        cause = "unknown key"
    elif error["type"] == "value_error":
        cause = str(error["ctx"]["error"])
    elif error["type"] == "missing":
        cause = "missing"
    else:
        cause = f"{error['msg']}, not {error['input']!r}"
    return f"{key}: {cause}" if key else cause


@contextmanager
def _explained(*prefix: str) -> Iterator[None]:
    """Put the key in front of whatever is wrong under it."""
    try:
        yield
    except ValidationError as error:
        raise ParamsError("\n".join(_describe(e, prefix) for e in error.errors())) from None
    except ParamsError as error:
        raise ParamsError(f"{'.'.join(prefix)}: {error}" if prefix else str(error)) from None


def load_params(path: Path = PARAMS) -> Params:
    try:
        # YAML 1.2, as DVC reads it: 1e-5 is a number.
        values = YAML(typ="safe").load(path)
        if isinstance(values, dict) and isinstance(values.get("format_version"), int):
            check_version(path, values["format_version"], VERSION)
        with _explained():
            return Params.model_validate(values)
    except FileNotFoundError:
        raise ParamsError(f"No {path} here. Make a workspace with `tollens init DIR`.") from None
    except (YAMLError, ParamsError) as error:
        raise ParamsError(f"{path}: {error}") from None

"""Recomputes a workspace from scratch, and compares the results with the recorded ones."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dvc.repo import Repo

from tollens.errors import TollensError
from tollens.params import Verify, load_params
from tollens.workspace import graph
from tollens.workspace.launch import launch
from tollens.workspace.metrics import read_metrics

# What would let the new workspace reuse, or write to, the results of the old one.
STATE = (".git", ".dvc", ".checkpoints", "dvc.lock")
MISSING = "missing"
STANDARD_ERROR = 2


@dataclass(frozen=True)
class Comparison:
    file: str
    metric: str
    recorded: Any
    recomputed: Any
    tolerance: float = 0

    @property
    def drifted(self) -> bool:
        if isinstance(self.recorded, int | float) and isinstance(self.recomputed, int | float):
            return round(abs(self.recorded - self.recomputed), 12) > self.tolerance
        return bool(self.recorded != self.recomputed)


def verify(root: Path | str, targets: Sequence[str] = (), *, jobs: int = 1) -> list[Comparison]:
    root = Path(root).resolve()
    settings = load_params(root / "params.yaml").verify
    if not graph.recorded(root):
        raise TollensError("Nothing is recorded here yet. Run `dvc repro` first.")
    stages = graph.plan(root, targets)
    with TemporaryDirectory(prefix="tollens-verify-") as folder:
        fresh = _fresh_workspace(root, Path(folder))
        if launch(fresh, "run", [str(jobs), *targets], stdout=STANDARD_ERROR):
            raise TollensError("The reproduction failed, so nothing was compared.")
        comparisons = list(compare(root, fresh, stages, settings))
    if not comparisons:
        raise TollensError("These stages have no metrics, and none of them is in `verify.exact`.")
    return comparisons


def _fresh_workspace(root: Path, folder: Path) -> Path:
    """A workspace of links to everything in `root` but its results."""
    stages = graph.plan(root)
    left_out = {root / path for stage in stages for path in (*stage.outputs, *STATE)}
    # Inputs such as ../corpus need the folders above the workspace too.
    climb = max(Path(path).parts.count("..") for stage in stages for path in stage.inputs)
    top = [root, *root.parents][min(climb, len(root.parents))]
    _mirror(top, folder / "top", left_out, {up for path in left_out for up in path.parents})
    fresh = folder / "top" / root.relative_to(top)
    with Repo.init(str(fresh), no_scm=True):
        return fresh


def _mirror(source: Path, target: Path, left_out: set[Path], entered: set[Path]) -> None:
    target.mkdir()
    for entry in source.iterdir():
        if entry in entered:
            _mirror(entry, target / entry.name, left_out, entered)
        elif entry.name in ("dvc.yaml", "params.yaml", ".dvcignore"):
            shutil.copyfile(entry, target / entry.name)
        elif entry not in left_out and not entry.name.endswith(".partial"):
            (target / entry.name).symlink_to(entry)


def compare(
    old: Path, new: Path, stages: Sequence[graph.Stage], settings: Verify
) -> Iterator[Comparison]:
    old_sums, new_sums = _checksums(old), _checksums(new)
    for stage in stages:
        for path in stage.outputs:
            if stage.name.partition("@")[0] in settings.exact:
                yield Comparison(path, "md5", old_sums.get(path, MISSING), new_sums[path])
            elif path in stage.metrics:
                before = read_metrics(old / path) if (old / path).exists() else {}
                after = read_metrics(new / path)
                for key in before | after:
                    values = before.get(key, MISSING), after.get(key, MISSING)
                    yield Comparison(path, key, *values, _tolerance(key, settings.tolerances))


def _checksums(root: Path) -> dict[str, str]:
    stages = graph.recorded(root).values()
    return {out["path"]: out["md5"] for stage in stages for out in stage.get("outs", [])}


def _tolerance(key: str, tolerances: Mapping[str, float]) -> float:
    return next((value for glob, value in tolerances.items() if fnmatchcase(key, glob)), 0)


def markdown(comparisons: Sequence[Comparison]) -> str:
    different = [found for found in comparisons if found.recorded != found.recomputed]
    drifted = sum(found.drifted for found in comparisons)
    lines = [
        f"Compared {len(comparisons)} values: {len(different)} differ, {drifted} beyond tolerance.",
        "",
        "| File | Value | Recorded | Recomputed | Tolerance | Result |",
        "|---|---|---|---|---|---|",
    ]
    for found in sorted(different, key=lambda found: not found.drifted):
        result = "**drift**" if found.drifted else "within tolerance"
        cells = (
            found.file,
            found.metric,
            found.recorded,
            found.recomputed,
            found.tolerance,
            result,
        )
        lines.append("| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(lines if different else lines[:1])

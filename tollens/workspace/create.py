"""New workspaces, from the files that the package carries."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tollens.errors import InputError, TollensError
from tollens.files import atomic

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries these files inside the package, and a checkout has them beside it.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parent
CARRIED = (
    *("dvc.yaml", ".dvcignore", ".gitignore", "flows", "stages", "presets", "data/sample"),
    *(f"reports/{name}/.gitignore" for name in ("comparisons", "metrics", "plots")),
)


def init_workspace(folder: Path | str) -> list[Path]:
    """Add what a workspace needs to `folder`. Return the files there that differ from ours."""
    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError("is a file. Name a new or existing folder.", folder)
    link = folder / "tollens"
    if link.exists() and not link.is_symlink() and link.resolve() != PACKAGE:
        raise InputError("is in the way of the link to the installed package. Move it.", link)
    kept = []
    for source, name in _template_files():
        target = folder / name
        if not target.exists():
            with atomic(target) as partial:
                shutil.copyfile(source, partial)
        elif target.read_bytes() != source.read_bytes():
            kept.append(target)
    link_package(folder)
    if not (folder / ".git").exists():
        _call(folder, "git", "init", "--quiet")
    if not (folder / ".dvc").exists():
        _call(folder, sys.executable, "-m", "dvc", "init", "--quiet")
        shutil.copyfile(TEMPLATE / ".dvc/config", folder / ".dvc/config")
    return kept


def _template_files() -> Iterator[tuple[Path, Path]]:
    yield TEMPLATE / "presets/sample.yaml", Path("params.yaml")
    for name in CARRIED:
        for path in (TEMPLATE / name, *sorted((TEMPLATE / name).rglob("*"))):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path, path.relative_to(TEMPLATE)


def link_package(root: Path) -> None:
    """Make `root/tollens` the installed package, unless it is a checkout's own folder.

    Stages import through this link and DVC hashes through it, so an upgrade makes them stale.
    """
    link = root / "tollens"
    if link.is_symlink() and link.resolve() != PACKAGE:
        link.unlink()
    if not link.exists():
        link.symlink_to(PACKAGE, target_is_directory=True)


def find_root() -> Path:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "dvc.yaml").is_file() and (folder / "flows").is_dir():
            return folder
    raise TollensError(f"{Path.cwd()} is in no workspace. Make one with `tollens init DIR`.")


def _call(folder: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise TollensError(f"`{' '.join(command)}` failed in {folder}:\n{done.stderr.strip()}")

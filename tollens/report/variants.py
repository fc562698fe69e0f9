"""What a reader is, whatever its name: its row in the paper, and the reader to hold it against."""

from tollens.params import Params
from tollens.reader.settings import FineTune, Reader

_ROLES = {
    (False, "none"): "base",
    (True, "none"): "ce",
    (False, "logic"): "da",
    (True, "logic"): "ce_da",
    (False, "random_context"): "random_context",
    (False, "random_deletion"): "random_deletion",
}
_NEGATIVES = {
    "logic": "logical negatives",
    "random_context": "random passages as negatives",
    "random_deletion": "random deletions as negatives",
}


def readers_of(params: Params, dataset: str) -> dict[str, Reader]:
    return {run.variant: run for run in params.readers.values() if run.dataset == dataset}


def training(params: Params, reader: Reader) -> FineTune:
    return params.fine_tune.overridden(reader.fine_tune)


def role(reader: Reader) -> str | None:
    """Which of the paper's systems it is, if any."""
    if reader.options_only or reader.drills or reader.verdict:
        return None
    return _ROLES.get((reader.extension, reader.negatives))


def describe(reader: Reader) -> str:
    if reader.options_only:
        return "sees the options alone"
    parts = [
        "context extension" if reader.extension else "",
        _NEGATIVES.get(reader.negatives, ""),
        "verdicts" if reader.verdict else "",
        "drills" if reader.drills else "",
    ]
    return " + ".join(filter(None, parts)) or "no logic"


def without_logic(params: Params, dataset: str) -> dict[str, str]:
    """For each reader that uses logic, the plain reader on the same backbone, if there is one.

    The readers with most logic come first. A plain reader trained just alike is preferred.
    """
    readers = readers_of(params, dataset).values()
    plain = {each.variant: training(params, each) for each in readers if role(each) == "base"}
    pairs = {}
    for reader in sorted(filter(_logic_used, readers), key=_logic_used, reverse=True):
        own = training(params, reader)
        alike = [name for name, theirs in plain.items() if theirs == own]
        alike += [name for name, theirs in plain.items() if theirs.model == own.model]
        if alike:
            pairs[reader.variant] = alike[0]
    return pairs


def _logic_used(reader: Reader) -> int:
    return reader.extension + (reader.negatives == "logic") + reader.verdict + reader.drills

"""The errors that users can mend. Commands and stages print them without a traceback."""

from os import PathLike


class TollensError(Exception):
    """Its message gives the value, the limit and the remedy."""


class InputError(TollensError):
    """A file or text that can't be used as it is."""

    def __init__(
        self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        place = "".join(f"{part}:" for part in (path, line) if part is not None)
        super().__init__(f"{place} {cause}" if place else cause)


class ParamsError(TollensError):
    """A setting that is unknown, of the wrong type, or at odds with another."""


class FormatError(TollensError):
    """A stored table or model that this release can't open."""


class DownloadError(TollensError):
    """A model or corpus that could not be fetched whole."""

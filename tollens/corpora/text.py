"""Users' text files."""

from pathlib import Path

from tollens.errors import InputError

MAX_FILE_BYTES = 500_000_000
MAX_TEXT_CHARACTERS = 100_000


def read_text(path: Path, *, verbatim: bool = False) -> str:
    """Read UTF-8. Unless `verbatim`, drop a byte-order mark and make each line end `\\n`."""
    try:
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise InputError(f"{size:,} bytes is over the limit of {MAX_FILE_BYTES:,}.", path)
        with path.open(encoding="utf-8", newline="" if verbatim else None) as file:
            text = file.read()
    except OSError as error:
        raise InputError(f"can't be read: {error.strerror}.", path) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _not_text(path, line) from None
    if "\0" in text:
        raise _not_text(path, text.count("\n", 0, text.index("\0")) + 1)
    return text if verbatim else text.removeprefix("\ufeff")


def _not_text(path: Path, line: int) -> InputError:
    return InputError("is not UTF-8 text. Save it with the encoding UTF-8.", path, line)


def check_length(text: str, what: str) -> None:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(
            f"{what} has {len(text):,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Split it."
        )

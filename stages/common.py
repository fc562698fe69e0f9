"""The start of every stage."""

import sys
from collections.abc import Callable

from tollens.console import console
from tollens.params import Params, load_params


def run(main: Callable[[Params, str], None]) -> None:
    """Check all of params.yaml, then call `main` with the name that follows the stage's `@`."""
    with console():
        main(load_params(), "".join(sys.argv[1:]))

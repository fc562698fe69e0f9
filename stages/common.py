"""The start of every stage."""

import atexit
import gc
import os
import sys
from collections.abc import Callable

from tollens.console import console
from tollens.params import Params, load_params
from tollens.processes import exit_with_dvc


def run(main: Callable[[Params, str], None]) -> None:
    """Check all of params.yaml, then call `main` with the name that follows the stage's `@`."""
    if "DVC_STAGE" in os.environ:
        # Once DVC is dead its locks lapse, and the next run would write the same outputs.
        exit_with_dvc()
    # Collecting the frameworks' own objects, now or at exit, would take a second and free nothing.
    gc.freeze()
    with console():
        main(load_params(), "".join(sys.argv[1:]))
    gc.freeze()
    if "triton" in sys.modules:
        # Triton, which torch imports, would list its frozen objects as leaks once Python has ended.
        atexit.register(os.dup2, os.open(os.devnull, os.O_WRONLY), 2)

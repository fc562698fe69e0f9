"""One thin module for each stage of dvc.yaml: `python -m stages.STAGE NAME`."""

from tollens.console import quiet_libraries

quiet_libraries()

"""One thin module for each stage of dvc.yaml: `python -m stages.STAGE NAME`."""

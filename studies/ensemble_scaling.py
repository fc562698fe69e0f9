"""An epoch's time and peak memory for `nesy`: in mini-batches on one and ten times AbstRCT's
training set, and with the paper's range of variables.

Usage: python -m studies.ensemble_scaling [DATA]
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from benchmarks.ensemble import nesy_trainer, read_splits
from tollens.arguments.learning.training import use_threads
from tollens.arguments.settings import TrainLtn

# `max_epochs` is how many epochs are timed, after as many that pay for compiling.
CASES = {
    "batches of 50 documents": (1, TrainLtn(batch_documents=50, max_epochs=10)),
    "the same, ten times the corpus": (10, TrainLtn(batch_documents=50, max_epochs=10)),
    "variables_range: corpus, 2 members": (
        1,
        TrainLtn(variables_range="corpus", members=2, max_epochs=1),
    ),
}


def measure(data: Path, copies: int, settings: TrainLtn) -> str:
    use_threads(settings.threads)
    train, val = read_splits(data)
    train = train.select(np.tile(np.arange(len(train.graphs.sizes)), copies))
    trainer = nesy_trainer(train, val, settings)
    trainer.advance()
    start = time.process_time()
    epochs = len(trainer.advance())
    seconds = (time.process_time() - start) / epochs
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return f"{seconds:.3f} s of CPU an epoch, {peak:.2f} GB"


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, case in CASES.items():
            print(f"{name}: {pool.submit(measure, folder, *case).result()}")

"""Shares the machine's cores among the stages that run side by side."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Cores:
    def __init__(self, total: int, jobs: int) -> None:
        self.total = total
        self.share = max(1, total // jobs)
        self._free = total
        self._jobs = jobs
        self._changed = threading.Condition()

    @contextmanager
    def reserve(self, threads: int) -> Iterator[None]:
        """Wait for room. A stage's thread count is never lowered, since that changes its sums."""
        wanted = min(max(threads, self.share), self.total)
        with self._changed:
            self._changed.wait_for(lambda: self._jobs and self._free >= wanted)
            self._free -= wanted
            self._jobs -= 1
        try:
            yield
        finally:
            with self._changed:
                self._free += wanted
                self._jobs += 1
                self._changed.notify_all()

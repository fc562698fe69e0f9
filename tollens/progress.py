"""Progress of long work, through the `tollens` logger, so that it reaches terminals and Prefect."""

import logging
import time
from collections.abc import Iterable, Iterator

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 10


def track[T](items: Iterable[T], what: str, total: int) -> Iterator[T]:
    """Yield the items, and now and then log how many are done. An unknown total is 0."""
    start = last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - last >= INTERVAL_SECONDS:
            if done <= total:
                left = round((now - start) / done * (total - done))
                logger.info("%s: %d of %d, %d:%02d left", what, done, total, *divmod(left, 60))
            else:
                logger.info("%s: %d", what, done)
            last = now

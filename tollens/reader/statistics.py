"""Intervals and paired tests over questions. Figures are in percent, and intervals are 95%."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr, ndtri, stdtr, stdtrit

from tollens.tables import Row

QUANTILE = 0.975


def estimate(outcomes: ArrayLike) -> Row:
    """The mean of outcomes from 0 to 1, and Wilson's interval.

    Outcomes in between, such as F1 or a mean over seeds, vary less, so for them it is too wide.
    """
    values = np.asarray(outcomes, float)
    mean, spread = values.mean(), ndtri(QUANTILE) ** 2 / len(values)
    centre = (mean + spread / 2) / (1 + spread)
    half = math.sqrt(spread * mean * (1 - mean) + spread**2 / 4) / (1 + spread)
    return {"value": percent(mean), "low": percent(centre - half), "high": percent(centre + half)}


def over_seeds(outcomes: np.ndarray) -> Row:
    """The estimate from (seeds, questions), and the standard deviation of the seeds' means."""
    spread = percent(outcomes.mean(1).std(ddof=1)) if len(outcomes) > 1 else None
    return estimate(outcomes.mean(0)) | {"seeds": len(outcomes), "spread": spread}


def paired(outcomes: ArrayLike, others: ArrayLike) -> Row:
    """The mean difference on the same questions, its t interval, and a two-sided p-value."""
    differences = np.asarray(outcomes, float) - np.asarray(others, float)
    count, mean = len(differences), differences.mean()
    error = differences.std(ddof=1) / math.sqrt(count) if count > 1 else math.inf
    freedom = max(count - 1, 1)
    if np.isin(differences, (-1, 0, 1)).all() or not error:
        wins, losses = int((differences > 0).sum()), int((differences < 0).sum())
        test, p = "McNemar", 2 * bdtr(min(wins, losses), wins + losses, 0.5)
    else:
        test, p = "paired t", 2 * stdtr(freedom, -abs(mean) / error)
    half = stdtrit(freedom, QUANTILE) * error
    return {
        "difference": percent(mean),
        "low": percent(max(mean - half, -1)),
        "high": percent(min(mean + half, 1)),
        "test": test,
        "p": float(f"{min(p, 1):.3g}"),
    }


def percent(share: float) -> float:
    return round(100 * float(share), 2) + 0.0  # never -0.0

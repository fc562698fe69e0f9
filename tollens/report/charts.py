"""Vega-Lite charts. Colours are the page's CSS variables, so that they follow its theme."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from tollens.tables import Row

COLOURS = 8  # --c0 to --c7 in style.css

_CONFIG = {
    "background": None,
    "font": "system-ui, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "domain": False,
        "ticks": False,
        "labelPadding": 6,
        "labelFlush": False,
        "labelFontSize": 12,
        "labelColor": "var(--muted)",
        "titleColor": "var(--muted)",
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "gridColor": "var(--line)",
    },
}

Curve = list[tuple[float, float]]


def colour(number: int) -> str:
    return f"var(--c{number % COLOURS})"


def intervals(title: str, rows: Sequence[Row], *, from_zero: bool = False) -> Row:
    """A dot and interval for each row's `value`, `low` and `high`, and a diamond for `paper`."""
    keys = ("name", "value", "low", "high", "paper")
    values = [{key: row[key] for key in keys} for row in rows]
    axis = {"title": None, "tickCount": 5}
    scale: Row = {"zero": from_zero, "padding": 10}
    if len({row[key] for row in rows for key in ("low", "high", "paper")} - {None}) == 1:
        scale["domainMin"] = rows[0]["low"] - 10  # an axis needs some length
    x = {"type": "quantitative", "scale": scale, "axis": axis}
    names = [row["name"] for row in rows]
    y = {"field": "name", "scale": {"domain": names}, "axis": {"title": None, "labelLimit": 150}}
    tooltip = [{"field": key, "format": ".1f"} for key in keys[1:4]]
    ours = {"color": "var(--accent)", "opacity": 1}
    layers: list[Row] = [
        {
            "mark": {"type": "rule", "strokeWidth": 2, "strokeCap": "round"} | ours,
            "encoding": {"y": y, "x": x | {"field": "low"}, "x2": {"field": "high"}},
        },
        {
            "mark": {"type": "circle", "size": 70} | ours,
            "encoding": {"y": y, "x": x | {"field": "value"}, "tooltip": tooltip},
        },
    ]
    if from_zero:
        zero = {"type": "rule", "color": "var(--muted)", "strokeDash": [3, 3]}
        layers.insert(0, {"mark": zero, "encoding": {"x": {"datum": 0, "type": "quantitative"}}})
    if has_paper := any(row["paper"] is not None for row in rows):
        diamond = {"type": "point", "shape": "diamond", "size": 90, "color": "var(--paper)"}
        layers.append(
            {
                "mark": diamond | {"opacity": 1},
                "encoding": {
                    "y": y,
                    "x": x | {"field": "paper"},
                    "tooltip": [{"field": "paper", "format": ".1f"}],
                },
            }
        )
    spec = {"data": {"values": values}, "layer": layers, "height": 26 * len(rows) + 30}
    return _chart(title, spec) | {"has_paper": has_paper}


def lines(title: str, curves: Mapping[str, Curve], names: Sequence[str]) -> Row:
    """Each variant's curve over epochs. Its colour goes by its place in `names`."""
    values = [
        {"variant": name, "epoch": epoch, "value": value}
        for name, curve in curves.items()
        for epoch, value in curve
    ]
    scale = {"domain": list(names), "range": [colour(n) for n in range(len(names))]}
    epochs = sorted({epoch for curve in curves.values() for epoch, _ in curve})
    short = len(epochs) <= 12
    ticks = {"values": epochs} if short else {"tickCount": 4}
    spec = {
        "data": {"values": values},
        "height": 190,
        "mark": {"type": "line", "strokeWidth": 1.8, "point": short, "tooltip": True},
        "encoding": {
            "x": {
                "field": "epoch",
                "type": "quantitative",
                "scale": {"zero": False, "nice": False, "padding": 8},
                "axis": {"format": ",d", "grid": False} | ticks,
            },
            "y": {
                "field": "value",
                "type": "quantitative",
                "scale": {"zero": False},
                "axis": {"title": None, "tickCount": 5},
            },
            "color": {"field": "variant", "scale": scale, "legend": None},
        },
    }
    return _chart(title, spec)


def read_curves(plots: Mapping[str, Path]) -> dict[str, dict[str, Curve]]:
    """By column and then by variant, from the files that `dvc plots` shows."""
    curves: dict[str, dict[str, Curve]] = {}
    for variant, path in plots.items():
        for name, epoch, value in _points(path):
            curves.setdefault(name, {}).setdefault(variant, []).append((epoch, value))
    return curves


def _points(path: Path) -> Iterator[tuple[str, int, float]]:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            for name, value in row.items():
                if name not in ("epoch", "step") and value:
                    yield name, int(row["epoch"]), float(value)


def _chart(title: str, spec: Row) -> Row:
    frame = {"autosize": {"type": "fit", "contains": "padding"}, "config": _CONFIG}
    return {"title": title, "height": spec["height"], "spec": spec | frame | {"description": title}}

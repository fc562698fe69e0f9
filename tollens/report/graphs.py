"""Where a small directed graph's nodes and edges go, by Graphviz's `dot`."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from pygraphviz import AGraph

from tollens.tables import Row

POINTS = 72  # to an inch, which is Graphviz's unit. The page draws a point as a pixel.
MARGIN = 6
# dot takes seconds on a dense graph past this, and nobody could read it.
MAX_EDGES = 120


def lay_out(
    nodes: Sequence[Hashable], edges: Sequence[tuple[Hashable, Hashable]], box: tuple[int, int]
) -> Row | None:
    """The drawing's size, each node's centre and each edge's Bézier points, from left to right.

    An edge ends an arrowhead short of its node. A graph too large to read gives None.
    """
    if not nodes or len(edges) > MAX_EDGES:
        return None
    place = {node: number for number, node in enumerate(nodes)}
    return _lay_out(len(nodes), tuple((place[tail], place[head]) for tail, head in edges), box)


@lru_cache(maxsize=4096)
def _lay_out(count: int, edges: tuple[tuple[int, int], ...], box: tuple[int, int]) -> Row:
    # Boxes have a fixed size and no label, so that the machine's fonts don't move anything.
    source = [
        "digraph { rankdir=LR; nodesep=0.16; ranksep=0.62;",
        f'node [shape=box, label="", width={box[0] / POINTS}, height={box[1] / POINTS}];',
        # dot stacks from the bottom up.
        *(f"{node};" for node in reversed(range(count))),
        *(f"{tail} -> {head};" for tail, head in dict.fromkeys(edges)),
        "}",
    ]
    with AGraph(string="\n".join(source)) as graph:
        drawing = graph.draw(format="plain", prog="dot").decode()
    header, *lines = (line.split() for line in drawing.splitlines())
    width, height = (float(value) * POINTS for value in header[2:4])

    def points(values: Sequence[str]) -> list[int]:
        pixels = (float(value) * POINTS for value in values)
        return [round(MARGIN + (height - v if n % 2 else v)) for n, v in enumerate(pixels)]

    centres = {int(line[1]): points(line[2:4]) for line in lines if line[0] == "node"}
    curves = {
        (int(line[1]), int(line[2])): points(line[4 : 4 + 2 * int(line[3])])
        for line in lines
        if line[0] == "edge"
    }
    return {
        "size": [round(width) + 2 * MARGIN, round(height) + 2 * MARGIN],
        "box": list(box),
        "nodes": [centres[node] for node in range(count)],
        "edges": [curves[edge] for edge in edges],
    }

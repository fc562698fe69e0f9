from itertools import combinations, permutations

from hypothesis import given
from hypothesis import strategies as st

from tollens.report.graphs import MAX_EDGES, lay_out

BOX = (100, 40)


def touches(point, centre, reach):
    return all(
        abs(p - c) <= size / 2 + reach for p, c, size in zip(point, centre, BOX, strict=True)
    )


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=12))
def test_boxes_lie_apart_and_each_edge_runs_from_its_tail_to_its_head(edges):
    drawing = lay_out(range(6), edges, BOX)
    nodes = drawing["nodes"]
    for (x, y), (u, v) in combinations(nodes, 2):
        assert abs(x - u) >= BOX[0] or abs(y - v) >= BOX[1]
    for x, y in nodes:
        assert BOX[0] / 2 <= x <= drawing["size"][0] - BOX[0] / 2
        assert BOX[1] / 2 <= y <= drawing["size"][1] - BOX[1] / 2
    for (tail, head), points in zip(edges, drawing["edges"], strict=True):
        assert touches(points[:2], nodes[tail], 2)
        assert touches(points[-2:], nodes[head], 14)


def test_a_graph_too_large_to_read_is_not_drawn():
    assert lay_out(range(20), list(permutations(range(20), 2))[: MAX_EDGES + 1], BOX) is None

// Draws a layout that graphs.py made.

const ARROW = 10;
const SMALLEST_SCALE = 0.72;

/** `nodes` are elements, and `edges` are {kind, label, title} or null, in the layout's order. */
function graph(layout, nodes, edges, name) {
  if (!layout) return h("p.muted", "This graph is too large to draw.");
  const [width, height] = layout.size;
  const [w, t] = layout.box;
  const boxes = layout.nodes.map(([x, y], place) =>
    h("foreignObject", { x: x - w / 2, y: y - t / 2, width: w, height: t }, nodes[place]),
  );
  const style = `width: ${width}px; max-width: 100%; min-width: ${width * SMALLEST_SCALE}px`;
  const frame = { viewBox: `0 0 ${width} ${height}`, style, role: "img", "aria-label": name };
  const arrows = edges.map((edge, place) => edge && arrow(layout.edges[place], edge));
  return h("div.scroll", h("svg.graph", frame, arrows, boxes));
}

function arrow(points, { kind, label }) {
  const [x0, y0, x, y] = points.slice(-4);
  const angle = (Math.atan2(y - y0, x - x0) * 180) / Math.PI;
  const head = {
    points: `0,-4 ${ARROW},0 0,4`,
    transform: `translate(${x} ${y}) rotate(${angle})`,
  };
  return h(
    `g.edge.${kind}`,
    h("path", { d: `M${points.slice(0, 2)}C${points.slice(2)}` }),
    h("polygon", head),
    label && h("text", { x: (points[0] + x) / 2, y: (points[1] + y) / 2 - 6 }, label),
  );
}

/** A legend from {kind of edge: its meaning}. */
function edgeLegend(meanings) {
  const sample = (kind) =>
    h("svg", { width: 30, height: 10 }, arrow([0, 5, 6, 5, 12, 5, 19, 5], { kind }));
  return h(
    "p.legend",
    Object.entries(meanings).map(([kind, text]) => h("span", sample(kind), text)),
  );
}

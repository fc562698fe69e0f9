// Building blocks. Text only ever enters the page as a text node or an attribute's value.

const SVG_TAGS = new Set(["svg", "g", "path", "polygon", "text", "foreignObject"]);

/** `h("p.note", {title}, ...children)`. Attributes are optional, and empty children are skipped. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const hue = (number) => `--hue: var(--c${number % 8})`;
const percent = (share) => `${Math.round(100 * share)}%`;
const tag = (text, kind = "") => h(`span.tag.${kind}`, text);
const tick = (right) => right != null && h(`span.${right ? "good" : "bad"}`, right ? "✓" : "✗");
const joined = (items, separator) => items.map((item, place) => [place > 0 && separator, item]);

/** A heading over `items`, or nothing if there are none. */
function titled(title, items, build) {
  return items.length > 0 && [h("h4", title), build(items)];
}

/** A list of [term, description]. */
function rows(pairs) {
  return h(
    "dl.rows",
    pairs.map(([term, about]) => [h("dt", term), h("dd", about)]),
  );
}

function table(header, body) {
  const head = h("thead", h("tr", header));
  return h(
    "div.scroll",
    h(
      "table",
      head,
      h(
        "tbody",
        body.map((cells) => h("tr", cells)),
      ),
    ),
  );
}

/** Buttons of which one is pressed. */
function choice(labels, chosen, choose) {
  const buttons = labels.map((label, place) =>
    h("button", { type: "button", click: () => (press(place), choose(place)) }, label),
  );
  const press = (place) => buttons.forEach((b, n) => b.setAttribute("aria-pressed", n === place));
  press(chosen);
  return h("div.switch", buttons);
}

/** `text`, with each [start, end, attributes] marked. Offsets count code points, as Python's do. */
function marked(text, spans) {
  const characters = Array.from(text);
  const pieces = [];
  let done = 0;
  for (const [start, end, attributes] of spans.toSorted((a, b) => a[0] - b[0])) {
    const from = Math.max(start, done);
    const words = characters.slice(from, end).join("");
    pieces.push(characters.slice(done, from).join(""), h("mark", attributes, words));
    done = Math.max(end, done);
  }
  return [...pieces, characters.slice(done).join("")];
}

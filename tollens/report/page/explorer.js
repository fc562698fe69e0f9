// Search, filters and the list of matches, over what explorers.py packs.
// A record's address is #questions/<data set>/<id>, or #abstracts/<data set>/<id>/<split>.

const PAGE = 50;

async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = binary.charCodeAt(place);
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

function once(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

async function openDataset(script) {
  const data = JSON.parse(script.textContent);
  let passage;
  const entries = (await unpack(data.index)).map(([id, split, tags, texts], place) => {
    passage = texts[0] ??= passage;
    return { id, split, texts, place, tags: tags.map((number) => data.filters[number][0]) };
  });
  const chunk = once((number) => unpack(data.chunks[number]));
  const record = async ({ place }) =>
    (await chunk(Math.floor(place / data.chunk)))[place % data.chunk];
  return { ...data, entries, record };
}

/** The entries that have every word or "quoted phrase". One with that very id comes first. */
function search(entries, query) {
  const terms = (query.match(/"[^"]+"|[^\s"]+/g) ?? []).map(
    (term) => new RegExp(term.replaceAll('"', "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i"),
  );
  const has = (entry, term) => term.test(entry.id) || entry.texts.some((text) => term.test(text));
  const found = entries.filter((entry) => terms.every((term) => has(entry, term)));
  const exact = (entry) => entry.id === query.trim();
  return found.sort((a, b) => exact(b) - exact(a));
}

function explorer(section, view) {
  const control = (name) => section.querySelector(`[name="${name}"]`);
  const [query, filter, split, dataset] = ["search", "filter", "split", "dataset"].map(control);
  const [count, list, pane] = [".count", "ol", ".record"].map((name) =>
    section.querySelector(name),
  );
  const open = once((name) => openDataset(section.querySelector(`script[data-dataset="${name}"]`)));
  const buttons = new Map();
  let data, matches, selected;

  const link = (...key) =>
    `#${[section.id, data.dataset, ...key].map(encodeURIComponent).join("/")}`;
  const address = (entry) =>
    section.id === "abstracts" ? link(entry.id, entry.split) : link(entry.id);

  async function select(entry) {
    buttons.get(selected)?.removeAttribute("aria-current");
    buttons.get(entry)?.setAttribute("aria-current", true);
    selected = entry;
    const record = entry && (await data.record(entry));
    if (selected !== entry) return;
    if (!entry) return pane.replaceChildren(h("p.muted", "Nothing matches."));
    const place = [data.dataset, entry.split, record.source].filter(Boolean).join(" · ");
    const title = h("h3", h("a", { href: address(entry) }, entry.id), " ", h("span.muted", place));
    pane.replaceChildren(
      h("div", title, view(record, entry.texts, { link, filter: filter.value })),
    );
  }

  function pick(entry) {
    history.replaceState(null, "", address(entry));
    select(entry);
    if (pane.getBoundingClientRect().top < 0) pane.scrollIntoView();
  }

  function listMore() {
    list.querySelector(".more")?.parentElement.remove();
    for (const entry of matches.slice(buttons.size, buttons.size + PAGE)) {
      // An extractive question is told from its neighbours by its wording, not by its passage.
      const preview = entry.texts[entry.texts.length === 3 ? 1 : 0].slice(0, 160);
      const content = [h("b", entry.id), " ", h("small", entry.split), h("span.clamped", preview)];
      buttons.set(entry, h("button", { type: "button", click: () => pick(entry) }, content));
      list.append(h("li", buttons.get(entry)));
    }
    if (buttons.size < matches.length)
      list.append(h("li", h("button.more", { click: listMore }, "Show more")));
  }

  function refresh(wanted) {
    const inSplit = data.entries.filter((entry) => !split.value || entry.split === split.value);
    const found = search(inSplit, query.value);
    const counts = new Map([["", found.length]]);
    for (const entry of found)
      for (const tag of entry.tags) counts.set(tag, (counts.get(tag) ?? 0) + 1);
    for (const option of filter.options) {
      option.text = `${option.dataset.text} · ${(counts.get(option.value) ?? 0).toLocaleString("en")}`;
    }
    matches = found.filter((entry) => !filter.value || entry.tags.includes(filter.value));
    if (wanted) matches = [wanted, ...matches.filter((entry) => entry !== wanted)];
    count.textContent = `${matches.length.toLocaleString("en")} of ${data.entries.length.toLocaleString("en")}`;
    buttons.clear();
    list.replaceChildren();
    listMore();
    list.scrollTop = 0;
    return select(matches[0]);
  }

  async function load(id, splitName) {
    count.textContent = "Loading…";
    const opened = await open(dataset.value);
    if (opened.dataset !== dataset.value) return;
    data = opened;
    const option = (value, text) => h("option", { value, "data-text": text }, text);
    const groups = Map.groupBy(data.filters, ([, group]) => group);
    filter.replaceChildren(
      option("", "All"),
      ...[...groups].map(([label, all]) =>
        h(
          "optgroup",
          { label },
          all.map(([tag, , text]) => option(tag, text)),
        ),
      ),
    );
    split.replaceChildren(option("", "All"), ...data.splits.map((name) => option(name, name)));
    // Held-out records come first, since only they have predictions.
    data.entries.sort((a, b) => (a.split === "train") - (b.split === "train"));
    const wanted = data.entries.find(
      (each) => each.id === id && [undefined, each.split].includes(splitName),
    );
    if (id !== undefined) query.value = wanted ? "" : id;
    await refresh(wanted);
  }

  /** Open the record that the address names, if it names one of this explorer's. */
  function follow() {
    const [name, set, ...key] = location.hash.slice(1).split("/").map(decodeURIComponent);
    if (name !== section.id || ![...dataset.options].some((each) => each.value === set))
      return false;
    dataset.value = set;
    load(...key).then(() => section.scrollIntoView());
    return true;
  }

  for (const each of [query, filter, split])
    each.addEventListener("input", () => data && refresh());
  dataset.addEventListener("input", () => load());
  addEventListener("hashchange", follow);
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && matches[matches.indexOf(selected) + step];
    if (!next) return;
    event.preventDefault();
    if (!buttons.has(next)) listMore();
    buttons.get(next).focus();
    pick(next);
  });
  pane.addEventListener("mouseover", (event) => {
    const key = event.target.closest("[data-key]")?.dataset.key;
    for (const each of pane.querySelectorAll("[data-key]"))
      each.classList.toggle("lit", each.dataset.key === key);
  });
  if (!follow()) load();
}

for (const section of document.querySelectorAll(".explorer")) {
  explorer(section, section.id === "questions" ? questionView : abstractView);
}

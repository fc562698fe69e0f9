// One abstract's record, as abstracts.py gathers it.

const LABELLINGS = { output: "Output", maj: "MAJ", avg: "AVG" };
const chosenMiner = { variant: null, labelling: "output" }; // kept from one abstract to the next

function abstractView(record, [text], { filter }) {
  const look = (id, label) => ({
    style: hue(Math.max(record.classes.indexOf(label), 0)),
    "data-key": id,
  });
  const spans = record.components.flatMap(({ id, label, spans }) =>
    spans.map((span) => [...span, { ...look(id, label), "data-name": id, title: label }]),
  );
  const words = (id) => {
    const own = record.components.find((each) => each.id === id).spans;
    return own
      .map((span) =>
        Array.from(text)
          .slice(...span)
          .join(""),
      )
      .join(" ");
  };
  const node = (id, label, classes = "") =>
    h(
      `div.node.${classes}`,
      { ...look(id, label), title: words(id) },
      h("span.symbol", id),
      h("span.clamped", label),
    );
  const figure = (title, content) => h("figure", h("figcaption", title), content);

  /** Whether these components are all in one broken instance of a rule. */
  const breaking = (violations, ...ids) =>
    violations.some(({ binding }) => ids.every((id) => Object.values(binding).includes(id)));

  function goldGraph(violations) {
    const nodes = record.components.map(({ id, label }) =>
      node(id, label, breaking(violations, id) ? "violated" : ""),
    );
    const edges = record.links.map((link) => ({
      kind: breaking(violations, ...link) ? "violated" : "stated",
    }));
    return figure("Gold", graph(record.graph, nodes, edges, "The gold argument graph"));
  }

  function predictedGraph(miner, labelling) {
    const violations = broken(miner, labelling);
    const nodes = miner.components.map(({ id, [labelling]: label }, place) => {
      const wrong = label !== record.components[place].label;
      return node(
        id,
        label,
        `${wrong ? "wrong" : ""}.${breaking(violations, id) ? "violated" : ""}`,
      );
    });
    const edges = miner.links.map((link) => {
      if (!link[labelling]) return link.gold ? { kind: "missed" } : null;
      if (breaking(violations, link.source, link.target)) return { kind: "violated" };
      return { kind: link.gold ? "right" : "false" };
    });
    const title = `Predicted by ${miner.variant}`;
    return figure(title, graph(miner.graph, nodes, edges, title));
  }

  function prediction(miner, labelling) {
    const violations = [...broken(miner, labelling), ...broken(miner, "gold")].map((each) => [
      tag(each.rule, "bad"),
      [
        Object.entries(each.binding)
          .map(([variable, id]) => `${variable} = ${id}`)
          .join(", "),
        each.labelling === "gold" && h("span.muted", " in the gold labels"),
      ],
    ]);
    return [
      h("div.pair", goldGraph(broken(miner, "gold")), predictedGraph(miner, labelling)),
      edgeLegend({
        right: "right",
        false: "not in the corpus",
        missed: "missed",
        violated: "breaks a rule",
      }),
      h("p.caption", "A dashed box has the wrong class. A red box takes part in a broken rule."),
      h("h4", "Rules broken"),
      violations.length > 0 ? rows(violations) : h("p.muted", "None."),
      h("h4", "Members' votes"),
      votesTable(record, miner, labelling),
    ];
  }

  function graphs() {
    if (record.components.length === 0) return h("p.muted", "It has no components.");
    if (record.miners.length === 0) {
      return [
        goldGraph([]),
        h("p.muted", "No miner has labelled it. Miners label only held-out abstracts."),
      ];
    }
    const variants = record.miners.map((each) => each.variant);
    const labellings = Object.keys(LABELLINGS);
    chosenMiner.variant = [filter.split(":")[1], chosenMiner.variant, variants.at(-1)].find(
      (name) => variants.includes(name),
    );
    const output = h("div");
    const show = (change) => {
      const { variant, labelling } = Object.assign(chosenMiner, change);
      output.replaceChildren(
        h("div", prediction(record.miners[variants.indexOf(variant)], labelling)),
      );
    };
    show({});
    return [
      choice(variants, variants.indexOf(chosenMiner.variant), (place) =>
        show({ variant: variants[place] }),
      ),
      choice(Object.values(LABELLINGS), labellings.indexOf(chosenMiner.labelling), (place) =>
        show({ labelling: labellings[place] }),
      ),
      output,
    ];
  }

  const classes = record.classes.map((label) =>
    h("span", h("i", { style: `${look("", label).style}; background: var(--hue)` }), label),
  );
  return [
    h("p.passage", marked(text.trimEnd(), spans)),
    h("p.legend", classes),
    h("h4", "Argument graphs"),
    graphs(),
  ];
}

function broken(miner, labelling) {
  return miner.violations.filter((each) => each.labelling === labelling);
}

function votesTable(record, miner, labelling) {
  const row = (name, decision, gold, predicted, subject) => [
    h("th", name),
    h("td.left", gold),
    h(
      "td.left",
      tick(gold === predicted),
      " ",
      predicted,
      " ",
      labelling === "output" && decision.output !== decision.avg && tag("by a hard rule", "warn"),
    ),
    h(
      "td",
      `${decision.votes} of ${decision.members.length}`,
      subject !== predicted && h("span.muted", ` for ${subject}`),
    ),
    h("td", decision.probability.toFixed(2)),
    h(
      "td",
      h(
        "span.members",
        decision.members.map((share) =>
          h("i", { style: `height: ${percent(share)}`, title: share }),
        ),
      ),
    ),
  ];
  const linked = (value) => (value ? "link" : "no link");
  const header = [
    h("th"),
    h("th.left", "Gold"),
    h("th.left", "Predicted"),
    h("th", "Votes"),
    h("th", "Mean"),
    h("th", "Each member's probability"),
  ];
  return table(header, [
    ...miner.components.map((each, place) =>
      row(each.id, each, record.components[place].label, each[labelling], each.output),
    ),
    ...miner.links
      .filter((each) => each.gold || each[labelling])
      .map((each) =>
        row(
          `${each.source} → ${each.target}`,
          each,
          linked(each.gold),
          linked(each[labelling]),
          "link",
        ),
      ),
  ]);
}

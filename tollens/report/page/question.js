// One question's record, as questions.py gathers it.

const STRATEGIES = {
  logic: "Logical negative",
  rewording: "Same meaning",
  random_context: "Random passage",
  random_deletion: "Random deletion",
};

function questionView(record, [passage, question, ...optionTexts], { link }) {
  const symbols = new Map(record.symbols.map((each, place) => [each.id, { ...each, place }]));
  const stated = new Map(record.stated.map((each) => [each.id, each]));
  const look = (id) => ({ style: hue(symbols.get(id).place), "data-key": id });
  const name = (id, negated) => (negated ? "¬" : "") + symbols.get(id).name;
  const literal = (id, negated) => h("span.symbol", look(id), name(id, negated));
  const side = ({ symbol, negated }, flipped = false) => literal(symbol, negated !== flipped);
  const formula = (each) => h("span.formula", side(each.if), " → ", side(each.then));
  const number = (id) => `(${id + 1})`;

  /** A mention that others cut into pieces has its name on the longest piece only. */
  function highlighted(text, marks) {
    let run = 0;
    const pieces = marks.map(([start, end, id, negated], place) => {
      if (start !== marks[place - 1]?.[1]) run++;
      return { start, end, id, negated, mention: `${run} ${id} ${negated}` };
    });
    const longest = new Map(
      pieces
        .toSorted((a, b) => a.end - a.start - b.end + b.start)
        .map((each) => [each.mention, each]),
    );
    const attributes = (each) => ({
      ...look(each.id),
      title: symbols.get(each.id).text,
      "data-name": longest.get(each.mention) === each ? name(each.id, each.negated) : null,
    });
    return marked(
      text,
      pieces.map((each) => [each.start, each.end, attributes(each)]),
    );
  }

  function implicationGraph() {
    const nodes = record.literals.map(([id, negated]) => {
      const text = `${negated ? "not: " : ""}${symbols.get(id).text}`;
      const selector = negated ? "div.node.denied" : "div.node";
      return h(
        selector,
        { ...look(id), title: text },
        literal(id, negated),
        h("span.clamped", text),
      );
    });
    const edges = [
      ...record.stated.map((each) => ({ kind: "stated", label: number(each.id) })),
      ...record.derived.map(() => ({ kind: "derived" })),
    ];
    return [
      edgeLegend({ stated: "stated", derived: "derived" }),
      graph(record.graph, nodes, edges, "The implication graph"),
    ];
  }

  function proof(derived) {
    const steps = derived.premises.map((id, place) => [stated.get(id), derived.contraposed[place]]);
    const reasons = steps.map(
      ([each, flipped]) => number(each.id) + (flipped ? " contraposed" : ""),
    );
    const chain = steps.map(([each, flipped]) => [
      " → ",
      side(flipped ? each.if : each.then, flipped),
    ]);
    const long = steps.length > 1;
    return h(
      "small",
      `${derived.kind}, by ${reasons.join(", ")}`,
      long && [": ", side(derived.if), chain],
    );
  }

  function forced(each) {
    const value = each.value === "contradiction" ? "both true and false" : each.value;
    return [
      literal(each.symbol_id, false),
      [`is ${value}`, h("small", `${each.kind}: ${each.proof}`)],
    ];
  }

  function option(each, place) {
    const right = place === record.label;
    const labelled = (title, content) => h("p", h("span.muted", `${title}: `), content);
    return h(
      right ? "div.option.right" : "div.option",
      h("b", each.part === "question" ? "Q" : each.part),
      h(
        "div",
        highlighted(optionTexts[place], each.marks),
        right && tag("right answer", "good"),
        each.verdict !== "neither" && tag(each.verdict, each.verdict === "proved" ? "good" : "bad"),
        each.stated.length > 0 && labelled("Says", joined(each.stated.map(formula), ", ")),
        each.proof && labelled("Proof", each.proof),
        each.extension && labelled("Extended context", h("i", each.extension)),
        each.reason &&
          record.stated.length > 0 &&
          !extractive &&
          h("p.muted", `No verdict: ${each.reason}`),
      ),
    );
  }

  function negative(each) {
    const title = [STRATEGIES[each.strategy] ?? each.strategy, h("small", each.operation)];
    const change = each.donor
      ? ["The passage of ", h("a", { href: link(each.donor) }, each.donor)]
      : [h("del", each.before), each.after && h("ins", each.after)];
    const settled = each.verdict && each.verdict !== "neither";
    const effects = [
      settled && h("small", `The right option is ${each.verdict} under it.`),
      each.extension && h("small", `Extended context: ${each.extension}`),
    ];
    return [title, [change, effects]];
  }

  const extractive = record.options[0].part === "question";
  return [
    h("p.passage", highlighted(passage, record.marks)),
    h("h4", "Implications"),
    record.stated.length > 0 ? implicationGraph() : h("p.muted", "None was found in the passage."),
    h("h4", "Question"),
    !extractive && h("p.asked", question, " ", record.type && tag(record.type)),
    record.options.map(option),
    record.answers.length > 0 && h("p", tag("accepted", "good"), " ", record.answers.join(" · ")),
    titled("Each reader's answer", record.readers, () => answersTable(record, extractive)),
    titled("Altered passages", record.negatives, (all) => rows(all.map(negative))),
    titled("Symbols", record.symbols, (all) =>
      rows(all.map((each) => [literal(each.id), each.text])),
    ),
    titled("Stated", record.stated, (all) =>
      rows(
        all.map((each) => [
          [h("span.muted", `${number(each.id)} `), formula(each)],
          h("span.muted", each.kind, each.cue && `, by “${each.cue}”`),
        ]),
      ),
    ),
    titled("Derived", record.derived, (all) =>
      rows(all.map((each) => [formula(each), [each.sentence, proof(each)]])),
    ),
    record.more_derived > 0 &&
      h(
        "p.muted",
        `And ${record.more_derived} more, with longer proofs. `,
        h("code", "tollens show"),
        " lists all.",
      ),
    titled("Forced", record.forced, (all) => rows(all.map(forced))),
  ];
}

function answersTable(record, extractive) {
  const probed = record.readers.some((each) => each.sensitivity);
  const changed = record.readers.find((each) => each.change);
  const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);
  const shares = (reader) =>
    reader.probabilities.map((share, place) => {
      const chosen = extractive || place === reader.prediction;
      return h(
        chosen ? "td.share.chosen" : "td.share",
        { style: `--share: ${percent(share)}` },
        percent(share),
      );
    });
  const row = (reader) => [
    h("th", reader.variant),
    h(
      extractive ? "td.left.span" : "td.left",
      tick(reader.correct),
      " ",
      extractive ? reader.answer : record.options[reader.prediction].part,
      " ",
      reader.change && tag(`${reader.change} by logic`, reader.change === "fixed" ? "good" : "bad"),
      reader.truncated && tag("truncated", "warn"),
    ),
    shares(reader),
    extractive && h("td", reader.f1 == null ? "–" : percent(reader.f1)),
    probed &&
      ["negative_score", "rewording_score"].map((key) =>
        h(
          "td.muted",
          reader.sensitivity ? signed(reader.sensitivity[key] - reader.sensitivity.score) : "–",
        ),
      ),
  ];
  const columns = extractive ? ["Probability", "F1"] : record.options.map((each) => each.part);
  const header = [
    h("th", "Reader"),
    h("th.left", "Answer"),
    columns.map((text, place) => h(place === record.label ? "th.good" : "th", text)),
    probed && [h("th", "Negative"), h("th", "Reworded")],
  ];
  return [
    table(header, record.readers.map(row)),
    h(
      "p.caption",
      `At the ${record.readers[0].checkpoint} epoch. `,
      changed &&
        `“Fixed” and “broken” are against ${changed.against}, from which a reader also differs by chance. `,
      probed &&
        "The last two columns give the change in the right option's score under the altered passages.",
    ),
  ];
}

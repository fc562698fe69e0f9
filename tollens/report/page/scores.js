// The score sections: a switch between splits, and charts that fit their width.

for (const tabs of document.querySelectorAll(".tabs")) {
  const panels = [...tabs.children];
  const show = (chosen) => panels.forEach((panel, place) => (panel.hidden = place !== chosen));
  show(0);
  if (panels.length > 1)
    tabs.prepend(
      choice(
        panels.map((each) => each.dataset.title),
        0,
        show,
      ),
    );
}

// One chart at a time, so that the page answers while they are drawn.
let drawing = Promise.resolve();
const views = new Map();

async function drawChart(element) {
  const width = element.clientWidth;
  const view = views.get(element);
  if (width === 0 || view?.width() === width) return;
  if (view) return view.width(width).runAsync();
  const spec = { ...JSON.parse(element.dataset.spec), width };
  // `ast` interprets Vega's expressions, since the page's policy forbids `eval`.
  const options = { renderer: "svg", actions: false, ast: true };
  views.set(element, (await vegaEmbed(element, spec, options)).view);
  await new Promise((resolve) => setTimeout(resolve));
}

const resized = new ResizeObserver((entries) => {
  for (const { target } of entries)
    drawing = drawing.then(() => drawChart(target)).catch(reportError);
});
document.querySelectorAll(".chart").forEach((element) => resized.observe(element));

"""The report: one HTML page that holds its own scripts, styles and data."""

from functools import cache
from pathlib import Path

import vl_convert
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tollens.params import Params
from tollens.report import charts, papers, wording
from tollens.report.explorers import abstract_explorer, question_explorer
from tollens.report.lookup import in_step
from tollens.report.mining import mining_section
from tollens.report.reading import reading_section

REPORT = Path("reports", "index.html")


def build_report(params: Params, workspace: Path = Path()) -> str:
    questions, abstracts, reading, mining = [], [], [], []
    for name in params.load_questions:
        with in_step(name):
            questions.append(explorer := question_explorer(params, name, workspace))
            reading.append(reading_section(params, name, explorer, workspace))
    for name in params.load_arguments:
        with in_step(name):
            abstracts.append(explorer := abstract_explorer(params, name, workspace))
            mining.append(mining_section(params, name, explorer, workspace))
    has_charts = any(section["panels"] for section in [*reading, *mining])

    environment = Environment(
        loader=PackageLoader("tollens.report", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"signed": wording.signed, "colour": charts.colour}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("index.html.jinja").render(
        reading=reading,
        mining=mining,
        papers=papers,
        explorers={
            "questions": [each.payload() for each in questions],
            "abstracts": [each.payload() for each in abstracts],
        },
        vega=_vega() if has_charts else None,
    )


@cache
def _vega() -> Markup:
    """Vega, Vega-Lite and vega-embed as one module, from the copies inside vl-convert."""
    return Markup(vl_convert.javascript_bundle())  # type: ignore[call-arg]  # its stub is wrong

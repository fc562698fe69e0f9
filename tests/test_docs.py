"""The manual against the product."""

import re
import runpy
import typing

import pytest

from tests.imports import ROOT
from tollens.params import Params
from tollens.settings import Settings

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def keys(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Settings):
        for name, field in annotation.model_fields.items():
            yield name
            yield from keys(field.annotation)
    for argument in typing.get_args(annotation):
        yield from keys(argument)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_the_tables_page_is_what_the_schemas_give():
    script = runpy.run_path(str(ROOT / "docs/tables.py"))
    assert script["PAGE"].read_text() == script["page"](), "run: python docs/tables.py"


def test_every_param_is_in_the_manual():
    code = re.findall(r"`([^`\n]+)`", "".join(page.read_text() for page in PAGES))
    assert set(keys(Params)) <= set(re.findall(r"\w+", " ".join(code)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)

"""The page at work, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.report.workspaces import ABSTRACT, HOSTILE
from tollens.params import load_params
from tollens.report import explorers
from tollens.report.build import build_report

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="No Chromium on PATH. Install `chromium`.")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(finished, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "index.html"
    with pytest.MonkeyPatch.context() as patch:
        # So that this small corpus has several of each, and a passage with too many proofs.
        for name, value in {"CHUNK": 2, "BATCH": 5, "MAX_DERIVED": 3}.items():
            patch.setattr(explorers, name, value)
        path.write_text(build_report(load_params(finished / "params.yaml"), finished), "utf-8")
    return path.as_uri()


@pytest.fixture(scope="module")
def opened(address):
    """One page for all the tests. It may neither raise, nor warn, nor ask for anything."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(offline=True)
        problems = []
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda r: r.url.startswith(address) or problems.append(r.url))
        page.goto(address)
        yield page, problems


@pytest.fixture
def page(opened):
    page, problems = opened
    page.set_viewport_size({"width": 1280, "height": 900})
    yield page
    assert problems == []


def visit(page, explorer, path, title):
    page.evaluate("hash => { history.replaceState(null, '', '#'); location.hash = hash }", path)
    record = page.locator(f"#{explorer} .record")
    expect(record.locator("h3")).to_contain_text(title)
    return record


def question(page, key, dataset="reclor"):
    return visit(page, "questions", f"questions/{dataset}/{key}", f"{key} {dataset}")


def expect_listed(page, explorer, ids):
    expect(page.locator(f"#{explorer} .matches b")).to_have_text(ids)


def test_every_chart_is_drawn(page):
    page.locator("#data-abstrct").get_by_role("button", name="val").click()
    expect(page.get_by_role("heading", name="compliance on val")).to_be_visible()
    expect(page.locator(".chart:visible:not(:has(svg .role-mark path))")).to_have_count(0)
    for axiom, curves in {"one_way": 1, "Claim(x)": 2}.items():
        expect(page.get_by_label(axiom, exact=True).locator(".mark-line")).to_have_count(curves)


def test_a_question_shows_its_reasoning(page):
    record = question(page, "chain")
    expect(record.locator(".passage mark")).to_have_text(
        ["it rains", "the street is wet", "the street is wet", "the buses are late"]
    )
    expect(record.locator(".graph .edge.stated")).to_have_count(2)
    expect(record.locator(".graph .edge.derived")).to_have_count(3)
    for part in ("And 1 more", "Logical negative", "fixed by logic", "−1.50"):
        expect(record).to_contain_text(part)
    for part in ("proved", "Proof: it rains", "Extended context: If"):
        expect(record.locator(".option.right")).to_contain_text(part)


def test_extractive_questions_share_their_passage(page):
    record = question(page, "span11", "spans")
    for part in ("the buses are late", "What is wet, part 1?", "accepted the street", "street is"):
        expect(record).to_contain_text(part)


def test_filters_and_search(page):
    question(page, "learnt")
    section = page.locator("#questions")
    section.get_by_label("Show").select_option(label="Broken by logic (ce_da) · 1")
    expect_listed(page, "questions", ["broken"])
    section.get_by_label("Show").select_option(label="Fixed by logic (ce_da) · 11")
    section.get_by_label("Search").fill('GREEN "shed 7"')
    expect_listed(page, "questions", ["plain7"])
    expect(section.locator(".passage")).to_have_text("Shed 7 is green.")
    section.get_by_label("Search").fill("(2+2")
    expect(section.locator(".record")).to_have_text("Nothing matches.")
    section.get_by_label("Show").select_option(index=0)
    expect_listed(page, "questions", ["broken"])


def test_a_chosen_record_has_an_address(page):
    question(page, "chain")
    page.locator("#questions").get_by_label("Split").select_option("test")
    page.locator("#questions .matches button").click()
    page.reload()
    expect(page.locator("#questions .passage")).to_have_text("The tide is high.")
    page.locator("#questions .matches button").first.press("ArrowDown")
    expect(page.locator("#questions .record h3")).to_contain_text("chain")


def test_an_abstract_shows_graphs_votes_and_violations(page):
    record = visit(page, "abstracts", "abstracts/abstrct/shared/val", "abstrct · val")
    expect(record.locator("mark")).to_have_text(["Pain fell.", "The drug works.", ABSTRACT[29:]])
    expect(record.locator(".graph .edge.stated")).to_have_count(1)
    expect(record.locator(".graph .edge.right")).to_have_count(1)
    page.locator("#abstracts").get_by_label("Show").select_option("violated:neural")
    expect_listed(page, "abstracts", ["shared"])
    expect(record.locator(".graph .edge.violated")).to_have_count(2)
    expect(record.locator(".node.wrong")).to_have_text("T3Evidence")
    expect(record).to_contain_text("x = T1, y = T2")
    expect(record.get_by_role("row", name="T2 → T1").locator(".members i")).to_have_count(3)
    record.get_by_role("button", name="MAJ").click()
    expect(record.locator(".graph .edge.false")).to_have_count(1)


def test_corpus_text_stays_text(page):
    record = question(page, "hostile")
    expect(record.locator(".asked")).to_have_text(HOSTILE)
    expect(record.locator(".passage")).to_contain_text("</script><script>")
    expect(page.locator("#data-reclor .note")).to_contain_text("<i>clipped</i>")
    assert page.locator("img, .passage b, .record script").count() == 0
    assert page.evaluate("window.ran") is None


def test_it_fits_a_phone_and_follows_the_theme(page):
    page.set_viewport_size({"width": 360, "height": 740})
    question(page, "chain")
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    chart = page.locator(".chart").first
    expect(chart.locator("svg")).to_have_attribute(
        "width", str(chart.evaluate("e => e.clientWidth"))
    )
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
    expect(chart.locator("text").first).to_have_css("fill", "rgb(155, 164, 178)")

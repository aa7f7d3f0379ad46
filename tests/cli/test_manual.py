"""The manual's links lead somewhere, and its general examples run."""

import re
from pathlib import Path

import pytest

from heatcall_engine import parse_unit, protections
from heatcall_engine.documents.loaders import load_yaml

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", text(page), re.DOTALL)[1]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert [
        page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in text("README.md")
    ] == []


def test_the_python_example_runs():
    names = {}
    exec(example("docs/architecture.md", "python"), names)
    assert names["unit"].state.to_dict()["furnace"]["phase"] == "pre_purge"


def test_the_settings_example_is_valid():
    settings = parse_unit(load_yaml(example("docs/configuration.md", "yaml")))
    assert (settings.name, list(settings.inputs)) == ("Hall", ["bedroom", "led"])


def test_every_reason_of_the_protections_is_explained():
    assert [
        reason for reason in protections.REASONS if f"`{reason}`" not in text("docs/protections.md")
    ] == []

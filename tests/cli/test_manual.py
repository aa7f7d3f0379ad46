"""The manual's links lead somewhere, and its general examples run."""

import re
from pathlib import Path

import pytest

from heatcall_engine import parse_unit, protections
from heatcall_engine.documents.loaders import load_yaml
from tests.support.manual import blocks

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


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
    exec(blocks("architecture.md", "python")[0], names)
    assert names["unit"].state.to_dict()["furnace"]["phase"] == "pre_purge"


def test_the_settings_example_is_valid():
    settings = parse_unit(load_yaml(blocks("configuration.md", "yaml")[0]))
    assert (settings.name, list(settings.inputs)) == ("Hall", ["bedroom", "led"])


def test_every_reason_of_the_protections_is_explained():
    assert [
        reason for reason in protections.REASONS if f"`{reason}`" not in text("docs/protections.md")
    ] == []

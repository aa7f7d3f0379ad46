"""A newcomer adds a unit and the card in the browser, then sees a cycle, a lockout and a restart."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.card_support import Card, dashboard
from tests.support.home_assistant import setup

NAME = "<i>Upstairs</i> & attic"


@pytest.fixture
def attic(hass):
    """A newcomer has no discovered unit. An earlier test's would be offered before the menu."""
    for flow in hass.command("config_entries/flow/progress"):
        hass.rest("DELETE", f"{setup.FLOWS}/{flow['flow_id']}")
    yield
    for entry in hass.command("config_entries/get", domain="heatcall"):
        if entry["title"] == "Attic":
            setup.remove_entry(hass, entry["entry_id"])


def add_unit(page, hass):
    page.goto(f"{hass.url}/config/integrations/dashboard/add?domain=heatcall")
    page.get_by_role("button", name="OK", exact=True).click()
    page.get_by_text("just trying it").click()
    page.get_by_role("textbox", name="Name").fill("Attic")
    page.get_by_role("spinbutton", name="Speed").fill("60")
    onward = page.get_by_role("button", name=re.compile("Next|Submit"))
    onward.click()
    expect(page.get_by_text("Jumpers and switches")).to_be_visible()
    onward.click()
    page.get_by_role("button", name=re.compile("finish", re.IGNORECASE)).click()


def add_card(page, hass):
    setup.add_dashboard(hass, "card-journey", dashboard())
    page.goto(f"{hass.url}/card-journey?edit=1")
    page.get_by_role("button", name="Add card").click()
    page.get_by_role("tab", name="By card").click()
    page.locator("hui-card-picker").get_by_role("textbox").fill("HeatCall")
    ours = page.locator("hui-card-picker .card").filter(has_text="HeatCall")
    expect(ours).to_have_count(2)
    expect(ours.locator("heatcall-health-card")).to_contain_text("Was there trouble?")
    listing = ours.filter(has=page.locator("heatcall-card"))
    expect(Card(listing).title).to_have_text("Idle")
    listing.locator(".overlay").click()
    editor = page.locator("hui-dialog-edit-card")
    editor.get_by_role("textbox", name="Name").fill(NAME)
    expect(Card(editor)[".name"]).to_have_text(NAME)
    editor.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Done").click()


@pytest.mark.usefixtures("attic")
def test_from_the_config_flow_to_a_lockout(page, hass):
    add_unit(page, hass)
    hass.wait_for("climate.attic", "off")
    add_card(page, hass)
    [saved] = hass.command("lovelace/config", url_path="card-journey")["views"][0]["sections"][0]["cards"]
    assert saved == {"type": "custom:heatcall-card", "entity": "climate.attic", "name": NAME}

    card = Card(page.locator("hui-view"))
    expect(card[".badge"]).to_have_text("Simulated · 60×")
    hass.call("climate.set_temperature", entity_id="climate.attic", hvac_mode="heat", temperature=33)
    expect(card.title).to_have_text("Heating")
    expect(card.words("blower")).to_have_text("Running")
    hass.call("climate.turn_off", entity_id="climate.attic")
    expect(card.title).to_have_text("Idle")

    hass.call("select.select_option", entity_id="select.attic_simulated_fault", option="no_flame")
    hass.call("climate.set_hvac_mode", entity_id="climate.attic", hvac_mode="heat")
    expect(card.title).to_have_text("Stopped for safety")
    expect(card.root.get_by_role("alert")).to_contain_text("would not light")
    expect(card.words("led")).to_have_text("Code 1")

    hass.stop()
    try:
        expect(card.title).to_have_text("Not connected")
    finally:
        hass.start()
    expect(card.title).to_have_text("Stopped for safety")

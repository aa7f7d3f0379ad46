"""What the card says when the furnace has stopped, or when the unit itself is missing."""

import re

from playwright.sync_api import expect

from heatcall_engine.core.faults import is_grave, or_else
from tests.e2e.card_support import HEAT, Card, dashboard, lock_out
from tests.support.home_assistant import setup


def test_a_furnace_that_was_reset_is_not_said_to_be_stopped(card, puppet):
    puppet.become("goodman_gms", role="watch", inputs={"led": {}})
    puppet.flash(puppet.unit.info["codes"]["1"]["pattern"] * 8)
    expect(card.title).to_have_text("Stopped for safety")
    expect(card[".remedy"]).to_contain_text("set the thermostat to Off")
    expect(card.try_again).to_be_hidden()
    puppet.flash([(1, 60)])
    expect(card.words("led")).to_have_text("No code")
    expect(card.title).to_have_text("Waiting for a good start")
    expect(card[".why"]).to_have_text(re.compile(r"showed code 1 on \w+ \d+, .*until it heats"))
    expect(card[".what"]).to_have_text(re.compile("^Earlier"))
    expect(card[".remedy"]).to_be_hidden()


def test_a_board_that_resets_itself_has_yet_to_prove_anything(card, puppet):
    lock_out(puppet)
    puppet.run_until(phase="pre_purge")
    expect(card.title).to_have_text("Clearing the vent")
    expect(card[".why"]).to_contain_text("The alert stands")


def test_a_fault_that_comes_and_goes_is_not_said_to_wait_for_a_good_start(card, puppet):
    puppet.command(**HEAT)
    for is_open in (True, False) * 2:
        puppet.now += 300 if is_open else 10
        puppet.command(faults={"pressure_switch_open": is_open})
    puppet.run_until(phase="heating")
    expect(card[".problem .facts"]).to_contain_text("Comes and goes")
    expect(card[".what"]).to_have_text(re.compile("^Earlier"))
    expect(card.title).to_have_text("Heating")
    expect(card[".why"]).not_to_contain_text("The alert stands")


def test_a_restart_is_offered_for_no_gas_but_never_for_a_rollout(card, puppet):
    lock_out(puppet)  # on a board that blinks one code for both
    expect(card[".remedy"]).to_contain_text("Do not restart")
    puppet.become("white_rodgers_50a55")
    lock_out(puppet)
    expect(card.try_again).to_be_visible()
    puppet.command(faults={"rollout_open": True})
    expect(card[".remedy"]).to_contain_text("Do not restart")
    expect(card.try_again).to_be_hidden()


def test_try_again_brings_the_heat_back(page, hass, add_unit):
    add_unit("Porch", board="white_rodgers_50a55", simulation={"speed": 10})
    setup.add_dashboard(hass, "card-retry", dashboard({"entity": "climate.porch"}))
    hass.call("select.select_option", entity_id="select.porch_simulated_fault", option="no_flame")
    hass.call("climate.set_temperature", entity_id="climate.porch", hvac_mode="heat", temperature=33)
    page.goto(f"{hass.url}/card-retry")
    card = Card(page)
    expect(card.try_again).to_be_visible()
    hass.call("select.select_option", entity_id="select.porch_simulated_fault", option="none")
    card.try_again.click()
    # Well before the board would try again by itself, which at this speed is in six minutes.
    expect(card.title).to_have_text("Heating")


def test_a_doubtful_problem_names_what_else_it_may_be(card, puppet):
    problem = {
        "id": "1",
        "fault": "ignition_lockout",
        "source": "inferred",
        "description": "It did not light.",
    }
    others = ["igniter_fault"]
    puppet.publish(problems=[problem | {"alternatives": others, "or_else": or_else(others)}])
    expect(card[".what"]).to_have_text("Probably: It did not light.")
    expect(card[".otherwise"]).to_have_text("Or else: igniter fault.")


def test_a_danger_is_red_and_first_though_the_board_has_not_locked_out(card, puppet):
    faults = ("limit_open", "rollout_open")
    puppet.publish(
        problems=[{"id": x, "fault": x, "source": "simulated", "grave": is_grave(x, False)} for x in faults]
    )
    expect(card[".what"]).to_contain_text(["escaped from the burner box", "overheated"])
    expect(card.problems.first).to_have_attribute("data-kind", "lockout")
    expect(card.problems.last).to_have_attribute("data-kind", "warning")


def test_the_headline_says_why_a_slow_meter_tells_nothing(card, puppet):
    puppet.become("generic", role="watch", inputs={"power": {}})
    puppet.publish(furnace={"notes": ["meter_too_slow"]})
    expect(card.title).to_have_text("Not known")
    expect(card[".why"]).to_have_text("The power meter reports too rarely to follow a start.")


def test_a_unit_that_is_disabled_deleted_and_added_again(card, puppet, hass):
    hass.command("config_entries/disable", entry_id=puppet.entry, disabled_by="user")
    expect(card.title).to_have_text("Disabled")
    hass.command("config_entries/disable", entry_id=puppet.entry, disabled_by=None)
    expect(card.title).to_have_text("Idle")
    setup.remove_entry(hass, puppet.entry)
    expect(card.title).to_have_text("No such unit")
    expect(card[".cutaway"]).to_be_hidden()
    puppet.entry = setup.add_entry(
        hass, "heatcall", {"next_step_id": "bridge"}, {"prefix": "heatcall"}, {"unit": "stage"}
    )
    expect(card.title).to_have_text("Idle")


def test_a_page_served_before_the_integration_was_set_up_gets_the_card(puppet, page, hass):
    """Such a page lacks our script, and at first nothing of ours is served. Its card is also misspelled."""
    setup.add_dashboard(hass, "card-early", dashboard({"entity": "stage"}))
    page.add_init_script("Object.defineProperty(document, 'scripts', { value: [] })")
    page.route("**/heatcall-card.js", lambda route: route.abort())
    page.route("**/api/heatcall/card.js?1", lambda route: route.fulfill(status=404))
    with page.expect_request("**/api/heatcall/card.js?1"):
        page.goto(f"{hass.url}/card-early")
    page.unroute("**/heatcall-card.js")
    expect(Card(page).title).to_have_text("No such unit")

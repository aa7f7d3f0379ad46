"""The bridge, the broker and Home Assistant each go away, and come back."""

from contextlib import closing

import pytest

from tests.e2e.alerts import Alerts
from tests.support.client import Client
from tests.support.home_assistant import setup

BOARD = "goodman_pcbag123"


def states(hass, unit):
    """But for Acknowledge, which works while a bridge is away."""
    by_id = {each["entity_id"]: each["state"] for each in hass.rest("GET", "states")}
    return {state for id_, state in by_id.items() if f".{unit}" in id_ and "acknowledge" not in id_}


def wait_until_unavailable(hass, unit):
    hass.wait_until(lambda: states(hass, unit) == {"unavailable"}, lambda: f"none of {states(hass, unit)}")


@pytest.mark.parametrize("how", ["stop", "kill"])
def test_entities_are_unavailable_while_the_bridge_is_away_and_settings_last(hass, add_unit, how):
    bridge = add_unit(f"Shed{how}", board=BOARD)
    thermostat = f"climate.shed{how}"
    hass.wait_for(thermostat, "off")
    hass.call("climate.set_temperature", entity_id=thermostat, hvac_mode="heat", temperature=22.5)

    getattr(bridge, how)()
    wait_until_unavailable(hass, f"shed{how}")

    bridge.start()
    hass.wait_for(thermostat, "heat")
    assert hass.entity(thermostat)["attributes"]["temperature"] == 22.5


def test_entities_are_unavailable_while_the_broker_is_away(hass, broker, add_unit):
    add_unit("Garage", board=BOARD)
    hass.wait_for("climate.garage", "off")

    broker.stop()
    try:
        wait_until_unavailable(hass, "garage")
    finally:
        broker.start()

    hass.wait_for("climate.garage", "off")
    hass.call("climate.set_hvac_mode", entity_id="climate.garage", hvac_mode="heat")
    hass.wait_for("climate.garage", "heat")


def test_a_lockout_that_began_while_home_assistant_was_down_is_told_once(hass, broker, add_unit):
    bridge = add_unit("Cabin", board=BOARD, simulation={"speed": 5})
    hass.wait_for("climate.cabin", "off")
    alerts = Alerts(hass, "cabin")

    hass.stop()
    try:
        with closing(Client(broker.port)) as client:
            client.command({"mode": "heat", "target": 25, "faults": {"no_flame": True}}, "cabin")
            client.sees("units/cabin/state", lambda state: state["furnace"]["lockout"])
    finally:
        hass.start()

    (notification,) = hass.wait_until(alerts.notifications, "the notification")
    assert "Cabin has locked out" in notification["title"]

    hass.restart()
    hass.wait_for("binary_sensor.cabin_lockout", "on")
    (standing,) = hass.wait_until(alerts.notifications, "the notification to come back")
    assert standing["message"] == notification["message"]
    assert alerts.all_told() == ["simulated ignition_lockout 1"], bridge.log


def test_a_bridge_that_died_with_home_assistant_is_told_and_activity_stays_true(hass, add_unit):
    bridge = add_unit("Barn", board=BOARD, simulation={"speed": 60})
    hass.wait_for("climate.barn", "off")
    hass.call("select.select_option", entity_id="select.barn_simulated_fault", option="pressure_switch_open")
    hass.call("climate.set_temperature", entity_id="climate.barn", hvac_mode="heat", temperature=25)
    hass.wait_for("sensor.barn_fault", "pressure_switch_open")
    words = {key: f"{{{{ trigger.{key} }}}}" for key in ("notification_id", "title", "message")}
    write = {"action": "persistent_notification.create", "data": words}
    options = {"changes": ["raised", "updated"], "out_of_reach": {"seconds": 2}, "replace_notification": True}
    setup.add_problem_alert(hass, "barn_alert", "event.barn_fault", [write], **options)

    def titles():
        return {each["title"] for each in setup.notifications(hass) if "Barn" in each["title"]}

    hass.stop()
    bridge.kill()
    hass.start()
    hass.wait_until(lambda: titles() == {"[Simulated] Barn has a problem", "Barn is out of reach"}, titles)

    bridge.start()
    hass.wait_until(lambda: titles() == {"[Simulated] Barn has a problem"}, titles)

    def rows():
        found = hass.command("logbook/get_events", start_time="2000-01-01", entity_ids=["event.barn_fault"])
        return [row.get("message") or row.get("attributes", {}).get("event_type") for row in found]

    hass.wait_until(lambda: "resumed" in rows(), rows)
    assert rows().count("raised") == rows().count("[Simulated] Problem: Pressure switch open (code 2)") == 1

"""The bridge, the broker and Home Assistant each go away, and come back."""

from contextlib import closing

import pytest

from tests.e2e.alerts import Alerts
from tests.support.client import Client

BOARD = "goodman_pcbag123"


def states(hass, unit):
    return {each["state"] for each in hass.rest("GET", "states") if f".{unit}" in each["entity_id"]}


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
    # Half an hour without heat is a problem of its own. At this speed, the test times out before that.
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
    assert alerts.all_told() == ["simulated ignition_lockout 1"], bridge.log

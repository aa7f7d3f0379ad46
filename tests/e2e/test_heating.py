"""The main job: a thermostat in Home Assistant runs a furnace over MQTT."""

import pytest

from tests.e2e.alerts import Alerts
from tests.support.home_assistant import RefusedError

BOARD = "goodman_pcbag123"


def history(changes, entity_id):
    return [
        change["new_state"]["state"]
        for change in changes()
        if change["entity_id"] == entity_id and change["old_state"]["state"] != change["new_state"]["state"]
    ]


def test_a_furnace_lights_loses_its_gas_and_locks_out_with_one_alert(hass, add_unit):
    add_unit("Hall", board=BOARD, simulation={"speed": 5, "plant": {"flame_delay": 6}})
    hass.wait_for("sensor.hall_phase", "idle")
    alerts = Alerts(hass, "hall")

    with hass.listen("state_changed") as changes:
        hass.call("climate.set_temperature", entity_id="climate.hall", hvac_mode="heat", temperature=25)
        hass.wait_for("sensor.hall_phase", "heating")
        assert history(changes, "sensor.hall_phase") == ["pre_purge", "ignition", "heating"]
        assert history(changes, "binary_sensor.hall_igniter") == ["on", "off"]
    for part in ("inducer", "gas_valve", "flame", "blower"):
        hass.wait_for(f"binary_sensor.hall_{part}", "on")
    assert hass.entity("climate.hall")["attributes"]["hvac_action"] == "heating"

    hass.call("select.select_option", entity_id="select.hall_simulated_fault", option="no_flame")
    hass.wait_for("binary_sensor.hall_lockout", "on")
    assert hass.state("sensor.hall_phase") == "lockout"
    assert hass.state("sensor.hall_code") == "1"
    assert hass.state("sensor.hall_fault") == "ignition_lockout"
    assert hass.state("binary_sensor.hall_gas_valve") == "off"

    assert alerts.all_told() == ["simulated ignition_lockout 1"]
    assert hass.complaints() == []


def test_the_house_warms_to_the_target_and_the_furnace_stops(hass, add_unit):
    add_unit("Porch", board=BOARD, simulation={"speed": 1200, "house": {"temperature": 17}})
    hass.wait_for("climate.porch", "off")

    hass.call("climate.set_temperature", entity_id="climate.porch", hvac_mode="heat", temperature=20)

    def warm_and_idle():
        thermostat = hass.entity("climate.porch")["attributes"]
        return thermostat["current_temperature"] >= 20 and thermostat["hvac_action"] == "idle"

    hass.wait_until(warm_and_idle, "the house to be warm and the furnace idle")


def test_a_command_that_the_bridge_refuses_is_an_error_and_changes_nothing(hass, add_unit):
    add_unit("Study", board=BOARD)
    hass.wait_for("climate.study", "off")
    unit = hass.command("config/entity_registry/get", entity_id="climate.study")["device_id"]

    with pytest.raises(RefusedError, match="faults"):
        hass.call("heatcall.inject_fault", device_id=unit, fault="high_fire_switch_open")

    assert hass.state("select.study_simulated_fault") == "none"

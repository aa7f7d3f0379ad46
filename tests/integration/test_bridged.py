"""A unit behind MQTT: finding it, losing it, commanding it and feeding it."""

import json
from unittest.mock import Mock

import pytest
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.config_entries import ConfigEntryState
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.heatcall.diagnostics import async_get_config_entry_diagnostics
from custom_components.heatcall.engine.boards import modelled_ids
from tests.integration.flows import add, fields_of, options, reconfigure
from tests.integration.home import told

LOCK_OUT = {"mode": "heat", "target": 25, "faults": {"no_flame": True}}


def discovered(home):
    return home.hass.config_entries.flow.async_progress_by_handler("heatcall")


def unavailable(home):
    states = filter(None, (home.hass.states.get(x) for x in home.entity_ids if "acknowledge" not in x))
    (answer,) = {state.state == "unavailable" for state in states}
    return answer


@pytest.mark.parametrize("board", modelled_ids())
@pytest.mark.parametrize("role", ["simulate", "watch"])
async def test_every_field_of_the_engines_documents_arrives(home, bridge, board, role):
    await bridge.add(board=board, role=role)
    bridge.command(rehearse="limit_open")
    link, unit = home.entry.runtime_data, bridge.unit
    assert (link.info, link.state, link.history) == (bridge.info, unit.state, unit.history)


async def test_discovery_is_offered_once_and_withdrawn_with_the_unit(home, bridge):
    await bridge.start(name="Upstairs")
    assert [flow["context"]["title_placeholders"] for flow in discovered(home)] == [{"name": "Upstairs"}]
    bridge.publish("info", "")
    await home.settle()
    assert not discovered(home)
    await bridge.add()
    await bridge.start(board="generic")
    assert not discovered(home)


async def test_a_custom_prefix_is_added_by_hand_and_can_move(home, bridge):
    bridge.prefix = "home/heating"
    await bridge.start()
    flow = await add(home, "bridge", {"prefix": "home/#"})
    assert flow.error[:2] == ("prefix", "invalid_prefix")
    await flow.submit({"prefix": "heatcall"})
    assert flow.error[:2] == ("prefix", "no_units")
    await flow.submit({"prefix": " home/heating/"}, {"unit": "hall"})
    await home.wait(2)
    await home.set("heat")
    entity_ids = home.entity_ids
    assert (await add(home, "bridge", {"prefix": "home/heating"})).error[1] == "all_added"
    bridge.prefix = "cellar"
    await bridge.start()
    await reconfigure(home, {"prefix": "cellar"}, {"unit": "hall"})
    await home.wait(2)
    assert (home.entry.unique_id, home.entity_ids, home.state("climate.hall")) == (
        "cellar/hall",
        entity_ids,
        "off",
    )


async def test_without_mqtt_the_flow_says_so_and_an_entry_waits(home):
    assert (await add(home, "bridge")).result["reason"] == "mqtt_unavailable"
    info = {"role": "watch", "board": {}, "bridge": "pi"}
    entry = MockConfigEntry(domain="heatcall", data={"prefix": "heatcall", "unit": "hall", "info": info})
    entry.add_to_hass(home.hass)
    await home.hass.config_entries.async_setup(entry.entry_id)
    assert entry.state is ConfigEntryState.SETUP_RETRY
    await home.hass.config_entries.async_unload(entry.entry_id)


async def test_entities_follow_the_bridge_and_the_broker(home, bridge, caplog):
    await bridge.add()
    bridge.publish("availability", "offline")
    assert unavailable(home)
    with pytest.raises(HomeAssistantError, match="Hall is unavailable"):
        await home.call("heatcall.rehearse", device_id=home.device_id, fault="no_heat")
    bridge.publish("availability", "online")
    assert not unavailable(home)
    await bridge.connect(False)
    assert unavailable(home)
    bridge.command(mode="cool")
    await bridge.connect(True)
    assert home.state("climate.hall") == "cool"
    assert (caplog.text.count("Hall is unavailable"), caplog.text.count("Hall is available again")) == (2, 2)
    assert bridge.received == []


async def test_a_command_goes_once_at_qos_0_and_silence_is_an_error(home, bridge):
    await bridge.add()
    bridge.answers = False
    home.hass.loop.call_later(1, bridge.publish, "result", {"id": "someone else's", "ok": True}, False)
    with pytest.raises(HomeAssistantError, match="Hall did not answer"):
        await home.finish(home.set("heat"), within=11)
    ((topic, payload, qos, retain),) = bridge.received
    assert (topic, json.loads(payload)["mode"], qos, retain) == ("heatcall/units/hall/set", "heat", 0, False)
    assert home.state("climate.hall") == "off"


async def test_a_connection_that_has_just_broken_fails_a_command_and_drops_a_reading(
    home, bridge, mqtt_client_mock
):
    await bridge.add(role="control")
    await options(home, {"temperature": "sensor.room"})
    await home.wait(2)
    mqtt_client_mock.publish.side_effect = lambda *message: Mock(mid=0, rc=4)
    await home.report("sensor.room", 19)
    with pytest.raises(HomeAssistantError, match="Hall is unavailable"):
        await home.set("heat")


async def test_a_setting_that_the_bridge_could_not_store_is_reported(home, bridge):
    await bridge.add()
    bridge.saves = False
    await home.set("heat")
    assert (home.state("climate.hall"), set(home.issues)) == ("heat", {"not_saved"})
    bridge.saves = True
    await home.set("off")
    assert not home.issues


async def test_a_bridges_warning_stands_until_it_starts_cleanly(home, bridge):
    await bridge.add(warnings=["The saved state was damaged."])
    assert (
        home.issues["bridge_warning"].translation_placeholders["warnings"] == "The saved state was damaged."
    )
    await bridge.start()
    assert not home.issues


async def test_a_problem_found_with_a_new_unit_is_a_baseline(home, bridge):
    await bridge.start()
    bridge.command(**LOCK_OUT)
    await home.wait(120)
    heard = await home.listen()
    await bridge.add(saved=bridge.unit.save(home.now))
    assert (home.state("binary_sensor.hall_lockout"), heard) == ("on", [])
    assert "problem_with_code" in home.issues


async def test_a_lockout_during_downtime_is_told_once_when_automations_listen(home, bridge):
    await bridge.add()
    await home.unload()
    bridge.command(**LOCK_OUT)
    await home.wait(120)
    await home.boot()
    heard = await home.listen()
    await home.wait(30)
    assert home.state("binary_sensor.hall_lockout") == "on"
    await home.started()
    await home.restart()
    await home.wait(2)
    assert told(heard) == [("raised", "ignition_lockout")]


async def test_the_last_event_outlives_a_restart_while_the_bridge_is_away(home, bridge):
    await bridge.add()
    bridge.command(**LOCK_OUT)
    await home.wait(120)
    time = home.state("event.hall_fault")
    bridge.publish("availability", "offline")
    await home.restart()
    bridge.publish("availability", "online")
    await home.wait(2)
    assert home.state("event.hall_fault") == time != "unknown"


async def test_what_changes_during_an_outage_is_told_after_it(home, bridge):
    await bridge.add()
    heard = await home.listen()
    for command in (LOCK_OUT, {}, {"mode": "off"}):
        await bridge.connect(False)
        bridge.command(**command)
        await home.wait(120)
        await bridge.connect(True)
    assert told(heard) == [("raised", "ignition_lockout"), ("cleared", "ignition_lockout")]


async def test_new_fields_and_words_are_tolerated(home, bridge):
    await bridge.add()
    heard = await home.listen()
    state = bridge.unit.state
    problem = {"id": "x", "fault": "drain_blocked", "source": "observed", "severity": 3}
    furnace = state["furnace"] | {"phase": "self_test", "fault": "drain_blocked", "code": "77", "oil": 1}
    thermostat = state["thermostat"] | {"reason": "peak_price", "action": "musing"}
    bridge.publish(
        "state", state | {"furnace": furnace, "thermostat": thermostat, "problems": [problem], "new": {}}
    )
    await home.settle()
    assert [home.state(f"sensor.hall_{key}") for key in ("phase", "fault", "code")] == [
        "self_test",
        "drain_blocked",
        "77",
    ]
    assert home.attributes()["reason"] == "peak_price"
    assert told(heard) == [("raised", "drain_blocked")]


async def test_a_signal_that_is_left_out_is_unknown_and_a_newer_format_is_unavailable(home, bridge):
    await bridge.add()
    bridge.publish("state", bridge.unit.state | {"furnace": {"source": "observed"}})
    assert home.state("sensor.hall_fault") == home.state("binary_sensor.hall_problem") == "unknown"
    bridge.publish("state", bridge.unit.state | {"version": 2})
    assert unavailable(home)


async def test_entities_follow_a_change_of_board_and_role(home, bridge):
    await bridge.add(board="variable_speed")
    await bridge.start(role="watch")
    await home.wait(2)
    assert home.entity_ids.isdisjoint({"climate.hall", "binary_sensor.hall_humidifier"})
    assert home.state("sensor.hall_phase") == "unknown"


async def test_a_unit_removed_from_its_bridge_can_be_deleted_from_repairs(home, bridge):
    assert await async_setup_component(home.hass, "repairs", {})
    await bridge.add()
    bridge.publish("info", "")
    assert unavailable(home)
    manager = repairs_flow_manager(home.hass)
    flow = await manager.async_init("heatcall", context={"issue_id": home.issues["unit_removed"].issue_id})
    await home.finish(manager.async_configure(flow["flow_id"], {}))
    assert (home.hass.config_entries.async_entries("heatcall"), home.entity_ids, home.issues) == (
        [],
        set(),
        {},
    )


async def test_sensors_are_forwarded_with_their_units(home, bridge):
    fahrenheit = {"unit_of_measurement": "°F"}
    await bridge.add(role="control", inputs={"door": "window"})
    await home.report("sensor.room", 68, fahrenheit)
    await options(home, {"temperature": "sensor.room", "door": "binary_sensor.door"})
    await home.wait(2)
    assert home.attributes()["current_temperature"] == 20
    await home.report("sensor.room", 68, fahrenheit)
    await home.report("sensor.room", "unavailable")
    await bridge.connect(False)
    await home.report("binary_sensor.door", "on", {})
    await home.report("sensor.room", 59, fahrenheit)
    await bridge.connect(True)
    sent = [
        (topic.rpartition("/")[2], payload) for topic, payload, _, retain in bridge.received if not retain
    ]
    room = [("temperature", value) for value in ("68 °F", "68 °F", "unavailable", "59 °F")]
    assert sent == [room[0], ("door", "unavailable"), *room[1:], ("door", "on")]


@pytest.mark.parametrize("how", ["unload", "shutdown"])
async def test_what_is_no_longer_forwarded_is_no_longer_believed(home, bridge, how):
    await bridge.add(role="control", inputs={"led": {}, "door": "window"})
    await home.report("sensor.room", 18)
    await home.report("binary_sensor.led", "on", {})
    await home.report("binary_sensor.door", "on", {})
    await options(
        home, {"temperature": "sensor.room", "led": "binary_sensor.led", "door": "binary_sensor.door"}
    )
    await home.wait(60)
    assert bridge.unit.state["furnace"]["lockout"] is False
    bridge.received.clear()
    await (home.unload() if how == "unload" else home.finish(home.hass.async_stop()))
    await home.settle()
    sent = [(topic, payload) for topic, payload, *_ in bridge.received if "/input/" in topic]
    assert sorted(sent) == [(bridge.topic(f"input/{name}"), "unavailable") for name in ("door", "led")]
    assert bridge.unit.state["furnace"]["lockout"] is None


async def test_a_bridge_hears_that_the_forwarding_goes_on(home, bridge):
    await bridge.add(role="watch")
    await home.report("sensor.room", 18)
    await options(home, {"temperature": "sensor.room"})
    await home.wait(2)
    bridge.answers = False
    await home.wait(60)
    (sign,) = [json.loads(payload) for topic, payload, *_ in bridge.received if topic.endswith("$forwarder")]
    assert sign["readings"] == {"temperature": "18 °C"}


async def test_an_input_with_its_own_source_is_neither_offered_nor_fed(home, bridge):
    await bridge.add(role="control")
    await options(home, {"temperature": "sensor.room"})
    bridge.publish("info", bridge.info | {"own_sources": ["temperature"]})
    await home.wait(2)
    await home.report("sensor.room", 18)
    assert bridge.received == []
    assert [field["name"] for field in fields_of((await options(home)).result)] == ["outdoor", "alerts"]


async def test_results_for_other_clients_are_none_of_our_business(home, bridge, caplog):
    await bridge.add()
    for id_ in (7, "", None, "theirs"):
        bridge.publish("result", {"id": id_, "ok": False, "error": "x" * 5000}, retain=False)
    await home.settle()
    assert "cannot be read" not in caplog.text


async def test_a_problem_that_comes_without_words_gets_the_usual_ones(home, bridge):
    await bridge.add()
    heard = await home.listen()
    problem = {"id": "x", "fault": "ignition_lockout", "code": "1", "lockout": True, "source": "observed"}
    furnace = bridge.unit.state["furnace"] | {"code": "1"}
    bridge.publish("state", bridge.unit.state | {"furnace": furnace, "problems": [problem]})
    await home.settle()
    repair = home.issues["problem_with_code"].translation_placeholders
    for shown in (heard[0], home.attributes("sensor.hall_code"), repair):
        assert "would not light" in shown["description"]
        assert "gas cock" in shown["advice"]


async def test_diagnostics_leave_out_where_the_unit_is(home, bridge):
    await bridge.add()
    report = await async_get_config_entry_diagnostics(home.hass, home.entry)
    assert report["state"] == bridge.unit.state
    assert {report["data"]["prefix"], report["data"]["info"]["bridge"], report["info"]["bridge"]} == {
        "**REDACTED**"
    }

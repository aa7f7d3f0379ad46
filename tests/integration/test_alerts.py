"""One incident gives one alert and one all-clear, by default and through the problem blueprint."""

import pytest
from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.heatcall.sensor import HeatCallSensor
from tests.integration import alerted
from tests.integration.alerted import HOUR
from tests.integration.test_evidence import LOCKOUT, blink

home = alerted.home

PROBLEM = "[Simulated] Hall has a problem"
LOCKED_OUT = "[Simulated] Hall has locked out"
ALL_CLEAR = "[Simulated] Hall: all clear"
AWAY = "Hall is out of reach"


@pytest.fixture(params=["local", "bridged"])
def add(request, home, bridge):
    return home.add if request.param == "local" else bridge.add


async def test_a_lockout_is_told_with_nothing_set_up_and_stands_through_a_restart(home, add):
    await add()
    await home.lock_out()
    [told] = home.notifications
    assert told["title"] == LOCKED_OUT
    assert told["message"].startswith("Probably: The burner would not")
    assert all(
        part in told["message"] for part in ("Or else: flame rollout. Code 1.", "The trouble began on")
    )
    await home.restart()
    assert [each["message"] for each in home.notifications] == [told["message"]]
    await home.mend()
    assert home.titles == [ALL_CLEAR]
    await home.restart()
    assert not home.notifications


@pytest.mark.parametrize(
    ("board", "fault"),
    [
        ("carrier_58sta", "limit_open"),
        ("carrier_58sta", "no_flame"),
        ("york_stellar", "no_flame"),
        ("goodman_pcbag123", "no_flame"),
        ("two_stage_adaptive", "pressure_switch_open"),
    ],
)
async def test_there_is_no_all_clear_until_a_good_start(home, board, fault):
    await home.add(board=board, simulation={"weather": "mild"})
    await home.alert()
    await home.lock_out(fault)
    await home.wait(1.2 * HOUR)
    await home.restart()
    assert home.pushed in ([LOCKED_OUT], [PROBLEM, LOCKED_OUT])
    assert home.titles == [LOCKED_OUT]
    before = home.pushed
    await home.mend()
    assert (home.pushed, home.titles) == ([*before, ALL_CLEAR], [ALL_CLEAR])


async def test_a_fault_that_comes_and_goes_rings_no_more_once_it_has_come_back(home):
    await home.add(board="carrier_58sta")
    await home.alert()
    await home.set("heat", 30)
    for _ in range(6):
        for fault, seconds in (("none", 180), ("pressure_switch_open", 10)):
            await home.inject(fault)
            await home.wait(seconds)
    await home.restart()
    assert home.pushed == [PROBLEM, ALL_CLEAR, PROBLEM]
    assert "This has come back" in home.notifications[0]["message"]
    await home.inject("none")
    await home.wait(600)
    assert "not showing at the moment. This has come back" in home.notifications[0]["message"]
    await home.mend()
    assert home.pushed[3:] == [ALL_CLEAR]


async def test_a_rehearsal_that_ends_during_a_lockout_is_no_all_clear(home):
    await home.add()
    await home.alert()
    await home.lock_out()
    await home.rehearse("limit_open")
    assert len(home.notifications) == 2
    await home.wait(90)
    assert (home.pushed, home.titles) == ([LOCKED_OUT, "[Rehearsal] Hall has a problem"], [LOCKED_OUT])


async def test_a_real_lockout_is_told_once_in_the_owners_name_for_the_unit(home):
    await home.add(role="watch", sensors={"led": "binary_sensor.led"})
    dr.async_get(home.hass).async_update_device(home.device_id, name_by_user="Cellar")
    await home.alert()
    await blink(home, LOCKOUT, 5)
    await home.restart()
    await blink(home, LOCKOUT, 5)
    assert home.pushed == home.titles == ["Cellar has locked out"]
    assert home.notifications[0]["message"].endswith("Observed directly.")


async def test_a_cold_house_is_named_in_the_title(home):
    await home.put("sensor.cellar", 36, unit_of_measurement="°F")
    await home.control(sensors={"room": ["sensor.cellar"]})
    await home.wait(30)
    assert home.written == ["Hall is too cold"]


async def test_what_is_inferred_from_a_cold_duct_is_never_told_as_a_fact(home):
    await home.put("sensor.duct", 64, unit_of_measurement="°F")
    await home.control(sensors={"supply": "sensor.duct"})
    await home.set("heat", 24)
    for _ in range(30):
        await home.put("sensor.duct", 64, unit_of_measurement="°F")
        await home.wait(30)
    assert home.written == ["Hall seems to have a problem"]
    assert home.issues["problem"].translation_placeholders["fault"].startswith("Probably no heat")
    assert home.attributes("binary_sensor.hall_problem")["friendly_name"] == "Hall Problem (inferred)"


async def test_a_guess_reads_as_one_in_the_notification_and_under_repairs(home, bridge):
    await bridge.add()
    await home.lock_out()
    doubt = {"source": "inferred", "code": None, "alternatives": ["igniter_fault", "gas_valve_fault"]}
    state = bridge.unit.state
    bridge.publish("state", state | {key: [state[key][0] | doubt] for key in ("problems", "incidents")})
    await home.settle()
    words = "Probably ignition lockout, or else igniter fault or gas valve fault"
    assert home.titles == ["Hall seems to have locked out"]
    assert "Or else: igniter fault; or gas valve fault." in home.notifications[0]["message"]
    assert home.issues["problem"].translation_placeholders["fault"] == words


async def test_a_cold_house_is_told_in_the_homes_degrees(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    await home.add()
    await home.entry.runtime_data.async_command({"temperature": 2})
    await home.until(lambda: home.notifications, within=HOUR)
    repair = home.issues["problem"].translation_placeholders["description"]
    for text in (
        home.notifications[0]["message"],
        repair,
        home.attributes("event.hall_fault")["description"],
    ):
        assert "41 °F" in text
        assert "°C" not in text


async def test_the_switch_turns_the_notifications_off_for_good(home):
    await home.add()
    await home.lock_out()
    await home.call("switch.turn_off", entity_id="switch.hall_notifications")
    assert not home.notifications
    await home.restart()
    assert (home.state("switch.hall_notifications"), home.titles) == ("off", [])
    assert "problem_with_code" in home.issues
    await home.call("switch.turn_on", entity_id="switch.hall_notifications")
    assert home.titles == [LOCKED_OUT]


async def test_a_dismissed_notification_stays_away_while_nothing_gets_worse(home):
    await home.add(simulation={"weather": "mild"})
    await home.lock_out()
    persistent_notification.async_dismiss_all(home.hass)
    await home.restart()
    await home.wait(1.2 * HOUR)
    await home.mend()
    assert home.written == [LOCKED_OUT]


async def test_a_blueprint_is_not_doubled(home, add):
    await add()
    await home.alert(all_clear=False)
    await home.lock_out()
    assert home.written == home.pushed == [LOCKED_OUT]
    await home.restart()
    assert home.titles == home.pushed == [LOCKED_OUT]
    await home.wait(1.1 * HOUR)
    assert home.titles == [LOCKED_OUT]
    await home.mend()
    assert not home.notifications


async def test_release_0_1s_blueprint_still_tells_a_phone(home, tmp_path):
    first = alerted.RELEASED.with_name("0.1-blueprints") / "problem.yaml"
    (tmp_path / "blueprints/automation/heatcall/problem.yaml").write_bytes(first.read_bytes())
    await home.add()
    await home.alert()
    await home.lock_out()
    assert home.pushed == [LOCKED_OUT]


async def test_a_blueprint_that_is_turned_off_silences_nothing(home):
    await home.add()
    await home.alert()
    await home.call("automation.turn_off", entity_id="all")
    await home.lock_out()
    assert (home.titles, home.pushed) == ([LOCKED_OUT], [])


async def test_only_minor_problems_can_be_skipped(home):
    await home.add(board="two_stage_adaptive", equipment={"heat_stages": 2})
    await home.alert(skip_minor=True)
    await home.inject("high_fire_switch_open")
    await home.set("heat", 30)
    await home.until(lambda: "high_fire_switch_open" in home.faults, within=HOUR)
    assert not home.notifications
    await home.lock_out("pressure_switch_open")
    assert home.pushed[-1] == LOCKED_OUT


async def test_an_entity_that_fails_holds_back_no_alert(home, caplog, monkeypatch):
    await home.add()
    with monkeypatch.context() as broken:
        broken.setattr(HeatCallSensor, "native_value", property(lambda sensor: 1 / 0))
        await home.lock_out()
    assert home.titles == [LOCKED_OUT]
    caplog.clear()


async def test_a_failing_phone_holds_back_nothing_else(home):
    await home.add()
    phones = async_mock_service(
        home.hass, "notify", "send_message", raise_exception=HomeAssistantError("gone")
    )
    echo = {
        "action": "test.echo",
        "data": {"said": "{{ unit }} {{ raised }} {{ fault }} {{ code }} {{ lockout }}"},
    }
    await home.alert(phones=["notify.old", "notify.new"], extra_actions=[echo])
    await home.lock_out()
    assert [call.data["entity_id"] for call in phones] == [["notify.old"], ["notify.new"]]
    assert [call.data["said"] for call in home.echo] == ["Hall True ignition_lockout 1 True"]


async def test_running_the_actions_by_hand_sends_a_marked_test(home):
    await home.add()
    await home.alert()
    await home.call("automation.trigger", entity_id="all")
    assert home.pushed == ["[Rehearsal] HeatCall has a problem"]


async def test_a_bridge_that_died_before_a_restart_is_told_once_and_so_is_its_return(home, bridge):
    await bridge.add()
    await home.alert()
    bridge.publish("availability", "offline")
    await home.wait(5 * 60)
    await home.restart()
    await home.wait(9 * 60)
    assert not home.notifications
    await home.wait(2 * 60)
    await home.restart()
    await home.wait(HOUR)
    assert home.pushed == home.titles == [AWAY]
    assert "bridge_away" in home.issues
    await home.restart()
    bridge.publish("availability", "online")
    await home.wait(2)
    assert home.pushed == [AWAY, "Hall: all clear"]
    assert not home.issues


async def test_an_absence_that_was_never_told_has_no_all_clear(home, bridge):
    await bridge.add()
    await home.alert(out_of_reach={"hours": 1})
    await bridge.connect(False)
    await home.wait(20 * 60)
    assert "bridge_away" in home.issues
    await bridge.connect(True)
    await home.wait(HOUR)
    assert (home.written, home.pushed, home.issues) == ([], [], {})


async def test_a_lockout_stands_while_its_bridge_is_away_and_the_return_is_no_all_clear(home, bridge):
    await bridge.add()
    await home.lock_out()
    bridge.publish("availability", "offline")
    await home.restart()
    await home.wait(16 * 60)
    assert home.titles == [LOCKED_OUT, AWAY]
    bridge.publish("availability", "online")
    await home.wait(2)
    assert home.titles == [LOCKED_OUT, "Hall is back in reach"]


async def test_a_unit_that_cannot_start_is_told(home):
    await home.add(board="no_such_board")
    await home.wait(16 * 60)
    assert home.titles == [AWAY]
    assert "not running" in home.notifications[0]["message"]


@pytest.mark.parametrize("board", ["goodman_pcbag123", "no_such_board"])
@pytest.mark.parametrize("how", ["disable", "delete"])
async def test_a_unit_that_was_put_away_says_no_more(home, how, board):
    entries, entry = home.hass.config_entries, await home.add(board=board)
    await (home.wait(16 * 60) if board == "no_such_board" else home.lock_out())
    assert home.notifications
    if how == "disable":
        await home.finish(entries.async_set_disabled_by(entry.entry_id, ConfigEntryDisabler.USER))
    else:
        await home.finish(entries.async_remove(entry.entry_id))
    await home.wait(HOUR)
    assert not home.notifications


@pytest.mark.parametrize(
    "junk", [[1], {"alert": {"seen": [7]}}, {"told": {"followed": {"alert": {"incident": 3}}}}]
)
async def test_with_a_damaged_memory_what_stands_is_told_again(home, hass_storage, junk):
    await home.add()
    await home.alert()
    await home.lock_out()
    await home.unload()
    hass_storage[f"heatcall.{home.entry.entry_id}.alerts"]["data"] = junk
    await home.load()
    assert home.pushed == [LOCKED_OUT, LOCKED_OUT]


@pytest.mark.parametrize("alive", [True, False])
async def test_an_online_that_the_broker_kept_through_a_power_cut_is_put_to_the_test(home, bridge, alive):
    await bridge.add(role="watch")
    bridge.answers = alive
    await home.restart()
    await home.wait(18 * 60)
    assert home.titles == ([] if alive else [AWAY])
    assert len(bridge.received) == 1 or not alive
    await home.restart()
    await home.wait(5 * 60)
    assert set(home.written) == (set() if alive else {AWAY})
    bridge.answers = True
    await home.wait(61)
    assert home.state("sensor.hall_phase") != "unavailable"
    assert home.titles == ([] if alive else ["Hall: all clear"])

"""The blueprints, loaded as a user's copies are and fired by entity states."""

import logging
import shutil
from datetime import timedelta
from itertools import count
from pathlib import Path

import pytest
import yaml
from homeassistant.components import persistent_notification
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_mock_service

from tests.integration.home import Home
from tests.support.manual import blocks

BLUEPRINTS = Path(__file__).parents[2] / "blueprints"
HOUR = 3600
LOCKOUT = {
    "id": "a1",
    "fault": "ignition_lockout",
    "code": "14",
    "lockout": True,
    "source": "observed",
    "description": "The burner would not light.",
    "advice": "Check the gas.",
}
ECHO = [{"action": "test.echo", "data": {"title": "{{ title }}"}}]


def yaml_examples(page):
    return [yaml.safe_load(block) for block in blocks(page, "yaml")]


class Alerted(Home):
    """A home with a phone, and one automation made from a blueprint."""

    def __init__(self, hass, freezer):
        super().__init__(hass, freezer)
        self.phone = async_mock_service(hass, "notify", "send_message")
        self.echo = async_mock_service(hass, "test", "echo")
        self._events = count(1)

    async def use(self, blueprint, **inputs):
        automation = {
            "alias": "Alert",
            "use_blueprint": {"path": f"heatcall/{blueprint}.yaml", "input": inputs},
        }
        assert await async_setup_component(self.hass, "automation", {"automation": automation})
        assert self.state("automation.alert") == "on"

    async def put(self, entity_id, state, **attributes):
        await self.report(entity_id, state, attributes)

    async def fire(self, event_type, **changes):
        moment = dt_util.utcnow() + timedelta(milliseconds=next(self._events))
        await self.put("event.hall_fault", moment.isoformat(), event_type=event_type, **LOCKOUT | changes)

    @property
    def notifications(self):
        return list(persistent_notification._async_get_or_create_notifications(self.hass).values())


@pytest.fixture
async def home(hass, freezer, tmp_path, caplog):
    freezer.move_to((dt_util.now() + timedelta(days=1)).replace(hour=12, minute=1, second=0))
    hass.config.config_dir = str(tmp_path)
    await hass.async_add_executor_job(shutil.copytree, BLUEPRINTS, tmp_path / "blueprints")
    assert await async_setup_component(hass, "persistent_notification", {})
    home = Alerted(hass, freezer)
    await home.add()
    yield home
    await home.call("automation.turn_off", entity_id="all")
    await home.close()
    complaints = [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING]
    assert not [record.message for record in complaints if "template" in record.message.lower()]


async def test_a_units_own_lockout_raises_the_alert_and_a_good_start_ends_it(home):
    await home.use("problem", fault_events=["event.hall_fault"], skip_minor=True)
    await home.call("select.select_option", entity_id="select.hall_simulated_fault", option="no_flame")
    await home.set("heat", 30)
    await home.until(lambda: home.notifications, within=HOUR)
    [told] = home.notifications
    assert told["title"] == "[Simulated] Hall has locked out"
    assert "Code 1.\n\nWhat to check: If you smell gas" in told["message"]
    await home.call("select.select_option", entity_id="select.hall_simulated_fault", option="none")
    await home.until(lambda: not home.notifications, within=2 * HOUR)


async def test_a_units_own_thermostat_raises_the_freeze_warning(home):
    await home.use("freeze", room="climate.hall")
    await home.entry.runtime_data.async_command({"temperature": 6})
    await home.until(lambda: home.notifications, within=HOUR)
    assert home.notifications[0]["title"] == "Hall: risk of freezing"


async def test_a_units_own_blower_raises_the_filter_reminder_and_its_button_ends_it(home):
    await home.use("filter", filter_hours="sensor.hall_filter_hours", life=2)
    await home.set("fan_only")
    await home.until(lambda: home.notifications, within=7 * HOUR)
    await home.call("button.press", entity_id="button.hall_reset_filter")
    assert not home.notifications


@pytest.fixture
async def staged(home):
    """The unit's entities are there, and their states are the test's to set."""
    await home.unload()
    await home.put("event.hall_fault", "unknown")
    return home


async def test_a_lockout_is_told_with_no_phone_set_up(staged):
    await staged.use("problem", fault_events=["event.hall_fault"])
    await staged.fire("raised")
    [told] = staged.notifications
    assert told["title"] == "Hall has locked out"
    assert told["message"] == (
        "The burner would not light. Code 14.\n\nWhat to check: Check the gas.\n\nObserved directly."
    )
    assert not staged.phone


@pytest.mark.parametrize(
    ("changes", "title", "words"),
    [
        ({"source": "simulated"}, "[Simulated] Hall has locked out", "not a real one"),
        ({"source": "rehearsal"}, "[Rehearsal] Hall has locked out", "nothing is wrong"),
        ({"source": "inferred", "code": None}, "Hall seems to have locked out", "light.\n\nWhat"),
        ({"lockout": False, "code": "on"}, "Hall has a problem", "steady on"),
        ({"fault": "new_fault", "source": "new_source"}, "Hall has locked out", "Check the gas."),
    ],
)
async def test_an_alert_says_how_it_is_known(staged, changes, title, words):
    await staged.use("problem", fault_events=["event.hall_fault"])
    await staged.fire("raised", **changes)
    [told] = staged.notifications
    assert told["title"] == title
    assert words in told["message"]


async def test_each_problem_has_its_own_notification_until_it_ends(staged):
    await staged.use("problem", fault_events=["event.hall_fault"], phones=["notify.phone"])
    await staged.fire("raised")
    await staged.fire("raised", id="a2", fault="freeze_risk", lockout=False)
    await staged.fire("cleared")
    assert [told["title"] for told in staged.notifications] == ["Hall has a problem"]
    assert len(staged.phone) == 2


async def test_an_all_clear_replaces_the_alert(staged):
    await staged.use("problem", fault_events=["event.hall_fault"], phones=["notify.phone"], all_clear=True)
    await staged.fire("raised")
    await staged.fire("cleared")
    assert [told["title"] for told in staged.notifications] == ["Hall: all clear"]
    assert [call.data["title"] for call in staged.phone] == ["Hall has locked out", "Hall: all clear"]


async def test_a_failing_phone_holds_back_nothing_else(staged):
    phones = async_mock_service(
        staged.hass, "notify", "send_message", raise_exception=HomeAssistantError("gone")
    )
    await staged.use(
        "problem", fault_events=["event.hall_fault"], phones=["notify.old", "notify.new"], extra_actions=ECHO
    )
    await staged.fire("raised")
    assert [call.data["entity_id"] for call in phones] == [["notify.old"], ["notify.new"]]
    assert [call.data["title"] for call in staged.echo] == ["Hall has locked out"]


async def test_only_minor_problems_can_be_skipped(staged):
    await staged.use("problem", fault_events=["event.hall_fault"], skip_minor=True)
    await staged.fire("raised", fault="weak_flame", lockout=False)
    assert not staged.notifications
    await staged.fire("raised", id="a2", fault="weak_flame", lockout=False, source="rehearsal")
    await staged.fire("raised", id="a3", fault="no_heat", lockout=False)
    assert len(staged.notifications) == 2


async def test_a_reload_repeats_nothing(staged):
    await staged.use("problem", fault_events=["event.hall_fault"], phones=["notify.phone"], all_clear=True)
    await staged.fire("raised")
    last = staged.hass.states.get("event.hall_fault")
    await staged.put("event.hall_fault", "unavailable")
    await staged.wait(5)
    await staged.put("event.hall_fault", last.state, **last.attributes)
    await staged.wait(HOUR)
    assert len(staged.phone) == 1


async def test_a_unit_that_stays_out_of_reach_is_a_problem(staged):
    await staged.use("problem", fault_events=["event.hall_fault"], all_clear=True)
    await staged.put("event.hall_fault", "unavailable")
    await staged.wait(14 * 60)
    assert not staged.notifications
    await staged.wait(2 * 60)
    assert [told["title"] for told in staged.notifications] == ["Hall is out of reach"]
    await staged.put("event.hall_fault", "unknown")
    assert [told["title"] for told in staged.notifications] == ["Hall: all clear"]


async def test_the_manuals_examples_run(staged):
    spoken = async_mock_service(staged.hass, "tts", "speak")
    turned_on = async_mock_service(staged.hass, "climate", "turn_on")
    examples = yaml_examples("automations.md")
    assert await async_setup_component(staged.hass, "automation", {"automation": examples})
    await staged.fire("raised", id="a0", source="rehearsal")
    await staged.fire("raised")
    await staged.fire("cleared")
    assert [call.data["message"] for call in spoken] == [
        "[Rehearsal] Hall has locked out",
        "Hall has locked out",
    ]
    assert not turned_on
    await staged.put("binary_sensor.hall_lockout", "on")
    assert len(turned_on) == 1


async def test_the_manuals_schedule_sets_presets_and_leaves_away_alone(home):
    recipe = yaml_examples("thermostat.md")[-1]
    assert await async_setup_component(home.hass, "automation", {"automation": recipe})
    for schedule, preset in (("on", "comfort"), ("off", "sleep")):
        await home.put("schedule.heating", schedule)
        assert home.attributes()["preset_mode"] == preset
    await home.climate("set_preset_mode", preset_mode="away")
    await home.put("schedule.heating", "on")
    assert home.attributes()["preset_mode"] == "away"


async def test_running_the_actions_by_hand_sends_a_marked_test(staged):
    await staged.use("problem", fault_events=["event.hall_fault"], phones=["notify.phone"])
    await staged.hass.services.async_call("automation", "trigger", {"entity_id": "all"}, blocking=True)
    assert [call.data["title"] for call in staged.phone] == ["[Rehearsal] HeatCall has a problem"]


@pytest.mark.parametrize(
    ("inputs", "degrees", "safe", "cold"),
    [
        ({}, "°C", 8, 7.9),
        ({}, "°F", 47, 46),
        ({"below": 50, "scale": "°F"}, "°F", 50, 49),
        ({"below": 50, "scale": "°F"}, "°C", 10, 0),
    ],
)
async def test_the_freeze_limit_holds_in_either_scale(staged, inputs, degrees, safe, cold):
    await staged.use("freeze", room="climate.hall", **inputs)
    await staged.put("climate.hall", "off", current_temperature=safe, temperature_unit=degrees)
    assert not staged.notifications
    await staged.put("climate.hall", "off", current_temperature=cold, temperature_unit=degrees)
    [told] = staged.notifications
    assert f"It was {cold} {degrees} there" in told["message"]


async def test_a_missing_reading_is_not_a_cold_one(staged):
    await staged.use("freeze", room="climate.hall")
    await staged.put("climate.hall", "heat", current_temperature=None, temperature_unit="°C")
    await staged.put("climate.hall", "unavailable")
    await staged.wait(10 * 60)
    assert not staged.notifications


async def test_a_cold_room_warns_once_then_every_few_hours_then_at_the_next_fall(staged):
    async def read(value):
        await staged.put("sensor.cellar", value, unit_of_measurement="°C")

    await read(7)
    await staged.use("freeze", room="sensor.cellar", phones=["notify.phone"], extra_actions=ECHO)
    await staged.wait(5 * 60)
    assert len(staged.phone) == len(staged.echo) == 1
    for value in (8.2, 7.8, "unavailable", 7.5):
        await read(value)
    await staged.wait(2 * HOUR)
    assert len(staged.phone) == 1
    await staged.wait(HOUR + 60)
    await staged.wait(5 * 60)
    assert len(staged.phone) == 2
    await read(12)
    await read(6)
    assert len(staged.phone) == 3


@pytest.mark.parametrize(("unit", "fresh", "used"), [("h", 499, 600), ("d", 20, 25), ("min", 600, 36000)])
async def test_the_filter_reminder_comes_daily_until_the_reset(staged, unit, fresh, used):
    await staged.put("sensor.hall_filter_hours", fresh, unit_of_measurement=unit)
    await staged.use(
        "filter", filter_hours="sensor.hall_filter_hours", phones=["notify.phone"], extra_actions=ECHO
    )
    await staged.wait(7 * HOUR)
    assert not staged.notifications
    await staged.put("sensor.hall_filter_hours", used, unit_of_measurement=unit)
    await staged.wait(24 * HOUR)
    await staged.wait(24 * HOUR)
    [told] = staged.notifications
    assert told["title"] == "Hall: time to change the filter"
    assert "about 600 hours" in told["message"]
    await staged.put("sensor.hall_filter_hours", 0, unit_of_measurement=unit)
    assert not staged.notifications
    assert len(staged.phone) == len(staged.echo) == 2

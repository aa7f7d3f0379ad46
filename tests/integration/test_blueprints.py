"""The blueprints, loaded as a user's copies are and fired by entity states."""

import asyncio
import logging
import shutil
from datetime import timedelta
from itertools import count
from pathlib import Path

import pytest
from homeassistant.components import persistent_notification
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_fire_time_changed,
    async_mock_service,
)

BLUEPRINTS = Path(__file__).parents[2] / "blueprints"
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


class Home:
    """A Home Assistant with a unit's entities, a phone, and one automation made from a blueprint."""

    def __init__(self, hass, freezer):
        self.hass = hass
        self.freezer = freezer
        self.phone = async_mock_service(hass, "notify", "send_message")
        self.echo = async_mock_service(hass, "test", "echo")
        self.events = count(1)

    async def use(self, blueprint, **inputs):
        automation = {
            "alias": "Alert",
            "use_blueprint": {"path": f"heatcall/{blueprint}.yaml", "input": inputs},
        }
        assert await async_setup_component(self.hass, "automation", {"automation": automation})
        assert self.hass.states.get("automation.alert").state == "on"

    async def set(self, entity_id, state, **attributes):
        self.hass.states.async_set(entity_id, state, attributes)
        await self.settle()

    async def fire(self, event_type, **changes):
        moment = dt_util.utcnow() + timedelta(milliseconds=next(self.events))
        await self.set("event.hall_fault", moment.isoformat(), event_type=event_type, **LOCKOUT | changes)

    async def wait(self, **duration):
        self.freezer.tick(timedelta(**duration))
        async_fire_time_changed(self.hass)
        await self.settle()

    async def settle(self):
        """Run all that is ready. `async_block_till_done` would wait out the freeze warning's pause."""
        for _ in range(50):
            await asyncio.sleep(0)

    @property
    def notifications(self):
        return list(persistent_notification._async_get_or_create_notifications(self.hass).values())


@pytest.fixture
async def home(hass, freezer, tmp_path, device_registry, entity_registry, caplog):
    freezer.move_to(dt_util.now().replace(hour=12, minute=1, second=0))
    hass.config.config_dir = str(tmp_path)
    await hass.async_add_executor_job(shutil.copytree, BLUEPRINTS, tmp_path / "blueprints")
    assert await async_setup_component(hass, "persistent_notification", {})
    entry = MockConfigEntry(domain="test")
    entry.add_to_hass(hass)
    device = device_registry.async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("test", "hall")}, name="Hall"
    )
    for domain, key in (("event", "fault"), ("sensor", "filter_hours")):
        entity_registry.async_get_or_create(
            domain, "test", key, config_entry=entry, device_id=device.id, suggested_object_id=f"hall_{key}"
        )
    hass.states.async_set("event.hall_fault", "unknown")
    yield Home(hass, freezer)
    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)
    complaints = [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING]
    assert not [record.message for record in complaints if "template" in record.message.lower()]


async def test_a_lockout_is_told_with_no_phone_set_up(home):
    await home.use("problem", fault_events=["event.hall_fault"])
    await home.fire("raised")
    [told] = home.notifications
    assert told["title"] == "Hall has locked out"
    assert told["message"] == (
        "The burner would not light. Code 14.\n\nWhat to check: Check the gas.\n\nObserved by a sensor."
    )
    assert not home.phone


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
async def test_an_alert_says_how_it_is_known(home, changes, title, words):
    await home.use("problem", fault_events=["event.hall_fault"])
    await home.fire("raised", **changes)
    [told] = home.notifications
    assert told["title"] == title
    assert words in told["message"]


async def test_each_problem_has_its_own_notification_until_it_ends(home):
    await home.use("problem", fault_events=["event.hall_fault"], phones=["notify.phone"])
    await home.fire("raised")
    await home.fire("raised", id="a2", fault="freeze_risk", lockout=False)
    await home.fire("cleared")
    assert [told["title"] for told in home.notifications] == ["Hall has a problem"]
    assert len(home.phone) == 2


async def test_an_all_clear_replaces_the_alert(home):
    await home.use("problem", fault_events=["event.hall_fault"], phones=["notify.phone"], all_clear=True)
    await home.fire("raised")
    await home.fire("cleared")
    assert [told["title"] for told in home.notifications] == ["Hall: all clear"]
    assert [call.data["title"] for call in home.phone] == ["Hall has locked out", "Hall: all clear"]


async def test_a_failing_phone_holds_back_nothing_else(home):
    phones = async_mock_service(
        home.hass, "notify", "send_message", raise_exception=HomeAssistantError("gone")
    )
    await home.use(
        "problem", fault_events=["event.hall_fault"], phones=["notify.old", "notify.new"], extra_actions=ECHO
    )
    await home.fire("raised")
    assert [call.data["entity_id"] for call in phones] == [["notify.old"], ["notify.new"]]
    assert [call.data["title"] for call in home.echo] == ["Hall has locked out"]


async def test_lockouts_only_still_passes_rehearsals(home):
    await home.use("problem", fault_events=["event.hall_fault"], lockouts_only=True)
    await home.fire("raised", lockout=False)
    assert not home.notifications
    await home.fire("raised", id="a2", lockout=False, source="rehearsal")
    await home.fire("raised", id="a3")
    assert len(home.notifications) == 2


async def test_a_reload_repeats_nothing(home):
    await home.use("problem", fault_events=["event.hall_fault"], phones=["notify.phone"], all_clear=True)
    await home.fire("raised")
    last = home.hass.states.get("event.hall_fault")
    await home.set("event.hall_fault", "unavailable")
    await home.wait(seconds=5)
    await home.set("event.hall_fault", last.state, **last.attributes)
    await home.wait(hours=1)
    assert len(home.phone) == 1


async def test_a_unit_that_stays_out_of_reach_is_a_problem(home):
    await home.use("problem", fault_events=["event.hall_fault"], all_clear=True)
    await home.set("event.hall_fault", "unavailable")
    await home.wait(minutes=14)
    assert not home.notifications
    await home.wait(minutes=2)
    assert [told["title"] for told in home.notifications] == ["Hall is out of reach"]
    await home.set("event.hall_fault", "unknown")
    assert [told["title"] for told in home.notifications] == ["Hall: all clear"]


async def test_running_the_actions_by_hand_sends_a_marked_test(home):
    await home.use("problem", fault_events=["event.hall_fault"], phones=["notify.phone"])
    await home.hass.services.async_call("automation", "trigger", {"entity_id": "all"}, blocking=True)
    assert [call.data["title"] for call in home.phone] == ["[Rehearsal] HeatCall has a problem"]


@pytest.mark.parametrize(
    ("inputs", "degrees", "safe", "cold"),
    [
        ({}, "°C", 8, 7.9),
        ({}, "°F", 47, 46),
        ({"below": 50, "scale": "°F"}, "°F", 50, 49),
        ({"below": 50, "scale": "°F"}, "°C", 10, 0),
    ],
)
async def test_the_freeze_limit_holds_in_either_scale(home, inputs, degrees, safe, cold):
    await home.use("freeze", room="climate.hall", **inputs)
    await home.set("climate.hall", "off", current_temperature=safe, temperature_unit=degrees)
    assert not home.notifications
    await home.set("climate.hall", "off", current_temperature=cold, temperature_unit=degrees)
    [told] = home.notifications
    assert f"It was {cold} {degrees} there" in told["message"]


async def test_a_missing_reading_is_not_a_cold_one(home):
    await home.use("freeze", room="climate.hall")
    await home.set("climate.hall", "heat", current_temperature=None, temperature_unit="°C")
    await home.set("climate.hall", "unavailable")
    await home.wait(minutes=10)
    assert not home.notifications


async def test_a_cold_room_warns_once_then_every_few_hours_then_at_the_next_fall(home):
    async def read(value):
        await home.set("sensor.cellar", value, unit_of_measurement="°C")

    await read(7)
    await home.use("freeze", room="sensor.cellar", phones=["notify.phone"], extra_actions=ECHO)
    await home.wait(minutes=5)
    assert len(home.phone) == len(home.echo) == 1
    for value in (8.2, 7.8, "unavailable", 7.5):
        await read(value)
    await home.wait(hours=2)
    assert len(home.phone) == 1
    await home.wait(hours=1, minutes=1)
    await home.wait(minutes=5)
    assert len(home.phone) == 2
    await read(12)
    await read(6)
    assert len(home.phone) == 3


@pytest.mark.parametrize(("unit", "fresh", "used"), [("h", 499, 600), ("d", 20, 25), ("min", 600, 36000)])
async def test_the_filter_reminder_comes_daily_until_the_reset(home, unit, fresh, used):
    await home.set("sensor.hall_filter_hours", fresh, unit_of_measurement=unit)
    await home.use(
        "filter", filter_hours="sensor.hall_filter_hours", phones=["notify.phone"], extra_actions=ECHO
    )
    await home.wait(hours=7)
    assert not home.notifications
    await home.set("sensor.hall_filter_hours", used, unit_of_measurement=unit)
    await home.wait(days=1)
    await home.wait(days=1)
    [told] = home.notifications
    assert told["title"] == "Hall: time to change the filter"
    assert "about 600 hours" in told["message"]
    await home.set("sensor.hall_filter_hours", 0, unit_of_measurement=unit)
    assert not home.notifications
    assert len(home.phone) == len(home.echo) == 2

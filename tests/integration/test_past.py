"""A new watching unit learns from a real recorder."""

import logging
from datetime import timedelta

import pytest
from homeassistant.components import persistent_notification
from homeassistant.components.recorder.db_schema import RecorderRuns
from homeassistant.helpers.recorder import get_instance, session_scope
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from pytest_homeassistant_custom_component.components.recorder.common import async_wait_recording_done

from custom_components.heatcall.engine.tools.logbook.days import by_day
from tests.integration.flows import add, options

WALL = "climate.wall"
PROBLEM = "binary_sensor.wall_heating_problem"


@pytest.fixture
def mock_recorder_before_hass(async_test_recorder):
    pass


@pytest.fixture
def record(recorder_mock, home, caplog):
    caplog.set_level(logging.WARNING, "sqlalchemy.engine")
    home.hass.config.units = US_CUSTOMARY_SYSTEM

    def record(minutes, action, room):
        attributes = {"hvac_modes": ["heat"], "hvac_action": action, "current_temperature": room}
        home.hass.states.async_set(WALL, "heat", attributes | {"temperature": 68})
        home.freezer.tick(timedelta(minutes=minutes))

    yield record
    assert not [one for one in caplog.get_records("call") if "could not learn" in one.getMessage()]


def healthy(record, hours):
    for _ in range(hours):
        for minutes, action, room in (
            (10, "heating", 67),
            (10, "heating", 68),
            (20, "idle", 69),
            (20, "idle", 68),
        ):
            record(minutes, action, room)


async def watch(home, **more):
    await async_wait_recording_done(home.hass)
    await add(home, "thermostat", {"thermostat": WALL, **more})
    return home.entry.runtime_data


async def test_the_past_fills_the_log_once_and_alerts_nobody(home, record):
    healthy(record, 40)
    for room in [*range(67, 55, -1), *range(56, 68)]:
        record(20, "heating", room)
    record(5, "idle", 68)
    link = await watch(home)
    await home.wait(600)
    assert [(one["fault"], bool(one["until"])) for one in link.history] == [("no_heat", True)]
    assert (home.attributes(PROBLEM)["faults"], home.issues, link.state["incidents"]) == ([], {}, [])
    assert not persistent_notification._async_get_or_create_notifications(home.hass)
    assert home.state("event.wall_heating_fault") == "unknown"
    await home.restart()
    log = await home.finish(home.entry.runtime_data.log.async_read())
    assert (len(log.cycles), home.state("sensor.wall_heating_starts"), len(log.problems)) == (41, "41", 1)


async def test_a_stop_that_still_stands_is_told(home, record):
    healthy(record, 24)
    for room in range(67, 55, -1):
        record(20, "heating", room)
    await watch(home)
    await home.wait(600)
    assert home.attributes(PROBLEM)["faults"] == ["no_heat"]
    assert persistent_notification._async_get_or_create_notifications(home.hass)


@pytest.mark.parametrize("power_cut", [False, True])
async def test_nothing_is_counted_while_home_assistant_was_off(home, record, power_cut):
    healthy(record, 3)
    record(1, "heating", 67)
    stopped = dt_util.utcnow()
    started = stopped + timedelta(days=2)

    def restart():
        with session_scope(hass=home.hass) as session:
            run = session.query(RecorderRuns).one()
            run.start, run.closed_incorrect = stopped - timedelta(days=1), power_cut
            run.end = started if power_cut else stopped
            session.add(RecorderRuns(start=started))

    await get_instance(home.hass).async_add_executor_job(restart)
    home.freezer.move_to(started)
    record(10, "idle", 68)
    link = await watch(home)
    assert link.state["totals"]["burner_seconds"] == pytest.approx(3600, rel=0.1)
    assert not link.history


async def test_with_nothing_recorded_it_starts_afresh(home, record):
    get_instance(home.hass).set_enable(False)
    healthy(record, 2)
    link = await watch(home)
    assert (link.available, link.state["totals"]["starts"]) == (True, 0)


async def test_a_day_that_was_seen_in_part_has_no_weather_and_a_later_rating_prices_the_past(home, record):
    for hour in range(24 * 4):
        home.hass.states.async_set("weather.home", "snowy", {"temperature": 20 + hour % 5})
        if 40 <= hour < 54:
            home.hass.states.async_set(WALL, "unavailable")
            home.freezer.tick(timedelta(hours=1))
        else:
            healthy(record, 1)
    await watch(home, outdoor="weather.home")
    await options(home, "fuel", {"kind": "natural_gas", "price": "$1/therm", "rated_input": 100_000})
    link = home.entry.runtime_data
    hours = [day["burner_seconds"] / 3600 for day in link.days[:-1] if day["outdoor"] is not None]
    assert hours
    assert min(hours) > 6
    log = await home.finish(link.log.async_read())
    days = by_day(log._replace(info=link.info), dt_util.get_default_time_zone())
    assert log.fuel.cost(sum(day.gas_kwh for day in days)) == pytest.approx(82 / 3, rel=0.1)

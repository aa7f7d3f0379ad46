"""A home whose thermostat is somebody else's."""

import pytest

from heatcall_engine import HeatCallError, Reading, Unit, parse_unit
from tests.engine.control.room import HOUR, MINUTE, Room


def test_only_a_watching_unit_takes_a_target():
    settings = {"board": "generic", "inputs": {"target": {"unit": "F"}}}
    unit = Unit(parse_unit(settings | {"role": "watch"}), 0)
    unit.observe(Reading("target", 68), 0)
    assert unit.state.thermostat.outdoor is None
    with pytest.raises(HeatCallError, match="use role watch"):
        parse_unit(settings | {"role": "control"})


def nights(room, count, low, target):
    """A setback to `low` each night, and heat that brings the room back."""
    for _ in range(count):
        room.observe("target", low if target else None)
        room.drift(20, (low - 20) / 8, 8 * HOUR, 15 * MINUTE)
        room.observe("target", 20 if target else None)
        room.drift(low, (20 - low) / 2, 2 * HOUR, 15 * MINUTE)


@pytest.mark.parametrize(("target", "told_above"), [(True, 15.5), (False, 9)])
@pytest.mark.parametrize("low", [17, 13])
def test_a_setback_raises_nothing_and_a_house_that_nothing_heats_does(target, told_above, low):
    room = Room(20, role="watch", inputs={"target": {}})
    nights(room, 2, low, target)
    assert room.events == []
    room.restart()
    level = 20
    while not room.faults and level > 5:
        room.drift(level, -0.8, 15 * MINUTE, 15 * MINUTE)
        level -= 0.2
    assert (room.faults, level > told_above - 0.5) == (["colder_than_usual"], True)
    room.drift(level, 3, 2 * HOUR, 5 * MINUTE)
    assert room.faults == []


def test_a_cold_house_whose_heat_is_called_is_not_said_to_have_no_call():
    room = Room(20, role="watch", inputs={"target": {}, "w1": {}})
    room.observe("target", 20)
    room.observe("w1", True)
    room.drift(20, -1, 6 * HOUR, 5 * MINUTE)
    assert room.faults == ["no_heat"]


@pytest.mark.parametrize(("heated", "other_sensor"), [(True, False), (False, False), (True, True)])
def test_with_no_outdoor_reading_a_lost_thermostat_is_urgent_if_the_house_needed_it(heated, other_sensor):
    inputs = {"target": {}, "action": {}, "temperature": {}} | ({"den": "room"} if other_sensor else {})
    room = Room(20, role="watch", inputs=inputs)
    room.observe("target", 20)
    for _ in range(8):
        room.observe("den", 20) if other_sensor else None
        room.observe("action", "heating" if heated else "idle")
        room.drift(19.8, 1.2, 20 * MINUTE, 10 * MINUTE)
        room.observe("action", "idle")
        room.drift(20.2, -0.6, 40 * MINUTE, 10 * MINUTE)
    for name in ("target", "temperature", "action"):
        room.observe(name, "unavailable")
    room.wait(HOUR)
    assert [(x["fault"], x["urgent"]) for x in room.alerts] == [("sensor_lost", heated and not other_sensor)]


def test_each_fuel_that_fails_is_told_and_one_that_recovers_is_no_all_clear_for_the_other():
    inputs = {terminal: {} for terminal in ("w1", "y1", "o")}
    room = Room(20, role="watch", inputs=inputs, equipment={"heat_pump": "o"})

    def call(terminal):
        for name in inputs:
            room.observe(name, name == terminal)

    for terminal, start in (("w1", 20), ("y1", 18)):
        call(terminal)
        room.drift(start, -1, 2 * HOUR)
    room.drift(16, 3, 90 * MINUTE)
    call(None)
    room.drift(20.5, -0.5, 2 * HOUR)
    assert (room.faults, [alert["type"] for alert in room.alerts]) == ([], ["raised", "raised"])
    call("w1")
    room.drift(19.5, 3, HOUR)
    call(None)
    room.drift(22.5, -0.5, HOUR)
    assert [alert["type"] for alert in room.alerts] == ["raised", "raised", "cleared"]

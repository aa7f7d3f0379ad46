"""The thermostat's findings, with the words that say which sensor is meant and what is done meanwhile."""

from __future__ import annotations

from collections.abc import Iterable

from ..core.signals import Finding, Source
from ..core.words import join, say
from ..room.rooms import Rooms
from ..room.sensors import RoomSensor
from ..room.traits import SLOWEST_PACE
from .limits import Limit
from .regulator import Regulator
from .room_watch import Room
from .windows import Windows

_UNANSWERED = {1: "no_heat", -1: "no_cooling"}


def findings(
    room: Room,
    regulator: Regulator,
    windows: Windows,
    cold: Limit,
    hot: Limit,
    cold_alert: float,
    could_freeze: bool,
) -> tuple[Finding, ...]:
    """Return all that is wrong now."""
    rooms, left_below, found = room.sensors, room.left_cold.limit, []
    if rooms.missing and room.wall_heats and room.wall_target is None:
        found.append(_thermostat_lost(rooms, could_freeze))
    elif rooms.missing:
        found.append(_sensor_lost(rooms, regulator))
    if rooms.disagree:
        found.append(
            Finding("sensors_disagree", "inferred", detail=_disagreement(rooms), severity=int(rooms.lost))
        )
    for side in (regulator.heating, regulator.cooling):
        if verdict := side.verdicts.verdict:
            doubt = ("sensor_lost",) * (verdict == "flat") + ("window_left_open",) * windows.open
            backup_too = side.sign > 0 and {"heater", "pump"}.issubset(room.rivals.failed)
            found.append(
                Finding(_UNANSWERED[side.sign], "inferred", alternatives=doubt, severity=int(backup_too))
            )
        if side.runaway.found:
            detail: str = say("contact_may_be_stuck", moving="warming" if side.sign > 0 else "cooling")
            found.append(Finding("relay_mismatch", "inferred", detail=detail, severity=1))
    if left_below is not None:
        found.append(Finding("colder_than_usual", "inferred", detail=say("left_below", limit=left_below)))
    if windows.left_open:
        found.append(
            Finding("window_left_open", "inferred", detail=say("windows_open", names=_names(windows.names)))
        )
    source: Source = "inferred" if rooms.temperature is None else "observed"
    if cold.passed:
        own, detail = say("too_cold", limit=cold_alert), say("colder_still") if cold.steps else ""
        found.append(Finding("freeze_risk", source, description=own, detail=detail, severity=cold.steps))
    if hot.passed:
        detail = say("hotter_still") if hot.steps else ""
        found.append(Finding("overheat", source, detail=detail, severity=hot.steps))
    return tuple(found)


def _thermostat_lost(rooms: Rooms, could_freeze: bool) -> Finding:
    """A watched thermostat that was heating has gone. Most take their power from the furnace."""
    others = "" if rooms.lost else say("other_sensors_used")
    return Finding(
        "sensor_lost",
        "inferred",
        alternatives=("no_heat",) * (rooms.lost and could_freeze),
        description=join(say("thermostat_lost"), others),
        severity=len(rooms.missing) - 1,
    )


def _sensor_lost(rooms: Rooms, regulator: Regulator) -> Finding:
    alone = len(rooms.sensors) == 1
    sentences = [
        say(_trouble(rooms.sensors[name]), sensor="It" if alone else f"The sensor {name}")
        for name in rooms.missing
    ]
    if not rooms.lost:
        sentences.append(say("other_sensors_used"))
    elif regulator.timer is not None and regulator.timer.runs:
        sentences.append(say("heat_on_timer" if regulator.timer.sign > 0 else "cooling_on_timer"))
    # A room that nothing heats or cools can keep as still as a stuck sensor.
    unmoved = rooms.lost and any(sensor.stuck for sensor in rooms.sensors.values())
    sides = (regulator.heating, regulator.cooling)
    doubt = tuple(_UNANSWERED[side.sign] for side in sides if unmoved and side.target is not None)
    further = len(rooms.missing) - 1
    return Finding("sensor_lost", "inferred", alternatives=doubt, detail=join(*sentences), severity=further)


def _trouble(sensor: RoomSensor) -> str:
    if sensor.in_fahrenheit:
        return "sensor_in_fahrenheit"
    if not sensor.stuck:
        return "sensor_unusable"
    repeats = sensor.reported >= sensor.traits.moved + SLOWEST_PACE
    return "sensor_stuck" if repeats else "sensor_stuck_or_silent"


def _disagreement(rooms: Rooms) -> str:
    if not rooms.doubted:
        return say("average_used")
    return (
        say("sensors_left_out", names=_names(rooms.doubted))
        if rooms.believed
        else say("wrong_sensor_unclear")
    )


def _names(names: Iterable[str]) -> str:
    return ", ".join(names)

"""From the readings of every supervised input to the values that are believed, and to `input_lost`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...control.cold_spots import spot_finding
from ...control.limits import Limit
from ...control.supervision import RULES, TELL_AFTER, LastOutdoor, SavedInput, Supervised
from ...core.clock import DAY
from ...core.saved import IfSet, Name, dump, load
from ...core.signals import NEVER, Finding
from ...core.words import join, say
from ...records.advisor import Advisor
from ..settings import UnitSettings
from .part import Part, Wires

_OUTDOOR = "outdoor"
_MAX_OUTDOOR_AGE = 7 * DAY
_MOST_NAMED = 5
_CALLED = {
    "outdoor": "outdoor sensor",
    "humidity": "humidity sensor",
    "cold_spot": "cold spot's sensor",
    "tank": "tank's gauge",
    "window": "window or door contact",
    "target": "thermostat's target",
}
_WIRED = ("outdoor", "humidity", "tank")
"""The kinds whose values are on wires of the same names."""


@dataclass(eq=False)
class SavedInputs:
    """`told` are the inputs that the advisory names."""

    supervised: IfSet[Mapping[Name, SavedInput]] = field(default_factory=dict)
    cold_spots: IfSet[Mapping[Name, Limit]] = field(default_factory=dict)
    told: IfSet[tuple[Name, ...]] = ()


class Supervising(Part):
    """Writes `outdoor`, `last_outdoor`, `humidity`, `tank` and `cold_spots`.

    The outdoors can be reported without being declared. It is then missed only if it has come repeatedly,
    and no longer after a restart, since nothing else says that its sensor has been removed. A simulated house
    has its own.

    A watched thermostat that has gone is told as a problem, so the inputs that it gives are then no news.
    """

    def __init__(self, settings: UnitSettings, saved: Mapping[str, Any], advisor: Advisor) -> None:
        kept = load(SavedInputs, saved.get("inputs"), "inputs")
        self._settings, self._advisor, self._told = settings, advisor, kept.told
        given = {name: x for name, x in settings.inputs.items() if x.kind in RULES}
        self._labels = {_key(name, x.kind): x.label or name for name, x in given.items()}
        self._declared = {_key(name, x.kind): x for name, x in given.items()}
        self._inputs = {
            key: Supervised(x.kind, x.origin, 0.0, kept.supervised.get(key))
            for key, x in self._declared.items()
        }
        if _OUTDOOR not in self._declared and settings.simulation is None:
            before = None if _OUTDOOR in kept.told else kept.supervised.get(_OUTDOOR)
            self._inputs[_OUTDOOR] = Supervised(_OUTDOOR, None, 0.0, before)
        spots = (name for name, x in given.items() if x.kind == "cold_spot")
        self._limits = {name: kept.cold_spots.get(name, Limit()) for name in spots}
        self._failures: object = None
        self.reads = ("calls",) if any(x.rule.moved_by for x in self._inputs.values()) else ()
        kinds = settings.from_thermostat | {"target"}
        self._from_thermostat = {key for key, x in self._declared.items() if x.kind in kinds}
        self._excused_until = NEVER
        if self._from_thermostat:
            has_action = any(x.kind == "action" for x in settings.inputs.values())
            self._thermostat_faults = {"sensor_lost", "monitor_silent"} if has_action else {"sensor_lost"}
            self.reads += ("room_findings", "furnace_findings")

    def read(self, name: str, kind: str, value: Any, now: float, retained: bool) -> None:
        """Take a cleaned reading. None means unavailable."""
        self._inputs[_key(name, kind)].observe(value, now, retained)
        self.wake()

    def settle(self, wires: Wires, now: float) -> None:
        deadline, failures = NEVER, {}
        if self._from_thermostat:
            self._follow_thermostat(wires, now)
            deadline = self._excused_until if now < self._excused_until else NEVER
        for key, each in self._inputs.items():
            if each.rule.moved_by:
                each.follow(getattr(wires.calls, each.rule.moved_by), now)
            deadline = min(deadline, each.review(now))
            if each.failure and self._is_missed(key, each, now):
                failures[key] = each.failure
            if each.kind in _WIRED:
                setattr(wires, each.kind, each.value)
            if each.kind == _OUTDOOR and each.last is not None:
                recent = now < (old_at := each.changed + _MAX_OUTDOOR_AGE)
                wires.last_outdoor = LastOutdoor(each.last, each.last if recent else None)
                deadline = min(deadline, old_at if recent else NEVER)
        if self._limits:
            wires.cold_spots = tuple(self._cold_spots())
        if failures != self._failures:
            self._failures = failures
            self._tell(failures, now)
        self.deadline = deadline

    def snapshot(self, now: float) -> dict[str, Any]:
        known = {
            key: each.to_save(now)
            for key, each in self._inputs.items()
            if key in self._declared or each.last is not None
        }
        return {"inputs": kept} if (kept := dump(SavedInputs(known, self._limits, self._told), now)) else {}

    @property
    def durable(self) -> object:
        return self._told

    def _follow_thermostat(self, wires: Wires, now: float) -> None:
        """A lost wall thermostat excuses its inputs, and for a while longer, as they return one by one."""
        gone = any(x.fault in self._thermostat_faults for x in wires.room_findings + wires.furnace_findings)
        self._excused_until = NEVER if gone else min(self._excused_until, now + TELL_AFTER)

    def _is_missed(self, key: str, lost: Supervised, now: float) -> bool:
        expected = key in self._declared or lost.longest_gap > 0
        excused = key in self._from_thermostat and now < self._excused_until and key not in self._told
        return expected and not (excused or self._settings.recorded)

    def _cold_spots(self) -> Iterator[Finding]:
        for name, limit in self._limits.items():
            own, reading = self._declared[name].alert, self._inputs[name].value
            alert = self._settings.thermostat.cold_alert if own is None else own
            if reading is not None:
                limit.follow(alert - reading)
            if limit.passed:
                yield spot_finding(self._labels[name], alert, limit, reading)

    def _tell(self, failures: Mapping[str, str], now: float) -> None:
        """One advisory names them all, and is told again for each further input."""
        new = [key for key in failures if key not in self._told]
        self._told = (*new, *(key for key in self._told if key in failures))
        words = [self._words(key, failures[key]) for key in self._told[:_MOST_NAMED]]
        self._advisor.report("input_lost", "inferred", join(*words) or None, now, again=bool(new))

    def _words(self, key: str, failure: str) -> str:
        kind, label = self._inputs[key].kind, self._labels.get(key, key)
        sensor = f"The {_CALLED[kind]}" + ("" if label == kind else f" “{label}”")
        return join(say(f"sensor_{failure}", sensor=sensor), *map(say, _consequences(kind, self._settings)))


def _key(name: str, kind: str) -> str:
    """A declared outdoor sensor and the built-in name are one input."""
    return _OUTDOOR if kind == _OUTDOOR else name


def _consequences(kind: str, settings: UnitSettings) -> Iterator[str]:
    """The sentences that say what no longer works."""
    equipment, controls = settings.equipment, settings.role != "watch"
    if kind == "humidity":
        if controls:
            yield "humidifier_off" if equipment.humidifier else "no_drying"
        return
    if kind != "window" or controls:
        yield f"without_{kind}"
    if kind == _OUTDOOR and controls:
        if equipment.changeover is not None and not equipment.heater.joins_heat_pump:
            yield "heat_pump_unused"
        if equipment.cool_stages and equipment.cooling_lockout is not None:
            yield "cooling_held_off"
        if equipment.humidifier:
            yield "humidity_held_down"

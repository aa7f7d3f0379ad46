"""The live unit, run over one series of readings for each thing that was recorded."""

from __future__ import annotations

import heapq
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..boards import Board
from ..core.clock import Clock
from ..core.inputs import FURNACE_KINDS
from ..unit.settings import parse_unit
from .history.playback import METERED, RUNNING, UNDATED, Event, Playback
from .recordings.tracks import Series

_LINES = {"line_off": False, "line_on": True}
_HEATS = ("line_on", "heating", "preheating", "defrosting", "high_fire", "heat_pump", "backup")


class Replay(Playback):
    """What some recordings held. The LED's levels are 0, 1 and 2; None is an unavailable reading.

    Calls are words, of which `words` are those that occur. `metered` and `running` are only added up.
    `settings` may have a unit's `equipment` and `fuel`.
    """

    def __init__(
        self,
        board: Board,
        power: Series | None = None,
        led: Series | None = None,
        supply: Series | None = None,
        calls: Series | None = None,
        *,
        room: Series | None = None,
        outdoor: Series | None = None,
        target: Series | None = None,
        metered: Series | None = None,
        running: Series | None = None,
        words: Collection[str] = ("line_on", "heating"),
        clock: Clock = UNDATED,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        plain = {
            "supply": supply,
            "temperature": room,
            "outdoor": outdoor,
            "target": target,
            METERED: metered,
            RUNNING: running,
        }
        streams = [_named(name, series) for name, series in plain.items() if series is not None]
        inputs = [name for name, series in {**plain, "power": power}.items() if series is not None]
        if led is not None:
            streams.insert(0, _pair(led) if board.led.style == "pair" else _colours(led))
            inputs += ["led", "led2"]
        equipment = dict((settings or {}).get("equipment", {}))
        if "heat_pump" in words or ("backup" in words and "heating" in words):
            source = "gas" if set(inputs) & set(FURNACE_KINDS) or "rated_input" in equipment else "electric"
            equipment |= {"heat_pump": "o", "heat_source": source}
            streams.append(_heat_pump_calls(calls or (), "heat_pump" in words))
            inputs += ["w1", "y1", "o"]
        elif calls is not None:
            acts, staged = not set(words) <= _LINES.keys(), "high_fire" in words
            sensed = "line_on" in words or not acts
            streams.append(_calls(calls, sensed, staged))
            inputs += ["w1"] * sensed + ["action"] * acts + ["w2"] * staged
            equipment["heat_stages"] = 1 + staged
        unit = parse_unit(
            {
                **(settings or {}),
                "role": "watch",
                "board": "generic",
                "equipment": {"heat_stages": 1} | equipment,
            }
            | {"inputs": {name: {} for name in inputs if name not in (METERED, RUNNING)}}
        )
        super().__init__(replace(unit, board=board) if unit.equipment.heat_source == "gas" else unit, clock)
        self.run(heapq.merge(*streams, key=lambda event: event[0]), power or ())


def _named(name: str, series: Series) -> Iterator[Event]:
    return ((now, name, value) for now, value in series)


def _calls(calls: Series, line: bool, staged: bool) -> Iterator[Event]:
    """A column of on and off is a sense `line`. Once it has named an action, `off` is one too."""
    for now, word in calls:
        if line and word is not None and word not in _LINES:
            line = False
            yield now, "w1", None
        if line:
            yield now, "w1", _LINES.get(word or "")
        else:
            yield now, "action", "heating" if word in _HEATS else "off" if word == "line_off" else word
        if staged:
            yield now, "w2", word and word == "high_fire"


def _heat_pump_calls(calls: Series, named: bool) -> Iterator[Event]:
    """Where the pump's own runs are `named`, high fire is the backup's. A backup joins a pump that runs."""
    running = False
    for now, word in calls:
        backup = word == "backup" or (named and word == "high_fire")
        running = running if backup else word == "cooling" or word in _HEATS
        lines = {"y1": running, "w1": backup, "o": word == "cooling"}
        for name in ("o", "y1", "w1") if running and not backup else ("w1", "y1", "o"):
            yield now, name, word and lines[name]


def _pair(levels: Series) -> Iterator[Event]:
    """One column of levels, as two LEDs. A recording that never shows the second was made with one sensor."""
    both = False
    for now, level in levels:
        yield now, "led", None if level is None else level in (1, 3)
        if both := both or level in (2, 3):
            yield now, "led2", level in (2, 3)


def _colours(levels: Series) -> Iterator[Event]:
    """One column of levels, as the reports of two sensors."""
    sent: dict[str, bool | None] = {}
    for now, level in levels:
        seen = {"led": None if level is None else level == 1, "led2": level == 2}
        changed = [kind for kind in seen if kind not in sent or sent[kind] != seen[kind]]
        for kind in sorted(changed, key=lambda kind: not seen[kind]) or ["led2" if level == 2 else "led"]:
            yield now, kind, seen[kind]
        sent = seen

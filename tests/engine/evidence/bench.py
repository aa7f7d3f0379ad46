"""A real unit whose sensors watch a simulated furnace."""

import heapq
import json

from heatcall_engine import Reading, Unit, parse_command, parse_unit
from heatcall_engine.boards import load_board
from heatcall_engine.evidence import instruments
from tests.engine.evidence.circuits import polled, timeline


def sensors(board, events, until):
    """What each kind of input would report of a scenario."""
    signals = timeline(board, events, until)
    blinking = instruments.Blinking(jitter=0.02, glitches=0.02)
    return {
        "led": list(instruments.led_edges(load_board(board), signals, until, blinking, 0)),
        "power": polled(board, signals, until, 3),
        "supply": list(instruments.supply_readings(signals, until, 10, 0.1, 0)),
        "gas": [(now, bool(each.gas)) for now, each in signals],
        "w1": [(0, False), *((event["at"], event["w1"]) for event in events if "w1" in event)],
    }


class Bench:
    def __init__(self, *inputs, board="goodman_pcbag123", role="watch", **settings):
        declared = {name: {} for name in inputs}
        self.settings = parse_unit({"board": board, "role": role, "inputs": declared} | settings)
        self.inputs = inputs
        self.now = 0.0
        self.unit = Unit(self.settings, 0.0)
        self.views, self.changes, self._open = [], [], {}
        self._look()

    @property
    def furnace(self):
        return self.views[-1]

    @property
    def faults(self):
        return sorted(self._open.values())

    def source(self, signal):
        return self.furnace["sources"].get(signal, self.furnace["source"])

    def command(self, **fields):
        self.unit.command(parse_command(fields), self.now)
        self._look()

    def observe(self, name, value, **more):
        self.unit.observe(Reading(name, value, **more), self.now)
        self._look()

    def until(self, time):
        while (deadline := self.unit.deadline) is not None and deadline <= time:
            assert deadline > self.now
            self.now = deadline
            self.unit.advance(deadline)
            self._look()
        self.now = time

    def play(self, readings, until):
        """Deliver each input's readings from now until a time."""
        streams = [[(now, name, value) for now, value in readings[name]] for name in self.inputs]
        start = self.now
        for now, name, value in heapq.merge(*streams, key=lambda reading: reading[0]):
            if start <= now < until:
                self.until(now)
                self.observe(name, value)
        self.until(until)

    def restart(self):
        saved = json.loads(json.dumps(self.unit.snapshot(), allow_nan=False))
        self.unit = Unit(self.settings, self.now, saved=saved)
        self._look()

    def _look(self):
        state = self.unit.state.to_dict()
        self.state = state
        if not self.views or state["furnace"] != self.furnace:
            self.views.append(state["furnace"])
        found = {problem["id"]: problem["fault"] for problem in state["problems"]}
        self.changes += [("cleared", fault) for key, fault in self._open.items() if key not in found]
        self.changes += [("raised", fault) for key, fault in found.items() if key not in self._open]
        self._open = found

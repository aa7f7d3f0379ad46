"""Rules that hold under any commands, readings and restarts."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from heatcall_engine import HeatCallError, parse_command
from heatcall_engine.control import REASONS, Thermostat, parse_thermostat
from heatcall_engine.control.choices import choose
from heatcall_engine.control.thermostat import Surroundings
from heatcall_engine.core.equipment import Equipment
from heatcall_engine.core.inputs import parse_inputs
from heatcall_engine.core.terminals import NO_CALLS, TERMINALS

INPUTS = parse_inputs({"hall": "room", "attic": "room", "door": "window", "outdoor": {}})
EQUIPMENT = st.sampled_from(
    [
        Equipment(),
        Equipment(2, 2),
        Equipment(1, 0, fan=False),
        Equipment(0, 2, "b"),
        Equipment(2, 2, "o"),
        Equipment(1, 1, "b", 0),
    ]
)
SECTIONS = st.sampled_from([{}, {"hysteresis": 0.5}, {"cycles_per_hour": 12, "freeze_protection": True}])
COMMANDS = st.fixed_dictionaries(
    {},
    optional={
        "mode": st.sampled_from(["heat", "cool", "heat_cool", "off", "fan_only"]),
        "target": st.sampled_from([4, 19.9, 20, 20.3, 33]),
        "target_low": st.sampled_from([4, 21]),
        "fan": st.sampled_from(["auto", "on", "circulate"]),
        "preset": st.sampled_from(["away", "none"]),
        "emergency_heat": st.booleans(),
    },
)
DEGREES = st.one_of(
    st.integers(190, 210).map(lambda tenths: tenths / 10), st.sampled_from([None, -5, 3, 27, 36, 85])
)
READINGS = st.one_of(
    st.tuples(st.sampled_from(["hall", "hall", "attic", "outdoor"]), DEGREES, st.booleans()),
    st.tuples(st.just("door"), st.sampled_from([True, False, False, None]), st.booleans()),
)
WAITS = st.sampled_from([0, 0.1, 60, 301.7, 1300, 9000])
STEPS = st.lists(
    st.tuples(WAITS, st.one_of(COMMANDS, READINGS, READINGS, st.just("restart"))), min_size=15, max_size=40
)


def demands(equipment, section, steps, extra_advances):
    """Drive a thermostat whose every demand is granted, checking the rules at each instant."""
    parsed, now, seen = parse_thermostat(section, equipment), 0.0, []
    thermostat = Thermostat(parsed, equipment, INPUTS, now)
    for wait, step in [(0, {"mode": parsed.modes[1]}), *steps]:
        end = now + wait
        while thermostat.deadline <= end:
            if extra_advances:
                thermostat.advance((now + thermostat.deadline) / 2)
            thermostat.advance(now := thermostat.deadline)
            seen.append(granted(thermostat, equipment, now))
        now = end
        if step == "restart":
            saved, before = json.loads(json.dumps(thermostat.snapshot(now), allow_nan=False)), thermostat
            thermostat = Thermostat(parsed, equipment, INPUTS, now, saved)
            thermostat.surround(Surroundings(before.view.outdoor), now)
            assert thermostat.choices == before.choices
            assert thermostat.findings == before.findings
        elif isinstance(step, tuple) and step[0] == "outdoor":
            thermostat.surround(Surroundings(step[1]), now)
        elif isinstance(step, tuple):
            thermostat.observe(step[0], INPUTS[step[0]].kind, step[1], now, step[2])
        else:
            command(thermostat, parsed, step, now)
        seen.append(granted(thermostat, equipment, now))
    return seen


def command(thermostat, settings, document, now):
    before = thermostat.snapshot(now)
    try:
        thermostat.adopt(choose(thermostat.choices, parse_command(document), settings), now)
    except HeatCallError:
        assert thermostat.snapshot(now) == before


def granted(thermostat, equipment, now):
    for _ in range(3):
        thermostat.follow(thermostat.demand.calls, now)
    calls, reason, _ = thermostat.demand
    view, faults = thermostat.view, {finding.fault for finding in thermostat.findings}
    assert thermostat.deadline > now
    assert reason in REASONS
    assert {name for name in TERMINALS if getattr(calls, name)} <= set(equipment.terminals)
    assert not (calls.w1 and calls.y1)
    assert calls.w1 >= calls.w2
    assert calls.y1 >= calls.y2
    assert not (equipment.cools(calls) and "cool" not in view.mode)
    assert not (equipment.cools(calls) and view.temperature is None and reason == "waiting_for_sensor")
    assert not (equipment.heats(calls) and "overheat" in faults)
    assert not (view.emergency_heat and equipment.pump_heats(calls))
    assert (
        view.mode != "off"
        or calls == NO_CALLS
        or reason in ("freeze_protection", "sensor_lost", "waiting_for_sensor")
    )
    assert view.target_high - view.target_low >= 1.5
    return now, thermostat.demand


@settings(derandomize=True, deadline=None, max_examples=100)
@given(EQUIPMENT, SECTIONS, STEPS)
def test_the_rules_hold_however_often_it_is_advanced(equipment, section, steps):
    assert demands(equipment, section, steps, False) == demands(equipment, section, steps, True)

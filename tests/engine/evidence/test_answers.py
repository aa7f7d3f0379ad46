"""Drawn traces with the call known, and what counts as answering it."""

import pytest

from heatcall_engine.boards import load_board
from heatcall_engine.evidence.draw import on_change
from heatcall_engine.tools.replay import Replay
from tests.engine.evidence.test_drawn import (
    BLOWER,
    BURNING,
    CYCLE,
    INDUCER,
    REST,
    SPARKS,
    VALVE,
    faults,
    readings,
)

NO_HEAT = ["no_heat"]
FAN = [(BLOWER, 300)]


def called(*parts, pace=3, sent=list):
    """The call is off for the first part, on for the second, and so on."""
    calls, now = [], 0
    for index, part in enumerate(parts):
        calls.append((now, "line_on" if index % 2 else "line_off"))
        now += sum(seconds for _, seconds in part)
    power = readings([stretch for part in parts for stretch in part], pace=pace)
    return Replay(load_board("generic"), power=sent([x for x in power if x[0] < now]), calls=calls)


def burns(*levels):
    """Calls on a slow meter, in which the blower takes its time."""
    return [part for watts in levels for part in (REST, [(INDUCER, 60), (250, 180), (watts, 600)])]


@pytest.mark.parametrize(("seconds", "raised"), [(150, []), (240, NO_HEAT)])
def test_how_long_a_furnace_may_rest_in_a_call(seconds, raised):
    assert faults(called(REST, [(0, seconds)])) == raised


@pytest.mark.parametrize(
    ("before", "watts", "raised"),
    [
        pytest.param([], 140, NO_HEAT, id="too little for any burn"),
        pytest.param([], 200, [], id="the smallest burn"),
        pytest.param([690] * 3, BLOWER, NO_HEAT, id="the blower alone"),
        pytest.param([690] * 3, 640, [], id="a burn on low mains"),
        pytest.param([900], 690, [], id="low fire, after one call on high"),
        pytest.param([400, *[690] * 8], BLOWER, NO_HEAT, id="the blower alone, long after a smaller one"),
    ],
)
def test_what_a_slow_meter_takes_for_a_burn(before, watts, raised):
    timed = [*REST, (400, 120), *REST]
    parts = [*burns(*before), REST, [(watts, 1200)]]
    assert faults(called([*timed, *parts[0]], *parts[1:], pace=60)) == raised


@pytest.mark.parametrize(("pace", "seconds", "raised"), [(3, 600, 1), (9, 1500, 0), (9, 2100, 1)])
def test_a_blocked_vent_under_the_fan_of_a_spark_furnace(pace, seconds, raised):
    healthy = [REST, SPARKS[1:5], SPARKS[5:7], SPARKS[7:11]]
    found = called(*healthy, [*SPARKS[11:], *FAN], [(BLOWER + INDUCER, seconds)], pace=pace)
    assert faults(found) == NO_HEAT * raised
    assert all("hide a flame" in problem.finding.detail for problem in found.problems)


@pytest.mark.parametrize(("watts", "raised"), [(160, ["pressure_switch_open"]), (250, [])])
def test_a_load_that_answers_a_call_need_only_be_roughly_the_inducer(watts, raised):
    assert faults(called(REST, CYCLE[1:-1], [CYCLE[-1], *REST], [(watts, 300)])) == raised


def test_a_fan_that_ran_up_before_the_call_is_no_burn():
    assert faults(called([*REST, (100, 18), (250, 18), (400, 300)], [(400, 600)], pace=9)) == NO_HEAT


@pytest.mark.parametrize("pace", [3, 9])
def test_a_spark_furnace_that_lights_under_the_fan_has_answered(pace):
    healthy = [REST, SPARKS[1:5], SPARKS[5:7], SPARKS[7:11]]
    burn = [(BLOWER + INDUCER, 18), (BLOWER + INDUCER + 10, 2400)]
    assert faults(called(*healthy, [*SPARKS[11:], *FAN], burn, pace=pace)) == []


@pytest.mark.parametrize(("before", "raised"), [(VALVE, NO_HEAT), (0, [])], ids=["shown", "hidden"])
def test_a_plug_that_reports_on_change_doubts_a_flame_unless_it_has_hidden_one(before, raised):
    healthy = [REST, SPARKS[1:5], SPARKS[5:7], SPARKS[7:11], [*SPARKS[11:], *FAN]]
    answered = [(BLOWER + INDUCER, 18), (BLOWER + INDUCER + before, 600)]
    parts = [*healthy, answered, FAN, [(BLOWER + INDUCER, 2100)]]
    assert faults(called(*parts, sent=lambda power: [*power[:500], *on_change(power[500:], 35)])) == raised


@pytest.mark.parametrize(("dip", "raised"), [(10, []), (14, NO_HEAT)])
def test_a_dip_that_proved_false_is_not_believed_again(dip, raised):
    def burn(watts, seconds):
        return [*CYCLE[1:-1], (BURNING + BLOWER - watts, seconds)]

    rest = [CYCLE[-1], *REST]
    assert faults(called(REST, *[burn(0, 0), rest] * 2, burn(10, 240), rest, burn(dip, 2100))) == raised

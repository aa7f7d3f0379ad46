import gzip
import os
from pathlib import Path

import pytest

from heatcall_engine.boards import load_board, modelled_ids
from heatcall_engine.evidence.instruments import Draw
from tests.engine.evidence.circuits import (
    any_draw,
    gave_up_at,
    heat_calls,
    observe,
    on_change,
    other_loads,
    outcomes,
    polled,
    timeline,
    with_loads,
)

every_board = pytest.mark.parametrize("board", modelled_ids())
named_or_not = pytest.mark.parametrize("named", [True, False], ids=["named", "unnamed"])


def metered(board, events, until, meter, **settings):
    signals = timeline(board, events, until)
    readings = polled(board, signals, until, 1 if meter == "on change" else meter, **settings)
    return signals, on_change(readings) if meter == "on change" else readings


def failing_at(at):
    return [{"at": at, "w1": True, "no_flame": True}]


def assert_lockout_in_time(replay, signals):
    ((at, finding, *_),) = replay.problems
    assert finding[:4] == ("ignition_lockout", "inferred", None, True)
    assert 0 <= at - gave_up_at(signals) <= 120


@every_board
@named_or_not
@pytest.mark.parametrize("meter", [1, 3, 5, "on change"])
@pytest.mark.parametrize("healthy", [0, 2])
def test_a_lockout_is_inferred_within_two_minutes(board, named, meter, healthy):
    at = 100 + 700 * healthy
    signals, readings = metered(board, heat_calls(healthy, 100, 700, 400) + failing_at(at), at + 500, meter)
    replay = observe(readings, board if named else "generic")
    assert_lockout_in_time(replay, signals)
    assert outcomes(replay)[:-1] == [(1, True)] * healthy
    assert not replay.cycles[-1].lit
    if named or meter == 1:
        assert replay.cycles[-1].trials == load_board(board).max_trials
    assert not replay.notes


@every_board
@pytest.mark.parametrize("seed", range(2, 7))
def test_furnaces_of_other_sizes(board, seed):
    events = heat_calls(1, 100, 700, 400) + failing_at(800)
    signals, readings = metered(board, events, 1300, 3, seed=seed, draw=any_draw(seed))
    replay = observe(readings)
    assert_lockout_in_time(replay, signals)
    assert outcomes(replay)[0] == (1, True)


@pytest.mark.parametrize("seed", [467, 468, 477])
def test_a_second_glow_that_comes_when_the_blower_is_due_is_no_blower(seed):
    events = heat_calls(2, 100, 800, 400) + failing_at(1700)
    replay = observe(metered("two_stage_adaptive", events, 2400, 10, seed=seed, draw=any_draw(seed))[1])
    assert [problem.finding.fault for problem in replay.problems] == ["ignition_lockout"]
    assert [cycle.lit for cycle in replay.cycles] == [True, True, False]


@pytest.mark.parametrize(("meter", "seed"), [(3, 586), (7, 569), (7, 594)])
def test_a_blower_that_creeps_at_the_igniters_watts_is_no_lockout(meter, seed):
    events = heat_calls(2, 100, 800, 400)
    replay = observe(metered("variable_speed", events, 1700, meter, seed=seed, draw=any_draw(seed))[1])
    assert ([cycle.lit for cycle in replay.cycles], replay.problems) == ([True, True], [])


@every_board
def test_a_lockout_under_another_appliance(board):
    signals, readings = metered(board, failing_at(300), 900, 3)
    assert_lockout_in_time(observe(with_loads(readings, [(120, 5000, 300)])), signals)


@every_board
def test_a_lockout_in_a_recording_that_starts_with_the_call(board):
    signals, readings = metered(board, failing_at(0), 500, 3)
    assert_lockout_in_time(observe(readings), signals)


@pytest.mark.parametrize("board", ["goodman_pcbag123", "carrier_58sta", "york_stellar", "lennox_ml180uh"])
def test_a_lockout_after_the_flame_is_lost(board):
    signals, readings = metered(board, [{"at": 60, "w1": True}, {"at": 400, "no_flame": True}], 1000, 1)
    replay = observe(readings)
    assert_lockout_in_time(replay, signals)
    assert outcomes(replay) == [(1, True)]


@named_or_not
def test_a_spark_too_small_to_see(named):
    board, events = "goodman_pcbag123", heat_calls(2, 100, 700, 400) + failing_at(1500)
    signals, readings = metered(board, events, 1900, 3, draw=Draw(spark=0, gas_valve=0), noise=0.5)
    assert_lockout_in_time(observe(readings, board if named else "generic"), signals)


@pytest.mark.parametrize("meter", [1, 3, 5])
@pytest.mark.parametrize("seed", range(3))
def test_a_spark_furnace_that_loses_its_gas_in_its_first_burn(meter, seed):
    events = [{"at": 0, "w1": True}, {"at": 120, "no_flame": True}]
    signals, readings = metered("goodman_pcbag123", events, 400, meter, seed=seed)
    assert_lockout_in_time(observe(readings), signals)


@every_board
@named_or_not
def test_a_start_that_lights_on_its_second_trial_is_no_problem(board, named):
    second = next(now for now, x in timeline(board, failing_at(100), 400) if x.trial == 2)
    events = [*failing_at(100), {"at": second + 0.5, "no_flame": False}, {"at": 600, "w1": False}]
    replay = observe(metered(board, events, 900, 1)[1], board if named else "generic")
    assert (outcomes(replay), replay.problems) == ([(2, True)], [])


@every_board
@named_or_not
@pytest.mark.parametrize("meter", [1, 3, 10, 30, "on change"])
def test_short_calls_cooling_and_the_fan_are_not_lockouts(board, named, meter):
    runs = [("w1", 8), ("w1", 24), ("w1", 37), ("y1", 40), ("y1", 200), ("g", 13), ("g", 150)]
    events = [
        {"at": 100 + 400 * index + seconds * (not on), terminal: on}
        for index, (terminal, seconds) in enumerate(runs)
        for on in (True, False)
    ]
    replay = observe(metered(board, events, 3000, meter)[1], board if named else "generic")
    assert replay.problems == []
    assert all(cycle.start < 1300 for cycle in replay.cycles)


def test_other_appliances_alone_are_nothing():
    standby = [(now, 30.0) for now in range(0, 86_400, 5)]
    replay = observe(with_loads(standby, other_loads(86_400, seed=1, rest=2000)))
    assert (replay.cycles, replay.problems) == ([], [])


def test_only_a_good_start_clears_a_lockout():
    events = [*failing_at(100), {"at": 500, "w1": False}, {"at": 600, "w1": True}, {"at": 1000, "w1": False}]
    events += [{"at": 1100, "w1": True, "no_flame": False}]
    replay = observe(metered("lennox_ml180uh", events, 1500, 3)[1])
    assert [cycle.lockout for cycle in replay.cycles] == [True, True, False]
    (problem,) = replay.problems
    assert 1150 < problem.until < 1300


@pytest.mark.parametrize("meter", [15, 30, 60])
def test_a_slow_meter_is_pointed_out_and_raises_nothing(meter):
    replay = observe(metered("carrier_58sta", heat_calls(3), 5000, meter)[1])
    assert (replay.notes, replay.problems) == (["meter_too_slow"], [])


def test_a_meter_that_drops_out_for_a_moment_loses_no_cycle():
    readings = metered("carrier_58sta", heat_calls(1), 1200, 3)[1]
    replay = observe([(now, None if now in (90, 324) else watts) for now, watts in readings])
    assert outcomes(replay) == [(1, True)]


@pytest.fixture(scope="module")
def real():
    if "HEATCALL_DATA" not in os.environ:
        pytest.skip("HEATCALL_DATA does not name the folder with furnace-power.csv.gz")
    with gzip.open(Path(os.environ["HEATCALL_DATA"], "furnace-power.csv.gz"), "rt") as file:
        return [tuple(map(float, line.split(","))) for line in list(file)[1:]]


def test_the_real_recording(real):
    replay = observe(real)
    assert (outcomes(replay), replay.notes) == ([(1, True)] * 26, [])
    # It reads 0 W four times, for minutes on end.
    assert [problem.finding.fault for problem in replay.problems] == ["power_lost"] * 4


def test_the_real_recording_with_more_standby_and_other_appliances(real):
    loads = [(0, real[-1][0] + 1, 25), *other_loads(170_000, seed=0, rest=7200)]
    replay = observe(with_loads([reading for reading in real if reading[0] < 170_000], loads))
    assert (outcomes(replay), replay.problems) == ([(1, True)] * 23, [])

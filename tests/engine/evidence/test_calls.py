"""A plug together with the call, through a unit: what must be told, and what must not."""

import gzip
import os
import random
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.power.furnaces import Furnace
from benchmarks.power.furnaces import metered as made_up
from heatcall_engine.boards import find_board, load_board
from heatcall_engine.boards.scenario import parse_scenario, run_scenario
from heatcall_engine.core.saved import load
from heatcall_engine.evidence.draw import Draw, power_readings
from heatcall_engine.evidence.power.template import Learned, Shape
from heatcall_engine.tools.replay import Replay
from heatcall_engine.unit.upgrade import upgraded
from tests.engine.evidence.bench import Bench, sensors
from tests.engine.evidence.circuits import heat_calls, observe, outcomes, polled, timeline

HOUR = 3600


def watched(power, calls, until, kind="w1", board="generic", **settings):
    bench = Bench("power", kind, board=board, **settings)
    bench.play({"power": power, kind: calls}, until)
    return bench


def raised(bench):
    return [fault for change, fault in bench.changes if change == "raised"]


def every(seconds, until, watts):
    return [(now, watts(now)) for now in range(0, until, seconds)]


def means(watts, seconds=60):
    return lambda now: sum(map(watts, range(now - seconds, now))) / seconds


def as_action(calls, late=0, poll=None, until=0):
    action = [(at and at + late, "heating" if on else "idle") for at, on in calls]
    if poll is None:
        return action
    return every(poll, until, lambda now: [word for at, word in action if at <= now][-1])


@pytest.mark.parametrize("switch", ["limit_open", "rollout_open"])
@pytest.mark.parametrize("board", ["goodman_gms", "carrier_58sta", "two_stage_adaptive"])
def test_a_switch_that_opens_in_mid_burn_and_stays_open(board, switch):
    readings = sensors(board, [{"at": 100, "w1": True}, {"at": 400, switch: True}], HOUR)
    bench = watched(readings["power"], readings["w1"], HOUR, board=board)
    assert len(raised(bench)) == 1
    assert not bench.furnace["flame"]
    assert bench.state["totals"]["burner_seconds"] < 360


@pytest.mark.parametrize("board", ["white_rodgers_50a55", "generic"])
@pytest.mark.parametrize("healthy", [0, 2])
def test_a_lockout_in_which_the_blower_runs(board, healthy):
    at = 100 + 1000 * healthy
    events = [*heat_calls(healthy, 100, 1000, 400), {"at": at, "w1": True, "no_flame": True}]
    readings = sensors("white_rodgers_50a55", events, at + 1800)
    bench = watched(readings["power"], readings["w1"], at + 1800, board=board)
    assert (raised(bench), bench.faults, bench.furnace["flame"]) == (["ignition_lockout"],) * 2 + (False,)


@pytest.mark.parametrize("kind", ["w1", "action"])
@pytest.mark.parametrize("meter", [3, 60])
@pytest.mark.parametrize("rest", [0, 60])
def test_an_iced_vent_on_a_new_unit(kind, meter, rest):
    def watts(now):
        return 6 + 110 * (now >= 300 and (now - 300) % (45 + rest) < 45)

    calls = [(0, False), (300, True)]
    power = every(meter, 900, means(watts) if meter == 60 else watts)
    assert raised(watched(power, calls if kind == "w1" else as_action(calls), 900, kind)) == ["no_heat"]


@pytest.mark.parametrize("meter", [3, 10])
def test_a_call_that_is_ignored_under_a_running_fan(meter):
    power = every(meter, 1300, lambda now: 6 + 450 * (now > 100))
    assert raised(watched(power, [(0, False), (600, True)], 1300)) == ["no_heat"]


def modulating(*burns):
    """Each burn is its levels from the blower's start, as watts and seconds. Return the power and calls."""
    watts, calls = [15] * 300, [(0, False)]
    for burn in burns:
        calls.append((len(watts) - 1, True))
        watts += [w for w, seconds in [(185, 21), (585, 24), (195, 30), *burn] for _ in range(seconds)]
        calls.append((len(watts), False))
        watts += [watts[-1] - 10] * 15 + [80] * 90 + [15] * 600
    return every(3, len(watts), watts.__getitem__), calls, len(watts)


@pytest.mark.parametrize("low_fire", [165, 195])
def test_a_modulating_furnace_that_slows_to_its_level_before_the_blower(low_fire):
    bench = watched(*modulating([(330, 9), (low_fire, 1200)]))
    assert (bench.changes, bench.state["totals"]["starts"]) == ([], 1)


def test_a_furnace_that_slows_once_in_each_call_is_still_known_to_modulate():
    varied = [(330, 200), (450, 200), (370, 200), (500, 200), (420, 200), (330, 200)]
    assert watched(*modulating(varied, *[[(330, 300), (170, 900)]] * 7)).changes == []


@pytest.mark.parametrize("fan", [0, 70, 150, 300])
def test_a_modulating_furnace_that_ignores_a_call(fan):
    power, calls, until = modulating(*[[(330, 9), (165, 400), (400, 400), (165, 400)]] * 3)
    power += [(now, 15 + fan) for now in range(until + 3, until + 900, 3)]
    bench = watched(power, [*calls, (until + 300, True)], until + 300)
    assert bench.changes == []
    bench.play({"power": power, "w1": [(until + 300, True)]}, until + 800)
    assert raised(bench) == ["no_heat"]


def test_a_slow_meter_tells_the_blower_alone_from_the_burns_before():
    events = [*heat_calls(4, 300, 1500, 700), {"at": 6300, "w1": True, "no_flame": True}]
    readings = sensors("white_rodgers_50a55", events, 7400)
    assert raised(watched(readings["power"][::20], readings["w1"], 7400)) == ["no_heat"]


def test_a_restart_in_mid_burn_is_no_problem():
    readings = sensors("carrier_58sta", [{"at": 100, "w1": True}], HOUR)
    bench = watched(readings["power"], readings["w1"], 500)
    bench.restart()
    bench.observe("w1", True)
    bench.play(readings, HOUR)
    assert bench.changes == []


def test_three_clear_trials_are_a_lockout_though_the_action_stays_idle():
    power = sensors("generic", [{"at": 100, "w1": True, "no_flame": True}], 600)["power"]
    assert raised(watched(power, [(0, "idle")], 600, "action")) == ["ignition_lockout"]


def healthy(meter, seed=0, count=14):
    chance, events, now = random.Random(seed), [], 900
    for _ in range(count):
        end = now + chance.choice([20, 200, 400, 900])
        events += [{"at": now, "w1": True}, {"at": end, "w1": False}]
        now = end + chance.randrange(300, 1500)
    power = polled("generic", timeline("generic", events, now), now, meter)
    return power, [(0, False), *((event["at"], event["w1"]) for event in events)], now


@pytest.mark.parametrize("meter", [10, 60, 300])
@pytest.mark.parametrize(("late", "poll"), [(300, None), (0, 300), (120, 600)])
def test_a_late_action_is_no_problem(meter, late, poll):
    power, calls, until = healthy(meter, seed=late + meter)
    assert watched(power, as_action(calls, late, poll, until), until, "action").changes == []


@pytest.mark.parametrize("kind", ["gas", "supply"])
def test_a_late_action_is_no_problem_for_the_other_sensors_either(kind):
    readings = sensors("generic", heat_calls(3, 500, 2400, 200), 7700)
    bench = Bench(kind, "action", board="generic")
    bench.play(readings | {"action": as_action(readings["w1"], 0, 600, 7700)}, 7700)
    assert bench.changes == []


def test_what_the_first_release_learned_is_kept_as_one_start():
    saved = {"inducer": 96, "igniter": 428, "trial_seconds": 33, "blower": 616, "blower_after": 87}
    state = upgraded({"evidence": {"power": saved | {"standby": 5, "interval": 3}}})
    learned = load(Learned, state["evidence"]["power"], "")
    assert (learned.starts, learned.pace) == ((Shape(96, None, 428, 33, blower=616, blower_after=87),), 3)
    assert upgraded(state) == state


@pytest.mark.parametrize("meter", [30, 60, 300])
def test_a_slow_meter_raises_nothing_until_a_call_is_ignored(meter):
    power, calls, until = healthy(meter)
    power += [(now, 6.0) for now in range(int(power[-1][0]) + meter, until + 900, meter)]
    bench = watched(power, [*calls, (until, True)], until)
    assert bench.changes == []
    bench.play({"power": power, "w1": [(until, True)]}, until + 600)
    assert raised(bench) == ["no_heat"]


def test_an_action_that_is_sent_again_and_again_and_then_rests_is_not_silent():
    bench = Bench("action")
    bench.play({"action": every(300, 3000, lambda _: "idle")}, 86_400)
    assert bench.changes == []


def test_heating_on_a_heat_pump_says_nothing_of_gas():
    equipment = {"heat_pump": "o", "rated_input": "20kW"}
    bench = watched(every(10, HOUR, lambda _: 400), [(0, "heating")], HOUR, "action", equipment=equipment)
    assert (bench.changes, bench.state["calls"]["w1"]) == ([], None)
    assert not bench.state["totals"]["gas_kwh"]


def test_drying_is_not_cooling():
    bench = Bench("supply", "action")
    bench.play({"supply": every(30, HOUR, lambda _: 24), "action": [(0, "drying")]}, HOUR)
    assert bench.changes == []


TEN = polled("generic", timeline("generic", heat_calls(10), 15_300), 15_300, 3)


@pytest.mark.parametrize("junk", [0, -1, -3276.8, 6553.5, 4e9, None])
def test_one_reading_in_twenty_is_junk(junk):
    chance = random.Random(1)
    replay = observe([(now, junk if now and chance.random() < 0.05 else watts) for now, watts in TEN])
    assert (outcomes(replay), replay.problems, replay.notes) == ([(1, True)] * 10, [], [])


def test_a_meter_that_never_sends_the_fall_to_standby():
    replay = observe([(now, watts) for now, watts in TEN if watts > 20 or now < 30])
    assert (outcomes(replay), replay.problems) == ([(1, True)] * 10, [])


@pytest.mark.parametrize("invert", [False, True])
def test_a_reversed_clamp_is_named_until_it_is_inverted(invert):
    bench = Bench("power", board="generic", inputs={"power": {"invert": invert}})
    bench.play({"power": [(now, -watts) for now, watts in TEN]}, 4800)
    assert (bench.changes, bench.state["totals"]["starts"]) == ([], 3)
    assert bench.furnace["notes"] == ["meter_reversed"] * (not invert)


def test_high_fire_is_counted_as_gas():
    stages = [(6, 300), (116, 15), (516, 21), (126, 30), (635, 600), (856, 1200), (730, 90), (6, 300)]
    power = [(3 * k, w) for k, w in enumerate(w for w, seconds in stages for _ in range(seconds // 3))]
    bench = Bench("power", board="generic", equipment={"heat_stages": 2, "rated_input": "20kW"})
    bench.play({"power": power}, power[-1][0])
    assert bench.state["totals"]["gas_kwh"] == pytest.approx((630 * 0.65 + 1200) * 20 / HOUR, rel=0.1)


@pytest.mark.parametrize("board", ["generic", "goodman_gms", "two_stage_adaptive", "goodman_pcbag123"])
@pytest.mark.parametrize("call", [[], ["w1"]], ids=["alone", "with the call"])
def test_relights_are_counted_as_burner_time(board, call):
    events = heat_calls(4, 300, 2400, 1700)
    for start in range(300, 9000, 2400):
        for trip in range(start + 300, start + 1500, 330):
            events += [{"at": trip, "limit_open": True}, {"at": trip + 90, "limit_open": False}]
    signals = timeline(board, events, 9900)
    burned = sum(end - at for (at, x), (end, _) in pairwise(signals) if x.flame)
    bench = Bench("power", *call, board=board)
    bench.play(sensors(board, events, 9900), 9900)
    assert bench.state["totals"]["burner_seconds"] == pytest.approx(burned, rel=0.1)
    assert raised(bench) == ["limit_open"]


def test_a_guess_is_corrected_without_a_second_alarm():
    furnace = Furnace(34)
    _, fails = furnace.healthy(4)
    furnace.trials, furnace.valve = 5, 0
    end = furnace.fail("igniter_fault", fails)
    bench = Bench("power", board="generic")
    readings = {"power": made_up(furnace, "10 s", 0, end + 60)}
    bench.play(readings, end - 10)
    (before,) = bench.state["problems"]
    bench.play(readings, end + 60)
    (after,) = bench.state["problems"]
    assert (before["fault"], before["alternatives"]) == ("pressure_switch_open", ["igniter_fault"])
    assert (after["fault"], after["id"]) == ("igniter_fault", before["id"])


def test_what_was_learned_survives_a_restart():
    events = [*heat_calls(2, 100, 1000, 400), {"at": 2400, "w1": True, "igniter_fault": True}]
    readings, bench = sensors("generic", events, 2800), Bench("power", board="generic")
    bench.play(readings, 2200)
    bench.restart()
    bench.play(readings, 2800)
    assert bench.faults == ["igniter_fault"]


def test_the_real_furnace_with_and_without_its_calls():
    if "HEATCALL_DATA" not in os.environ:
        pytest.skip("HEATCALL_DATA does not name the folder with furnace-power.csv.gz")
    with gzip.open(Path(os.environ["HEATCALL_DATA"], "furnace-power.csv.gz"), "rt") as file:
        power = [tuple(map(float, line.split(","))) for line in list(file)[1:51_000]]
    cycles = observe(power).cycles
    calls = [(0, False), *(x for each in cycles for x in ((each.start - 2, True), (each.end, False)))]
    blowing = 3 * sum(watts > 570 for _, watts in power)
    for inputs in (["power"], ["power", "w1"]):
        bench = Bench(*inputs, board="generic")
        bench.play({"power": [x for x in power if x[1] > 20 or x[0] % 60 == 0], "w1": calls}, power[-1][0])
        assert bench.changes == []
        assert bench.state["totals"]["filter_seconds"] == pytest.approx(blowing, rel=0.15)
        burned = sum(each.end - each.start - 70 for each in cycles)
        assert bench.state["totals"]["burner_seconds"] == pytest.approx(burned, rel=0.1)


@pytest.mark.parametrize("rule", ["post_purge: 90", "retry: inter_purge, inter_purge: 90", "pre_purge: 120"])
@pytest.mark.parametrize("base", ["generic", "goodman_pcbag123"])
def test_a_board_file_with_long_purges(base, rule):
    def read(*_):
        return f"version: 1\nname: Mine\nextends: {base}\nburner: {{{rule}}}".encode()

    events = [{"at": 100, "w1": True}, {"at": 700, "w1": False}, {"at": 1200, "w1": True, "no_flame": True}]
    scenario = parse_scenario({"board": "mine.yaml", "until": 2000, "events": events}, read)
    for skip in (0, 1100):
        power = list(power_readings(scenario.board, run_scenario(scenario), 2000, 1, 1, 0, Draw()))[skip:]
        replay = Replay(find_board("mine.yaml", read), power=power)
        assert [x.finding.fault for x in replay.problems] == ["ignition_lockout"]
        assert [x.lit for x in replay.cycles] == [True, False][bool(skip) :]
    assert load_board(base).rules != scenario.board.rules

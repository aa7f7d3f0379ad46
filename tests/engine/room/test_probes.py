"""A probe of a still sensor must do no harm: it neither bakes the house nor hides another fault."""

from dataclasses import replace

import pytest

from benchmarks.dwelling import HOUR, Building, Climate
from benchmarks.households import MAKES, Case, Trial, random_case
from benchmarks.room import failures
from tests.engine.control.room import MINUTE, Room

LIGHT = Building(air=2.5e6, output=16_000)


@pytest.mark.parametrize("sensor", ["whole °F, on change", "0.5 K steps", "1 K or hourly"])
@pytest.mark.parametrize("hours", [4, 9])
def test_a_probe_does_not_bake_a_light_house(sensor, hours):
    case = Case(LIGHT, Climate(5), MAKES[sensor], fault="stuck", fault_at=hours * HOUR, length=18 * HOUR)
    trial = Trial(case).run()
    assert (failures(trial), len(trial.raised("sensor_lost"))) == ([], 1)


@pytest.mark.parametrize(
    ("fault", "told"), [("relay welded", "relay_mismatch"), ("weak equipment", "no_heat")]
)
@pytest.mark.parametrize("seed", range(3))
def test_probes_of_an_hourly_sensor_hide_no_other_fault(fault, told, seed):
    case = Case(replace(LIGHT, air=5e6), make=MAKES["1 K or hourly"], fault=fault, setback=2, seed=seed)
    trial = Trial(replace(case, climate=Climate(-15), length=30 * HOUR)).run()
    assert (failures(trial), bool(trial.raised(told))) == ([], True)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(("minutes", "faults"), [(40, {"no_heat", "sensor_lost"}), (70, {"no_heat"})])
def test_a_verdict_that_no_further_fall_bears_out_does_not_keep_the_heat_on(minutes, faults, restart):
    room = Room(20)
    room.command(mode="heat", target=21)
    room.drift(20, -1, minutes * MINUTE)
    assert room.faults == ["no_heat"]
    if restart:
        room.restart()
    room.hold(round(20 - minutes / 60, 1), 6 * HOUR)
    assert set(room.faults) == faults
    assert (room.duty("w1", room.now - 2 * HOUR) < 0.5) == ("sensor_lost" in faults)


def test_a_sensor_that_leaps_and_then_never_moves_is_probed_in_any_weather():
    room = Room(26)
    room.command(mode="cool", target=27)
    room.drift(26, 0.1, 3 * HOUR, 5 * MINUTE)
    room.hold(12, 4 * HOUR)
    assert room.faults == ["sensor_lost"]


@pytest.mark.parametrize(("repeats", "words"), [(True, "one reading."), (False, "or has stopped sending.")])
def test_a_sensor_that_says_nothing_is_not_said_to_repeat_itself(repeats, words):
    room = Room(None)
    room.command(mode="heat", target=21)
    room.drift(17, 2, HOUR, 5 * MINUTE)
    room.hold(19, 6 * HOUR) if repeats else room.wait(6 * HOUR)
    (problem,) = (x for x in room.state["problems"] if x["fault"] == "sensor_lost")
    assert words in problem["description"]


@pytest.mark.parametrize("sensor", ["whole °F", "0.5 K steps"])
@pytest.mark.parametrize("seed", range(3))
def test_a_coarse_sensor_that_only_flips_between_two_steps_is_found_stuck_for_good(sensor, seed):
    trial = Trial(Case(make=MAKES[sensor], fault="flickers", length=32 * HOUR, seed=seed)).run()
    assert failures(trial) == []
    assert [kind for _, kind, fault in trial.changes if fault == "sensor_lost"] == ["raised"]


def test_a_new_unit_in_a_hard_frost_does_not_wait_hours_to_probe_its_sensor():
    case = Case(
        climate=Climate(-18), knows_outdoor=True, fault="stuck far off", fault_at=HOUR, length=8 * HOUR
    )
    for seed in range(6):
        assert Trial(replace(case, seed=seed)).run().silent < HOUR


@pytest.mark.parametrize("step", [0.1, 5 / 9, 1])
def test_the_call_stays_on_in_a_room_that_goes_on_falling_however_slowly(step):
    room = Room(20)
    room.command(mode="heat", target=22)
    elapsed = 0
    while not room.faults:
        room.drift(20 - elapsed / HOUR, -1, MINUTE, step=step)
        elapsed += MINUTE
    told = room.now
    room.drift(20 - elapsed / HOUR, -0.4, 8 * HOUR, step=step)
    assert (room.faults, room.duty("w1", told)) == (["no_heat"], 1)


@pytest.mark.parametrize("seed", [3806, 3807, 3863, 4168, 5858, 5877])
def test_a_stuck_reading_that_has_misled_the_model_is_found_all_the_same(seed):
    trial = Trial(replace(random_case(seed), offsets=(0.0,))).run()
    assert (trial.silent < 2 * HOUR, trial.highest < 30, bool(trial.raised("sensor_lost"))) == (True,) * 3


@pytest.mark.parametrize("seed", [481, 824, 1089, 1279, 1869])
def test_an_hourly_sensor_that_sticks_a_little_way_from_its_last_report_is_found(seed):
    trial = Trial(random_case(seed)).run()
    assert (failures(trial), bool(trial.raised("sensor_lost"))) == ([], True)


@pytest.mark.parametrize("seed", [3098, 2401373])
def test_what_a_pause_does_to_a_room_with_undersized_equipment_raises_nothing(seed):
    trial = Trial(random_case(seed)).run()
    assert (bool(trial.probes), trial.changes) == (True, [])


def test_a_flipping_reading_that_outlasts_a_pause_is_stuck_whatever_the_model_has_made_of_it():
    trial = Trial(random_case(2401131)).run()
    assert (len(trial.probes), len(trial.raised("sensor_lost"))) == (1, 1)


def test_one_step_of_a_reading_that_had_not_been_flipping_ends_a_pause():
    room = Room(None)
    room.command(mode="heat", target=21)
    for value in (19, 19.5) * 10:
        room.hold(value, MINUTE, MINUTE)
    while room.reason != "checking_sensor" and room.now < 6 * HOUR:
        room.hold(19.5, 5 * MINUTE, MINUTE)
    assert room.calls == set()
    room.hold(19, 15 * MINUTE, MINUTE)
    assert (room.calls, room.raised("sensor_lost")) == ({"w1"}, [])


def test_a_room_that_falls_and_then_keeps_still_under_a_call_is_not_first_put_down_to_its_sensor():
    trial = Trial(Case(LIGHT, fault="weak equipment", fault_at=6 * HOUR, length=9 * HOUR, seed=4)).run()
    assert trial.changes[0][1:] == ("raised", "no_heat")


def test_equipment_that_has_never_warmed_a_cold_room_is_told_of_before_any_pause():
    room = Room(16.5)
    room.command(mode="heat", target=20)
    room.hold(16.5, 110 * MINUTE)
    assert (room.faults, room.duty("w1", room.now - 100 * MINUTE)) == (["no_heat"], 1)


@pytest.mark.parametrize("sensor", ["noise 0.2 K", "whole °F", "whole °F, on change", "0.5 K steps"])
@pytest.mark.parametrize("share", [0.42, 0.46])
def test_a_room_that_weak_equipment_holds_still_is_not_put_down_to_its_sensor(sensor, share):
    building = Building(air=3e6, structure=45e6, coupling=2400, output=16_000)
    trial = Trial(Case(building, make=MAKES[sensor], length=12 * HOUR)).run(8 * HOUR)
    trial.house.share = share
    assert trial.run().raised("sensor_lost") == []

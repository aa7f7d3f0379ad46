"""Drawn traces of what a furnace does, and of what only looks like it."""

from itertools import accumulate

import pytest

from tests.engine.evidence.circuits import observe, outcomes

INDUCER, GLOW, VALVE, BLOWER = 120, 360, 10, 560
BURNING = INDUCER + VALVE
REST = [(0, 300)]
PURGE = [(INDUCER, 18)]
LIGHT = [*PURGE, (INDUCER + GLOW, 21), (BURNING, 30)]
CYCLE = [*REST, *LIGHT, (BURNING + BLOWER, 240), (BLOWER, 90)]
LEARNED = [*CYCLE, *CYCLE, *REST]
SPARK_CYCLE = [*REST, *PURGE, (BURNING + 15, 3), (BURNING, 30), (BURNING + BLOWER, 240), (BLOWER, 90)]
SPARKS = [*SPARK_CYCLE, *SPARK_CYCLE, *REST]


def trials(count, watts=GLOW, seconds=21, rest=30, inducer=INDUCER, purge=18, after=15):
    one = [(inducer + watts, seconds), (inducer, rest)]
    return [(inducer, purge), *one * (count - 1), one[0], (inducer, after)]


def relit(seconds):
    again = [
        (BLOWER, 60),
        *((watts + BLOWER, held) for watts, held in LIGHT[:2]),
        (BURNING + BLOWER, seconds),
    ]
    return [*LIGHT, (BURNING + BLOWER, seconds), *again * 2, (BLOWER, 90)]


def readings(stretches, standby=10, pace=3):
    levels = [watts for watts, seconds in [*stretches, (0, 60)] for _ in range(seconds // 3)]
    return [(3 * k, standby + watts) for k, watts in enumerate(levels)][:: pace // 3]


def replay(stretches, standby=10, pace=3):
    return observe(readings(stretches, standby, pace))


def under(watts, stretches):
    return [(watts + more, seconds) for more, seconds in stretches]


def faults(found):
    return [problem.finding.fault for problem in found.problems]


def fan_on(period, inducer=INDUCER):
    cycle = [(inducer, 18), (inducer + GLOW, 21), (inducer + VALVE, 240), (0, period - 279)]
    return under(BLOWER, [*REST, *cycle * 3])


def relit_in_one_run(glow, seconds, apart):
    burn = [(BURNING + BLOWER, apart), (BURNING + BLOWER + glow, seconds)]
    return [*small_glow(glow)[:4], *burn * 2, (BURNING + BLOWER, 120), (BLOWER, 90)]


def small_glow(watts):
    return [*REST, *PURGE, (INDUCER + watts, 27), (BURNING, 36), (BURNING + BLOWER, 243), (BLOWER, 90)]


LOCKOUT, IGNITER, VENT = ["ignition_lockout"], ["igniter_fault"], ["pressure_switch_open"]
LIMIT, NO_BLOWER = ["limit_open"], ["blower_fault"]
FRIDGE = [(130, 600), *REST]
LOW_FIRE = 90
SLOWS = [*REST, *PURGE, (LOW_FIRE, 30), (LOW_FIRE + BLOWER, 240)]
TWO_STAGES = [*SLOWS, (BLOWER, 90)] * 2
SPEEDS_UP = under(BLOWER, [(LOW_FIRE + 40, 120), (LOW_FIRE, 150)])
HUMIDIFIES = [*REST, *PURGE, (INDUCER + 110, 21), (INDUCER + 160, 3), (INDUCER + 50, 30)]
RAMP_UP = [(watts, 3) for watts in (20, 60, INDUCER, 240, 390)]
RAMPED = [*[*REST, *LIGHT, *under(BURNING, RAMP_UP), *CYCLE[-2:]] * 2, *REST]
CASES = {
    "three trials": ([*REST, *trials(3)], LOCKOUT),
    "three sparks": ([*REST, *trials(3, 25, 6)], LOCKOUT),
    "two pulses on a circuit that is not known": ([*REST, *trials(2)], []),
    "two trials of a known furnace": ([*LEARNED, *trials(2)], LOCKOUT),
    "long purges": ([*LEARNED, *trials(3, rest=90, after=60)], LOCKOUT),
    "a call that ends in a glow, and a long purge": ([*LEARNED, *trials(1, after=60)], []),
    "a dead igniter, and a blower in the lockout": (
        [*LEARNED, (INDUCER, 150), (INDUCER + BLOWER, 21), (BLOWER, 90)],
        IGNITER,
    ),
    "trials that shorten": ([*REST, *trials(2, seconds=33, rest=18), *trials(1, purge=3)], LOCKOUT),
    "trials that are a little uneven": ([*REST, *trials(2), *trials(1, purge=33)], LOCKOUT),
    "a flame that is lost, and three trials": (
        [*CYCLE[:-1], *under(BLOWER, trials(3)), (BLOWER, 90)],
        LOCKOUT,
    ),
    "a call that ends in a relight": ([*CYCLE[:-1], *under(BLOWER, trials(1)), (BLOWER, 90)], []),
    "fourteen pulses": ([*REST, *trials(14)], []),
    "twenty pulses": ([*REST, *trials(20)], []),
    "pulses of a valve's size": ([*REST, *trials(3, 10, 6)], []),
    "pulses of a heater's size": ([*REST, *trials(3, 1200)], []),
    "pulses as quick as a drum's": ([*REST, *trials(4, GLOW, 6, 6)], []),
    "pulses of unlike heights": ([*REST, *trials(2, 20, 6), *trials(1, 36, 6, purge=15)], []),
    "pulses of unlike lengths": ([*REST, *trials(2, seconds=12), *trials(1, seconds=54, purge=15)], []),
    "uneven pulses": ([*REST, *trials(2), *trials(1, purge=54)], []),
    "pulses with no purge": ([*REST, *trials(3, purge=6)], []),
    "pulses on a large load": ([*REST, *trials(3, inducer=450)], []),
    "pulses on a small load": ([*REST, *trials(3, inducer=24)], []),
    "pulses under a dryer": ([(1500, 300), *((w + 1500, s) for w, s in trials(3)), (1500, 60)], []),
    "a load that runs on after its pulses": ([*REST, *trials(3, after=150)], []),
    "trials that run together": ([*REST, *trials(1, seconds=90)], LOCKOUT),
    "a glow too long for trials": ([*REST, *trials(1, seconds=450)], []),
    "the inducer alone": ([*LEARNED, (INDUCER, 600)], VENT),
    "the inducer in rests": ([*LEARNED, *[(INDUCER, 45), (0, 60)] * 3], VENT),
    "a call that ends in mid-glow": ([*LEARNED, *PURGE, (INDUCER + GLOW, 6), (INDUCER, 42)], []),
    "a short call and a long purge, where only the spark shows": (
        [
            *[*REST, *PURGE, (INDUCER + 25, 3), (INDUCER, 30), (INDUCER + BLOWER, 240), (BLOWER, 90)] * 2,
            *REST,
            (INDUCER, 75),
        ],
        [],
    ),
    "one short call": ([*LEARNED, (INDUCER, 45)], []),
    "short calls, far apart": ([*LEARNED, *[(INDUCER, 45), (0, 1500)] * 3], []),
    "a lone load after one start": ([*CYCLE, *REST, (INDUCER, 600)], []),
    "a lone load of another size": ([*LEARNED, (170, 600)], []),
    "a lone load that runs up": ([*LEARNED, (40, 3), (70, 3), (105, 3), (125, 600)], []),
    "a lone load after a fridge": ([*REST, *FRIDGE, *LEARNED, (INDUCER, 600)], []),
    "a lone load after a lamp": ([*REST, (50, 600), *LEARNED, (INDUCER, 600)], VENT),
    "a lone load among many": (
        [*REST, (40, 300), *REST, (70, 300), *REST, (250, 300), *LEARNED, (INDUCER, 600)],
        [],
    ),
    "a lone load on another": ([*LEARNED, (30, 300), (30 + INDUCER, 600)], []),
    "a valve with no glow": ([*LEARNED, *trials(3, VALVE, 6, 45, purge=36)], IGNITER),
    "a valve with no spark": ([*SPARKS, *trials(3, VALVE, 6)], IGNITER),
    "no blower": ([*LEARNED, *LIGHT, (BURNING, 90)], ["blower_fault"]),
    "a humidifier, and no blower": ([*LEARNED, *LIGHT, (BURNING + 45, 90), (INDUCER, 15)], ["blower_fault"]),
    "a call that ends before the blower": ([*LEARNED, *LIGHT[:2], (BURNING, 15), (INDUCER, 30)], []),
    "short burns": ([*LEARNED, *relit(150)], ["limit_open"]),
    "long burns with the fan on": ([*LEARNED, *relit(600)], []),
    "quick cycles with the fan on": ([*LEARNED, *fan_on(480)], []),
    "quick cycles, with a rise that was reported late": ([*LEARNED, *fan_on(480, INDUCER + 30)], []),
    "quick cycles of another load with the fan on": ([*LEARNED, *fan_on(480, INDUCER + 110)], []),
    "six cycles an hour with the fan on": ([*LEARNED, *fan_on(600)], []),
    "relights in one run": ([*LEARNED, *relit_in_one_run(GLOW, 21, 300)], LIMIT),
    "relights far apart": ([*LEARNED, *relit_in_one_run(GLOW, 21, 1200)], []),
    "a pump of the igniter's size": ([*small_glow(85) * 2, *relit_in_one_run(85, 12, 300)], []),
    "quick glows, too large for a pump": ([*small_glow(125) * 2, *relit_in_one_run(125, 12, 300)], LIMIT),
    "an inducer that speeds up for each relight": ([*TWO_STAGES, *SLOWS, *SPEEDS_UP * 2], LIMIT),
    "an inducer that slows, and no blower": ([*TWO_STAGES, *SLOWS[:2], (LOW_FIRE, 120)], NO_BLOWER),
    "an inducer that only sags": ([*TWO_STAGES, *SLOWS[:2], (INDUCER - 7, 600)], VENT),
    "a humidifier that comes with the flame": (
        [*[*HUMIDIFIES, (INDUCER + 50 + BLOWER, 240), (BLOWER, 90)] * 2, *HUMIDIFIES, (INDUCER + 50, 90)],
        NO_BLOWER,
    ),
    "a noisy fan of the inducer's size": (
        [*LEARNED, *[(w, 3) for w in range(15, 120, 15)], *trials(3, 7, 3), (INDUCER, 300)],
        [],
    ),
    "a fan that steps through its speeds": ([*REST, (40, 3), (75, 3), *trials(1, seconds=90)], []),
    "noise after a spark, and a short burn": (
        [
            *SPARKS,
            *SPARK_CYCLE[1:3],
            (INDUCER, 12),
            (INDUCER + 7, 6),
            (INDUCER, 12),
            (INDUCER + BLOWER, 60),
            (BLOWER, 90),
        ],
        [],
    ),
    "a blower that slows as soon as it has started": (
        [*LEARNED, *LIGHT, (BURNING + 200, 6), (BURNING + 45, 600), (45, 90)],
        [],
    ),
    "a retry whose glow is lost, and a late blower": (
        [*LEARNED, *LIGHT[:2], (INDUCER, 66), (BURNING, 30), (BURNING + BLOWER, 240), (BLOWER, 90)],
        [],
    ),
    "a limit that stays open while the inducer runs on": (
        [*LEARNED, *CYCLE[1:-1], (INDUCER + BLOWER, 1500)],
        LIMIT,
    ),
    "a long burn": ([*LEARNED, *CYCLE[1:-1], (BURNING + BLOWER, 3600)], []),
    "a small fall in a burn that ends": ([*LEARNED, *CYCLE[1:-1], (INDUCER + BLOWER, 900), CYCLE[-1]], []),
    "a short run of a fan that ramps": ([*RAMPED, *RAMP_UP, (BLOWER, 150), (INDUCER, 3)], []),
    "trials that run together, as large as a blower that ramps": (
        [*RAMPED, *trials(1, BLOWER - INDUCER, 90, purge=30)],
        LOCKOUT,
    ),
    "a fan that ends its ramp a little above the inducer's watts": (
        [*LEARNED, (60, 3), (INDUCER, 9), (INDUCER + 33, 600)],
        [],
    ),
    "no power": ([*LEARNED, (-10, 90)], ["power_lost"]),
    "a flicker": ([*LEARNED, (-10, 30)], []),
    "no power, and no furnace": ([*REST, (-10, 600)], []),
}


@pytest.mark.parametrize(("stretches", "raised"), CASES.values(), ids=CASES)
def test_what_is_raised(stretches, raised):
    assert faults(replay(stretches)) == raised


SMALL_BLOWER = [(BURNING + watts, 9) for watts in (20, 35, 50, 65)]
STARTS = {
    "a blower that creeps up": ([*[*REST, *LIGHT, *SMALL_BLOWER, (BURNING + 70, 240), (70, 90)] * 3], 3),
    "a first start under the fan": (under(BLOWER, [*REST, *PURGE, (BURNING + 12, 300), *REST]), 1),
    "a late rise under the fan": (under(BLOWER, [*REST, (INDUCER, 60), (BURNING + 12, 300), *REST]), 0),
    "a large load long after a glow": ([*REST, *LIGHT, (BURNING, 150), (BURNING + BLOWER, 240)], 0),
    "a start in a washer's rhythm": ([*REST, *[(200, 12), (0, 12)] * 3, *CYCLE[1:]], 0),
}


@pytest.mark.parametrize(("stretches", "lit"), STARTS.values(), ids=STARTS)
def test_what_is_a_start(stretches, lit):
    assert sum(cycle.lit for cycle in replay([*REST, *stretches]).cycles) == lit


@pytest.mark.parametrize(("cycles", "raised"), [(2, []), (7, LIMIT)])
def test_a_glow_that_may_be_a_pump_counts_once_there_is_known_to_be_none(cycles, raised):
    assert faults(replay([*small_glow(85) * cycles, *relit_in_one_run(85, 18, 297)], pace=9)) == raised


def test_a_blocked_vent_is_told_in_time_but_after_most_boards_would_have_given_up():
    (problem,) = replay([*LEARNED, (INDUCER, 600)]).problems
    assert 150 < problem.at - sum(seconds for _, seconds in LEARNED) < 180


def test_a_new_inducer_is_learned_within_a_day():
    new = [*REST, *under(60, CYCLE[1:-1]), (BLOWER, 90)]
    assert faults(replay([*CYCLE * 12, *new * 6, *REST, (INDUCER + 60, 600)])) == VENT


def test_an_appliance_that_has_gone_is_forgotten():
    assert faults(replay([*REST, *FRIDGE, *CYCLE * 25, *REST, (INDUCER, 600)])) == VENT


@pytest.mark.parametrize(("away", "raised"), [(15, VENT), (150, [])])
def test_a_meter_that_was_long_away_cannot_say_that_nothing_followed(away, raised):
    lost = sum(seconds for _, seconds in LEARNED) + 15
    trace = readings([*LEARNED, (INDUCER, 240)])
    assert faults(observe([(at, None if lost <= at < lost + away else w) for at, w in trace])) == raised


@pytest.mark.parametrize(
    ("gaps", "notes"),
    [
        ((14, 23, 19, 31, 17, 52, 26), []),
        ((20, 21, 19, 40, 20, 21, 19), ["meter_too_slow"]),
        ((40, 67, 55, 90, 48, 150, 75), ["meter_too_slow"]),
    ],
    ids=["on change", "polled", "too seldom for either"],
)
def test_the_pace_is_told_from_the_gaps_before_steps(gaps, notes):
    assert observe([(at, 10 + 500 * (k % 2)) for k, at in enumerate(accumulate(gaps * 2))]).notes == notes


def test_a_standby_that_the_meter_can_hardly_read_proves_no_power_cut():
    assert replay([*LEARNED, (-2, 600)], standby=2).problems == []


def test_one_spike_does_not_make_a_circuit_shared():
    assert replay([*LEARNED, (5000, 6), *REST]).notes == []
    assert replay([*LEARNED, (5000, 60), *REST]).notes == ["shared_circuit"]


def test_a_pump_does_not_end_a_burn_and_each_part_is_measured():
    burn = [(BURNING + BLOWER, 120), (BURNING + BLOWER + 85, 12), (BURNING + BLOWER, 108)]
    found = replay([*REST, *LIGHT, *burn, (INDUCER + BLOWER, 15), (BLOWER, 90)])
    assert outcomes(found) == [(1, True)]
    assert found.cycles[0][4:] == (624, 0, 270, 345, 1, 18, 10, INDUCER, GLOW, BLOWER, 69)


def test_a_blower_is_measured_from_the_level_after_the_spark_though_its_ramp_passes_for_the_valve():
    ramp = [(INDUCER + watts, 3) for watts in (12, 24, 36, 150)]
    cycle = [*SPARK_CYCLE[:3], (INDUCER, 30), *ramp, (INDUCER + 300, 240), (300, 90)]
    assert replay(cycle).cycles[0].blower_watts == 300


@pytest.mark.parametrize(
    ("seconds", "first", "others"),
    [(207, "igniter_fault", ("pressure_switch_open",)), (297, "pressure_switch_open", ("igniter_fault",))],
)
def test_a_meter_that_can_miss_the_valve_admits_it(seconds, first, others):
    (problem,) = replay([*LEARNED, (INDUCER, seconds)], pace=9).problems
    assert (problem.finding.fault, problem.finding.alternatives) == (first, others)


def test_one_that_cannot_lists_no_alternative():
    (problem,) = replay([*LEARNED, (INDUCER, 207)]).problems
    assert problem.finding[:5] == ("pressure_switch_open", "inferred", None, False, ())


def test_a_gap_in_a_recording_is_no_blocked_vent():
    assert observe([*readings([*LEARNED, (INDUCER, 15)])[:-20], (9000, 10)]).problems == []


def test_the_last_step_of_a_fans_ramp_is_no_start():
    fan = [(30, 9), (130, 9), (130 + INDUCER, 300)]
    assert len(replay([*SPARKS, *fan], pace=9).cycles) == 2


def test_a_start_soon_after_a_fans_ramp_is_one():
    fan = [(30, 9), (200, 9), (BLOWER, 90)]
    assert len(replay([*LEARNED, *fan, *under(BLOWER, [*LIGHT, (BURNING, 240), *REST])], pace=9).cycles) == 3


@pytest.mark.parametrize(("loads", "notes"), [(5, []), (15, ["no_furnace_seen"])])
def test_how_many_loads_make_it_no_furnace(loads, notes):
    assert replay([*REST, *FRIDGE * loads]).notes == notes


def test_an_igniter_of_another_kind_is_learned():
    assert faults(replay([*CYCLE * 4, *small_glow(90) * 6, *REST, *trials(2, 90, 27)])) == LOCKOUT


@pytest.mark.parametrize(("minutes", "lit"), [(2, 1), (1, 0)], ids=["an inducer", "part of a fan's minute"])
def test_a_start_in_one_minute_means(minutes, lit):
    before = [*REST, (400, 300), *REST]
    found = replay([*before, (INDUCER, 60 * minutes), (INDUCER + BLOWER, 300), *REST], pace=60)
    assert sum(cycle.lit for cycle in found.cycles) == lit


@pytest.mark.parametrize(("pace", "notes"), [(9, []), (30, ["meter_too_slow"])])
def test_how_slow_a_meter_may_be(pace, notes):
    assert replay(LEARNED, pace=pace).notes == notes


@pytest.mark.parametrize(("loads", "raised"), [(2, VENT), (4, [])])
def test_a_burn_among_many_other_loads_teaches_nothing(loads, raised):
    busy = [*CYCLE[:-1], *[(BURNING + BLOWER + 900, 90), (BURNING + BLOWER, 90)] * loads, CYCLE[-1]]
    assert faults(replay([*busy * 2, *REST, (INDUCER, 600)])) == raised


@pytest.mark.parametrize("blower_stops", [9, 27], ids=["in the purge", "in the glow"])
@pytest.mark.parametrize("glow", [GLOW, 110])
@pytest.mark.parametrize("pace", [3, 9])
def test_a_start_during_the_last_run_on_is_a_new_cycle(blower_stops, glow, pace):
    steps = [(watts, 3) for watts, seconds in small_glow(glow)[1:4] for _ in range(seconds // 3)]
    overlap = blower_stops // 3
    short = [*under(BLOWER, steps[:overlap]), *steps[overlap:], (BURNING + BLOWER, 99), (BLOWER, 99)]
    found = replay([*small_glow(glow) * 2, *short * 5], pace=pace)
    assert (outcomes(found), found.problems) == ([(1, True)] * 7, [])


def test_a_firing_rate_that_comes_and_goes_is_no_relight():
    rates = [(watts, 57) for watts in (500, 400, 300, 410, 300, 250, 360, 250, 480, 380, 250, 360, 250)]
    cycle = [*small_glow(110)[:4], (500, 120), *rates * 2, (150, 90)]
    found = replay([*small_glow(110)[:4], *((watts, 400) for watts, _ in rates), (150, 90), *cycle * 3])
    assert ([x.relights for x in found.cycles], found.problems) == ([0] * 4, [])


def test_a_limit_that_shows_only_by_the_gas_valve_admits_the_doubt_and_clears():
    stays_open = [*CYCLE[1:-1], (INDUCER + BLOWER, 1500)]
    (problem,) = replay([*LEARNED, *stays_open, CYCLE[-1], *CYCLE]).problems
    assert "a few watts" in problem.finding.detail
    assert problem.until is not None


@pytest.mark.parametrize(
    ("stretches", "doubted"),
    [
        pytest.param([(INDUCER, 600)], True, id="alone"),
        pytest.param([(BLOWER, 300), (BLOWER + INDUCER, 600)], True, id="over the fan"),
        pytest.param(trials(3, VALVE, 6, 45, purge=36), False, id="with a gas valve"),
    ],
)
def test_a_motor_that_only_runs_may_be_the_fan(stretches, doubted):
    (problem,) = replay([*LEARNED, *stretches]).problems
    assert ("fan alone" in problem.finding.detail) == doubted


def test_a_spark_with_a_humidifier_is_not_learned_as_a_hot_surface():
    damp = [*REST, *PURGE, (INDUCER + 56, 3), *SPARK_CYCLE[3:]]
    assert outcomes(replay([*damp * 2, *SPARK_CYCLE * 2])) == [(1, True)] * 4


@pytest.mark.parametrize(("blower", "raised"), [(INDUCER, []), (BLOWER, VENT)])
def test_a_load_that_may_as_well_be_the_fan_is_no_blocked_vent(blower, raised):
    cycle = [*REST, (70, 3), *LIGHT, (BURNING + blower, 240), (blower, 90)]
    assert faults(replay([*cycle * 3, *REST, (70, 3), (INDUCER, 600)])) == raised

from functools import partial

import pytest

from tests.engine.boards import timelines

run = partial(timelines.run, "two_stage_adaptive")


def calls(count):
    return [time for index in range(count) for time in (index * 1000, index * 1000 + 400)]


def warm_ups(timeline):
    return [
        gas - igniter for igniter, gas in zip(timeline.starts("igniter"), timeline.starts("gas"), strict=True)
    ]


def test_a_low_fire_cycle():
    cycle = run(w1=[10, 500])
    assert cycle.changes("phase") == {
        10: "pre_purge", 40: "igniter_warm_up", 70: "ignition", 75: "heating", 500: "post_purge", 530: "idle",
    }  # fmt: skip
    assert cycle.changes("inducer") == {10: "high", 90: "low", 530: "off"}
    assert (cycle.flips("igniter"), cycle.flips("flame")) == ([40, 73], [71, 500])
    assert cycle.changes("gas") == {70: 1, 500: 0}
    assert cycle.changes("blower") == {75: "creep", 105: "heat", 620: "off"}
    assert cycle.changes("code") == {}


@pytest.mark.parametrize("delay", [120, 133, 150])
def test_the_off_delay_is_anywhere_in_its_range(delay):
    assert run(w1=[0, 300], options={"heat_off_delay": delay}).flips("blower") == [65, 300 + delay]


def test_an_unproved_draft_rests_the_inducer_for_an_hour():
    blocked = run(until=4000, w1=[0], pressure_switch_open=[0])
    assert blocked.flips("inducer") == [0, 60, 3660, 3720]
    assert blocked.flips("lockout") == [60, 3660, 3720]
    assert blocked.changes("code") == {10: "2", 3660: None, 3670: "2"}
    assert blocked.flips("igniter") == []


def test_that_rest_is_reset_like_the_lockout():
    reset = run(w1=[0, 100, 120], pressure_switch_open=[0, 90])
    assert (reset.flips("lockout"), reset.flips("gas")) == ([60, 110], [180])


def test_a_switch_that_closes_at_the_last_moment_counts():
    assert run(w1=[0], plant={"switch_delay": 60}).flips("gas") == [120]


def test_a_switch_stuck_closed_shows_code_3_after_10_s():
    stuck = run(w1=[5], pressure_switch_closed=[0, 50])
    assert (stuck.changes("code"), stuck.flips("inducer")) == ({15: "3", 50: None}, [50])


def test_the_warm_up_shrinks_to_9_s():
    assert warm_ups(run(until=10_000, w1=calls(10))) == [30, 27, 24, 21, 18, 15, 12, 9, 9, 9]


def test_the_warm_up_holds_after_a_failed_trial():
    assert warm_ups(run(until=6000, w1=calls(6), plant={"igniter_needs": 23})) == [30, 27, 24, 21, 24, 24, 24]


def test_a_call_that_proved_no_flame_leaves_the_warm_up_alone():
    assert warm_ups(run(w1=[0, 64, 500])) == [30, 30]


def test_each_failed_trial_adds_3_s_up_to_54():
    failing = run(until=5000, w1=[0], no_flame=[0])
    assert warm_ups(failing) == [30, 33, 36, 39, 42, 45, 48, 51, 54, 54]


def test_a_power_cut_forgets_the_warm_up():
    assert warm_ups(run(until=4000, w1=calls(4), power=[1800, 1801])) == [30, 27, 30, 27]


def test_flame_is_judged_only_at_the_end_of_the_trial():
    assert run(w1=[0], plant={"flame_delay": 4.9}).flips("gas") == [60]
    assert run(w1=[0], no_flame=[62, 70]).flips("gas") == [60, 65, 98]


def test_five_failed_trials_lock_out_with_a_post_purge():
    failing = run(until=3850, w1=[0], no_flame=[0])
    assert failing.flips("gas") == [60, 65, 98, 103, 139, 144, 183, 188, 230, 235]
    assert failing.changes("inducer") == {0: "high", 265: "off", 3835: "high"}
    assert failing.changes("code") == {235: "4", 3835: None}
    assert (failing.flips("lockout"), failing.flips("blower")) == ([235, 3835], [])


@pytest.mark.parametrize(("back", "lockout"), [(309.9, [235]), (310, [235, 310])])
def test_w1_off_for_10_s_resets_it(back, lockout):
    assert run(w1=[0, 300, back], no_flame=[0, 290]).flips("lockout") == lockout


def test_a_lost_flame_is_a_failed_trial():
    lost = run(w1=[0], no_flame=[200, 205])
    assert lost.flips("gas") == [60, 200.8, 233.8]
    assert lost.changes("inducer") == {0: "high", 80: "low", 200.8: "high", 253.8: "low"}
    losses = [time for start in (200, 400, 600, 800, 1000) for time in (start, start + 2)]
    assert run(until=1100, w1=[0], no_flame=losses).flips("lockout") == [1000.8]


def test_w2_waits_for_15_s_after_proof():
    high = run(w1=[0, 400], w2=[0, 400])
    assert high.changes("gas") == {60: 1, 80: 2, 400: 0}
    assert high.changes("inducer") == {0: "high", 430: "off"}
    assert high.changes("blower") == {65: "creep", 95: "heat2", 520: "off"}


def test_high_fire_follows_w2():
    staged = run(w1=[0], w2=[150, 250])
    assert staged.changes("gas") == {60: 1, 150: 2, 250: 1}
    assert staged.changes("inducer") == {0: "high", 80: "low", 150: "high", 250: "low"}
    assert staged.changes("blower") == {65: "creep", 95: "heat", 150: "heat2", 250: "heat"}


@pytest.mark.parametrize("minutes", [5, 10])
def test_the_staging_jumper_counts_from_proof(minutes):
    staged = run(w1=[0], options={"auto_stage_minutes": minutes})
    assert staged.changes("gas") == {60: 1, 65 + minutes * 60: 2}


def test_the_high_fire_switch_matters_only_for_high_fire():
    weak = run(w1=[0], w2=[150], high_fire_switch_open=[0, 300])
    assert weak.changes("gas") == {60: 1, 300: 2}
    assert weak.changes("inducer") == {0: "high", 80: "low", 150: "high"}
    assert weak.changes("fault") == {150: "high_fire_switch_open", 300: None}


def test_a_running_blower_goes_straight_to_heating_speed():
    assert run(g=[0], w1=[100, 300]).changes("blower") == {0: "fan", 165: "heat", 420: "fan"}


def test_a_creeping_blower_has_its_off_delay():
    assert run(w1=[0, 70]).changes("blower") == {65: "creep", 190: "off"}


@pytest.mark.parametrize("switch", ["limit_open", "rollout_open"])
def test_the_limit_circuit_stops_gas_and_inducer(switch):
    tripped = run(until=330, w1=[0], w2=[0], **{switch: [150, 250]})
    assert tripped.flips("gas") == [60, 150, 310]
    assert tripped.flips("inducer") == [0, 150, 250]
    assert tripped.changes("blower") == {65: "creep", 95: "heat2", 150: "heat", 330: "heat2"}
    assert tripped.changes("code") == {150: "1", 250: None}
    assert tripped.changes("fault") == {150: switch, 250: None}


def test_the_limit_cuts_a_post_purge_and_always_ends_in_the_off_delay():
    assert run(w1=[0, 20], limit_open=[25, 30]).flips("inducer") == [0, 25]
    assert run(limit_open=[10, 40]).changes("blower") == {10: "heat", 160: "off"}


def test_cooling_ramps_up_and_down():
    cooling = run(y1=[10, 400], y2=[100, 200], g=[10, 400])
    assert cooling.changes("compressor") == {10: 1, 100: 2, 200: 1, 400: 0}
    assert cooling.changes("blower") == {10: "cool", 100: "cool2", 200: "cool", 460: "off"}
    assert cooling.changes("airflow") == pytest.approx(
        {10: 1 / 3, 40: 0.75, 70: 1, 400: 0.5, 460: 0}, abs=0.001
    )


def test_each_call_for_cooling_has_its_own_ramp_and_no_rest():
    cooling = run(y1=[0, 40, 50])
    assert cooling.flips("compressor") == [0, 40, 50]
    assert list(cooling.changes("airflow")) == [0, 30, 40, 50, 80, 110]


def test_the_fan_runs_at_half_airflow():
    fan = run(g=[10, 90])
    assert (fan.changes("blower"), fan.changes("airflow")) == ({10: "fan", 90: "off"}, {10: 0.5, 90: 0})


def test_an_open_limit_stops_the_inducer_even_with_a_false_flame():
    assert run(false_flame=[10], limit_open=[20, 30]).flips("inducer") == [10, 20, 30]

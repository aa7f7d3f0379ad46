from functools import partial

import pytest

from tests.engine.boards import timelines

run = partial(timelines.run, "york_stellar")


def test_a_heating_cycle():
    cycle = run(w1=[10, 400])
    assert (cycle.flips("inducer"), cycle.flips("igniter"), cycle.flips("gas")) == (
        [13, 403],
        [28, 35],
        [31, 403],
    )
    assert cycle.changes("blower") == {62: "heat", 448: "off"}
    assert cycle.changes("code") == {}


@pytest.mark.parametrize(
    ("w1", "inducer"),
    [
        ([0, 2.9], []),
        ([0, 2, 3, 5], []),
        ([0, 3], [3, 6]),
        ([0, 100, 102.9], [3]),
        ([0, 100, 104], [3, 103, 107]),
    ],
)
def test_w1_counts_after_3_s_either_way(w1, inducer):
    assert run(w1=w1).flips("inducer") == inducer


def test_a_break_of_exactly_3_s_ends_the_call():
    assert run(w1=[0, 100, 103]).flips("inducer") == [3, 103, 106]
    assert run(w1=[0, 500, 503], no_flame=[0, 400]).flips("inducer") == [3, 279, 506]


@pytest.mark.parametrize(("delay", "gas"), [(4.5, [21]), (5.5, [21, 26, 44, 49])])
def test_flame_must_be_sensed_within_5_s(delay, gas):
    assert run(until=50, w1=[0], plant={"flame_delay": delay}).flips("gas") == gas


@pytest.mark.parametrize(("lost", "closes"), [(25.5, 27.5), (31.5, 33.5), (32.5, 33.3)])
def test_the_response_to_a_lost_flame_quickens_once_it_is_established(lost, closes):
    assert run(w1=[0], no_flame=[lost, 35]).flips("gas") == [21, closes, closes + 18]


def test_a_flicker_that_the_igniter_relights_is_ridden_out():
    flicker = run(w1=[0], no_flame=[23, 23.5])
    assert (flicker.flips("flame"), flicker.flips("gas")) == ([22, 23, 24.5], [21])


def test_code_1_lasts_until_a_flame_is_established():
    retried = run(w1=[0], no_flame=[0, 30])
    assert retried.changes("code") == {26: "1", 55: None}
    assert retried.changes("fault") == {26: "ignition_failure", 55: None}


def test_the_twelfth_failure_locks_out_until_the_call_ends():
    failing = run(until=30_000, w1=[0, 20_000], no_flame=[0])
    assert failing.starts("gas") == [21 + 23 * trial for trial in range(12)]
    assert (failing.flips("inducer"), failing.flips("lockout")) == ([3, 279], [279, 20_003])
    assert failing.changes("code") == {26: "1", 20_003: None}
    assert failing.at(279).fault == "ignition_lockout"


def test_auto_reset_waits_an_hour_with_code_7():
    failing = run(until=3900, w1=[0], no_flame=[0], options={"auto_reset": True})
    assert failing.changes("code") == {26: "1", 279: "7", 3879: None}
    assert failing.flips("inducer") == [3, 279, 3879]
    assert run(w1=[0, 500], no_flame=[0], options={"auto_reset": True}).flips("lockout") == [279, 503]


def test_an_established_flame_zeroes_the_count_and_its_loss_leaves_11_retrials():
    lost = run(w1=[0], no_flame=[0, 100, 300])
    assert len([start for start in lost.starts("gas") if start > 300]) == 11
    assert lost.flips("lockout") == [553.8]


def test_a_young_flame_does_not_zero_the_count():
    lost = run(w1=[0], no_flame=[0, 100, 120])
    assert (len(lost.starts("gas")), lost.at(115).flame, lost.at(1000).lockout) == (12, True, True)


def test_a_lost_flame_cancels_the_blowers_wait():
    assert run(w1=[0], no_flame=[40, 42]).flips("blower") == [89.8]


def test_a_lost_flame_starts_a_running_blowers_off_delay():
    assert run(w1=[0], no_flame=[100, 102]).flips("blower") == [52, 145.8, 149.8]


def test_cooling():
    cooling = run(y1=[10, 300, 400, 402])
    assert (cooling.flips("compressor"), cooling.changes("blower")) == ([13, 300], {13: "cool", 345: "off"})


def test_the_fan_runs_at_cooling_speed_and_yields_to_heat():
    assert run(g=[5, 500], w1=[100, 200]).changes("blower") == {
        5: "cool",
        152: "heat",
        248: "cool",
        500: "off",
    }


@pytest.mark.parametrize(
    ("fault", "code"), [("compressor_low_pressure", "2"), ("compressor_high_pressure", "3")]
)
def test_refrigerant_pressure_stops_the_compressor(fault, code):
    tripped = run(y1=[0], **{fault: [50, 80]})
    assert (tripped.flips("compressor"), tripped.flips("blower")) == ([3, 50, 80], [3])
    assert (tripped.changes("code"), tripped.at(50).fault) == ({50: code, 80: None}, fault)
    assert run(**{fault: [0]}).at(0).code == code


@pytest.mark.parametrize(("fault", "code"), [("rollout_open", "5"), ("limit_open", "6")])
def test_rollout_and_limit_stop_gas_and_run_the_blower(fault, code):
    tripped = run(w1=[0], **{fault: [30, 200]})
    assert (tripped.flips("gas"), tripped.flips("blower")[0]) == ([21, 30, 218], 30)
    assert tripped.changes("code") == {30: code, 200: None}


def test_code_4_is_the_centrifugal_switch_either_way():
    closed = run(w1=[10], pressure_switch_closed=[0])
    assert (closed.changes("code"), closed.flips("inducer")) == ({13: "4"}, [])
    assert run(w1=[10], pressure_switch_open=[0]).changes("code") == {15: "4"}


def test_a_failed_board_lights_its_led():
    assert run(board_failure=[50, 60]).changes("code") == {50: "on", 60: None}


def test_a_flame_that_is_already_out_is_never_established():
    lost = run(w1=[0], no_flame=[0, 30, 54])
    assert (lost.at(56).trial, lost.flips("code")) == (3, [26])

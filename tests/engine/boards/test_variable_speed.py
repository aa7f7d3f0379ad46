from functools import partial

import pytest

from tests.engine.boards import timelines

run = partial(timelines.run, "variable_speed")


def test_low_heat_alone():
    cycle = run(w1=[0, 400])
    assert cycle.changes("inducer") == {0: "on", 49: "low", 415: "off"}
    assert (cycle.flips("igniter"), cycle.flips("humidifier")) == ([25, 47], [25, 400])
    assert cycle.changes("gas") == {42: 1, 400: 0}
    assert cycle.changes("blower") == {102: "creep", 122.1: "heat", 490: "off"}
    assert cycle.changes("airflow") == {102: 1, 122: 0, 122.1: 1, 490: 0}
    assert cycle.flips("air_cleaner") == [102, 490]


def test_high_heat_alone():
    cycle = run(w1=[10, 400], w2=[10, 400])
    assert cycle.changes("gas") == {52: 2, 400: 0}
    assert cycle.changes("inducer") == {10: "on", 74: "high", 415: "off"}
    assert cycle.changes("blower") == {87: "creep", 107.1: "heat2", 400: "heat", 490: "off"}


def test_the_stage_follows_w2_once_lit():
    staged = run(w1=[0], w2=[200, 300])
    assert staged.changes("gas") == {42: 1, 200: 2, 300: 1}
    assert staged.changes("inducer") == {0: "on", 49: "low", 200: "high", 300: "low"}


def test_automatic_staging():
    assert run(until=2000, w1=[0]).changes("gas") == {42: 1}
    assert run(until=2000, w1=[0], options={"auto_stage_minutes": 16}).changes("gas") == {42: 1, 1009: 2}


def test_an_open_high_fire_switch_holds_low_heat():
    weak = run(w1=[0], w2=[0], high_fire_switch_open=[0, 200])
    assert (weak.changes("gas"), weak.changes("code")) == ({42: 1, 200: 2}, {49: "31", 200: None})


@pytest.mark.parametrize("delay", [90, 135, 180, 225])
def test_the_off_delay_switches(delay):
    assert run(w1=[0, 300], options={"heat_off_delay": delay}).flips("blower") == [102, 300 + delay]


def test_code_34_lasts_until_proof():
    retried = run(w1=[0], no_flame=[0, 55])
    assert retried.flips("gas") == [42, 49, 66]
    assert retried.changes("code") == {49: "34", 73: None}
    assert (retried.flips("humidifier"), retried.flips("blower")) == ([25], [126])


def test_a_lost_flame_is_a_failed_trial():
    lost = run(w1=[0], no_flame=[200, 202])
    assert (lost.flips("gas"), lost.changes("trial")) == ([42, 200.8, 217.8], {0: 1, 200.8: 2})


def test_four_failed_trials_lock_out_for_3_hours_whatever_the_thermostat_does():
    failing = run(until=10_950, w1=[0, 200, 5000], no_flame=[0])
    assert failing.flips("gas") == [42, 49, 66, 73, 90, 97, 114, 121]
    assert failing.changes("code") == {49: "34", 121: "14", 10_921: None}
    assert failing.changes("fault") == {49: "ignition_failure", 121: "ignition_lockout", 10_921: None}
    assert failing.flips("lockout") == [121, 10_921]
    assert failing.flips("inducer") == [0, 136, 10_921]
    assert failing.flips("humidifier") == [25, 121, 10_946]


@pytest.mark.parametrize(("w2", "speed"), [([], "heat"), ([100, 500], "heat2")])
def test_beside_a_heat_pump_the_blower_stops_for_25_s(w2, speed):
    both = run(y1=[0], g=[0], w1=[100, 500], w2=w2)
    assert both.changes("blower") == {
        0: "creep",
        20.1: "cool",
        152: "off",
        177: "creep",
        197.1: speed,
        500: "cool",
    }
    assert both.flips("air_cleaner") == [0, 152, 177]
    assert both.flips("compressor") == [0]


def test_a_failed_trial_does_not_stop_the_blower():
    assert run(y1=[0], w1=[100], no_flame=[0, 150]).flips("blower") == [0, 176, 201]


@pytest.mark.parametrize(("w2", "restart"), [([], 202), ([100], 177)])
def test_with_g_the_stop_is_the_on_delay_less_10_s(w2, restart):
    assert run(g=[0], w1=[100], w2=w2).flips("blower") == [0, 152, restart]


def test_a_call_that_ends_in_the_stop_gives_the_blower_back():
    assert run(g=[0], w1=[100, 160]).flips("blower") == [0, 152, 160]
    assert run(y1=[0, 160], w1=[100, 160]).flips("blower") == [0, 152]


def test_y_alone_takes_the_blower_back_at_the_end_of_heat():
    ended = run(y1=[0, 510], w1=[100, 500], options={"heat_off_delay": 225}).changes("blower")
    assert list(ended.items())[-2:] == [(500, "cool"), (600, "off")]


@pytest.mark.parametrize("end", [110, 500])
def test_if_y_ends_with_w_only_heating_has_an_off_delay(end):
    ended = run(y1=[0, end], g=[0, end], w1=[100, end], options={"heat_off_delay": 135})
    assert (ended.at(end).blower, ended.flips("blower")[-1]) == ("heat", end + 135)


def test_the_off_delay_is_at_low_heat_speed_before_the_fan_resumes():
    ended = run(g=[0], w1=[100, 500], w2=[100], options={"fan_speed": "cool"}).changes("blower")
    assert list(ended.items())[-3:] == [(197.1, "heat2"), (500, "heat"), (590, "cool")]


@pytest.mark.parametrize("switch", ["limit_open", "rollout_open"])
def test_a_limit_that_closes_within_180_s_does_not_lock_out(switch):
    tripped = run(w1=[0], **{switch: [200, 379]})
    assert tripped.flips("gas") == [42, 200, 421]
    assert tripped.changes("code") == {200: "33", 379: None}
    assert (tripped.flips("lockout"), tripped.flips("humidifier")) == ([], [25])
    assert tripped.at(378).blower == "heat"


@pytest.mark.parametrize("switch", ["limit_open", "rollout_open"])
def test_a_limit_open_for_180_s_locks_out_for_3_hours(switch):
    tripped = run(until=12_000, w1=[0, 600, 700], **{switch: [200, 500]})
    assert tripped.changes("code") == {200: "33", 380: "13", 11_180: None}
    assert tripped.at(380).fault == "limit_lockout"
    assert (tripped.flips("lockout"), tripped.flips("gas")) == ([380, 11_180], [42, 200, 11_222])


def test_a_limit_still_open_after_its_lockout_is_timed_again():
    assert run(until=12_000, limit_open=[0]).changes("code") == {
        0: "33",
        180: "13",
        10_980: "33",
        11_160: "13",
    }


@pytest.mark.parametrize(("fault", "shown"), [("pressure_switch_open", 2), ("pressure_switch_closed", 0)])
def test_either_pressure_switch_fault_is_code_32(fault, shown):
    stuck = run(w1=[0], **{fault: [0]})
    assert (stuck.changes("code"), stuck.changes("fault")) == ({shown: "32"}, {shown: fault})


@pytest.mark.parametrize("speed", ["heat", "heat2", "cool"])
def test_the_fan(speed):
    assert run(g=[5, 90], options={"fan_speed": speed}).changes("blower") == {
        5: "creep",
        25.1: speed,
        90: "off",
    }


def test_a_blower_stopped_while_creeping_starts_afresh():
    assert run(g=[0, 10, 15]).changes("blower") == {0: "creep", 10: "off", 15: "creep", 35.1: "heat"}


def test_cooling():
    cooling = run(y1=[0, 300], y2=[100])
    assert cooling.changes("compressor") == {0: 1, 300: 0}
    assert cooling.changes("blower") == {0: "creep", 20.1: "cool", 390: "off"}
    assert run(g=[0], y1=[50, 300]).changes("blower") == {0: "creep", 20.1: "heat", 50: "cool", 390: "heat"}


def test_two_speed_y1_reaches_only_the_outdoor_unit():
    cooling = run(y1=[0, 700], g=[50, 700], y2=[200, 400], o=[0], options={"two_speed": True})
    assert cooling.changes("compressor") == {0: 1, 200: 2, 400: 1, 700: 0}
    assert cooling.changes("blower") == {50: "creep", 70.1: "heat", 200: "cool", 490: "heat", 700: "off"}


@pytest.mark.parametrize(("y2", "restart"), [([], 202), ([0], 177)])
def test_two_speed_y2_is_the_y_that_shortens_the_stop(y2, restart):
    assert run(y1=[0], g=[0], y2=y2, w1=[100], options={"two_speed": True}).flips("blower") == [
        0,
        152,
        restart,
    ]


def test_a_cooling_off_delay_does_not_outlast_the_stop():
    assert run(y1=[0, 155], w1=[100, 160]).flips("blower") == [0, 152]

from functools import partial

import pytest

from tests.engine.boards import timelines

run = partial(timelines.run, "goodman_pcbag123")


def test_a_heating_cycle():
    cycle = run(w1=[10, 500])
    assert cycle.changes("phase") == {
        10: "pre_purge",
        25: "ignition",
        26: "heating",
        500: "post_purge",
        529: "idle",
    }
    assert cycle.changes("inducer") == {10: "on", 529: "off"}
    assert cycle.flips("igniter") == [25, 26]
    assert cycle.changes("gas") == {25: 1, 500: 0}
    assert cycle.changes("blower") == {56: "heat", 620: "off"}
    assert cycle.changes("airflow") == {56: 1, 620: 0}
    assert cycle.changes("trial") == {10: 1, 500: 0}
    assert cycle.changes("code") == cycle.changes("humidifier") == cycle.changes("air_cleaner") == {}


@pytest.mark.parametrize("delay", [120, 135, 150])
def test_the_off_delay_jumper(delay):
    assert run(w1=[0, 300], options={"heat_off_delay": delay}).flips("blower") == [46, 300 + delay]


def test_a_switch_closed_at_the_call_locks_out_until_it_opens():
    stuck = run(pressure_switch_closed=[0, 80], w1=[20])
    assert stuck.changes("code") == {20: "3", 80: None}
    assert stuck.changes("fault") == {20: "pressure_switch_closed", 80: None}
    assert stuck.flips("lockout") == [20, 80]
    assert (stuck.flips("inducer"), stuck.flips("gas")) == ([80], [95])


def test_it_waits_for_the_draft_with_no_time_limit():
    waiting = run(until=30_000, pressure_switch_open=[0, 20_000], w1=[0])
    assert waiting.changes("code") == {2: "2", 20_000: None}
    assert (waiting.flips("inducer"), waiting.flips("gas"), waiting.flips("lockout")) == ([0], [20_015], [])


@pytest.mark.parametrize(("delay", "shown"), [(1.9, []), (2, []), (5, [2, 5])])
def test_code_2_needs_the_switch_open_for_2_s(delay, shown):
    assert run(w1=[0], plant={"switch_delay": delay}).flips("code") == shown


@pytest.mark.parametrize(("delay", "gas"), [(6.5, [15]), (7, [15]), (7.1, [15, 22, 37, 44, 59, 66])])
def test_flame_stops_the_spark_within_7_s(delay, gas):
    late = run(w1=[0], plant={"flame_delay": delay})
    assert late.flips("gas") == gas
    assert late.flips("igniter")[:2] == [15, 15 + min(delay, 7)]


def test_three_failed_trials_lock_out_for_an_hour():
    failing = run(until=3700, w1=[0], no_flame=[0])
    assert failing.flips("gas") == failing.flips("igniter") == [15, 22, 37, 44, 59, 66, 3681, 3688]
    assert failing.flips("inducer") == [0, 66, 3666]
    assert failing.changes("trial") == {0: 1, 22: 2, 44: 3, 3666: 1, 3688: 2}
    assert failing.changes("code") == {66: "1", 3666: None}
    assert failing.changes("fault") == {66: "ignition_lockout", 3666: None}
    assert failing.flips("lockout") == [66, 3666]
    assert failing.at(30).phase == "inter_purge"
    assert failing.flips("blower") == []


@pytest.mark.parametrize(("back", "lockout"), [(104.9, [66]), (105, [66, 105]), (300, [66, 105])])
def test_w1_off_for_5_s_resets_a_lockout(back, lockout):
    assert run(w1=[0, 100, back], no_flame=[0, 90]).flips("lockout") == lockout


def test_short_breaks_in_the_call_neither_add_up_nor_extend_a_lockout():
    assert run(until=4000, w1=[0, 100, 103, 110, 113], no_flame=[0, 90]).flips("lockout") == [66, 3666]


def test_fan_and_cooling_work_in_a_lockout():
    locked = run(w1=[0], no_flame=[0], g=[100, 150], y1=[400, 500])
    assert locked.changes("blower") == {107: "heat", 210: "off", 407: "cool", 560: "off"}
    assert locked.flips("compressor") == [400, 500]
    assert locked.flips("lockout") == [66]


def test_a_lost_flame_starts_the_blower_and_a_new_pre_purge():
    lost = run(w1=[0, 300], no_flame=[20, 25])
    assert lost.flips("gas") == [15, 20.8, 35.8, 300]
    assert lost.at(21).phase == "pre_purge"
    assert lost.changes("blower") == {20.8: "heat", 420: "off"}


def test_the_off_delay_after_a_lost_flame_runs_from_the_end_of_the_call():
    assert run(w1=[0, 110], no_flame=[100]).flips("blower") == [46, 230]


def test_the_fifth_lost_flame_in_one_call_locks_out():
    losses = [time for start in (100, 200, 300, 400, 500) for time in (start, start + 2)]
    assert run(w1=[0], no_flame=losses).changes("code") == {500.8: "1"}
    assert run(w1=[0, 250, 260], no_flame=losses).changes("code") == {}


@pytest.mark.parametrize(
    ("running", "blower"),
    [
        ({"w1": [100, 125], "g": [0, 50]}, [7, 110]),
        ({"w1": [100, 125], "g": [0, 60]}, [7, 245]),
        ({"w1": [100, 125], "y1": [0, 60]}, [7, 245]),
        ({"w1": [0, 50, 100, 125]}, [46, 245]),
    ],
    ids=["stopped just before", "fan", "cooling", "off-delay"],
)
def test_a_blower_that_is_running_at_the_flame_skips_the_on_delay(running, blower):
    assert run(**running).flips("blower") == blower


def test_an_open_limit_runs_inducer_and_blower_until_it_closes():
    idle = run(limit_open=[50, 90])
    assert idle.flips("inducer") == idle.flips("blower") == [50, 90]
    assert idle.changes("code") == {50: "4", 90: None}
    assert idle.flips("lockout") == []


def test_heat_starts_again_when_the_limit_closes():
    tripped = run(w1=[0, 700], limit_open=[100, 400])
    assert tripped.flips("gas") == [15, 100, 415, 700]
    assert (tripped.flips("inducer"), tripped.flips("blower")) == ([0, 729], [46, 820])


def test_an_open_rollout_looks_like_the_ignition_lockout():
    rolled = run(w1=[0], rollout_open=[100, 500])
    assert rolled.changes("code") == {100: "1", 500: None}
    assert rolled.changes("fault") == {100: "rollout_open", 500: None}
    assert (rolled.flips("lockout"), rolled.flips("inducer")) == ([100, 500], [0, 100, 500])


@pytest.mark.parametrize(("broken", "speed"), [(False, "heat"), (True, "cool")])
def test_the_fan(broken, speed):
    assert run(g=[20, 200], options={"fan_tab_broken": broken}).changes("blower") == {27: speed, 260: "off"}


@pytest.mark.parametrize("terminal", ["g", "y1"])
def test_a_call_under_7_s_never_starts_the_blower(terminal):
    assert run(**{terminal: [0, 6]}).flips("blower") == []


@pytest.mark.parametrize("terminal", ["g", "y1"])
def test_a_call_that_returns_in_the_off_delay_keeps_the_blower_on(terminal):
    assert run(**{terminal: [0, 100, 158, 300]}).flips("blower") == [7, 360]


def test_heat_takes_over_from_the_fan():
    assert run(g=[0, 210], w1=[200, 500]).changes("blower") == {7: "heat", 620: "off"}
    broken = run(g=[0], w1=[200, 500], options={"fan_tab_broken": True})
    assert broken.changes("blower") == {7: "cool", 216: "heat", 620: "cool"}


@pytest.mark.parametrize("g", [[], [0, 400]])
def test_cooling(g):
    cooling = run(y1=[0, 400], g=g)
    assert cooling.changes("compressor") == {0: 1, 400: 0}
    assert cooling.changes("blower") == {7: "cool", 460: "off"}
    assert cooling.changes("phase") == {0: "cooling", 400: "idle"}


def test_g_cannot_start_the_blower_in_the_cooling_on_delay():
    assert run(g=[0], y1=[4]).changes("blower") == {11: "cool"}
    assert run(g=[0, 9], y1=[4, 9]).changes("blower") == {}


def test_a_running_blower_keeps_its_speed_in_the_cooling_on_delay():
    assert run(g=[0], y1=[100, 200]).changes("blower") == {7: "heat", 107: "cool", 260: "heat"}
    assert run(g=[0, 43], y1=[100]).changes("blower") == {7: "heat", 107: "cool"}


def test_the_compressor_rests_for_180_s_with_code_6_which_is_no_fault():
    early = run(y1=[0, 100, 200])
    assert early.flips("compressor") == [0, 100, 280]
    assert early.flips("blower") == [7, 160, 207]
    assert early.changes("code") == {200: "6", 280: None}
    assert early.changes("fault") == early.changes("lockout") == {}


def test_a_call_that_gives_up_waiting_does_not_restart_the_rest():
    assert run(y1=[0, 100, 150, 160, 280]).flips("compressor") == [0, 100, 280]


def test_the_compressor_rests_after_power_returns():
    cut = run(y1=[500], power=[400, 450])
    assert (cut.flips("compressor"), cut.flips("code")) == ([630], [500, 630])


def test_w_with_y_runs_both_at_cooling_speed():
    both = run(w1=[0, 500], y1=[0, 300])
    assert (both.flips("gas"), both.flips("compressor")) == ([15, 500], [0, 300])
    assert both.changes("blower") == {7: "cool", 360: "heat", 620: "off"}


@pytest.mark.parametrize(("fault", "code"), [("false_flame", "5"), ("board_failure", "off")])
def test_other_codes(fault, code):
    signals = run(**{fault: [10]}).at(10)
    assert (signals.code, signals.fault) == (code, fault)

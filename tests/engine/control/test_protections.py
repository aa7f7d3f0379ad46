"""Each protection, by example."""

import pytest

from heatcall_engine import HeatCallError
from tests.engine.unit.rig import COOL, HEAT, Rig, running

PUMP = {"heat_pump": "o", "heat_stages": 0}


@pytest.mark.parametrize(
    ("start", "terminal", "rest", "reason"),
    [(HEAT, "w1", 120, "heat_rest"), (COOL, "y1", 300, "compressor_rest")],
)
class TestRests:
    def test_real_equipment_rests_after_start_up(self, start, terminal, rest, reason):
        rig = Rig()
        rig.command(start)
        assert rig.reason == reason
        rig.until(400)
        assert rig.edges(terminal) == [(rest, True)]

    def test_a_simulated_unit_starts_rested(self, start, terminal, rest, reason):
        rig = Rig(role="simulate")
        rig.command(start)
        assert terminal in rig.calls

    @pytest.mark.parametrize("role", ["control", "simulate"])
    def test_off_acts_at_once_and_nothing_shortens_the_rest(self, start, terminal, rest, reason, role):
        rig = running(start, role=role)
        rig.wait(10)
        rig.command(mode="off")
        assert not rig.calls
        rig.wait(10)
        rig.command(start)
        rig.restart()
        assert rig.reason == reason
        rig.wait(rest + 1)
        again = 1010 + rest + (10 if role == "control" else 0)
        assert rig.edges(terminal) == [(1000, True), (1010, False), (again, True)]


@pytest.mark.parametrize(
    ("start", "target", "terminal", "reason"),
    [(HEAT, 10, "w1", "minimum_burn"), (COOL, 33, "y1", "minimum_run")],
)
def test_a_satisfied_call_lasts_its_minimum(start, target, terminal, reason):
    rig = running(start)
    rig.wait(10)
    rig.command(target=target)
    assert rig.reason == reason
    rig.wait(600)
    assert rig.edges(terminal) == [(1000, True), (1180, False)]


def test_heat_gives_way_to_cooling_after_a_pause():
    rig = running()
    rig.wait(200)
    rig.command(mode="cool", target=10)
    assert (rig.calls, rig.reason) == (set(), "changeover_pause")
    rig.wait(600)
    assert rig.edges("y1") == [(1320, True)]


def test_g_comes_with_y_and_not_with_gas_or_a_rest():
    assert running(HEAT).calls == {"w1"}
    assert running(COOL).calls == {"y1", "g"}
    rig = Rig()
    rig.command(COOL)
    assert not rig.calls


@pytest.mark.parametrize(("valve", "cooling"), [("o", True), ("b", False)])
def test_the_valve_moves_only_while_the_compressor_stands(valve, cooling):
    rig = running(COOL, equipment=PUMP | {"heat_pump": valve})
    rig.wait(10)
    assert ("y1" in rig.calls, "o" in rig.calls) == (True, cooling)
    rig.command(mode="heat", target=33)
    rig.wait(600)
    _, (stopped, _), (restarted, _) = rig.edges("y1")
    assert rig.edges("o")[-1] == (stopped + 5, not cooling)
    assert restarted == stopped + 300
    assert rig.state["furnace"]["phase"] == "heat_pump"


def test_overheat_stops_an_outside_call_within_its_minimum_burn():
    rig = running({"mode": "heat", "target": 5, "temperature": 34.5})
    rig.command(calls={"w1": True})
    rig.wait(10)
    rig.command(temperature=35.5)
    assert (rig.calls, rig.reason, rig.faults) == (set(), "overheat", ["overheat"])


class TestOutsideCalls:
    @pytest.fixture
    def rig(self):
        return running({"mode": "heat", "target": 10, "temperature": 20})

    def test_they_end_with_their_lease(self, rig):
        rig.command(calls={"w1": True}, lease=200)
        assert rig.reason == "outside_calls"
        rig.wait(150)
        rig.command(calls={"w1": True})
        rig.wait(1000)
        assert rig.edges("w1") == [(1000, True), (1450, False)]

    def test_off_cancels_and_refuses_them(self, rig):
        rig.command(calls={"w1": True})
        rig.command(mode="off")
        with pytest.raises(HeatCallError, match=r"^calls: .*off"):
            rig.command(calls={"w1": True})
        rig.command(mode="heat")
        rig.wait(200)
        assert not rig.calls

    def test_a_restart_forgets_them(self, rig):
        rig.command(calls={"w1": True}, lease=900)
        rig.restart()
        rig.wait(400)
        assert not rig.calls

    def test_heat_wins_a_conflict_unless_the_compressor_is_running(self, rig):
        rig.command(calls={"w1": True, "y1": True})
        assert (rig.calls, rig.reason) == ({"w1"}, "conflicting_calls")
        rig.command(calls={"y1": True}, lease=900)
        rig.wait(400)
        rig.command(calls={"w1": True, "y1": True})
        assert rig.calls == {"y1", "g"}

    @pytest.mark.parametrize(
        ("equipment", "calls", "left"),
        [
            ({"cool_stages": 2}, ["y1", "y2", "g"], {"g"}),
            (PUMP, ["y1", "o"], {"o"}),
            (PUMP, ["y1"], {"y1", "g"}),
            ({"cooling_lockout": None}, ["y1"], {"y1", "g"}),
        ],
        ids=["an air conditioner", "a heat pump that cools", "one that heats", "no lockout"],
    )
    def test_they_do_not_cool_below_the_cooling_lockout(self, equipment, calls, left):
        rig = running({"mode": "heat", "target": 10, "temperature": 20}, equipment=equipment)
        rig.command(outdoor=10, calls=dict.fromkeys(calls, True), lease=900)
        rig.wait(200)
        assert "y1" in rig.calls
        rig.command(outdoor=0)
        assert (rig.calls, rig.reason) == (left, "outside_calls" if "y1" in left else "cooling_lockout")
        rig.command(outdoor=10)
        rig.wait(300)
        assert ("y1" in rig.calls, rig.reason) == (True, "outside_calls")

    def test_a_terminal_that_is_not_there_is_refused_with_the_rest_of_the_command(self, rig):
        before = rig.state
        with pytest.raises(HeatCallError, match=r"^calls\.w2: "):
            rig.command(target=25, calls={"w1": True, "w2": True})
        rig.wait(0)
        assert rig.state == before


def test_a_shutdown_ends_calls_for_good_and_keeps_the_mode():
    rig = running(COOL | {"fan": "on"}, equipment=PUMP)
    rig.wait(10)
    rig.hosted.stop(rig.now)
    rig.wait(0)
    rig.command(calls={"y1": True})
    rig.wait(1000)
    assert rig.log[-1] == (1010, set())
    assert (rig.state["thermostat"]["mode"], rig.reason) == ("cool", "stopped")

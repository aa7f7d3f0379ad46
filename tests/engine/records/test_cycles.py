"""One record for each call, whoever witnessed it, and totals and days that add up to the records."""

import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from heatcall_engine import Unit, contract, parse_unit
from heatcall_engine.records import recorder
from heatcall_engine.unit.hosted import HostedUnit
from tests.engine.contract.test_contract import differences
from tests.engine.evidence.bench import Bench, sensors
from tests.engine.unit.rig import COOL, EPOCH, HEAT, Rig, running

COUNTS = ("starts", "retried_starts", "failed_trials")
LOCKOUT = [{"at": 100, "w1": True, "no_flame": True}, {"at": 700, "w1": False}]
RETRY = [{"at": 100, "w1": True, "no_flame": True}, {"at": 150, "no_flame": False}, {"at": 700, "w1": False}]
WITNESSES = [("power",), ("gas",), ("power", "w1"), ("gas", "w1"), ("power", "gas", "w1")]


def counts(state):
    return [state["totals"][name] for name in COUNTS]


def fields(document, *names):
    return tuple(document[name] for name in names)


def watched(kinds, events, until=2400):
    bench = Bench(*kinds, board="carrier_58sta")
    bench.play(sensors("carrier_58sta", events, until), until)
    assert bench.unit.take_errors() == []
    return bench


def simulated(events):
    rig = Rig(role="simulate", board="carrier_58sta")
    rig.command(mode="heat", target=4)
    for event in events:
        rig.until(1000 + event["at"])
        faults = {"faults": {"no_flame": event["no_flame"]}} if "no_flame" in event else {}
        rig.command(faults | ({"calls": {"w1": event["w1"]}, "lease": 900} if "w1" in event else {}))
    rig.wait(600)
    return rig


def test_a_call_is_written_once_its_blower_has_run_on():
    rig = running(equipment={"rated_input": "18 kW"})
    rig.command(outdoor=-3)
    rig.wait(616)
    rig.command(mode="off")
    assert rig.cycles == []
    rig.wait(200)
    (cycle,) = rig.cycles
    assert rig.seconds(cycle["start"]) == 1000
    assert fields(cycle, "seconds", "burn_seconds", "blower_seconds", "gas_kwh") == (616, 600, 690, 3)
    assert fields(cycle, "kind", "ending", "outdoor") == ("heat", "normal", -3)
    assert fields(cycle, "source", "trials", "relights") == ("expected", None, None)
    assert not [*differences(cycle, contract.CycleDocument)]
    assert contract.read_cycle(json.loads(json.dumps(cycle))) == cycle


@pytest.mark.parametrize(
    ("boot", "role", "kept"),
    [("first", "simulate", True), ("second", "simulate", False), ("first", "watch", False)],
)
def test_cycles_that_wait_for_the_time_outlive_a_restart_while_they_can_be_dated(boot, role, kept):
    def heated(utc_at_3000):
        hosted = HostedUnit(parse_unit({"board": "generic"}), 1000, boot="first")
        hosted.command(HEAT, 1100)
        hosted.stop(3000)
        return hosted.collect(3000, utc_at_3000).cycles, json.loads(json.dumps(hosted.save(3000)))

    (dated, _), (undated, saved) = heated(EPOCH + timedelta(seconds=3000)), heated(None)
    assert (bool(dated), undated) == (True, [])
    restarted = HostedUnit(parse_unit({"board": "generic", "role": role}), 5000, saved, boot=boot)
    assert (restarted.lost, restarted.collect(5000, None).cycles) == ([], [])
    assert restarted.collect(6000, EPOCH + timedelta(seconds=6000)).cycles == (dated if kept else [])


@pytest.mark.parametrize("start", [1e14, -1e14, "noon"])
def test_a_waiting_cycle_with_a_damaged_start_costs_only_itself(start):
    settings = parse_unit({"board": "generic"})
    hosted = HostedUnit(settings, 1000, boot="first")
    hosted.command(HEAT, 1100)
    hosted.stop(9000)
    saved = hosted.save(9000)
    damaged, *others = saved["undated"]["cycles"]
    damaged[0] = start
    assert len(HostedUnit(settings, 9100, saved, boot="first").collect(9100, EPOCH).cycles) == len(others) > 0


def test_cooling_has_records_too():
    rig = running(COOL)
    rig.wait(600)
    rig.command(mode="off")
    rig.wait(400)
    assert [fields(x, "kind", "compressor_seconds", "lit") for x in rig.cycles] == [("cool", 600, None)]


def test_a_call_that_ends_before_any_trial_is_no_start():
    rig = Rig(role="simulate")
    rig.command(HEAT)
    rig.wait(5)
    rig.command(mode="off")
    rig.wait(400)
    assert ([x["ending"] for x in rig.cycles], counts(rig.state)) == (["unlit"], [0, 0, 0])


@pytest.mark.parametrize("kinds", WITNESSES, ids="+".join)
@pytest.mark.parametrize(
    ("events", "totals", "record"),
    [(LOCKOUT, [1, 1, 4], (4, False, "lockout")), (RETRY, [1, 1, 1], (2, True, "normal"))],
    ids=["lockout", "retry"],
)
def test_a_start_means_the_same_simulated_and_watched(kinds, events, totals, record):
    rig, bench = simulated(events), watched(kinds, events)
    assert counts(rig.state) == counts(bench.state) == totals
    for cycles in (rig.cycles, bench.unit.take_cycles(bench.now, EPOCH)):
        assert [fields(x, "trials", "lit", "ending") for x in cycles] == [record]


def test_a_relight_is_no_second_start():
    events = [{"at": 0, "w1": True}, {"at": 300, "no_flame": True}, {"at": 305, "no_flame": False}]
    events.append({"at": 800, "w1": False})
    rig, bench = simulated(events), watched(("gas", "w1"), [x | {"at": x["at"] + 50} for x in events])
    for state, cycles in ((rig.state, rig.cycles), (bench.state, bench.unit.take_cycles(bench.now, EPOCH))):
        assert (counts(state)[:2], [fields(x, "trials", "relights") for x in cycles]) == ([1, 0], [(1, 1)])


def test_adding_a_sensor_or_taking_it_away_resets_nothing():
    saved = watched(("w1",), RETRY).unit.snapshot()
    metered = Unit(Bench("w1", "power", board="carrier_58sta").settings, 0.0, saved)
    assert counts(metered.state.to_dict()) == [1, 0, 0]
    assert Unit(Bench("w1").settings, 0.0, metered.snapshot()).state.totals["starts"] == 1


def test_the_first_releases_counts_carry_on():
    bench = Bench("power")
    saved = {key: part for key, part in bench.unit.snapshot().items() if key != "records"}
    saved["totals"] |= {"starts": 30}
    saved["evidence"]["tally"] = {"starts": 41, "retried_starts": 3, "failed_trials": 7}
    bench.unit = Unit(bench.settings, 0.0, saved)
    bench.restart()
    assert counts(bench.state) == [41, 3, 7]


def test_a_restart_in_mid_burn_is_no_second_start_and_loses_no_second():
    rig = Rig(role="simulate")
    rig.command(HEAT)
    rig.wait(300)
    rig.restart()
    rig.wait(300)
    rig.command(mode="off")
    rig.wait(400)
    assert ([x["ending"] for x in rig.cycles], counts(rig.state)) == (["interrupted", "normal"], [1, 0, 0])
    assert sum(x["burn_seconds"] for x in rig.cycles) == rig.state["totals"]["burner_seconds"]


def test_a_fault_in_the_records_is_logged_and_the_thermostat_carries_on(monkeypatch):
    rig = running()
    with monkeypatch.context() as patch:
        patch.setattr(recorder.Recorder, "_watch", lambda *_: 1 / 0)
        rig.wait(600)
        assert rig.calls == {"w1"}
        rig.command(mode="off")
    assert (rig.calls, 1 <= len(rig.errors) <= 3, "ZeroDivisionError" in rig.errors[0]) == (set(), True, True)
    rig.wait(900)
    rig.command(HEAT)
    rig.wait(300)
    rig.command(mode="off")
    rig.wait(400)
    assert ([x["seconds"] for x in rig.cycles], rig.state["totals"]["burner_seconds"]) == ([300], 584 + 284)


class TestDays:
    def test_a_burn_is_split_at_the_homes_midnight_and_survives_a_restart(self):
        rig = running()
        rig.hosted.set_clock(datetime(2027, 1, 3, 23, 55, tzinfo=ZoneInfo("America/Denver")), rig.now)
        rig.wait(616)
        rig.command(mode="off")
        rig.restart()
        rig.hosted.set_clock(datetime(2027, 1, 4, 0, 10, tzinfo=ZoneInfo("America/Denver")), rig.now)
        rig.wait(1)
        days = [fields(x, "date", "burner_seconds", "starts", "retried_starts") for x in rig.hosted.days]
        assert days == [("2027-01-03", 284, 1, None), ("2027-01-04", 316, 0, None)]
        assert contract.read_days(json.loads(json.dumps(rig.hosted.days))) == rig.hosted.days

    def test_what_burned_before_the_time_was_known_goes_to_that_day(self):
        rig = running()
        rig.wait(616)
        rig.command(mode="off")
        assert rig.hosted.days == []
        rig.hosted.set_clock(datetime(2027, 1, 4, 9, tzinfo=UTC), rig.now)
        rig.wait(1)
        assert [fields(x, "date", "burner_seconds") for x in rig.hosted.days] == [("2027-01-04", 600)]

    def test_sixty_are_kept_with_their_weather(self):
        unit = Unit(Rig(role="simulate", simulation={"weather": "winter"}).settings, 0.0)
        unit.advance(70.5 * 86_400)
        assert [len(unit.days), unit.days[0]["date"], unit.days[-2]["outdoor"]] == [60, "2024-01-12", -5]

    def test_days_and_cycles_add_up_to_the_totals(self):
        unit = Unit(Rig(role="simulate", simulation={"weather": "winter"}).settings, 0.0)
        unit.command({"mode": "heat", "target": 20}, 0.0)
        unit.command({"mode": "off"}, 3 * 86_400)
        unit.advance(3.1 * 86_400)
        totals, cycles = unit.state.totals, unit.take_cycles(3.1 * 86_400, EPOCH)
        assert totals["starts"] == sum(x["starts"] for x in unit.days) == sum(x["lit"] for x in cycles) > 100
        burner = pytest.approx(totals["burner_seconds"], abs=10)
        assert sum(x["burner_seconds"] for x in unit.days) == burner == sum(x["burn_seconds"] for x in cycles)


def test_a_thermostats_late_action_makes_no_second_start_and_no_relight():
    calls = [(100, True), (400, False), (640, True), (940, False)]
    readings = sensors("carrier_58sta", [{"at": at, "w1": on} for at, on in calls], 2400)
    readings["action"] = [(0, "idle"), *((at + 280, "heating" if on else "idle") for at, on in calls)]
    bench = Bench("power", "action", board="carrier_58sta")
    bench.play(readings, 2400)
    assert [fields(x, "trials", "relights") for x in bench.unit.take_cycles(2400, EPOCH)] == [(1, 0)] * 2
    assert counts(bench.state) == [2, 0, 0]


def test_return_air_takes_the_rooms_place_in_the_rise():
    readings = sensors("carrier_58sta", [{"at": 100, "w1": True}, {"at": 700, "w1": False}], 1500)
    bench = Bench("supply", "return", "w1", board="carrier_58sta")
    bench.observe("temperature", 20)
    readings["return"] = [(0, "50F")]
    bench.play(readings, 1500)
    (cycle,) = bench.unit.take_cycles(1500, EPOCH)
    assert cycle["rise"] == pytest.approx(max(degrees for _, degrees in readings["supply"]) - 10, abs=3)


def test_a_duct_probe_that_has_gone_quiet_gives_no_rise():
    readings = sensors("carrier_58sta", [{"at": 1000, "w1": True}, {"at": 1600, "w1": False}], 2400)
    readings["supply"] = [(at, 21) for at in range(0, 300, 10)]
    bench = Bench("supply", "w1", board="carrier_58sta")
    bench.observe("temperature", 20)
    bench.play(readings, 2400)
    (cycle,) = bench.unit.take_cycles(2400, EPOCH)
    assert (bench.faults, cycle["rise"]) == (["monitor_silent"], None)


def test_a_meter_and_a_duct_probe_measure_the_cycle():
    readings = sensors("carrier_58sta", [{"at": 100, "w1": True}, {"at": 700, "w1": False}], 1500)
    bench = Bench("power", "supply", "w1", board="carrier_58sta")
    bench.observe("temperature", 20)
    bench.play(readings, 1500)
    (cycle,) = bench.unit.take_cycles(1500, EPOCH)
    hottest = max(degrees for _, degrees in readings["supply"])
    assert fields(cycle, "rise", "draft_seconds") == pytest.approx((hottest - 20, 15), abs=3)
    assert all(cycle[f"{part}_watts"] for part in ("standby", "inducer", "igniter", "blower"))


def test_a_boiler_has_calls_but_no_flame_to_tell_of():
    rig = Rig(role="simulate", equipment={"heat_source": "boiler"})
    rig.command(HEAT)
    rig.wait(600)
    rig.command(mode="off")
    rig.wait(400)
    assert [fields(x, "seconds", "ending", "lit", "burn_seconds") for x in rig.cycles] == [
        (600, "normal", None, None)
    ]


def test_nothing_is_lost_by_a_restart_during_a_lockout():
    bench = watched(("gas",), LOCKOUT)
    bench.restart()
    assert (bench.unit.lost, bench.faults, counts(bench.state)) == ([], ["ignition_lockout"], [1, 1, 4])


def simulated_cycles(*commands):
    unit = Unit(parse_unit({"board": "carrier_58sta"}), 0.0)
    for index, command in enumerate([{"mode": "heat", "target": 28}, *commands, {"target": 10}]):
        unit.command(command, index * 600.0)
    unit.advance(9000.0)
    cycles = unit.take_cycles(9000.0, datetime(2027, 1, 1, tzinfo=UTC))
    return unit.state.totals["starts"], [(x["trials"], x["lit"], x["ending"]) for x in cycles]


def test_calls_that_a_locked_out_board_ignores_are_no_starts():
    down, up = {"target": 10}, {"target": 28}
    starts, cycles = simulated_cycles(down, up | {"faults": {"no_flame": True}}, *[down, up] * 3)
    assert (starts, cycles) == (2, [(1, True, "normal"), (4, False, "lockout")])


def test_the_failed_relights_before_a_lockout_are_among_its_trials():
    assert simulated_cycles({"faults": {"no_flame": True}}) == (1, [(4, True, "lockout")])

"""`heatcall observe FILE`, on histories as their owners download them."""

import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from benchmarks.power.furnaces import Furnace, means
from heatcall_cli.main import main
from tests.cli import exports
from tests.cli.exports import DAY, HOUR, METERS, THERMOSTATS, Home, ecobee, emporia, lines

ONE_DAY = Home()
LOCKOUT = "{board: goodman_pcbag123, until: 900, events: [{at: 60, w1: true, no_flame: true}]}"


def weather(celsius):
    return lines(
        "time,temperature (°C)",
        (f"{ONE_DAY.time(at).isoformat()},{celsius}" for at in range(0, 2 * DAY, DAY)),
    )


@pytest.fixture
def observe(tmp_path, monkeypatch, capsys):
    """Takes the files' texts, as `a`, `b`... Gives the JSON, or the error. `page` is the report's text."""
    monkeypatch.chdir(tmp_path)

    def run(*texts, flags="", files=None):
        for name, text in zip("abc", texts, strict=False):
            Path(name).write_text(text, encoding="utf-8")
        given = files.split() if files else "abc"[: len(texts)]
        main(["observe", *given, *flags.split(), "--format", "json", "--report", "page.html"])
        out, err = capsys.readouterr()
        run.page = "" if err else " ".join(re.sub("<[^>]*>", " ", Path("page.html").read_text()).split())
        return err or json.loads(out)

    return run


@pytest.fixture
def lockout(observe):
    """A meter's seconds and watts."""
    Path("lockout.yaml").write_text(LOCKOUT)
    main(["record", "lockout.yaml", "--power", "power.csv", "--led", "led.csv"])
    return [tuple(map(float, line.split(","))) for line in Path("power.csv").read_text().split()[1:]]


def faults(found):
    return [problem["fault"] for problem in found["problems"]]


@pytest.mark.parametrize("layout", THERMOSTATS)
def test_each_thermostat_gives_its_run_time(observe, layout):
    found = observe(layout(ONE_DAY))
    summary = found["summary"]
    assert (summary["heat_seconds"], summary["cool_seconds"]) == (ONE_DAY.heat_seconds, 0)
    assert (summary["covered"], summary["house"], found["problems"]) == (1, None, [])
    assert summary["starts"] == (None if layout is exports.nest_runtime else 24)
    assert summary["unseen"][0].startswith("Lockouts")


@pytest.mark.parametrize("layout", METERS)
def test_each_meter_gives_its_energy_and_no_figure_that_it_could_not_see(observe, layout):
    column = "" if "shelly" in layout.__name__ else "--column furnace"
    found = observe(layout(ONE_DAY), weather(-9), files=f"a --outdoor b --timezone America/Denver {column}")
    summary, by_the_minute = found["summary"], layout not in (exports.shelly, exports.sense)
    assert "7.3 kWh" in observe.page  # 6 W all day, and 500 W for 14.4 h
    assert (summary["heat_seconds"], summary["starts"]) == (
        (ONE_DAY.heat_seconds, 24) if by_the_minute else (None, None)
    )
    assert (summary["covered"], found["problems"]) == (pytest.approx(1, abs=0.01), [])
    assert "Was there trouble? That cannot be told" in observe.page
    assert ("limit=none" in observe.page) == (layout is exports.iotawatt)


def test_the_house_is_learned_from_a_week(observe):
    house = observe(ecobee(Home(6)), flags="--coldest -15C --rating 60000BTU/h --price $1/therm")["summary"][
        "house"
    ]
    assert house == pytest.approx({"balance_point": 15, "coldest": -15, "share_at_coldest": 0.75}, rel=0.02)
    assert "Times are as in the file" in observe.page
    assert re.search(r"mean of 5 &#176;F.* 59.4 h of heating.* natural gas cost about \$3[4-6]", observe.page)


def test_the_weather_can_come_from_a_file_of_its_own(observe):
    home = Home(6)
    calls = lines(
        "start,end,action",
        (f"{home.time(a).isoformat()},{home.time(b).isoformat()},heat" for a, b in home.runs),
    )
    days = [f"{home.time(at).isoformat()},{home.outdoor(at)}" for at in range(-9 * DAY, 20 * DAY, DAY)]
    flags = "--calls a --outdoor b --timezone America/Denver"
    summary = observe(calls, lines("time,temperature", days), files=flags)["summary"]
    assert (summary["heat_seconds"], summary["covered"]) == (home.heat_seconds, 1)
    assert summary["house"]["balance_point"] == pytest.approx(15, abs=0.5)
    assert "give --degrees" in observe(files=f"{flags} --fahrenheit")


@pytest.mark.parametrize("files", ["a b", "a --outdoor b"])
def test_open_meteos_file_is_the_weather(observe, files):
    home = Home(6)
    weather = lines(
        "latitude,longitude,elevation,utc_offset_seconds,timezone\n39.75,-105.0,1596.0,-25200,America/Denver\n",
        "time,temperature_2m (°C),apparent_temperature (°C)",
        (f"{home.time(at, exports.DENVER):%Y-%m-%dT%H:%M},{home.outdoor(at)},-30" for at in home.steps(HOUR)),
    )
    house = observe(ecobee(home).replace("Outdoor Temp", "Other"), weather, files=files)["summary"]["house"]
    assert (house["coldest"], house["balance_point"]) == pytest.approx((-9, 15), abs=0.5)


def test_a_price_per_kwh_is_put_on_what_a_meter_counted(observe):
    observe(exports.shelly(ONE_DAY), flags="--price $0.20/kWh")
    assert "The electricity cost about $1.47" in observe.page


@pytest.mark.parametrize("last", ["", "2026-01-21 07:00,84", "2026-01-21 07:00,84,,,,"])
def test_a_shellys_row_is_left_out_only_if_its_reading_may_be_cut_short(observe, last):
    header, *rows, _ = exports.shelly(ONE_DAY).splitlines()
    observe(lines(f"{header},Remarks", (f"{row}," for row in rows), last))
    assert "7.3 kWh" in observe.page


def test_a_device_needs_no_row_for_the_hours_in_which_it_was_off(observe):
    header, rows = exports.sense(ONE_DAY).splitlines()[:2], exports.sense(ONE_DAY).splitlines()[3::2]
    observe(lines(header, [rows[hour] for hour in (0, 3, 6, 7, 11, 14, 18, 22)]))
    assert "2.4 kWh" in observe.page  # 306 W for 8 h


def test_an_iotawatts_answer_with_no_header_is_known_to_be_cut_short(observe):
    observe(lines(exports.iotawatt(ONE_DAY).replace(", 125.5", "").splitlines()[1:]))
    assert "limit=none" in observe.page


def test_a_nests_month_that_lost_the_ends_of_cycles_is_no_outage_and_no_measure_of_the_house(observe):
    home = Home(6)
    sensors = exports.nest_sensors(home).splitlines()
    sensors[1:] = [
        row[:17] + f"{20 - max(0, 12 - abs(n - 572)) / 3:.1f},31,," for n, row in enumerate(sensors[1:])
    ]
    home.runs = [(at, at + 5 * HOUR) for at in range(0, 5 * DAY, DAY)] + [(139 * HOUR, 143 * HOUR - 60)]
    assert faults(observe(exports.nest_summary(home), lines(sensors))) == []
    for words in (
        "Was there trouble? That cannot be told",
        "Heating, at most 29.0 h",
        "up to 29.0 h of heating",
    ):
        assert words in observe.page
    del home.runs[0]
    assert "no_heat" in faults(observe(exports.nest_summary(home), lines(sensors)))


def test_a_nests_summary_may_be_one_long_line(observe):
    days = json.loads(exports.nest_summary(ONE_DAY))
    next(iter(days.values()))["events"] = [{"eventType": "EVENT_TYPE_RANGE"}] * 10_000
    assert observe(json.dumps(days))["summary"]["heat_seconds"] == ONE_DAY.heat_seconds


def test_a_nests_times_are_shown_in_the_homes_zone(observe, monkeypatch):
    monkeypatch.setattr("heatcall_cli.observe._here", lambda: exports.DENVER)
    summary = observe(exports.nest_summary(ONE_DAY), exports.nest_sensors(ONE_DAY))["summary"]
    assert (summary["start"], summary["covered"]) == ("2026-01-20T00:00:00-07:00", 1)


def test_the_text_claims_no_count_of_problems_that_could_not_be_seen(observe, capsys):
    observe(exports.shelly(ONE_DAY))
    main(["observe", "a"])
    assert capsys.readouterr().out.startswith("Was there trouble?\n  That cannot be told")


def test_a_heat_pumps_backup_has_its_share(observe):
    found = observe(ecobee(ONE_DAY, "pump", backup=lambda at: 300 * (at < 6 * HOUR)))
    assert (found["summary"]["heat_seconds"], found["summary"]["starts"]) == (ONE_DAY.heat_seconds, 24)
    assert "25% of the heating time" in observe.page


def test_a_thermostat_that_is_off_need_give_no_action(observe):
    rows = exports.home_assistant(ONE_DAY).splitlines()
    summary = observe(lines(rows[0], "climate.hall,off,2026-01-20T01:00:00.000Z,68", rows[1:]))["summary"]
    assert (summary["heat_seconds"], summary["covered"]) == (ONE_DAY.heat_seconds, 1)


def test_beestats_stages_add_up(observe):
    found = observe(exports.beestat(ONE_DAY, high=lambda ran: ran // 3))
    assert (found["summary"]["heat_seconds"], "backup" in observe.page) == (ONE_DAY.heat_seconds, False)


def test_an_outage_is_found_in_a_thermostats_history(observe):
    home = Home()
    home.runs[12:] = [(at, at + HOUR) for at in range(12 * HOUR, DAY, HOUR)]
    healthy = home.room
    home.room = lambda at: healthy(at) if at < 12 * HOUR else round(20 - (at / HOUR - 12) * 0.8, 1)
    found = observe(ecobee(home))
    assert (faults(found), found["problems"][0]["time"] < "2026-01-20T15") == (["no_heat"], True)
    assert "Was there trouble? Yes" in observe.page


def test_files_join_in_any_order_and_count_an_overlap_once(observe):
    rows = ecobee(ONE_DAY).splitlines()
    whole = observe(lines(rows))
    assert observe(lines(rows[:4], rows[140:]), lines(rows[:160]), lines(rows[:160])) == whole
    assert observe(lines(rows[:4], rows[141:]), lines(rows[:141])) == whole
    assert observe(lines(rows[:76]), lines(rows[:4], rows[148:]))["summary"]["covered"] == 0.75
    assert "25% of the time, or 6.0 h: it has no readings" in observe.page


def test_a_nests_two_files_are_one_history(observe):
    summary = observe(exports.nest_summary(ONE_DAY), exports.nest_sensors(ONE_DAY))["summary"]
    assert (summary["starts"], any("room" in sentence for sentence in summary["unseen"])) == (24, False)


def test_the_finest_of_a_meters_files_counts(observe):
    found = observe(
        emporia(Home(2), HOUR), emporia(ONE_DAY), weather(-9), files="a b --outdoor c --column furnace"
    )
    assert (found["summary"]["starts"], "12.6 kWh" in observe.page) == (24, True)


@pytest.mark.parametrize("zone", ["", "--timezone America/Denver"])
@pytest.mark.parametrize("newest_first", [False, True])
def test_autumns_repeated_hour_is_read(observe, zone, newest_first):
    home = Home(0.25, datetime(2026, 11, 1, 6, tzinfo=UTC))
    rows = ecobee(home).splitlines()
    summary = observe(lines(rows[:4], rows[4:][:: -1 if newest_first else 1]), flags=zone)["summary"]
    assert (summary["heat_seconds"], summary["covered"]) == (home.heat_seconds, 1)
    assert summary["end"] == "2026-11-01T05:00:00" + "-07:00" * bool(zone)


def test_early_dates_are_read_in_the_order_that_skips_no_weeks(observe):
    rows = lines(
        "time,w1", (f"03/{day:02}/2026 {hour}:00,{hour % 2}" for day in (2, 3, 4) for hour in (6, 7))
    )
    assert observe(rows)["summary"]["end"] == "2026-03-04T07:00:00"
    assert observe(rows, flags="--dates day-first")["summary"]["end"] == "2026-04-03T07:00:00"


def test_a_spreadsheets_day_numbers_are_dates(observe, lockout):
    found = observe(lines("time,watts", (f"{46035.25 + at / DAY:.8f},{watts}" for at, watts in lockout)))
    assert (faults(found), found["summary"]["start"]) == (["ignition_lockout"], "2026-01-13T06:00:00")


@pytest.mark.parametrize("files", ["a", "--power a"])
def test_a_plug_beside_a_thermostat_with_hourly_means_before(observe, lockout, files):
    def time(at):
        return f"{ONE_DAY.time(at + 1):%Y-%m-%dT%H:%M:%S}.000Z"

    history = lines(
        exports.home_assistant(Home(1 / 24)).splitlines()[:2],
        (f"sensor.furnace_power,{100 + hour},{time(-hour * HOUR - 1)}" for hour in range(30, 0, -1)),
        (f"sensor.furnace_power,{watts},{time(at)}" for at, watts in lockout),
    )
    found = observe(history, files=files)
    assert (faults(found), len(found["cycles"]), "notes" in found) == (["ignition_lockout"], 1, False)
    assert "the first 30.0 h, from the meter: it has only hourly means" in observe.page


@pytest.mark.parametrize("name", ["Furnace", "Heat_Pump"])
@pytest.mark.parametrize(
    ("outdoor", "heat", "cool"),
    [(-9, ONE_DAY.heat_seconds, None), (27, 0, ONE_DAY.heat_seconds), (None,) * 3],
)
def test_only_the_weather_says_what_a_circuit_with_no_burns_ran(observe, name, outdoor, heat, cool):
    files = f"a --column {name}" + " --outdoor b" * (outdoor is not None)
    found = observe(emporia(ONE_DAY).replace("Furnace", name), weather(outdoor), files=files)
    summary = found["summary"]
    assert (found["cycles"], summary["heat_seconds"], summary["cool_seconds"]) == ([], heat, cool)
    assert "Heating from cooling" in observe.page


def test_a_furnaces_burns_are_timed_and_its_cooling_is_not(observe):
    furnace = Furnace(1)
    starts, until = furnace.healthy(20)
    for start in range(int(until), int(until) + 30_000, 1733):
        furnace._blow(start, start + 900)
    rows = (f"{at},{watts}" for at, watts in means(furnace, 0, until + 32_000))
    summary = observe(lines("time,watts", rows))["summary"]
    assert summary["starts"] == pytest.approx(len(starts), rel=0.15)
    assert summary["heat_seconds"] == pytest.approx(sum(off - on for on, off in furnace.burns), rel=0.15)


def test_short_cycling_shows_with_no_weather_to_tell_heating_from_cooling(observe):
    home = Home()
    home.ran = lambda at, step: step * (at % 420 < 240)
    found = observe(emporia(home).replace("Furnace", "Heat Pump"), flags="--column heat_pump")
    assert "short-cycle? Yes, at times. A run usually lasts 4 min. The busiest day had 206" in observe.page
    assert [each["advisory"] for each in found["advisories"]] == ["short_cycling"]
    assert found["summary"]["starts"] is None


def test_a_heat_pumps_long_runs_raise_no_advisory(observe):
    found = observe(emporia(Home()).replace("Furnace", "Heat Pump"), flags="--column heat_pump")
    assert found["advisories"] == []


def test_any_table_is_read_by_naming_its_columns(observe):
    rows = (
        f"{ONE_DAY.time(at):%d.%m.%Y %H:%M};{ONE_DAY.ran(at, 300)};{ONE_DAY.room(at)}"
        for at in ONE_DAY.steps(300)
    )
    table = lines("Zeit;Brenner;Flur", rows)
    found = observe(table, flags="--column time=Zeit --column heat=Brenner --column room=Flur")
    assert found["summary"]["heat_seconds"] == ONE_DAY.heat_seconds


def test_an_led_alone_claims_no_starts(observe, lockout):
    summary = observe(files="--led led.csv --board goodman_pcbag123")["summary"]
    assert (summary["starts"], summary["heat_seconds"], "starts 0" in observe.page.lower()) == (
        None,
        None,
        False,
    )


@pytest.mark.parametrize(
    ("texts", "flags", "message"),
    [
        ([emporia(ONE_DAY)], "", r"a: holds 3 circuits; choose with --column NAME:\n  Home-Mains_A"),
        ([emporia(ONE_DAY)], "--column mains", "'mains' fits 2 names"),
        ([exports.iotawatt(ONE_DAY)], "", r"has 2 columns; .*\n  Furnace\n  misc"),
        ([lines("0, 5, 7", "5, 6, 8")], "", "a: line 1: has several columns; put their headings above"),
        ([ecobee(ONE_DAY), lines("DATE,TAVG,TMAX", "2026-01-20,20,31")], "", r"b: has 2 .*\n  TAVG\n  TMAX"),
        ([lines("time,kWh", (f"{at},{at / 1000}" for at in range(0, 3600, 60)))], "", "is a running total"),
        ([ecobee(ONE_DAY)], "--column attic", "no file has 'attic'"),
        ([ecobee(ONE_DAY)], "--timezone Mountain", "--timezone"),
        ([ecobee(ONE_DAY), exports.shelly(ONE_DAY)], "", "--timezone: only some files"),
        ([ecobee(ONE_DAY), ecobee(ONE_DAY).replace(",68.", ",66.")], "", "b: differs from a"),
        ([ecobee(ONE_DAY).replace(",300,", ",lots,", 1)], "", "a: line 6: expected a number"),
        ([exports.nest_summary(ONE_DAY)[:900]], "", "a: is not a Nest's .* or is damaged"),
        ([exports.nest_runtime(ONE_DAY)[:-30]], "", "a: line 96: is not a Nest's"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_is_unclear_is_asked(observe, texts, flags, message):
    assert re.search(message, observe(*texts, flags=flags))


@pytest.mark.skipif("HEATCALL_DATA" not in os.environ, reason="needs the real exports")
@pytest.mark.parametrize(
    ("name", "totals"),
    [("ecobee-2018-07.csv", [0, 650_010]), ("nest-2021-01-summary.json", [1_392_995, 0])],
)
def test_real_exports_give_their_totals(observe, name, totals):
    summary = observe(files=f"{os.environ['HEATCALL_DATA']}/exports/{name}.gz")["summary"]
    assert [summary["heat_seconds"], summary["cool_seconds"]] == totals

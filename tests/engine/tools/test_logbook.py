"""The log on disk, and the report and spreadsheet that are made from it."""

import csv
import io
import re
import sqlite3
import tracemalloc
from contextlib import closing
from datetime import UTC, datetime, timedelta
from html.parser import HTMLParser
from zoneinfo import ZoneInfo

import pytest

from heatcall_engine import HeatCallError, parse_command, parse_unit
from heatcall_engine.host import HostedUnit, Log, Logbook
from heatcall_engine.tools.api import cycles_csv, overview, report_html
from heatcall_engine.tools.logbook import tables
from heatcall_engine.tools.packed import PackedRows
from tests.engine.unit.rig import EPOCH

DAY = 86_400


@pytest.fixture(scope="module")
def life():
    """The info and updates of a furnace whose filter clogs, and which then locks out."""
    simulation = {"weather": "winter", "wear": {"part": "filter", "after": "7d", "over": "2d"}}
    hosted = HostedUnit(parse_unit({"name": "Hall", "board": "carrier_58sta", "simulation": simulation}), 0.0)
    hosted.set_clock(EPOCH, 0.0)
    hosted.command(parse_command({"mode": "heat", "target": 20}), 0.0)
    updates = []
    for day in range(13):
        hosted.command(parse_command({"outdoor": 5 - day, "faults": {"no_flame": day == 11}}), day * DAY)
        updates.append(hosted.collect(day * DAY, EPOCH + timedelta(days=day)))
    return hosted.info, updates


def note(logbook, info, updates):
    return [logbook.note(info, x.state, x.cycles, x.history, x.days) for x in updates]


@pytest.fixture
def logbook(life, tmp_path):
    logbook = Logbook(tmp_path / "state #1?" / "hall.sqlite3")
    note(logbook, *life)
    assert logbook.flush() is None
    return logbook


def alter(logbook, statement):
    with closing(sqlite3.connect(logbook.path)) as database, database:
        database.execute(statement)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += f"{data} "


def test_what_is_noted_is_read_back_and_only_once(life, logbook):
    again = Logbook(logbook.path)
    note(again, *life)
    again.flush()
    log, updates = again.read(), life[1]
    assert log.cycles == [cycle for update in updates for cycle in update.cycles]
    assert (log.days, log.usual) == (updates[-1].days, updates[-1].state["usual"])
    assert [(x["advisory"], x["until"]) for x in log.advisories] == [("airflow_change", None)]
    assert ("ignition_lockout", True, "14") in [(x["fault"], x["lockout"], x["code"]) for x in log.problems]


def test_a_change_of_state_alone_is_not_worth_a_write_but_an_advisorys_end_is(life, logbook):
    info, last = life[0], life[1][-1]
    assert not logbook.note(info, last.state, history=last.history, days=last.days)
    assert logbook.note(info, last.state | {"advisories": []})
    logbook.flush()
    assert logbook.read().advisories[0]["until"]


def test_a_simulation_and_a_real_furnace_do_not_mix(life, logbook):
    cycles = logbook.read().cycles
    logbook.note(life[0] | {"role": "control"}, cycles=cycles[:1])
    logbook.flush()
    assert (logbook.read().cycles, logbook.read().problems, logbook.read().days) == (cycles[:1], [], [])
    logbook.note(life[0])
    logbook.flush()
    assert logbook.read().cycles == cycles


def test_only_the_oldest_make_way(logbook):
    cycles = logbook.read().cycles
    with closing(sqlite3.connect(logbook.path)) as database, database:
        tables.CYCLES._replace(most=100).prune(database, True)
    assert logbook.read().cycles == cycles[-100:]


def test_a_disk_that_cannot_be_written_is_told_and_loses_nothing(life, tmp_path):
    (tmp_path / "state").write_text("in the way")
    logbook = Logbook(tmp_path / "state" / "hall.sqlite3")
    note(logbook, *life)
    assert "cannot be written" in logbook.flush()
    (tmp_path / "state").unlink()
    assert (logbook.flush(), len(logbook.read().cycles)) == (None, sum(len(x.cycles) for x in life[1]))


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 500, lambda data: data[: len(data) // 2]])
def test_a_damaged_log_is_set_aside_and_told(life, logbook, damage):
    logbook.path.write_bytes(damaged := damage(logbook.path.read_bytes()))
    with pytest.raises(HeatCallError, match="cannot be read"):
        logbook.read()
    logbook.note(life[0], cycles=life[1][1].cycles)
    assert "was damaged" in logbook.flush()
    assert (logbook.read().cycles, logbook.read().name) == (life[1][1].cycles, "Hall")
    assert logbook.path.with_suffix(".sqlite3.damaged").read_bytes() == damaged
    logbook.remove()
    assert list(logbook.path.parent.iterdir()) == []


def test_every_damaged_copy_is_kept_until_the_log_is_removed(life, logbook):
    damages = {b"junk %d" % number * 500 for number in range(12)}
    for damage in damages:
        logbook.path.write_bytes(damage)
        logbook.flush()
    assert {path.read_bytes() for path in logbook.path.parent.glob("*.damaged*")} == damages
    logbook.remove()
    assert list(logbook.path.parent.iterdir()) == []


def test_a_later_releases_log_is_left_alone(life, logbook):
    alter(logbook, "PRAGMA user_version = 2")
    before = logbook.path.read_bytes()
    logbook.note(life[0], cycles=life[1][1].cycles)
    assert ("later release" in logbook.flush(), logbook.path.read_bytes()) == (True, before)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE cycles SET blower_watts = 'abc', trials = 'x', outdoor = 1e999, ending = NULL",
        "UPDATE cycles SET start = 'x' || start",
        "UPDATE cycles SET start = '0000' || substr(start, 5)",
        "UPDATE days SET burner_seconds = -5, outdoor = NULL",
        "UPDATE problems SET fault = 'from_a_later_release', until = 'soon', alternatives = NULL",
        "UPDATE advisories SET advisory = 'from_a_later_release', evidence = NULL",
        "UPDATE facts SET json = '[7]' WHERE name != 'info'",
    ],
)
def test_odd_rows_still_make_a_report(logbook, statement):
    alter(logbook, statement)
    log = logbook.read()
    assert "Hall: furnace report" in report_html(log, UTC)
    assert cycles_csv(log, UTC).count("\n") == len(log.cycles) + 1


def test_the_report_has_what_a_technician_wants(logbook):
    page = Page(report_html(logbook.read(), UTC, fahrenheit=True))
    wanted = ["58STA", "The airflow has changed", "it used to be 600 W", "Lockout.", " 14 ", "last 20 cycles"]
    assert [words for words in wanted if words not in page.text] == []
    assert page.tags.count("svg") == 8
    assert not {"script", "link", "img", "src", "href"} & {*page.tags, *page.attributes}


def test_the_duty_is_given_for_the_coldest_day_seen_or_a_stated_one(logbook):
    def duty(coldest):
        text = Page(report_html(logbook.read(), UTC, coldest=coldest)).text
        return re.search(
            r"(So far, yes|No)\. On .*? a mean of (-?\d+) °C, .*? about (\d+)% of the time", text
        ).groups()

    # The simulated house loses 250 W a kelvin, and its furnace gives 12.4 kW.
    (keeps_up, seen, share), (at_forty, _, arctic) = duty(None), duty(-40)
    assert (keeps_up, seen, int(share)) == ("So far, yes", "-5", pytest.approx(52, abs=4))
    assert (at_forty, int(arctic)) == ("No", pytest.approx(125, abs=12))
    assert re.search(
        r"without a stop at about -(2[6-9]|3[0-2]) °C", Page(report_html(logbook.read(), UTC)).text
    )


def test_a_units_first_day_is_not_said_to_lack_the_weather(life, tmp_path):
    note(logbook := Logbook(tmp_path / "new.sqlite3"), life[0], life[1][:2])
    logbook.flush()
    log = logbook.read()
    log = log._replace(info={**log.info, "role": "control"}, days=[{**x, "outdoor": None} for x in log.days])
    text = Page(report_html(log, UTC)).text
    assert "cannot be told yet" in text
    assert "no outdoor temperature" not in text


def test_trends_have_each_day_and_the_usual_range(logbook):
    blower = overview(logbook.read(), UTC)["trends"][0]
    assert (blower["measure"], blower["usual"]) == ("blower_watts", pytest.approx([570, 630], abs=2))
    assert [blower["points"][0][0], blower["points"][10][1]] == ["2027-01-01", pytest.approx(516, abs=3)]


def test_the_headline_counts_the_problems_that_the_answer_does(logbook):
    text = " ".join(Page(report_html(logbook.read(), UTC)).text.split())
    assert re.search(r"Problems seen ?(\d+)", text)[1] == re.search(r"Yes: (\d+) problem", text)[1]


def test_a_cold_spots_alert_is_not_given_the_rooms_limit():
    problem = dict.fromkeys(["code", "since", "until"]) | {"lockout": False, "source": "observed"}
    info = {"cold_alert": 10.0, "inputs": {"crawl": "cold_spot"}}
    text = Page(report_html(Log(info, problems=[problem | {"fault": "freeze_risk"}]), UTC, True)).text
    assert ("or a cold spot" in text, "50 °F" in text) == (True, False)


def test_an_empty_log_makes_a_report():
    assert "Nothing has been recorded yet" in report_html(Log({}), None)


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "=1+1", " @SUM(A1)", "a;-2", '"+1', "\t=A1"])
def test_a_name_stays_text(logbook, name):
    log = logbook.read()._replace(info={"name": name})
    page = Page(report_html(log, UTC))
    assert ("script" in page.tags, name in page.text) == (False, True)
    cell = list(csv.reader(io.StringIO(cycles_csv(log, UTC))))[1][0]
    assert not any(part.lstrip(' \t"').startswith(("=", "+", "-", "@")) for part in cell.split(";"))


def test_the_spreadsheet_is_in_the_homes_time_and_units(logbook):
    log = logbook.read()
    row, cycle = (
        next(csv.DictReader(io.StringIO(cycles_csv(log, ZoneInfo("America/Denver"), True)))),
        log.cycles[0],
    )
    assert (row["start"][-6:], datetime.fromisoformat(row["start"])) == (
        "-07:00",
        datetime.fromisoformat(cycle["start"]),
    )
    assert float(row["outdoor_f"]) == pytest.approx(cycle["outdoor"] * 1.8 + 32, abs=0.1)
    assert float(row["gas_therms"]) == pytest.approx(cycle["gas_kwh"] / 29.3, abs=0.001)
    assert not {"outdoor", "rise", "gas_kwh"} & row.keys()


def test_the_report_has_one_clock_and_names_it(logbook):
    log = logbook.read()
    assert "Times are in America/Denver." in report_html(log, ZoneInfo("America/Denver"))
    hosts = [{**x, "since": "2026-06-01T12:00:00Z", "until": "2026-06-01T12:00:01Z"} for x in log.problems]
    text = Page(report_html(log._replace(info={**log.info, "speed": 3600}, problems=hosts), UTC)).text
    assert ("simulation's own clock" in text, "Jun 2026" in text) == (True, False)
    assert ("lasted 60 min" in text, "was found on" in text) == (True, False)


def test_relays_alone_are_said_to_see_no_lockout(logbook):
    log = logbook.read()
    cycles = [{**x, "source": "expected", "trials": None} for x in log.cycles]
    text = Page(report_html(Log({**log.info, "role": "control"}, cycles, days=log.days), UTC)).text
    assert ("nothing senses the furnace itself" in text, "Heating, by the calls" in text) == (True, True)


def test_a_long_logs_cycles_take_little_memory(life):
    cycle = life[1][1].cycles[0]
    tracemalloc.start()
    rows = PackedRows({**cycle, "seconds": float(number)} for number in range(5000))
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used < 100 * len(rows)
    assert [x["seconds"] for x in (rows[0], rows[-1], *rows[255:257])] == [0, 4999, 255, 256]


def test_the_report_says_when_the_furnace_was_last_serviced(life, logbook):
    state = {**life[1][-1].state, "upkeep": {"serviced": "2027-01-09", "filter_changed": None}}
    assert logbook.note(life[0], state)
    logbook.flush()
    text = " ".join(Page(report_html(logbook.read(), UTC)).text.split())
    assert ("Last serviced 9 Jan 2027" in text, "Filter changed" in text) == (True, False)

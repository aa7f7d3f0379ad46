"""A host's recorded readings, run through a watching unit, and the answers that follow."""

import re
from datetime import UTC, datetime

import pytest

from heatcall_engine import Reading, parse_unit
from heatcall_engine.host import HostedUnit
from heatcall_engine.tools.api import overview, replay_past
from heatcall_engine.tools.logbook.answers import answers
from heatcall_engine.tools.logbook.summary import Summary

DAY, HOUR = 86_400, 3600
START = datetime(2026, 1, 22, tzinfo=UTC).timestamp()
WATCHING = {"role": "watch", "board": "generic", "inputs": {"action": {}, "temperature": {}}}


def weeks(days, output=lambda day: 1.0):
    """A house that needs heat below 15 °C, and all that its furnace gives at -25 °C."""
    for day in range(days):
        outdoor = (day * 7) % 15 - 8
        for at in range(day * DAY, (day + 1) * DAY, 2 * HOUR):
            yield START + at, Reading("outdoor", outdoor + (1 if at % DAY < DAY / 2 else -1))
            yield START + at, Reading("temperature", 20)
            yield START + at, Reading("action", "heating")
            yield START + at + 600, Reading("temperature", 20.5)
            end = at + 2 * HOUR * (15 - outdoor) / 40 / output(day)
            yield START + end, Reading("temperature", 22)
            yield START + end, Reading("action", "idle")


def said(past, **choices):
    return {each.topic: f"{each.answer} {each.doubt}" for each in answers(Summary(past.log, UTC, **choices))}


@pytest.fixture(scope="module")
def past():
    more = {"equipment": {"rated_input": "60000 BTU/h"}, "fuel": {"kind": "gas", "price": "$1.50/therm"}}
    readings = weeks(20, lambda day: 1.0 if day < 10 else 0.8)
    return replay_past(parse_unit(WATCHING | more), readings, UTC, START + 20 * DAY)


def test_a_live_unit_goes_on_from_the_past(past):
    hosted = HostedUnit(parse_unit(WATCHING), 0.0, past.saved)
    hosted.set_clock(datetime.fromtimestamp(START + 20 * DAY, UTC), 0.0)
    update = hosted.collect(0.0, datetime.fromtimestamp(START + 20 * DAY, UTC))
    assert (hosted.lost, update.alerts, update.state["totals"]["starts"]) == ([], [], 240)
    assert [day["starts"] for day in update.days[1:20]] == [day["starts"] for day in past.log.days[1:]]
    assert len(past.log.cycles) == 240


def test_the_answers_are_the_houses_own_in_its_scale():
    past = replay_past(parse_unit(WATCHING), weeks(8), UTC, START + 8 * DAY)
    words = said(past, fahrenheit=True, coldest=-15)
    assert re.match(r"Yes. On a day with a mean of 5 °F, it needs to run about 7[4-6]%", words["keeping_up"])
    assert "Anything colder than 18 °F is only an estimate" in words["keeping_up"]
    assert re.search("below about 5[89] °F", words["house"])
    assert said(past, coldest=-35)["keeping_up"].startswith("No.")
    assert "°C" not in str(overview(past.log, UTC, fahrenheit=True)["answers"])


def test_an_hour_of_watching_is_not_called_a_day(past):
    first = [(at, reading) for at, reading in weeks(1) if at < START + HOUR]
    assert said(replay_past(parse_unit(WATCHING), first, UTC, START + HOUR))["trouble"].startswith(
        "None was seen in 60 min"
    )
    assert re.match(r"None was seen in (18|19|20) days", said(past)["trouble"])


def test_a_month_is_priced_and_compared_for_the_same_weather(past):
    words = said(past)
    assert re.match(
        r"Yes. In February 2026 the heat ran 2[4-6]% longer than in January 2026", words["change"]
    )
    assert re.match(
        r"January 2026 \(10 days\): 93.0 h .*? natural gas cost about \$8[2-4]", words["cost"]
    )  # 0.6 therms an hour


def test_no_readings_are_no_past():
    past = replay_past(parse_unit(WATCHING), [], UTC, START)
    assert (HostedUnit(parse_unit(WATCHING), 0.0, past.saved).lost, past.log.days) == ([], [])

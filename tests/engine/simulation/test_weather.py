"""The weather setting, and EPW files."""

import gzip

import pytest

from heatcall_engine import HeatCallError
from heatcall_engine.simulation import parse_simulation

HEADER = [
    "LOCATION,Nowhere,,,made up,0,0,0,0,0",
    'COMMENTS 1,"unclosed, 3',
    "DATA PERIODS,1,1,Data,Sunday, 1/ 1, 1/ 2",
]
HOURS = tuple(hour / 2 - 5 for hour in range(48))


def epw(temperatures=HOURS, per_hour=1):
    rows = [
        f"1999,1,{index // 24 + 1},{index % 24 + 1},{60 // per_hour * (part + 1)},?9?9,{temperature},-9.0,50"
        for index, temperature in enumerate(temperatures)
        for part in range(per_hour)
    ]
    return "\n".join([*HEADER, *rows, ""])


def weather(value, data=b""):
    return parse_simulation({"weather": value}, lambda path, limit: data).weather


@pytest.mark.parametrize(
    ("value", "mean", "swing"),
    [(-3, -3, 0), ("23 °F", -5, 0), ("Winter", -5, 5), ({"mean": 4, "swing": "9F"}, 4, 5)],
)
def test_constant_and_swinging_weather(value, mean, swing):
    day = weather(value)
    assert (sum(day) / 24, day[15] - mean) == pytest.approx((mean, swing), abs=0.05)


@pytest.mark.parametrize(
    "data",
    [
        epw().encode(),
        epw(per_hour=4).encode(),
        gzip.compress(epw().encode()),
        epw().replace("\n", "\r\n\r\n").encode("utf-16"),
        epw().replace(",", ";").replace(".", ",").encode("utf-8-sig"),
    ],
    ids=["plain", "quarter hours", "gzip", "utf-16", "semicolons"],
)
def test_an_epw_file_is_read_however_it_was_saved(data):
    assert weather("site.epw", data) == HOURS


def test_a_run_may_start_on_a_later_day():
    assert weather({"file": "site.epw", "start_day": 2}, epw().encode()) == HOURS[24:] + HOURS[:24]


def test_a_missing_value_repeats_the_hour_before():
    assert weather("site.epw", epw([99.9, 1, 99.9, 3] * 6).encode())[:4] == (1, 1, 1, 3)


@pytest.mark.parametrize(
    ("value", "text", "message"),
    [
        ("wintr", "", "did you mean 'winter'"),
        (95, "", "write 95F"),
        ({"swing": 3}, "", "weather.mean: is required"),
        ({"mean": 3, "start_day": 9}, "", "weather.start_day: goes with a file"),
        ({"file": "a.epw", "mean": 3}, "", "weather.mean: cannot go with a file"),
        ({"file": "a.epw", "start_day": 3}, epw(), "has only 2 days"),
        ("a.epw", "time,watts\n0,5\n", "expected an EPW weather file"),
        ("a.epw", epw(["cold", *HOURS]), "a.epw: line 4: expected a number"),
        ("a.epw", epw() + "1999,1,3", "line 52: the row ends before"),
        ("a.epw", epw().replace("1999,1,1,5,", "1999,1,1,9,"), "line 8: hour 9 follows hour 4"),
        ("a.epw", epw([1] + [99.9] * 30), "temperatures is missing"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_weather_is_refused_with_its_cause(value, text, message):
    with pytest.raises(HeatCallError) as refusal:
        weather(value, text.encode())
    assert message in str(refusal.value)

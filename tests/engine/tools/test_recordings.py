import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heatcall_engine import HeatCallError
from heatcall_engine.boards import load_board
from heatcall_engine.tools.recordings import Choices, read_recording
from heatcall_engine.tools.replay import Replay

CLEAN = "time,watts\n0,5.5\n3,105\n6,1144\n"
EXPORT = (
    "entity_id,state,last_changed\nsensor.plug,5.5,2026-01-31T06:30:00.000Z\n"
    "sensor.plug,105,2026-01-31T06:30:03.000Z\nsensor.plug,1144,2026-01-31T06:30:06.000Z\n"
)
ALIKE = {
    "clean": CLEAN,
    "no header": "0,5.5\n3,105\n6,1144",
    "Windows": b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "a line of the greatest length": CLEAN.replace("3,105", "3,105".ljust(4096)),
    "gzip": gzip.compress(CLEAN.encode()),
    "semicolons": "Zeit;Leistung\n0;5,5\n3;105\n6;1.144,0\n",
    "thousands": 'time,watts\n0,5.5\n3,105\n6,"1,144"\n',
    "titles and blank rows": "sep=,\nFurnace plug, January\n"
    "\nTime (s),Power [W],\n0,5.5,\n,,\n\n3,105,\n6,1144,\n",
    "kW in the header": "time;power (kW)\n0;0,0055\n3;0,105\n6;1,144\n",
    "a row of units": "time,power\nms,kW\n0,0.0055\n3000,0.105\n6000,1.144\n",
    "units in the cells": "time,power\n0,5.5 W\n3,0.105kW\n6,1.144 kW\n",
    "other columns": "volts,watts,timestamp\n120,5.5,1769841000000\n"
    "120,105,1769841003000\n119,1144,1769841006000",
    "zones": "time,watts\n2026-10-25T02:59:57+02:00,5.5\n"
    "2026-10-25 02:00:00 +0100,105\n2026-10-25T01:00:03Z,1144",
    "date and clock": "Date;Time;Watts\n31.01.2026;23:59:57;5,5\n"
    "01.02.2026;00:00:00;105\n01.02.2026;0:00:03;1144",
    "month first": "time,watts\n1/31/2026 11:59:57 PM,5.5\n"
    "2/1/2026 12:00:00 AM,105\n2/1/2026 12:00:03 AM,1144",
    "months by name": "time,watts\n31 Jan 2026 23:59:57,5.5\n"
    '1-Feb-26 0:00:00,105\n"Feb 1, 2026 00:00:03",1144',
    "day numbers and a clock": "Date,Time,Watts\n46042,23:59:57,5.5\n46043,0:00:00,105\n46043,0:00:03,1144",
    "clock over midnight": "time,watts\n23:59:57,5.5\n00:00:00,105\n00:00:03,1144\n",
    "newest first": "time,watts\n6,1144\n3,105\n0,5.5\n",
    "joined files": "time,watts\n0,5.5\ntime,watts\n3,105\n6,1144\n",
    "Home Assistant": EXPORT,
}


def rows(data, kind="power", **choices):
    readings = read_recording(data, kind, Choices(**choices))
    return [(round(at - readings[0][0], 6), value) for at, value in readings]


@pytest.mark.parametrize("data", ALIKE.values(), ids=ALIKE)
def test_files_as_people_save_them(data):
    assert rows(data) == [(0, 5.5), (3, 105), (6, 1144)]


def test_unavailable_rows_and_levels_as_words():
    data = "time,level\n0,unavailable\n1,ON\n2,off\n3,2\n4,\n"
    assert rows(data, "led") == [(0, None), (1, 1), (2, 0), (3, 2), (4, None)]


def test_an_entity_and_a_unit_can_be_chosen():
    data = EXPORT + "sensor.other,0.5,2026-01-31T06:30:00.000Z\n"
    assert rows(data, columns=["sensor.other"], unit="kw") == [(0, 500)]


@pytest.mark.parametrize(("heading", "celsius"), [("celsius", 50), ("supply (degC)", 50), ("supply", 10)])
def test_the_chosen_degrees_are_for_temperatures_that_do_not_say(heading, celsius):
    assert rows(f"time,{heading}\n0,50\n", "supply", degrees="f") == [(0, celsius)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "holds no rows"),
        ("time,watts\n", "holds no readings"),
        ("time,watts\n0,5\n3,much\n", "line 3: expected a number, not 'much'"),
        ("time,watts\n0,5\n3,inf\n", "line 3: expected a number"),
        ("time,watts\n0,5\nnoon,5\n", "line 3: expected seconds or a time"),
        ("time,watts\n0,5\n6,5\n3,5\n", "line 4: '3' is out of order"),
        ("time,watts\n0,5\n1e308,5\n", "line 3: '1e308' is centuries from now"),
        ("time,watts\n0,5\n3\n", "line 3: expected a time and a value"),
        ("time,watts\n0,5,5\n", "line 2: has more columns .* if the comma is decimal"),
        ("time;watts\n0;5\n3;1.144\n", "line 3: '1.144' could hold thousands or decimals"),
        ("time,watts\n2026-01-31T06:30:00Z,5\n2026-01-31T06:30:03,5\n", "line 3: .* is a time with no zone"),
        ("time,watts\n01/02/2026 06:00,5\n02/02/2026 06:00,5\n", "line 2: .* day/month or month/day"),
        ("time,power\n0,0.005\n3,0.7\n", "may be kW"),
        ("time,power a,power b\n0,5,5\n", "line 1: both 'power a' and 'power b'"),
        ("time,watts\n" + "06:30,5\n" * 20, "same time"),
        (
            EXPORT + "sensor.other,5,2026-01-31T06:30:00Z\n",
            "holds 2 circuits; .*\n  sensor.plug\n  sensor.other",
        ),
        ("time,watts\n0," + "5" * 5000, "line 2: is longer than the limit"),
    ],
)
def test_what_is_unclear_gets_its_line_and_cause(data, message):
    with pytest.raises(HeatCallError, match=message):
        read_recording(data, "power")


def test_a_gzip_bomb_is_refused():
    with pytest.raises(HeatCallError, match="larger than the limit"):
        read_recording(gzip.compress((b"#" * 1023 + b"\n") * 2**10) * 200, "power")


PIECES = [
    "time",
    "watts",
    "level",
    "state",
    ",",
    ",",
    ";",
    "\n",
    "\n",
    '"',
    "0",
    "1",
    "2",
    "350",
    "1e308",
    "-",
]
PIECES += [
    ".",
    ":",
    "/",
    " ",
    "2026-01-31",
    "T",
    "06:30:00",
    "Z",
    "+99:00",
    "kW",
    "nan",
    "unavailable",
    "9" * 30,
]
CELLS = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
TABLES = st.lists(st.tuples(CELLS, CELLS).map(",".join), max_size=5).map(
    lambda x: "\n".join(["time,value", *x])
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.binary() | st.lists(st.sampled_from(PIECES)).map("".join) | TABLES, st.sampled_from(["power", "led"])
)
def test_junk_is_read_or_refused_clearly(data, kind):
    try:
        read = rows(data, kind)
    except HeatCallError as error:
        message = error.cause
        assert 0 < len(message) < 300
    else:
        assert Replay(load_board("generic"), **{kind: read}).end == read[-1][0] >= 0


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(
        st.tuples(st.sampled_from([0, 0.01, 0.25, 2, 7, 20, 90]), st.integers(0, 8)), min_size=30, max_size=90
    ),
    st.sampled_from(["generic", "goodman_pcbag123", "variable_speed", "lennox_ml180uh"]),
)
def test_any_readings_leave_the_detectors_standing(steps, board):
    watts, levels = [None, -50, 0, 5, 110, 125, 520, 700, 1200], [None, 0, 1, 0, 1, 0, 1, 0, 2]
    times = [sum(gap for gap, _ in steps[: index + 1]) for index in range(len(steps))]
    power, led = (
        [(now, kind[x]) for now, (_, x) in zip(times, steps, strict=True)] for kind in (watts, levels)
    )
    replay = Replay(load_board(board), power, led)
    assert all(cycle.trials >= 1 and 0 <= cycle.start <= replay.end for cycle in replay.cycles)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
def test_a_long_file_reads_the_same_wherever_a_block_cuts_its_characters(encoding):
    body = "".join(f"{second:05},68 °F\n" for second in range(5100))
    for shift in range(13):
        assert rows(f"#{' ' * shift}\ntime,supply\n{body}".encode(encoding), "supply")[-1] == (5099, 20)

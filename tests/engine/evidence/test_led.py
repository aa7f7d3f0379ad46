from dataclasses import replace

import pytest

from benchmarks.led import Trouble, decode, score
from heatcall_engine.boards import load_board
from heatcall_engine.evidence.instruments import Blinking, blink
from heatcall_engine.evidence.led.decoder import Decoder
from heatcall_engine.tools.replay import Replay

GOODMAN = load_board("goodman_pcbag123")


def edges(*changes, until=60, blinking=None):
    return list(blink(changes, until, blinking or Blinking(), 0))


def shown(board, levels):
    return list(decode(board, levels, levels[-1][0]))


def found(board, levels):
    return [problem.finding[:4] for problem in Replay(board, led=levels).problems]


@pytest.mark.parametrize("trouble", [Trouble(), Trouble(inverted=True)])
def test_every_code_is_known_by_its_third_repeat(trouble):
    assert score(trouble, 300) == {"on time": 300}


@pytest.mark.parametrize("trouble", [Trouble(lost_edges=0.02), Trouble(lost_flashes=0.02)])
def test_lost_edges_delay_a_code_but_do_not_change_it(trouble):
    outcomes = score(trouble, 200)
    assert outcomes["wrong"] == 0
    assert outcomes["on time"] + outcomes["late"] > 190


@pytest.mark.parametrize("lost", range(4))
def test_a_four_that_keeps_losing_a_flash_is_not_a_three(lost):
    levels = edges((0, GOODMAN.led.pattern("4")), until=37.5)
    kept = [edge for index, edge in enumerate(levels) if not (16 <= index < 56 and index % 8 // 2 == lost)]
    assert shown(GOODMAN, kept) == ["4"]


def test_a_first_flash_that_joins_the_steady_light_and_a_lost_one_do_not_make_a_three():
    levels = edges((0, ((1, 30),)), (30, GOODMAN.led.pattern("4")))
    kept = [edge for edge in levels if not 35.2 < edge[0] < 35.6]
    assert (len(levels) - len(kept), shown(GOODMAN, kept)) == (2, ["normal", "4"])


def test_a_first_digit_that_twice_loses_its_middle_flash_is_not_a_smaller_one():
    board = load_board("variable_speed")
    levels = edges((0, ((0, 2),)), (2, board.led.pattern("34")))
    lost = (3, 4, 17, 18)
    assert shown(board, [edge for index, edge in enumerate(levels) if index not in lost]) == ["34"]


def test_a_four_that_always_loses_its_first_edge_says_nothing():
    levels = edges((0, GOODMAN.led.pattern("4")))
    assert shown(GOODMAN, [(0, 0), *(edge for index, edge in enumerate(levels) if index % 8)]) == []


def test_a_real_change_of_code_is_followed():
    levels = edges((0, GOODMAN.led.pattern("4")), (30, GOODMAN.led.pattern("3")))
    assert decode(GOODMAN, levels, 60)["3"] < 30 + 3 * 3.25


@pytest.mark.parametrize(
    ("flash", "gap", "pause"), [(0.1, 0.1, 1), (0.5, 0.5, 2), (0.2, 0.6, 3), (0.5, 0.25, 3), (1, 1, 4)]
)
@pytest.mark.parametrize("code", ["2", "4", "5"])
def test_rhythms_far_from_the_assumed_one(code, flash, gap, pause):
    pattern = replace(GOODMAN.led, flash=flash, gap=gap, pause=pause).pattern(code)
    assert shown(GOODMAN, edges((0, pattern), until=90)) == [code]


def test_contact_bounce():
    levels = edges((0, GOODMAN.led.pattern("3")))
    bouncing = [(now + 0.004 * k, (level + k) % 2) for now, level in levels for k in range(5)]
    assert shown(GOODMAN, bouncing) == ["3"]


def test_a_level_sampled_fifty_times_a_second():
    levels = edges((0, GOODMAN.led.pattern("3")), until=20)
    sampled = [(k / 50, [level for now, level in levels if now <= k / 50][-1]) for k in range(1000)]
    assert [code for _, _, code, _ in found(GOODMAN, sampled)] == ["3"]


@pytest.mark.parametrize(
    ("board", "style_of", "code", "raw"),
    [
        ("goodman_pcbag123", "goodman_pcbag123", "9", "9"),
        ("carrier_58sta", "carrier_58sta", "44", "44"),
        ("lennox_ml180uh", "lennox_ml180uh", "3+3", "3+3"),
        ("generic", "goodman_pcbag123", "1", "1"),
        ("generic", "goodman_pcbag123", "4", "4"),
        ("generic", "carrier_58sta", "33", "33"),
        ("generic", "variable_speed", "14", "14"),
        ("generic", "lennox_ml180uh", "4+1", "4+1"),
    ],
)
def test_an_unknown_code_is_shown_raw(board, style_of, code, raw):
    levels = edges((0, load_board(style_of).led.pattern(code)))
    assert found(load_board(board), levels) == [("unknown_code", "observed", raw, False)]


@pytest.mark.parametrize(
    ("board", "code", "heating"),
    [
        ("goodman_pcbag123", None, False),
        ("goodman_pcbag123", "6", False),
        ("york_stellar", None, False),
        ("lennox_ml180uh", None, False),
        ("lennox_ml180uh", None, True),
        ("lennox_ml180uh", "on", False),
        ("generic", "on", False),
        ("generic", "off", False),
        ("generic", "continuous", False),
    ],
)
def test_what_is_no_fault_raises_nothing(board, code, heating):
    board = load_board(board)
    levels = edges((0, board.led.pattern(code, heating)), until=300, blinking=Blinking(1, 0.04, 0.1))
    assert found(board, levels) == []


def test_two_colours_through_a_recording_and_through_one_sensor():
    board = load_board("variable_speed")
    levels = edges((0, board.led.pattern("14")))
    lockout = [("ignition_lockout", "observed", "14", True)]
    assert found(board, levels) == found(board, [(now, min(level, 1)) for now, level in levels]) == lockout


def test_one_sensor_says_so_when_the_rhythm_does_not_part_the_colours():
    board = load_board("variable_speed")
    levels = edges((0, replace(board.led, digit_pause=0.25).pattern("14")))
    replay = Replay(board, led=[(now, min(level, 1)) for now, level in levels])
    assert (replay.problems, replay.notes) == ([], ["colours_needed"])


def test_an_inverted_sensor_once_found_also_reads_a_steady_led():
    levels = edges((0, GOODMAN.led.pattern("4")), (30, GOODMAN.led.pattern(None)), until=90)
    assert shown(GOODMAN, [(now, 1 - level) for now, level in levels]) == ["4", "normal"]


@pytest.mark.parametrize("restart", [0.0, 2**32 / 1000 - 9], ids=["restarts", "wraps"])
def test_stamps_outweigh_a_smeared_delivery(restart):
    decoder, seen, arrival = Decoder(GOODMAN, False, 0, 0.0, None), set(), 0.0
    for index, (now, level) in enumerate(edges((1, GOODMAN.led.pattern("4")))):
        arrival = max(arrival, now + (index * 0.37) % 0.9)
        stamp = (restart + now) % (2**32 / 1000) if restart else now % 9
        while decoder.deadline <= arrival:
            decoder.advance(decoder.deadline)
        decoder.report(level, arrival, stamp)
        seen.add(decoder.showing)
    assert seen == {None, "4"}


def third_repeat(pattern, start):
    return start + 3 * sum(seconds for _, seconds in pattern)


@pytest.mark.parametrize("dark", [0.5, 3, 4.5, 7])
@pytest.mark.parametrize("code", ["1", "2", "5"])
def test_a_dark_spell_before_a_code_does_not_delay_it(code, dark):
    pattern = GOODMAN.led.pattern(code)
    levels = edges((0, GOODMAN.led.pattern(None)), (30, ((0, 1),)), (30 + dark, pattern), until=90)
    assert decode(GOODMAN, levels, 90)[code] <= third_repeat(pattern, 30 + dark)


@pytest.mark.parametrize("heating", [13, 20])
def test_a_code_straight_after_even_flashing(heating):
    board = load_board("lennox_ml180uh")
    pattern = board.led.pattern("2+3")
    levels = edges((0, board.led.pattern(None, True)), (heating, pattern), until=90)
    assert decode(board, levels, 90)["2+3"] <= third_repeat(pattern, heating)


def test_a_one_with_half_second_flashes():
    pattern = replace(GOODMAN.led, flash=0.5).pattern("1")
    assert decode(GOODMAN, edges((0, pattern)), 60)["1"] <= third_repeat(pattern, 0)


def test_joining_a_flash_late_and_then_losing_one_is_not_a_shorter_code():
    levels = edges((0, GOODMAN.led.pattern("4")))
    assert shown(GOODMAN, [(now - 0.5, level) for now, level in levels[2:8] + levels[10:]]) == ["4"]


@pytest.mark.parametrize("stretch", [0.7, 1, 1.3])
def test_a_heartbeat_raises_nothing_when_no_board_is_named(stretch):
    levels = edges((0, load_board("lennox_ml180uh").led.pattern(None)), blinking=Blinking(stretch))
    assert found(load_board("generic"), levels) == []


def test_two_stray_samples_on_a_steady_led_are_no_code():
    assert found(GOODMAN, [(k / 10, int(k not in (200, 225, 250))) for k in range(900)]) == []


@pytest.mark.parametrize("code", ["2", "3", "5"])
@pytest.mark.parametrize("stretch", [0.8, 0.93, 1.15])
def test_a_level_polled_once_a_second_spells_no_code(code, stretch):
    levels = edges((0, GOODMAN.led.pattern(code)), until=200, blinking=Blinking(stretch))
    polled = [(k, [level for now, level in levels if now <= k][-1]) for k in range(200)]
    assert not [word for word in shown(GOODMAN, polled) if word.isdigit()]

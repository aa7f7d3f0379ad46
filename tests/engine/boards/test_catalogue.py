import pytest

from heatcall_engine import HeatCallError
from heatcall_engine.boards import builtin_ids, load_board, parse_board, with_own_codes
from heatcall_engine.boards.catalogue import all_boards, brands, look_up, search
from tests.engine.evidence.circuits import timeline

BRANDS = (
    "Carrier, Bryant, Payne, Goodman, Amana, Trane, American Standard, Lennox, Rheem, Ruud, York, Coleman, "
    "ICP, Heil, Nordyne, White-Rodgers, Honeywell"
)


def meanings(brand, code):
    return {match.board.id: (match.code, match.meaning.fault) for match in look_up(brand, code)}


def test_every_common_brand_has_a_board_and_every_board_a_brand_and_a_source():
    assert set(BRANDS.split(", ")) <= set(brands())
    assert [board.id for board in all_boards() if not (board.brands and board.codes)] == ["generic"]
    assert all(board.source for board in all_boards())
    assert len(builtin_ids()) > 24


def test_a_board_without_timings_of_its_own_says_so():
    for board in all_boards():
        assert board.timings_known or "typical" in board.note.lower(), board.id


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("RHEEM", {"rheem_led", "rheem_801t"}),
        ("american-standard", {"trane_led", "trane_s9"}),
        ("58STA090-14", {"carrier_58sta"}),
        ("ml180", {"lennox_ml180uh", "lennox_surelight"}),
        ("bryant 58mvp", {"variable_speed"}),
        ("50a55", {"white_rodgers_50a55", "white_rodgers_50a55_285"}),
    ],
)
def test_boards_are_found_by_brand_or_model(words, found):
    assert {board.id for board in search(words)} == found


@pytest.mark.parametrize(("words", "hint"), [("tranne", "did you mean 'trane'"), ("?", "use one of amana")])
def test_an_unknown_brand_is_refused_with_a_hint(words, hint):
    with pytest.raises(HeatCallError, match=hint):
        look_up(words, "3")


def test_every_match_is_shown_where_one_brands_boards_disagree():
    found = meanings("goodman", "2")
    assert found["goodman_pcbag123"] == ("2", "pressure_switch_open")
    assert found["goodman_gms"] == ("2", "pressure_switch_closed")


@pytest.mark.parametrize(
    ("board", "code", "spellings"),
    [
        ("trane_s9", "E3.2", ["e3_2", "E3-2", " e 3.2 ", "E32", "3.2"]),
        ("trane_s9", "E04", ["e4", "E 04", "04"]),
        ("carrier_58sta", "31", ["3-1", "3+1", "3 1", "code 31"]),
        ("lennox_ml180uh", "3+1", ["3-1", "31", "3 + 1"]),
        ("goodman_gms", "4", ["4 flashes", "04"]),
        ("goodman_gms", "continuous", ["Rapid flashing", "fast flash", "flashing continuously"]),
        ("goodman_display", "E0", ["EO", "e0"]),
        ("york_stellar", "on", ["solid", "steady on", "always on"]),
        ("lennox_surelight", "slow+on", ["Slow/On", "slow flash, on"]),
    ],
)
def test_a_code_is_found_however_it_is_written(board, code, spellings):
    assert {load_board(board).code_named(text) for text in spellings} == {code}


def test_every_code_names_itself():
    assert all(board.code_named(code) == code for board in all_boards() for code in board.codes)


def test_two_digits_are_not_a_count_and_a_count_is_not_a_displayed_code():
    assert list(meanings("lennox", "1-2")) == ["lennox_ml180uh"]
    assert list(meanings("trane", "4")) == ["trane_led"]
    assert meanings("trane", "") == meanings("trane", "9" * 5000) == {}


@pytest.mark.parametrize(
    ("board", "code"),
    [
        ("carrier_58sta", "13"),
        ("carrier_58sta", "33"),
        ("variable_speed", "13"),
        ("goodman_pcbag123", "1"),
        ("lennox_ml296", "3"),
        ("coleman_led", "3"),
    ],
)
def test_a_code_that_can_mean_a_rollout_says_so_first(board, code):
    board = load_board(board)
    meaning = board.codes[code]
    assert meaning.advice.startswith("This code can also mean a flame rollout. Do not reset it")
    assert "rollout_open" in board.alternatives(meaning.fault, code)
    assert board.forbids_reset(meaning.fault, code)


def test_every_board_can_tell_of_a_rollout_and_always_warns():
    for board in all_boards():
        rollouts = {name: code for name, code in board.codes.items() if "rollout_open" in code.faults}
        assert rollouts or not board.codes, board.id
        for name, code in rollouts.items():
            assert all("Do not reset it" in board.explain(fault, name).advice for fault in code.faults)


def test_a_lasting_rollout_never_turns_into_advice_about_the_filter():
    for board in all_boards():
        _, signals = timeline(board.id, [{"at": 0, "w1": True, "rollout_open": True}], 1000)[-1]
        assert "Do not reset it" in board.explain(signals.fault, signals.code).advice, board.id


@pytest.mark.parametrize(
    ("board", "fault", "code", "forbidden"),
    [
        ("generic", "rollout_open", None, True),
        ("generic", "false_flame", None, True),
        ("generic", "limit_lockout", None, True),
        ("generic", "unknown_code", "7", True),
        ("lennox_surelight", "ignition_lockout", "alternating_slow", True),
        ("goodman_pcbag123", "ignition_lockout", None, False),
        ("goodman_gms", "ignition_lockout", "1", False),
        ("carrier_58sta", None, "12", False),
    ],
)
def test_what_must_not_be_reset(board, fault, code, forbidden):
    assert load_board(board).forbids_reset(fault, code) == forbidden


@pytest.mark.parametrize(
    ("board", "code"),
    [
        ("york_tm9", "10"),
        ("york_gy9", "10"),
        ("york_tg9s", "10"),
        ("lennox_el296", "E275"),
        ("rheem_801t", "93"),
    ],
)
def test_a_code_that_can_mean_escaping_gas_is_a_lockout_that_is_never_reset(board, code):
    board = load_board(board)
    meaning = board.codes[code]
    assert meaning.lockout
    assert board.forbids_reset(meaning.fault, code)
    assert meaning.advice.startswith("If you smell gas, leave the house")


def test_an_open_pressure_switch_points_to_the_condensate_drain():
    codes = [code for board in all_boards() for code in board.codes.values()]
    assert all("condensate drain" in code.advice for code in codes if code.fault == "pressure_switch_open")


def test_a_file_can_take_timings_without_codes():
    board = parse_board("version: 1\nname: Mine\ntimings_of: carrier_58sta")
    assert (board.rules, board.codes) == (load_board("carrier_58sta").rules, {})


def test_an_owners_codes_need_no_style():
    board = with_own_codes(load_board("generic"), {2: "ignition_lockout", "3+1": "limit open"})
    assert (board.id, board.certainty, board.timings_known) == ("generic", "own", False)
    assert board.code_named("31") == "3+1"
    worded = with_own_codes(load_board("generic"), {"4 flashes": "limit_open", "Rapid flash": "fuse_open"})
    assert (list(worded.codes), worded.led.style) == (["4", "continuous"], "unknown")
    assert with_own_codes(load_board("generic"), {"E3.2": "limit_open"}).led.style == "display"


def test_an_owners_codes_correct_a_built_in_table():
    board = with_own_codes(
        load_board("trane_s9"), {"e3_2": "inducer_fault", "E12": None, "E20": "low_voltage"}
    )
    assert (board.codes["E3.2"].fault, board.codes["E20"].fault) == ("inducer_fault", "low_voltage")
    assert "E12" not in board.codes


@pytest.mark.parametrize(
    ("codes", "led", "message"),
    [
        ({"3": "limit_opne"}, None, "codes.3: .* did you mean 'limit_open'"),
        ({"31": "limit_open", "3+1": "fuse_open"}, None, r"codes.3\+1: is the same code as 31"),
        ({"slow": "limit_open"}, {"style": "pair"}, "codes.slow: a pair's code is"),
        ({"slow slow": "limit_open"}, {"style": "pair"}, "is also the LED's normal state"),
        ({"E!": "limit_open"}, None, "codes.E!: a displayed code is"),
        (["3"], None, "codes: "),
    ],
)
def test_bad_codes_are_refused_with_their_field(codes, led, message):
    with pytest.raises(HeatCallError, match=message):
        with_own_codes(load_board("generic"), codes, led)

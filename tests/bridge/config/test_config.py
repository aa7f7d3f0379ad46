"""The bridge's file, and payloads, as people and devices really write them."""

import contextlib
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from heatcall_bridge.commands import command_id
from heatcall_bridge.config.bridge_file import MAX_UNITS, load_config, parse_config
from heatcall_bridge.config.wiring import RelayLine, SenseLine
from heatcall_bridge.mqtt.payloads import ABSENT, command_document, reading_value, says_offline
from heatcall_engine.core.errors import HeatCallError
from scripts.tooling import ROOT
from tests.bridge.harness import BOARD, SIMULATED

PLAIN = f"""\
mqtt: {{host: 127.0.0.1, port: 1883}}
state_dir: /var/lib/heatcall
units:
  hall: {{board: {BOARD}, role: control, relays: {{w1: 17, y1: 27, g: 22}}}}
"""


@pytest.fixture
def load(tmp_path):
    def from_text(text, encoding="utf-8"):
        (tmp_path / "bridge.yaml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "bridge.yaml")

    return from_text


def hall(text):
    return f"units:\n  hall: {{board: {BOARD}, role: control, {text}}}"


def mqtt(text):
    return f"mqtt: {text}\nunits: {{hall: {{board: {BOARD}}}}}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_spelling_gives_the_same_config(load, encoding):
    typed = (
        "MQTT:\r\n  Host: '127.0.0.1'\r\n  port: '1883'\r\n  tls: off\r\n"
        "State-Dir: /var/lib/heatcall/\r\n\r\n"
        f"units:\r\n  hall:\r\n    Board: {BOARD}\r\n    role: Control\r\n    active low: no\r\n"
        "    Relays: {W: GPIO17, Y1: '27', G: {line: 22}}\r\n"
    )
    plain, config = load(PLAIN), load(typed, encoding)
    assert (config.broker, config.state_dir) == (plain.broker, plain.state_dir)
    assert config.units["hall"].relays == {"w1": RelayLine(17), "y1": RelayLine(27), "g": RelayLine(22)}


def test_lines_take_the_units_chip_and_polarity_unless_they_have_their_own(load):
    relays = "relays: {w1: 1, g: {line: 1, chip: usb, active_low: no}}"
    unit = load(hall(f"chip: hat, active_low: yes, {relays}, inputs: {{led: {{line: 2}}}}")).units["hall"]
    assert unit.relays == {"w1": RelayLine(1, "hat", True), "g": RelayLine(1, "usb", False)}
    assert unit.sources == {"led": SenseLine(2, "hat")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "units: is required"),
        ("units:", "units: needs at least one unit"),
        ("unit: {}", "unit: unknown key; did you mean 'units'?"),
        ("units: {a/b: {}}", "units.a/b: 'a/b' cannot be a name"),
        ("units: {..: {}}", "cannot be a name"),
        ("units:\n  a: {}\n  a: {}", "line 3: the key 'a' is given twice"),
        (
            hall("relays: {gas: 4}"),
            "units.hall.relays.gas: a relay can only stand in for a thermostat contact",
        ),
        (hall("relays: {w1: 4, w: 5}"), "units.hall.relays.w1: is given twice"),
        (hall("relays: {w1: 4, g: 4}"), "units.hall.relays.g: line 4 is also units.hall.relays.w1"),
        (hall("relays: {w1: 4}, inputs: {led: {line: 4}}"), "line 4 is also"),
        (hall("relays: [w1]"), "units.hall.relays: expected keys and values"),
        (hall("relays: {w1: -1}"), "units.hall.relays.w1: must be from 0"),
        (
            hall("relays: {w1: 4}").replace("control", "watch"),
            "units.hall.relays: a unit in role watch has no",
        ),
        (hall("inputs: {outdoor: {topic: a/+/b}}"), "units.hall.inputs.outdoor.topic: must name one topic"),
        (hall("inputs: {outdoor: {field: t}}"), "units.hall.inputs.outdoor.field: goes with topic"),
        (hall("inputs: {outdoor: {topic: a, line: 4}}"), "an input has one source"),
        (hall("inputs: {outdoor: {line: 4}}"), "cannot be an input of kind outdoor"),
        (hall("inputs: {led: {ds18b20: 28-0316a2791cff}}"), "cannot be an input of kind led"),
        (hall("inputs: {outdoor: {ds18b20: 4}}"), "expected an id"),
        (mqtt("{port: 70000}"), "mqtt.port: must be from 1 to 65535"),
        (mqtt("{host: 'broker:1883'}"), "mqtt.host: expected a name or an address alone"),
        (mqtt("{prefix: 'a/#'}"), "mqtt.prefix: "),
        (mqtt("{bridge_id: a+b}"), "mqtt.bridge_id: "),
        (mqtt("{password: x}"), "mqtt.username: is required"),
        (mqtt("{username: u, password_file: absent}"), "mqtt.password_file: cannot read it: No such file"),
        (mqtt("{tls: {ca_file: absent}}"), "mqtt.tls.ca_file: cannot read"),
        (mqtt("{tls: {ca_file: bridge.yaml}}"), "mqtt.tls.ca_file: expected a PEM certificate"),
        (mqtt("{tls: {key_file: k}}"), "mqtt.tls.cert_file: is required"),
    ],
)
def test_a_mistake_names_the_file_and_the_field(load, text, message):
    with pytest.raises(HeatCallError) as raised:
        load(text)
    assert message in str(raised.value).partition("bridge.yaml: ")[2]


def test_there_is_a_limit_to_units():
    with pytest.raises(HeatCallError, match=f"limit of {MAX_UNITS}"):
        parse_config({"units": {f"flat{number}": SIMULATED for number in range(MAX_UNITS + 1)}}, Path())


@pytest.mark.parametrize("password", ["0123", "off", "1e3", "12:30", "pässword"])
def test_a_password_is_taken_as_typed_and_kept_out_of_reprs(load, password):
    config = load(mqtt(f"\n  username: u\n  password: {password}"))
    assert config.broker.password == password
    assert "password" not in repr(config.broker)


@pytest.mark.parametrize(
    "section",
    [
        "{host: 'mqtt://u:hunter2@broker'}",
        "{username: u, password: [hunter2]}",
        "{username: u, password:hunter2}",
        "{username: u, password hunter2}",
        "{username: u, password: a,hunter2}",
        "{username: u, password_file: hunter2, password: x}",
        "{username: u, password_file: hunter2}",
        f"{{username: u, password_file: {'hunter2' * 99}}}",
        "{username: u, password_file:hunter2: x}",
        "{tls: hunter2}",
        "{tls: {ca_file: hunter2}}",
        "{tls: {cert_file: hunter2}}",
        "{tls: {cert_file: absent, key_file: hunter2}}",
        "{tls: {cert_file: absent, key_file:hunter2}}",
        "\n  password hunter2",
        "\n  username: u\n  password: *hunter2",
        "\n  username: u\n  password: !hunter2",
        "\n  username: u\n  password: 'hunter2",
    ],
)
def test_no_mistake_shows_a_password(load, section):
    with pytest.raises(HeatCallError) as raised:
        load(mqtt(section))
    assert "hunter2" not in str(raised.value).partition("bridge.yaml: ")[2]


def test_bridges_with_their_own_state_folders_have_their_own_lasting_ids(load):
    ids = [load(f"state_dir: {name}\n{mqtt('')}").broker.bridge_id for name in ("one", "two", "./one")]
    assert ids[0] == ids[2] != ids[1]


def test_a_unit_has_changed_when_a_file_that_it_names_has(load, tmp_path):
    (board,) = (ROOT / "engine").rglob(f"{BOARD}.yaml")
    units = []
    for ending in ("", "", "# edited\n"):
        (tmp_path / "own.yaml").write_text(board.read_text() + ending)
        units.append(load("units: {hall: {board: own.yaml}}").units)
    assert units[0] == units[1] != units[2]


@pytest.mark.parametrize(
    ("payload", "field", "value"),
    [
        (b" 21.5\r\n", None, "21.5"),
        (b'"21.5"', None, "21.5"),
        (b"21.5\xb0C", None, "21.5°C"),
        (b"null", None, None),
        (b'{"ENERGY": {"Power": 450}}', "ENERGY.Power", 450),
        (b'{"ENERGY": {"Power": [1, 2]}}', "ENERGY.Power.1", 2),
        (b'{"a.b": false}', "a.b", False),
        (b'{"temperature": null}', "temperature", None),
        (b'{"battery": 90}', "temperature", ABSENT),
        (b'{"temperature": 2', "temperature", None),
        (b"1" * 100_000, None, None),
    ],
    ids=lambda value: repr(value)[:24] if value is not ABSENT else "absent",
)
def test_devices_payloads(payload, field, value):
    assert reading_value(payload, field) == value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_payload_in_unicode_loads_no_library_to_guess_its_encoding(monkeypatch, encoding):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    assert reading_value("21.5 °C".encode(encoding), None) == "21.5 °C"


def test_devices_words_for_offline():
    assert all(map(says_offline, [b"offline", b"Offline", b"false", b'{"state":"offline"}']))
    assert not any(map(says_offline, [b"online", b"true", b'{"state":"online"}', b"", b"{"]))


FULL = yaml.safe_load(f"""
mqtt: {{host: h, port: 1, username: u, password: p, prefix: a, bridge_id: b, tls: false}}
state_dir: s
units:
  hall:
    board: {BOARD}
    role: control
    chip: c
    active_low: true
    relays: {{w1: 1, g: {{line: 2, chip: d}}}}
    inputs:
      led: {{line: 3, pull: up, invert: true}}
      outdoor: {{topic: t, field: f, availability: a, unit: F}}
      supply: {{ds18b20: /x, interval: 5}}
""")
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=9)
    | st.sampled_from(["~x/y", "/"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["line", "ca_file", "x"]), inner)
    ),
    max_leaves=3,
)


def spoiled(document):
    """The document, with junk in one place."""
    if not isinstance(document, dict) or not document:
        return JUNK
    inside = [
        spoiled(value).map(lambda junk, key=key: document | {key: junk}) for key, value in document.items()
    ]
    return st.one_of(JUNK, *inside)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(spoiled(FULL))
def test_junk_in_the_file_is_a_config_or_a_clear_error(document):
    try:
        assert parse_config(document, Path("/nowhere/bridge.yaml")).units
    except HeatCallError as error:
        assert error.cause  # noqa: PT017


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.binary() | st.text('{}[]":,id0.e-\\u ').map(str.encode), st.none() | st.text("id.0", max_size=4))
def test_junk_in_a_payload_never_raises_anything_else(payload, field):
    reading_value(payload, field)
    assert says_offline(payload) in (True, False)
    with contextlib.suppress(HeatCallError):
        assert isinstance(command_id(command_document(payload, field)), str | int | None)


def test_a_sensor_is_known_by_where_it_is_read_from(load):
    def origin(source):
        config = load(f"{PLAIN}  loft: {{board: {BOARD}, inputs: {{room: {source}}}}}\n")
        return config.units["loft"].settings.inputs["room"].origin

    assert origin("{topic: a}") == origin("{topic: a, availability: up}")
    assert len({origin("{topic: a}"), origin("{topic: b}"), origin("{topic: a, field: t}")}) == 3

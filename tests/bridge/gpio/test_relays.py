"""Relays through every start, reload and death. Each test runs on the stand-in, and on a kernel's chip."""

import signal
import socket
import time
from itertools import pairwise

import pytest

from heatcall_engine.control.protections import CHANGEOVER_PAUSE
from heatcall_engine.core.terminals import COMPRESSOR
from tests.bridge.harness import CONTROL, HEAT
from tests.bridge.hats import RELAYS, G, W, Y, only_stand_in
from tests.support.waiting import PATIENCE, wait_until

HALL = CONTROL | {"relays": RELAYS}
COOL = {"mode": "cool", "target": 22, "temperature": 27}
SPEED = 150


@pytest.fixture
def heating(serve, client, hat):
    """Starts a bridge, and has it close W."""

    def start(unit=HALL, speed=1):
        bridge = serve({"hall": unit}, **hat.options(speed))
        client.send("set", {"id": "skip"})
        client.command(HEAT)
        hat.reaches(W, 1)
        return bridge

    return start


def switched(hat, line, level):
    """When the line last went to this level."""
    rows = [(at, now) for at, which, now in hat.record() if which == line]
    return [at for (_, was), (at, now) in pairwise(rows) if was != now == level][-1]


def test_gas_heat_is_w_alone_and_cooling_is_y_with_g_after_a_pause(serve, client, hat):
    serve({"hall": HALL}, **hat.options(SPEED))
    client.command(HEAT)
    hat.reaches(W, 1)
    assert hat.levels(G) == hat.levels(Y) == [0]
    asked = time.monotonic()
    client.command(COOL)
    hat.reaches(Y, 1)
    assert (hat.levels(W)[-1], hat.levels(G)[-1]) == (0, 1)
    assert asked + CHANGEOVER_PAUSE / SPEED <= switched(hat, Y, 1) > switched(hat, W, 0)


@only_stand_in
def test_the_compressor_rests_through_a_mode_toggle_and_a_crash(serve, client, hat):
    bridge = serve({"hall": HALL}, **hat.options(SPEED))
    client.command(COOL)
    hat.reaches(Y, 1)
    client.command({"mode": "off"})
    assert hat.levels(Y)[-1] == 0
    client.command(COOL | {"target": 18})
    bridge.stop(signal.SIGKILL)
    bridge.start()
    hat.reaches(Y, 1)
    assert switched(hat, Y, 1) - switched(hat, Y, 0) >= COMPRESSOR.rest / SPEED
    assert "compressor_rest" in {state["thermostat"]["reason"] for state in client.all("units/hall/state")}


@only_stand_in
def test_a_heat_pump_sets_its_valve_before_the_compressor(serve, client, hat):
    hat.leave(0, 5)
    serve(
        {"hall": HALL | {"relays": RELAYS | {"B": 5}, "equipment": {"heat_pump": "b"}}}, **hat.options(SPEED)
    )
    client.command(HEAT | {"temperature": 21})
    hat.reaches(Y, 1)
    assert switched(hat, 5, 1) < switched(hat, Y, 1)


def test_an_active_low_board_never_pulses_through_start_reload_and_stop(serve, hat):
    hat.leave(1, *RELAYS.values())
    hat.forget()
    unit = HALL | {"active_low": True, "chip": hat.label}
    bridge = serve({"hall": unit}, **hat.options())
    bridge.reload()
    bridge.reload({"hall": unit | {"name": "Renamed"}})
    bridge.reload({"loft": unit})
    assert bridge.stop() == 0
    assert bridge.run("all-off").returncode == 0
    assert [hat.levels(line) for line in RELAYS.values()] == [[1], [1], [1]]


def test_a_reload_leaves_a_call_alone_and_applies_its_changes_afterwards(heating, client, hat):
    bridge = heating()
    bridge.reload({"hall": HALL, "loft": CONTROL})
    client.sees("units/loft/info")
    bridge.reload({"hall": HALL | {"relays": {"w1": 99}}}, expect="has no line 99")
    bridge.reload({"hall": HALL | {"active_low": True}}, expect="needs a restart")
    bridge.reload({"hall": HALL | {"name": "Renamed"}})
    assert hat.levels(W) == [0, 1]
    client.command({"mode": "off"})
    client.sees("units/hall/info", lambda info: info["name"] == "Renamed")
    client.state(mode="off", target=22, temperature=18)
    assert hat.levels(W) == [0, 1, 0]


def test_a_reload_is_not_held_up_by_a_valve_that_is_closed_at_rest(serve, client, hat):
    pump = CONTROL | {"equipment": {"heat_pump": "b"}, "relays": {"w1": W, "y1": Y, "b": G}}
    bridge = serve({"hall": pump}, **hat.options(speed=300))
    client.command({"mode": "heat", "target": 20, "temperature": 19})
    hat.reaches(Y, 1)
    bridge.reload({"hall": pump | {"name": "Renamed"}})
    client.command({"target": 10, "temperature": 20})
    client.sees("units/hall/info", lambda info: info["name"] == "Renamed")
    stopped, let_go = (max(at for at, *change in changes(hat) if change == [line, 0]) for line in (Y, G))
    assert let_go - stopped > 4


def changes(hat):
    """The record, less each level that a line already had."""
    levels = {}
    for at, line, level in hat.record():
        if levels.get(line) != level:
            levels[line] = level
            yield at, line, level


def test_removing_a_unit_opens_and_frees_its_lines(heating, hat):
    heating().reload({"loft": CONTROL})
    with hat.occupied(W):
        assert hat.levels(W) == [0, 1, 0]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP])
def test_a_signal_opens_the_relays(serve, client, hat, how):
    bridge = serve({"hall": HALL}, **hat.options())
    client.command({"mode": "fan_only"})
    assert hat.levels(G) == [0, 1]
    assert bridge.stop(how) == 0
    assert hat.levels(G) == [0, 1, 0]
    client.sees("units/hall/state", lambda state: not state["calls"]["g"])


def test_an_exception_opens_the_relays(heating, client, hat):
    bridge = heating()
    client.publish("units/hall/set", {"id": "crash"})
    assert bridge.process.wait(PATIENCE) == 1
    assert hat.levels(W) == [0, 1, 0]
    client.sees(bridge.availability, "offline")


@pytest.mark.parametrize("config", [None, "units: [{{{", "units: {hall: {relays: {g: 22}}}"])
def test_all_off_opens_what_a_killed_bridge_left_whatever_became_of_its_config(serve, client, hat, config):
    bridge = serve({"hall": HALL | {"active_low": True}}, **hat.options())
    client.command({"mode": "fan_only"})
    bridge.stop(signal.SIGKILL)
    hat.leave(0, G)  # as a Raspberry Pi does
    bridge.path.write_text(config) if config else bridge.path.unlink()
    done = bridge.run("all-off")
    assert (done.returncode, hat.levels(G)[-1]) == (0, 1)
    assert f"line {G} of {hat.label} is open" in done.stdout


def test_all_off_reads_the_relays_of_a_broken_config_but_never_guesses_their_polarity(bridges, broker, hat):
    hat.leave(1, W)
    bridge = bridges(broker.port, {"hall": HALL | {"activ_low": True}}, **hat.options())
    refused = bridge.run("all-off")
    assert (refused.returncode, hat.levels(W)[-1]) == (1, 1)
    assert "did you mean 'active_low'" in refused.stderr
    bridge.write({"hall": HALL | {"board": "no_such_board"}})
    with hat.occupied(G):
        partly = bridge.run("all-off")
    assert (partly.returncode, hat.levels(W)[-1]) == (1, 0)
    assert "in use by doorbell" in partly.stderr


def test_a_busy_line_is_named_and_nothing_is_energised_and_a_retry_works(bridges, broker, client, hat):
    bridge = bridges(broker.port, {"hall": HALL}, **hat.options())
    with hat.occupied(Y):
        refused, checked = bridge.run("serve"), bridge.run("check")
    cause = f"units.hall.relays.y1: line {Y} of {hat.label} is in use by doorbell"
    assert (refused.returncode, refused.stderr) == (2, f"heatcall: {bridge.path}: {cause}\n")
    assert checked.returncode == 1
    assert f"error   {cause}" in checked.stdout
    assert [hat.levels(line) for line in RELAYS.values()] == [[0], [0], [0]]
    bridge.start()
    client.sees(bridge.availability, "online")
    with pytest.raises(OSError, match="busy"), hat.occupied(W):
        pytest.fail("something else could switch the relay")


def test_a_missing_chip_is_an_error(bridges, broker, hat):
    refused = bridges(broker.port, {"hall": HALL | {"chip": f"{hat.label}x"}}, **hat.options()).run("serve")
    assert refused.returncode == 2
    assert f"line {G}: no GPIO chip is labelled '{hat.label}x'; did you mean '{hat.label}'?" in refused.stderr


@only_stand_in
def test_a_chip_that_is_unplugged_is_a_mismatch_and_is_found_again_under_a_new_number(heating, client, hat):
    heating(HALL | {"chip": hat.label}, SPEED)
    (hat.folder / "gpiochip0").unlink()
    client.command({"mode": "off"})
    client.sees("units/hall/state", lambda state: "relay_mismatch" in str(state["problems"]))
    (hat.folder / "gpiochip0").with_name("new").write_text("another-chip")
    (hat.folder / "new").rename(hat.folder / "gpiochip1")
    (hat.folder / "new").write_text(hat.label)
    (hat.folder / "new").rename(hat.folder / "gpiochip4")
    hat.reaches(W, 0)
    client.sees("units/hall/state", lambda state: "relay_mismatch" not in str(state["problems"]))


def test_an_outside_call_ends_with_its_lease(serve, client, hat):
    serve({"hall": HALL}, **hat.options(100))
    client.command({"mode": "heat", "temperature": 25, "calls": {"g": True}, "lease": 100})
    wait_until(lambda: hat.levels(G) == [0, 1, 0], hat.record)


@only_stand_in
def test_it_regulates_from_a_wired_sensor_while_the_broker_is_gone_or_mute(serve, broker, client, hat, probe):
    probe.reads(25)
    unit = HALL | {"inputs": {"temperature": {"ds18b20": str(probe.folder), "interval": 1}}}
    bridge = serve({"hall": unit}, **hat.options(SPEED))
    client.command({"mode": "heat", "target": 22})
    broker.stop()
    probe.reads(18)
    hat.reaches(W, 1)
    bridge.stop(signal.SIGKILL)
    probe.reads(25)
    with socket.create_server((broker.host, broker.port)):  # it accepts, and never answers
        bridge.start()
        hat.reaches(W, 0)
        probe.reads(18)
        hat.reaches(W, 1)
    assert bridge.stop() == 0

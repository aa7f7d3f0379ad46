"""`heatcall check`."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from heatcall_bridge.check.machine import pi_warnings
from heatcall_bridge.config.wiring import RelayLine
from tests.bridge.harness import CONTROL, SIMULATED
from tests.bridge.hats import RELAYS, G


def test_it_reports_each_sensor_and_leaves_nothing_behind(bridges, broker, client, probe):
    probe.reads(21.5)
    inputs = {
        "temperature": {"ds18b20": str(probe.folder)},
        "outdoor": {"topic": "z/porch", "field": "temperature"},
        "power": {"topic": "z/porch", "field": "power"},
        "supply": {"topic": "z/porch"},
        "door": {"kind": "window", "topic": "z/door"},
    }
    client.publish("z/porch", {"temperature": -3.5}, retain=True, prefixed=False)
    bridge = bridges(broker.port, {"hall": CONTROL | {"inputs": inputs}})
    checked = bridge.run("check", "--wait", "0")
    assert checked.returncode == 1
    for line in [
        "ok      units.hall.inputs.temperature: reads 21.5 °C (70.7 °F)",
        "ok      units.hall.inputs.outdoor: reads -3.5",
        "error   units.hall.inputs.power: the payload on z/porch has no field power",
        "error   units.hall.inputs.supply: z/porch gives a mapping, which is no supply reading; set field",
        "warning units.hall.inputs.door: no reading on z/door",
        "warning units.hall.relays: there are none",
    ]:
        assert line in checked.stdout
    assert set(client.latest) <= {"bridges/attic/claim"}
    assert not bridge.state_dir.exists()


def test_a_device_may_send_each_field_in_a_message_of_its_own(bridges, broker, client):
    inputs = {name: {"topic": "z/plug", "field": name} for name in ("power", "outdoor")}
    bridge = bridges(broker.port, {"hall": CONTROL | {"inputs": inputs}})
    with ThreadPoolExecutor() as pool:
        checked = pool.submit(bridge.run, "check", "--wait", "20")
        client.sees("bridges/attic/claim", "check")
        for name in inputs:
            client.publish("z/plug", {name: 7}, prefixed=False)
    assert all(f"ok      units.hall.inputs.{name}: reads 7" in checked.result().stdout for name in inputs)


def test_it_passes_beside_a_running_bridge_and_disturbs_nothing(serve, client, hat):
    bridge = serve({"hall": CONTROL | {"relays": RELAYS}}, **hat.options())
    client.command({"mode": "fan_only"})
    checked = bridge.run("check")
    assert checked.returncode == 0
    assert f"line {G} of {hat.label} is in use by heatcall" in checked.stdout
    assert (hat.levels(G), client.all(bridge.availability)) == ([0, 1], ["online"])


def test_a_missing_broker_is_an_error(bridges, broker):
    broker.stop()
    checked = bridges(broker.port, {"hall": SIMULATED}).run("check")
    assert checked.returncode == 1
    assert f"error   mqtt: no broker at 127.0.0.1:{broker.port}: Connection refused" in checked.stdout


@pytest.mark.parametrize("command", ["serve", "check"])
def test_a_bad_file_is_one_line_and_changes_nothing(bridges, broker, command):
    bridge = bridges(broker.port, {"hall": SIMULATED | {"rol": "control"}})
    refused = bridge.run(command)
    assert refused.returncode == 2
    assert refused.stderr == f"heatcall: {bridge.path}: units.hall.rol: unknown key; did you mean 'role'?\n"
    assert not bridge.state_dir.exists()


@pytest.mark.parametrize(
    ("label", "persists", "relay", "expected"),
    [
        ("pinctrl-rp1", "N", RelayLine(17), []),
        ("pinctrl-rp1", "Y", RelayLine(17), ["strict_gpiod"]),
        ("pinctrl-bcm2711", None, RelayLine(17), ["strict_gpiod"]),
        ("pinctrl-rp1", "N", RelayLine(17, active_low=True), ["gpio=17=op,dh"]),
        ("pinctrl-rp1", "N", RelayLine(8), ["gpio=8=op,dl"]),
        ("pinctrl-rp1", "N", RelayLine(8, active_low=True), []),
        ("usb-relays", None, RelayLine(1), []),
    ],
)
def test_it_warns_when_a_pi_could_hold_or_close_a_relay(tmp_path, label, persists, relay, expected):
    if persists:
        (tmp_path / "pinctrl_rp1/parameters").mkdir(parents=True)
        (tmp_path / "pinctrl_rp1/parameters/persist_gpio_outputs").write_text(f"{persists}\n")
    warnings = pi_warnings(label, relay, tmp_path)
    assert all(cure in warning for cure, warning in zip(expected, warnings, strict=True))


def test_a_password_typed_as_a_files_name_is_repeated_by_no_command(bridges):
    bridge = bridges(1, {"hall": SIMULATED}, more={"mqtt": False}).start()
    bridge.logs("running in role")
    bridge.more["mqtt"] = {"username": "me", "password_file": "hunter2"}
    bridge.reload({"hall": SIMULATED}, expect="Not reloaded")
    for said in (bridge.log, bridge.run("check").stderr, bridge.run("serve").stderr):
        assert "mqtt.password_file: cannot read it" in said
        assert "hunter2" not in said

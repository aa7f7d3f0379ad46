"""Saved state on a disk that fills up, hangs and is damaged."""

import json
import os
import signal

import pytest

from heatcall_bridge.loop import Loop
from heatcall_bridge.saves import Saves
from heatcall_bridge.storage import Store, write_atomically
from tests.bridge.harness import CONTROL, SIMULATED


def saved_target(bridge):
    return json.dumps(json.loads((bridge.state_dir / "hall.json").read_text())["unit"]["thermostat"])


def test_a_setting_is_on_the_disk_before_it_is_acknowledged_and_readings_write_nothing(serve, client):
    bridge = serve({"hall": CONTROL})
    for target in (17.125, 18.375, 19.625):
        assert client.command({"target": target, "temperature": 20})["ok"]
        assert str(target) in saved_target(bridge)
    before = (bridge.state_dir / "hall.json").stat()
    for step in range(20):
        client.command({"temperature": 20 + step / 10, "target": 19.625})
    assert (bridge.state_dir / "hall.json").stat().st_mtime_ns == before.st_mtime_ns


@pytest.mark.parametrize("damage", [b"", b'{"version": 1, "un', b"null", b'{"version": 1, "unit": []}'])
def test_a_damaged_file_is_set_aside_and_its_spare_copy_serves(serve, client, damage):
    bridge = serve()
    client.command({"mode": "heat", "target": 19})
    bridge.stop()
    (bridge.state_dir / "hall.json").write_bytes(damage)
    bridge.start()
    (warning,) = client.sees("units/hall/info", lambda info: info["warnings"])["warnings"]
    assert "set aside as hall.json.damaged-1" in warning
    bridge.logs(warning)
    assert (bridge.state_dir / "hall.json.damaged-1").read_bytes() == damage
    client.state(mode="heat", target=19)


def test_no_earlier_damaged_copy_is_replaced(bridges):
    bridge = bridges(1, {"hall": SIMULATED}, more={"mqtt": False})
    names = ["hall.json", *(f"hall.json.damaged-{number}" for number in range(1, 12))]
    for name in names:
        write_atomically(bridge.state_dir / name, name.encode())
    bridge.start().logs("set aside as hall.json.damaged-12")
    assert {path.read_text() for path in bridge.state_dir.glob("*.damaged*")} == set(names)


def test_state_from_a_later_release_is_set_aside_and_the_unit_starts_afresh(bridges, broker, client):
    bridge = bridges(broker.port, {"hall": SIMULATED})
    for name in ("hall.json", "hall.json.spare"):
        write_atomically(bridge.state_dir / name, b'{"version": 99, "unit": {}}')
    bridge.start()
    (warning,) = client.sees("units/hall/info")["warnings"]
    assert "later release" in warning
    assert warning.endswith("The unit starts afresh.")
    assert len(list(bridge.state_dir.glob("*.damaged-1"))) == 2
    client.sees("units/hall/state", lambda state: "settings_lost" in [x["fault"] for x in state["problems"]])


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_on_a_full_disk_a_command_applies_and_says_that_it_was_not_saved(serve, client):
    bridge = serve()
    client.command({"target": 17.125})
    for _ in range(2):  # the second time, it changes nothing, and is still not saved
        (bridge.state_dir / ".hall.json.new").symlink_to("/dev/full")
        result = client.command({"mode": "heat", "target": 23.375})
        assert (result["ok"], result["saved"]) == (True, False)
    client.state(mode="heat")
    assert "17.125" in saved_target(bridge)
    bridge.logs("No space left")
    assert bridge.log.count("No space left") == 1
    assert "saved" not in client.command({"mode": "heat", "target": 23.375})
    assert "23.375" in saved_target(bridge)


def test_a_disk_that_hangs_holds_up_no_regulation(serve, client):
    bridge = serve({"hall": CONTROL})
    client.command({"target": 17})
    os.mkfifo(bridge.state_dir / ".hall.json.new")
    client.publish("units/hall/set", {"mode": "fan_only", "id": "slow"})
    client.sees("units/hall/state", lambda state: state["calls"]["g"])
    assert client.sees("units/hall/result", lambda result: result["id"] == "slow")["saved"] is False


def test_a_save_that_a_newer_one_replaces_is_still_answered(tmp_path):
    """As a command's is, when a reload replaces its unit."""
    loop, answers = Loop(), []
    store = Store(tmp_path, loop)
    os.mkfifo(tmp_path / ".busy.json.new")
    store.save("busy", {}, lambda _: None)
    saves = Saves("hall", loop, store)
    saves.ask({"unit": "old"}, lambda _: None)
    saves.when_done(lambda saved: answers.append(("old", saved)))
    saves.ask({"unit": "new"}, lambda _: None)
    saves.when_done(lambda saved: (answers.append(("new", saved)), loop.stop()))
    (tmp_path / ".busy.json.new").read_bytes()
    loop.run()
    assert answers == [("old", True), ("new", True)]


def test_a_command_is_answered_as_saved_though_a_reload_replaces_its_unit(serve, client):
    bridge = serve({"hall": CONTROL, "busy": CONTROL})
    client.command({"target": 17}, "busy")
    os.mkfifo(bridge.state_dir / ".busy.json.new")
    client.publish("units/busy/set", {"target": 18})
    client.publish("units/hall/set", {"target": 19, "id": "before"})
    client.state(target=19)
    bridge.reload({"hall": CONTROL | {"name": "Renamed"}, "busy": CONTROL})
    (bridge.state_dir / ".busy.json.new").read_bytes()
    assert "saved" not in client.sees("units/hall/result", lambda result: result["id"] == "before")


def test_a_state_folder_that_cannot_be_made_does_not_stop_the_bridge(bridges, broker, client):
    bridge = bridges(broker.port, {"hall": SIMULATED})
    bridge.state_dir.write_text("a file is in the way")
    bridge.start()
    client.sees(bridge.availability, "online")
    assert client.command({"mode": "heat"})["saved"] is False
    assert "error   state_dir" in bridge.run("check").stdout
    assert bridge.stop(signal.SIGINT) == 0


def test_two_bridges_cannot_share_a_state_folder(serve):
    second = serve().run("serve")
    assert second.returncode == 2
    assert "state_dir: another bridge is running" in second.stderr


def test_one_damaged_section_of_both_copies_leaves_the_heat_on(serve, client):
    bridge = serve({"hall": CONTROL})
    client.command({"mode": "heat", "target": 19})
    bridge.stop()
    for path in bridge.state_dir.glob("hall.json*"):
        saved = json.loads(path.read_text())
        saved["unit"]["evidence"]["power"]["colour"] = "red"
        path.write_text(json.dumps(saved))
    bridge.start()
    (warning,) = client.sees("units/hall/info", lambda info: info["warnings"])["warnings"]
    assert "evidence.power.colour" in warning
    assert warning.endswith("The rest was kept.")
    client.state(mode="heat", target=19)


def test_a_total_is_on_the_disk_before_it_is_published(serve, client):
    bridge = serve({"hall": SIMULATED | {"simulation": {"speed": 600}}})
    client.command({"mode": "heat", "target": 25})
    shown = client.sees("units/hall/state", lambda state: state["totals"]["burner_seconds"])["totals"]
    bridge.stop(signal.SIGKILL)
    kept = json.loads((bridge.state_dir / "hall.json").read_text())["unit"]["totals"]
    assert round(kept["burner_seconds"], 3) >= shown["burner_seconds"]

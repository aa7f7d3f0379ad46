"""Several bridges on one broker, and a bridge whose file changes."""

import signal

from tests.bridge.harness import SIMULATED
from tests.support.waiting import wait_until


def holder(client, unit="hall"):
    return client.sees(f"units/{unit}/info")["bridge"]


def test_a_name_stays_with_its_holder_even_through_the_holders_restart(serve, client):
    first = serve(name="zulu")
    second = serve({"hall": SIMULATED, "loft": SIMULATED}, name="alpha")
    second.logs("units.hall: this name is held by the bridge zulu")
    assert "error   units.hall: this name is held by the bridge zulu" in second.run("check").stdout
    first.stop()
    client.sees(first.availability, "offline")
    assert client.command({}, "loft")["ok"]
    first.start()
    client.sees(first.availability, "online")
    client.command({"mode": "heat"})
    client.command({}, "loft")
    assert {info["bridge"] for info in client.all("units/hall/info")} == {"zulu"}
    assert len(client.all("units/hall/result")) == 1


def test_a_refused_name_is_taken_once_its_holder_gives_it_up(serve, client):
    first = serve(name="first")
    serve(name="second")
    first.reload({"loft": SIMULATED})
    client.sees("units/hall/info", lambda info: info and info["bridge"] == "second")
    assert client.command({"mode": "heat"})["ok"]


def test_a_unit_can_move_from_an_offline_bridge(serve, client):
    first, second = serve(name="first"), serve(name="second")
    first.stop()
    client.sees(first.availability, "offline")
    second.reload()
    client.sees("units/hall/info", lambda info: info["bridge"] == "second")


def test_trouble_with_a_log_takes_no_name_from_an_offline_holder(serve, client):
    first = serve(name="first")
    second = serve({"hall": SIMULATED, "loft": SIMULATED | {"simulation": {"speed": 3600}}}, name="second")
    wait_until((second.state_dir / "loft.sqlite3").exists)
    first.stop()
    client.sees(first.availability, "offline")
    (junk := second.state_dir / "junk").write_bytes(b"junk" * 500)
    junk.replace(second.state_dir / "loft.sqlite3")
    client.command({"mode": "heat", "target": 20}, "loft")
    client.sees("units/loft/info", lambda info: info["warnings"])
    client.command({}, "loft")
    assert {info["bridge"] for info in client.all("units/hall/info")} == {"first"}


def test_when_two_take_a_name_at_once_the_lower_id_keeps_it(serve, client):
    bridge = serve(name="mike")
    for rival in ("zulu", "alpha"):
        client.publish(f"bridges/{rival}/availability", "online", retain=True)
        client.publish("units/hall/info", {"bridge": rival}, retain=True)
        wait_until(lambda: {"bridge": rival} in client.all("units/hall/info"))  # noqa: B023
        client.sees("units/hall/info", lambda info: info["bridge"] == min("mike", rival))  # noqa: B023
    bridge.logs("held by the bridge alpha")


def test_a_second_bridge_with_the_same_id_disturbs_nothing(serve, broker, client, bridges):
    first = serve()
    twin = bridges(broker.port, {"loft": SIMULATED}, name="twin", mqtt={"bridge_id": "attic"}).start()
    twin.logs("another bridge is online as attic")
    assert twin.stop() == 0
    assert client.command({"mode": "heat"})["ok"]
    assert client.all(first.availability) == ["online"]
    assert len(client.all("units/hall/info")) == 1
    assert not client.all("units/loft/info")


def test_what_a_dead_run_left_behind_does_not_keep_the_next_one_out(serve, client):
    client.publish("bridges/attic/availability", "online", retain=True)
    bridge = serve()
    assert holder(client) == "attic"
    client.command({})
    client.publish(bridge.availability, "offline", retain=True)  # its will, come late
    wait_until(lambda: client.all(bridge.availability)[-2:] == ["offline", "online"])


def test_removed_units_are_cleared_but_other_bridges_units_are_not(serve, broker, client, clients):
    bridge = serve({"hall": SIMULATED, "loft": SIMULATED, "shed": SIMULATED})
    serve({"barn": SIMULATED}, name="other").stop()
    bridge.reload({"hall": SIMULATED, "loft": SIMULATED})
    client.sees("units/shed/info", "")
    bridge.stop(signal.SIGKILL)
    bridge.write({"hall": SIMULATED})
    bridge.start()
    client.sees("units/loft/info", "")
    late = clients(broker.port)
    late.command({})
    assert {topic.split("/")[1] for topic in late.latest if topic.startswith("units/")} == {"hall", "barn"}


def test_junk_on_the_shared_topics_is_harmless(serve, client):
    serve()
    for payload in (
        "",
        "[]",
        "{",
        '{"bridge": 7}',
        '{"bridge": ["x"]}',
        "[" * 5000,
        b"\xff\x00",
        "ask",
        "heldx",
    ):
        for topic in ("units/hall/info", "units/x/info", "bridges/x/availability", "bridges/attic/claim"):
            client.publish(topic, payload)
    assert client.command({"mode": "heat"})["ok"]


def test_a_reload_takes_up_changes_and_a_bad_file_changes_nothing(serve, client):
    bridge = serve()
    client.command({"mode": "cool", "target": 26})
    bridge.reload({"hall": SIMULATED, "loft": {"board": "nothing"}}, expect="Not reloaded")
    assert "units.loft.board" in bridge.log
    bridge.mqtt["bridge_id"] = "renamed"
    bridge.reload({"hall": SIMULATED | {"name": "Hall"}})
    client.sees("bridges/attic/availability", "offline")
    client.sees("bridges/renamed/availability", "online")
    assert (holder(client), client.sees("units/hall/info")["name"]) == ("renamed", "Hall")
    client.state(mode="cool", target=26)
    assert not client.all("units/loft/info")

"""Losing the broker, logging in to it, and systemd."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
from types import SimpleNamespace

import paho.mqtt.client as paho
import pytest
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

from heatcall_bridge.commands import CommandHandler
from heatcall_bridge.config.broker import Broker as BrokerSettings
from heatcall_bridge.loop import Loop
from heatcall_bridge.mqtt import connection
from heatcall_engine import HeatCallError, parse_command
from scripts.tooling import ROOT
from tests.bridge.harness import CONTROL, SIMULATED
from tests.bridge.hats import LAUNCH
from tests.support.broker import Broker, free_port
from tests.support.needs import need
from tests.support.waiting import PATIENCE, wait_until

SECRET = "correct: horse #9"
USERS = ("heatcall", "homeassistant", "dashboard", "hall-sensor")


def test_it_starts_before_the_broker_and_publishes_in_full_to_an_empty_one(broker, bridges, clients):
    broker.stop()
    bridge = bridges(broker.port, {"hall": SIMULATED}).start()
    bridge.logs("No broker at")
    for _ in range(2):
        broker.restart()
        client = clients(broker.port)
        client.sees(bridge.availability, "online")
        assert {"units/hall/info", "units/hall/state", "units/hall/history"} <= client.latest.keys()
        assert client.command({"mode": "heat"})["ok"]


def test_an_event_from_while_it_was_cut_off_is_sent_once(link, bridges, client):
    bridge = bridges(link.port, {"hall": CONTROL}, program=LAUNCH, env={"SPEED": "30"}).start()
    client.sees(bridge.availability, "online")
    client.command({"rehearse": "limit_open", "temperature": 20})
    client.command({})
    link.plugged = False
    link.cut()
    client.sees(bridge.availability, "offline")
    bridge.logs("limit_open cleared")
    link.plugged = True
    client.sees(bridge.availability, "online")
    events = [event["type"] for event in client.all("units/hall/event") if event["fault"] == "limit_open"]
    assert events == ["raised", "cleared"]


def test_a_door_that_was_open_when_the_broker_went_does_not_hold_back_the_heat(link, bridges, client):
    """With no gas, the log shows that heat was called for."""
    door = {"door": {"kind": "window", "topic": "z/door"}}
    simulation = {"speed": 600, "weather": 21, "house": {"temperature": 21}}
    bridge = bridges(link.port, {"hall": SIMULATED | {"inputs": door, "simulation": simulation}}).start()
    client.sees(bridge.availability, "online")
    client.publish("z/door", "open", prefixed=False)
    client.command({"mode": "heat", "target": 20, "faults": {"no_flame": True}})
    client.state(reason="window_open")
    client.command({"target": 22})
    link.plugged = False
    link.cut()
    bridge.logs("ignition_lockout")


def test_a_command_that_sat_in_a_stalled_network_never_runs(link, bridges, client):
    bridge = bridges(link.port, {"hall": SIMULATED}, program=LAUNCH, env={"SILENCE": "1.5"}).start()
    client.sees(bridge.availability, "online")
    with link.stalled:
        client.publish("units/hall/set", {"mode": "heat"})
        bridge.logs("No broker", times=bridge.log.count("No broker") + 1)
        before = len(client.all("units/hall/state"))
    wait_until(lambda: len(client.all("units/hall/state")) > before)
    assert {state["thermostat"]["mode"] for state in client.all("units/hall/state")} == {"off"}


@pytest.mark.parametrize("publishes_count", [False, True])
def test_a_ping_is_never_late_whether_or_not_paho_counts_publishes_as_traffic(
    broker, monkeypatch, publishes_count
):
    """On a clock of the test's own, with one publish and its echo just after each ping."""
    now, pings, timers, dropped = [0.0], [0.0], {}, []
    monkeypatch.setattr(connection, "monotonic", lambda: now[0])
    monkeypatch.setattr(paho, "time_func", lambda: now[0])
    loop = Loop()
    listener = SimpleNamespace(
        connected=loop.stop, received=lambda _: loop.stop(), disconnected=dropped.append
    )
    link = connection.Connection(loop, BrokerSettings("attic", port=broker.port), "run", listener, will=None)
    monkeypatch.setattr(loop, "after", lambda seconds, callback: timers.update({callback: now[0] + seconds}))
    loop.run()
    link.subscribe({"echo": False})
    client, ping = link._client, link._client._send_pingreq
    client._send_pingreq = lambda: (pings.append(now[0]), ping())[1]
    while now[0] < 60:
        if pings[-1] == now[0]:
            now[0] += 0.1
            link.publish("echo", "traffic")
            if publishes_count:
                client._last_msg_out = now[0]
            loop.run()
        now[0] = timers[link._keep_alive]
        link._keep_alive()
        assert not dropped
    link.close()
    assert max(later - earlier for earlier, later in itertools.pairwise([*pings, 60])) < 7.2


@pytest.mark.parametrize("with_properties", [False, True])
@pytest.mark.parametrize(("payload", "retain"), [(b"", False), (b"\0\xff" * 200, True)])
def test_a_message_arrives_as_it_was_sent(broker, with_properties, payload, retain):
    loop, heard, topic = Loop(), [], "z/" + "é" * 150
    properties = Properties(PacketTypes.PUBLISH)
    if with_properties:
        properties.ContentType = "text/plain"

    def publish():
        link._client.publish(topic, payload, retain=retain, properties=properties)

    listener = SimpleNamespace(
        connected=lambda: link.subscribe({"z/#": True}, then=publish),
        received=lambda message: (heard.append(message[:3]), loop.stop()),
    )
    link = connection.Connection(loop, BrokerSettings("attic", port=broker.port), "run", listener, will=None)
    loop.after(PATIENCE, loop.stop)
    loop.run()
    link.close()
    assert heard == [(topic, payload, retain)]


def test_only_off_runs_from_far_behind_a_flood():
    results, applied = [], []

    class Unit:
        def command(self, command, receipt):
            applied.append(command.mode)
            receipt(True)

    handler = CommandHandler()
    with pytest.raises(HeatCallError, match="waited too long"):
        handler.apply(Unit(), parse_command({"mode": "heat"}), results.append, backlog=5)
    handler.apply(Unit(), parse_command({"mode": "off"}), results.append, backlog=5)
    assert (applied, results[0]["ok"]) == (["off"], True)


def test_a_name_lookup_that_hangs_holds_up_no_timer(monkeypatch):
    loop, stuck = Loop(), socket.socketpair()
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: stuck[0].recv(1) or [])
    link = connection.Connection(loop, BrokerSettings("attic", "broker.invalid"), "run", None, will=None)
    ticks = []
    loop.after(0.05, lambda: (ticks.append(True), loop.stop()))
    loop.run()
    link.close()
    stuck[1].close()
    assert ticks == [True]


def test_publishing_on_after_the_socket_has_failed_is_one_disconnection(broker):
    loop, reasons = Loop(), []

    class Listener:
        def connected(self):
            broker.stop()
            wait_until(lambda: link.publish("topic", "payload").rc)
            link.publish("topic", "payload")
            link.subscribe({"topic": False})

        def disconnected(self, why):
            reasons.append(why)
            loop.stop()

    link = connection.Connection(
        loop, BrokerSettings("attic", port=broker.port), "run", Listener(), will=None
    )
    loop.run()
    link.close()
    assert reasons == ["the connection was closed"]


def test_a_server_that_is_no_broker_is_reported_and_tried_again(bridges):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        bridge = bridges(server.getsockname()[1], {"hall": SIMULATED}).start()
        topic_that_is_no_text = b"\x30\x04\x00\x01\xff\x00"
        garbled = (b"\x20\x03\x00\x01\xff", b"\x30\x01\x00")
        for reply in (topic_that_is_no_text, b"HTTP/1.1 400 Bad Request\r\n\r\n" * 9, *garbled):
            with server.accept()[0] as visitor:
                visitor.recv(1024)
                visitor.sendall(reply)
    bridge.logs("No broker at")
    assert bridge.stop() == 0


@pytest.fixture
def guarded(mosquitto, tmp_path):
    """A broker with the example ACL."""
    passwords = tmp_path / "passwords"
    passwords.write_text("".join(f"{user}:{SECRET.replace(':', '')}\n" for user in USERS))
    passwords.chmod(0o600)
    subprocess.run(
        [need(shutil.which("mosquitto_passwd"), "mosquitto_passwd is not installed"), "-U", passwords],
        check=True,
    )
    with Broker(f"password_file {passwords}\nacl_file {ROOT / 'examples/mosquitto.acl'}") as broker:
        yield broker


def login(user):
    return user, SECRET.replace(":", "")


def test_the_example_acl_lets_dashboards_read_and_only_chosen_clients_command(
    guarded, bridges, clients, tmp_path
):
    (tmp_path / "secret").write_text(login("heatcall")[1] + "\r\n")
    mqtt = {"username": "heatcall", "password_file": "../secret"}
    bridge = bridges(guarded.port, {"hall": CONTROL}, mqtt=mqtt).start()
    home, dashboard, sensor = (clients(guarded.port, login=login(user)) for user in USERS[1:])
    dashboard.sees(bridge.availability, "online")
    for client, topic in itertools.product([dashboard, sensor], ["set", "state", "info"]):
        client.publish(f"units/hall/{topic}", {"mode": "cool"})
    sensor.publish("units/hall/input/temperature", "19")
    assert home.command({"target": 21})["ok"]
    assert home.send("set/fan", "on")["ok"]
    dashboard.state(mode="off", target=21, temperature=19, fan="on")
    assert {"mode": "cool"} not in [heard.value for heard in dashboard.heard]
    assert sensor.heard == []
    assert bridge.run("check").returncode == 0


def test_a_wrong_password_or_a_mute_user_is_explained_and_the_password_is_never_shown(guarded, bridges):
    bridge = bridges(
        guarded.port, {"hall": SIMULATED}, mqtt={"username": "heatcall", "password": SECRET}
    ).start()
    bridge.logs("the broker refused the login")
    checked = bridge.run("check")
    assert checked.returncode == 1
    assert "refused the login" in checked.stdout
    assert "horse" not in bridge.log + checked.stdout + checked.stderr
    bridge.mqtt |= dict(zip(("username", "password"), login("dashboard"), strict=True))
    bridge.write({"hall": SIMULATED})
    assert "check its ACL" in bridge.run("check").stdout


def certificate(folder, name, address):
    words = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    words += ["-subj", f"/CN={name}", "-addext", f"subjectAltName=IP:{address}", "-days", "2"]
    subprocess.run([*words, "-keyout", f"{name}.key", "-out", f"{name}.pem"], cwd=folder, check=True)
    return str(folder / f"{name}.pem"), str(folder / f"{name}.key")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_tls_with_a_client_certificate_and_never_with_an_untrusted_broker(
    mosquitto, tmp_path, bridges, clients
):
    server, ours = certificate(tmp_path, "broker", "127.0.0.1"), certificate(tmp_path, "bridge", "127.0.0.2")
    plain = free_port()
    settings = f"certfile {server[0]}\nkeyfile {server[1]}\ncafile {ours[0]}\nrequire_certificate true\n"
    with Broker(f"{settings}listener {plain} 127.0.0.1\nallow_anonymous true") as broker:
        tls = {"ca_file": server[0], "cert_file": ours[0], "key_file": ours[1]}
        bridge = bridges(broker.port, {"hall": SIMULATED}, mqtt={"tls": tls}).start()
        client = clients(plain)
        client.sees(bridge.availability, "online")
        assert "limit of 64 KiB" in client.send("set", " " * 300_000 + "{}")["error"]
        for _ in range(100):
            client.paho.publish("heatcall/units/hall/set/fan", "on")
        wait_until(lambda: len(client.all("units/hall/result")) == 101)
        for name, mqtt in {"untrusted": {"tls": True}, "misnamed": {"tls": tls, "host": "localhost"}}.items():
            checked = bridges(broker.port, {"loft": SIMULATED}, name=name, mqtt=mqtt).run("check")
            assert "certificate verify failed" in checked.stdout


def test_systemd_hears_ready_and_a_watchdog_that_a_frozen_loop_starves(serve):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("")
        systemd.settimeout(PATIENCE)
        address = "@" + systemd.getsockname()[1:].decode()
        bridge = serve(env={"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "300000"})
        assert [systemd.recv(64) for _ in range(4)].count(b"READY=1") == 1
        bridge.path.unlink()
        os.mkfifo(bridge.path)
        bridge.process.send_signal(signal.SIGHUP)
        with bridge.path.open("w"):  # the control loop is now stuck reading this
            systemd.settimeout(0.5)
            with pytest.raises(TimeoutError):  # noqa: PT012
                for _ in range(100):
                    assert systemd.recv(64) == b"WATCHDOG=1"
        systemd.settimeout(PATIENCE)
        assert systemd.recv(64) == b"WATCHDOG=1"

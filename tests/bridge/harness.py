"""Real bridge processes, and a client that hears everything."""

import itertools
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import paho.mqtt.client as mqtt
import yaml

ROOT = Path(__file__).parents[2]
EMULATED = "GPIO_SIM" in os.environ  # a simulated chip is usually on an emulated processor
PATIENCE = 180 if EMULATED else 60
BOARD = "goodman_pcbag123"
SIMULATED = {"board": BOARD}
CONTROL = {"board": BOARD, "role": "control"}
HEAT = {"mode": "heat", "target": 22, "temperature": 18}


def until(condition, explain=lambda: ""):
    """Wait for a true value, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{explain()}"
        time.sleep(0.1 if EMULATED else 0.005)
    return value


class Bridge:
    """`heatcall serve` on a file of its own, in a folder of its own."""

    def __init__(self, folder, port, units, mqtt=None, program=("-m", "heatcall_cli"), env=None):
        self.folder, self.program = folder, [sys.executable, *program]
        folder.mkdir()
        self.path, self.state_dir = folder / "bridge.yaml", folder / "state"
        self.mqtt = {"port": port, "bridge_id": folder.name} | (mqtt or {})
        self.env = os.environ | {"RUNTIME_DIRECTORY": str(folder / "run"), "XDG_RUNTIME_DIR": str(folder)}
        self.env |= env or {}
        self.process = None
        self.write(units)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def availability(self):
        return f"bridges/{self.mqtt['bridge_id']}/availability"

    def write(self, units):
        self.path.write_text(yaml.safe_dump({"mqtt": self.mqtt, "state_dir": "state", "units": units}))

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", self.path], stderr=log, env=self.env, cwd=ROOT
            )
        return self

    def run(self, command, *more):
        words = [*self.program, command, self.path, *more]
        return subprocess.run(words, capture_output=True, text=True, env=self.env, cwd=ROOT, timeout=PATIENCE)

    def logs(self, text, times=1):
        until(lambda: self.log.count(text) >= times, lambda: self.log)

    def reload(self, units=None, expect="Reloaded"):
        if units is not None:
            self.write(units)
        before = self.log.count(expect)
        self.process.send_signal(signal.SIGHUP)
        self.logs(expect, before + 1)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)


class Heard(NamedTuple):
    topic: str
    value: object
    retained: bool


class Client:
    """Topics are given without the prefix. JSON payloads are decoded."""

    def __init__(self, port, login=None, ca_file=None, prefix="heatcall", topics=("#",)):
        self.heard, self.latest = [], {}
        self._port, self._login, self._ca_file = port, login, ca_file
        self._prefix, self._topics = f"{prefix}/", topics
        self._ids = itertools.count()
        self.connect()

    def connect(self):
        self.latest.clear()
        self.paho = mqtt.Client(
            mqtt.CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5, reconnect_on_failure=False
        )
        if self._login:
            self.paho.username_pw_set(*self._login)
        if self._ca_file:
            self.paho.tls_set(str(self._ca_file))
        subscribed = []
        self.paho.on_message = self._hear
        self.paho.on_subscribe = lambda *_: subscribed.append(True)
        self.paho.connect("127.0.0.1", self._port)
        self.paho.subscribe([(self._prefix + topic, mqtt.SubscribeOptions()) for topic in self._topics])
        self.paho.loop_start()
        until(lambda: subscribed)

    def close(self):
        self.paho.disconnect()
        self.paho.loop_stop()

    def publish(self, topic, payload, retain=False, prefixed=True):
        """Return once the broker has it."""
        payload = payload if isinstance(payload, str | bytes) else json.dumps(payload)
        sent = self.paho.publish(self._prefix * prefixed + topic, payload, qos=1, retain=retain)
        sent.wait_for_publish(PATIENCE)

    def all(self, topic):
        return [heard.value for heard in self.heard if heard.topic == topic]

    def sees(self, topic, wanted=bool):
        """Wait until the topic's latest value is this one, or passes this test."""
        test = wanted if callable(wanted) else lambda value: value == wanted
        until(lambda: topic in self.latest and test(self.latest[topic]), lambda: self.latest.get(topic))
        return self.latest[topic]

    def state(self, unit="hall", **thermostat):
        return self.sees(
            f"units/{unit}/state", lambda state: state and thermostat.items() <= state["thermostat"].items()
        )

    def send(self, leaf, payload, unit="hall", retain=False):
        """Publish a command, and return the next result."""
        topic = f"units/{unit}/result"
        before = len(self.all(topic))
        self.publish(f"units/{unit}/{leaf}", payload, retain)
        return until(lambda: self.all(topic)[before:])[0]

    def command(self, document, unit="hall"):
        """Publish a command with an id, and return its result."""
        tag, start = f"{id(self)}-{next(self._ids)}", len(self.heard)
        self.publish(f"units/{unit}/set", document | {"id": tag})
        topic = f"units/{unit}/result"
        return until(
            lambda: [
                heard.value
                for heard in self.heard[start:]
                if heard.topic == topic and heard.value["id"] == tag
            ]
        )[0]

    def _hear(self, _client, _data, message):
        topic, value = message.topic.removeprefix(self._prefix), message.payload.decode(errors="replace")
        if topic.split("/")[-1] in ("state", "info", "history", "event", "result"):
            with suppress(ValueError, RecursionError):
                value = json.loads(value)
        self.heard.append(Heard(topic, value, bool(message.retain)))
        self.latest[topic] = value

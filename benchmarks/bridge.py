"""The bridge's latency, idle cost and growth with units, each beside its baseline, on one Mosquitto.

Run it from the project's root, on Linux: python -m benchmarks.bridge
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion

from tests.support.broker import Broker

ECHO = """
import sys
from paho.mqtt.client import CallbackAPIVersion, Client, MQTTv5
client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTv5)
client.on_connect = lambda *_: client.subscribe("echo/in")
client.on_message = lambda _client, _data, message: client.publish("echo/out", message.payload)
client.connect("127.0.0.1", int(sys.argv[1]))
client.loop_forever()
"""
# A reading can move the second stage at once, where the first has a minimum time to run and to rest.
TWO_STAGE = {"board": "generic", "role": "control", "equipment": {"heat_stages": 2}}
FLAT = {"board": "carrier_58sta", "simulation": {"speed": 3}}  # a whole light-off fits in the run
READING_INTERVAL = 10.0


class Usage(NamedTuple):
    mebibytes: float
    cpu_seconds: float
    wakeups: int


class Listener:
    """A client with no thread of its own, which notes the time as each message arrives."""

    def __init__(self, port: int, *topics: str) -> None:
        self.heard: list[tuple[float, str, bytes]] = []
        self.client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTv5)
        self.client.on_message = lambda _c, _d, got: self.heard.append(
            (time.time(), got.topic, bytes(got.payload))
        )
        self.client.connect("127.0.0.1", port, keepalive=3600)
        self.client.subscribe([(topic, 0) for topic in topics])

    def listen(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.client.loop(left)

    def wait(self, wanted: Callable[[str, bytes], bool]) -> float:
        """Return when the next such message arrived."""
        end = time.monotonic() + 300
        while time.monotonic() < end:
            while self.heard:
                at, topic, payload = self.heard.pop(0)
                if wanted(topic, payload):
                    return at
            self.client.loop(1)
        raise TimeoutError("the bridge did not answer")


@contextmanager
def running(*arguments: str) -> Iterator[int]:
    with subprocess.Popen([sys.executable, *arguments], stderr=subprocess.DEVNULL) as process:
        try:
            yield process.pid
        finally:
            process.terminate()


@contextmanager
def bridge(port: int, prefix: str, units: dict[str, Any]) -> Iterator[int]:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "bridge.yaml")
        config.write_text(
            json.dumps({"mqtt": {"port": port, "prefix": prefix}, "state_dir": ".", "units": units})
        )
        with running("-m", "heatcall_cli", "serve", str(config)) as pid:
            Listener(port, f"{prefix}/bridges/+/availability").wait(lambda _, payload: payload == b"online")
            yield pid


def usage(pid: int, since: Usage | None = None) -> Usage:
    """Resident memory now; CPU time and times scheduled, over all threads, since an earlier reading."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    threads = [path.read_text().split() for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    before = since or Usage(0, 0, 0)
    return Usage(
        int(status["VmRSS"].split()[0]) / 1024,
        sum(int(thread[0]) for thread in threads) / 1e9 - before.cpu_seconds,
        sum(int(thread[2]) for thread in threads) - before.wakeups,
    )


def idle(pids: Sequence[int], seconds: float) -> list[Usage]:
    time.sleep(2)
    before = [usage(pid) for pid in pids]
    time.sleep(seconds)
    return [usage(pid, since) for pid, since in zip(pids, before, strict=True)]


def building(port: int, count: int, seconds: float) -> tuple[Usage, list[float]]:
    """Light every furnace at once, and give each a reading every 10 s. Also return the timers' lateness."""
    prefix, names = f"building{count}", [f"flat{number}" for number in range(count)]
    with bridge(port, prefix, dict.fromkeys(names, FLAT)) as pid:
        listener = Listener(port, f"{prefix}/units/+/state")
        listener.listen(2)
        before = usage(pid)
        for name in names:
            listener.client.publish(f"{prefix}/units/{name}/set", '{"mode": "heat", "target": 30}')
        for step in range(round(seconds / READING_INTERVAL * count)):
            listener.client.publish(
                f"{prefix}/units/{names[step % count]}/input/temperature", 18 + step % 7 / 10
            )
            listener.listen(READING_INTERVAL / count)
        return usage(pid, before), list(lateness(listener.heard))


def lateness(heard: list[tuple[float, str, bytes]]) -> Iterator[float]:
    """From the end that a state announced for its phase, to the arrival of the next phase."""
    furnaces: dict[str, list[tuple[float, Any]]] = {}
    for at, topic, payload in heard:
        furnaces.setdefault(topic, []).append((at, json.loads(payload)["furnace"]))
    for states in furnaces.values():
        for (_, before), (at, after) in pairwise(states):
            if before["phase"] != after["phase"] and before["phase_ends"]:
                late = at - datetime.fromisoformat(before["phase_ends"]).timestamp()
                if late > -0.1:  # a flame ends a trial early
                    yield late


def latency(port: int, samples: int) -> tuple[list[float], list[float]]:
    """Round trips through the bridge and through the echo, in turns, so both meet the same noise."""
    listener = Listener(port, "heatcall/units/hall/state", "echo/out")
    listener.client.publish("heatcall/units/hall/set", '{"mode": "heat", "target": 21, "temperature": 17}')
    listener.wait(lambda _, payload: b'"w2":true' in payload)

    def trip(topic: str, reading: str, mark: bytes) -> float:
        listener.listen(0.002)
        sent = time.time()
        listener.client.publish(topic, reading)
        return listener.wait(lambda _, payload: mark in payload) - sent

    ours, echoed = [], []
    for sample in range(samples):
        reading, mark = [("21.1", b'"w2":false'), ("17.0", b'"w2":true')][sample % 2]
        ours.append(trip("heatcall/units/hall/input/temperature", reading, mark))
        echoed.append(trip("echo/in", reading, reading.encode()))
    return ours, echoed


def milliseconds(times: list[float], percentile: int) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[percentile - 1] * 1000


def row(what: str, unit: str, ours: float, baseline: float, most: float) -> None:
    verdict = "met" if ours <= most * baseline else "missed"
    cells = (
        what,
        f"{ours:.3g} {unit}",
        f"{baseline:.3g} {unit}",
        f"{ours / baseline:.2f}",
        f"{most:g}: {verdict}",
    )
    print(f"| {' | '.join(cells)} |")


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=40, help="the length of each idle and building run")
    parser.add_argument(
        "--samples", type=int, default=3000, help="round trips through each of bridge and echo"
    )
    args = parser.parse_args()
    with Broker() as mosquitto:
        port = mosquitto.port
        # Latency comes last, as a real unit rests its burner for two minutes after a start.
        with running("-c", ECHO, str(port)) as echo, bridge(port, "heatcall", {"hall": TWO_STAGE}) as one:
            resting, bare = idle([one, echo], args.seconds)
            (few, few_late), (many, many_late) = (building(port, count, args.seconds) for count in (10, 100))
            ours, echoed = latency(port, args.samples)
    print(f"| What | Bridge | Baseline | Ratio | Target ratio |\n{'|---' * 5}|")
    for name, percentile, most in (("median", 50, 1.7), ("99th percentile", 99, 2)):
        pair = milliseconds(ours, percentile), milliseconds(echoed, percentile)
        row(f"Reading to changed calls, {name}, beside a paho echo", "ms", *pair, most)
    row("Idle memory, beside a bare paho client", "MiB", resting.mebibytes, bare.mebibytes, 2)
    row(
        f"Idle wake-ups in {args.seconds:g} s, beside a bare paho client",
        "times",
        resting.wakeups,
        bare.wakeups,
        1,
    )
    row(f"100 units' CPU in {args.seconds:g} s, beside 10 units'", "s", many.cpu_seconds, few.cpu_seconds, 10)
    row("100 units' memory, beside 10 units'", "MiB", many.mebibytes, few.mebibytes, 10)
    late = milliseconds(many_late, 99)
    print(
        f"| 100 units' {len(many_late)} timers, 99th percentile late, beside 10 units' | {late:.1f} ms "
        f"| {milliseconds(few_late, 99):.1f} ms | | under 50 ms: {'met' if late < 50 else 'missed'} |"
    )


if __name__ == "__main__":
    main()

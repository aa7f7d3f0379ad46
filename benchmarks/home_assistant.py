"""A service call in Home Assistant to the command's arrival on MQTT, beside core's MQTT climate entity.

Run it from the project's root: scripts/bench home_assistant
"""

import argparse
import queue
import statistics
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import paho.mqtt.client as mqtt

from tests.support.bridge import Bridge
from tests.support.broker import Broker
from tests.support.home_assistant import HomeAssistant, setup
from tests.support.waiting import PATIENCE

TARGET = 1.5
WARM_UP = 50
PAUSE = 0.03
"""Seconds between calls, so that none waits behind what the last one caused."""
OURS, CORE = "climate.hall", "climate.baseline"
TOPICS = {OURS: "heatcall/units/hall/set", CORE: "baseline/target"}
NAMES = {OURS: "HeatCall", CORE: "core's MQTT climate"}


def start(stack):
    """Both thermostats, in one Home Assistant on one broker."""
    folder = Path(stack.enter_context(TemporaryDirectory()))
    broker = stack.enter_context(Broker())
    baseline = {"mqtt": [{"climate": {"name": "Baseline", "temperature_command_topic": TOPICS[CORE]}}]}
    hass = stack.enter_context(HomeAssistant(folder / "config", configuration=baseline))
    stack.enter_context(Bridge(folder / "bridge", broker, {"hall": {"board": "goodman_pcbag123"}}))
    setup.add_mqtt(hass, broker)
    setup.add_discovered(hass, "Hall")
    for entity in TOPICS:
        hass.wait_for(entity, "off")
    return hass, broker


@contextmanager
def listening(broker):
    """Yield a queue of the topic and the time of each command that arrives."""
    arrivals, subscribed = queue.SimpleQueue(), threading.Event()
    client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5)
    client.on_message = lambda _client, _data, message: arrivals.put((time.perf_counter(), message.topic))
    client.on_subscribe = lambda *_: subscribed.set()
    client.connect(broker.host, broker.port)
    client.subscribe([(topic, 0) for topic in TOPICS.values()])
    client.loop_start()
    try:
        subscribed.wait(PATIENCE)
        yield arrivals
    finally:
        client.disconnect()
        client.loop_stop()


def measure(socket, arrivals, calls):
    """Milliseconds for each call. The two entities take turns, and swap places each round."""
    times = {entity: [] for entity in TOPICS}
    for turn in range(WARM_UP + calls):
        for entity in sorted(TOPICS, reverse=turn % 2):
            time.sleep(PAUSE)
            began = time.perf_counter()
            socket.call("climate.set_temperature", entity_id=entity, temperature=18 + turn % 5)
            arrived, topic = arrivals.get(timeout=PATIENCE)
            assert topic == TOPICS[entity]
            times[entity].append(1000 * (arrived - began))
    return {entity: each[WARM_UP:] for entity, each in times.items()}


def report(times):
    figures = {
        entity: (statistics.median(each), statistics.quantiles(each, n=100)[98])
        for entity, each in times.items()
    }
    print(f"{len(times[OURS])} calls of climate.set_temperature each, from the websocket to a subscriber")
    print(f"{'':<22}{'median':>10}{'99th':>10}")
    for entity, (median, slow) in figures.items():
        print(f"{NAMES[entity]:<22}{median:>7.2f} ms{slow:>7.2f} ms")
    ratios = [ours / core for ours, core in zip(figures[OURS], figures[CORE], strict=True)]
    print(f"{'ratio':<22}" + "".join(f"{ratio:>10.2f}" for ratio in ratios))
    print(
        f"{f'at most {TARGET}':<22}"
        + "".join(f"{'met' if ratio <= TARGET else 'MISSED':>10}" for ratio in ratios)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1000, help="for each entity")
    calls = parser.parse_args().calls
    with ExitStack() as stack:
        hass, broker = start(stack)
        with listening(broker) as arrivals, hass.websocket() as socket:
            report(measure(socket, arrivals, calls))


if __name__ == "__main__":
    main()

"""A hundred seeded faults on a real bridge and broker, with relays that a Raspberry Pi would leave closed."""

import itertools
import os
import random
import signal
import time

import pytest

from heatcall_engine.protections import CHANGEOVER_PAUSE, COMPRESSOR_REST, HEAT_REST
from tests.bridge.harness import CONTROL
from tests.bridge.hats import RELAYS, W, Y, only_stand_in
from tests.support.waiting import wait_until

SPEED = 2000
SILENCE = 1.3
STALE = {"mode": "heat", "target": 33}
"""Only ever sent where it must not run."""


class Ordeal:
    def __init__(self, bridge, broker, link, client, chance):
        self.bridge, self.broker, self.link, self.client, self.chance = bridge, broker, link, client, chance

    def kill(self):
        self.client.paho.publish("heatcall/units/hall/set/fan", self.chance.choice(["auto", "circulate"]))
        time.sleep(self.chance.random() / 200)  # perhaps in mid-save
        self.bridge.stop(signal.SIGKILL)
        self.client.publish("units/hall/set", STALE)
        self.bridge.start()

    def truncate(self):
        self.bridge.stop(self.chance.choice([signal.SIGKILL, signal.SIGTERM]))
        path = self.bridge.state_dir / "hall.json"
        path.write_bytes(path.read_bytes()[: self.chance.randrange(200)])
        self.bridge.start()

    def freeze(self):
        self.bridge.process.send_signal(signal.SIGSTOP)
        time.sleep(self.chance.random() / 5)
        self.bridge.process.send_signal(signal.SIGCONT)

    def freeze_for_long(self):
        self.bridge.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self.bridge.process.pid, os.WSTOPPED)
        self.client.publish("units/hall/set", STALE)
        time.sleep(SILENCE + 0.1)
        self.bridge.process.send_signal(signal.SIGCONT)

    def restart_broker(self):
        self.broker.restart()
        self.client.close()
        self.client.connect()

    def cut(self):
        self.link.cut()
        self.client.publish("units/hall/set", STALE, retain=True)

    def settle(self, command):
        """Repeat a command until it is answered: one sent while the bridge is away is rightly lost."""
        tag, start = self.chance.getrandbits(60), len(self.client.heard)
        sent = [0.0]

        def answered():
            if time.monotonic() > sent[0] + 0.05:
                sent[0] = time.monotonic()
                self.client.publish("units/hall/set", command | {"id": tag})
            results = [
                heard.value for heard in self.client.heard[start:] if heard.topic == "units/hall/result"
            ]
            return {"id": tag, "ok": True, "error": None} in results

        wait_until(answered, lambda: self.bridge.log)


def wait_for_call(hat, line, since):
    wait_until(lambda: any(at > since and (which, level) == (line, 1) for at, which, level in hat.record()))


def check_protections(record):
    levels, opened = {W: 0, Y: 0}, {W: -float("inf"), Y: -float("inf")}
    for at, line, level in record:
        if line in levels and level != levels[line]:
            other = W + Y - line
            if level:
                assert not levels[other]
                assert (at - opened[line]) * SPEED >= (COMPRESSOR_REST if line == Y else HEAT_REST)
                assert (at - opened[other]) * SPEED >= CHANGEOVER_PAUSE
            else:
                opened[line] = at
            levels[line] = level


@only_stand_in
@pytest.mark.timeout(600)
def test_a_hundred_faults_break_no_protection_lose_no_setting_and_run_nothing_stale(
    bridges, broker, link, client, hat
):
    options = hat.options(SPEED, SILENCE=str(SILENCE))
    bridge = bridges(link.port, {"hall": CONTROL | {"relays": RELAYS}}, **options).start()
    chance = random.Random(5)
    ordeal = Ordeal(bridge, broker, link, client, chance)
    counts = {"kill": 20, "truncate": 15, "freeze": 20, "freeze_for_long": 5, "restart_broker": 20, "cut": 20}
    faults = list(itertools.chain.from_iterable([name] * count for name, count in counts.items()))
    chance.shuffle(faults)
    assert len(faults) == 100
    for number, fault in enumerate(faults):
        mode, room, line = chance.choice([("heat", 12, W), ("cool", 32, Y)])
        setting = {"mode": mode, "target": 18 + number / 16}
        asked = time.monotonic()
        ordeal.settle(setting | {"temperature": room + number / 100})
        if chance.random() < 0.7:
            wait_for_call(hat, line, asked)
        getattr(ordeal, fault)()
        ordeal.settle({"outdoor": number / 10})
        client.sees(bridge.availability, "online")
        state = client.state(outdoor=number / 10)
        assert setting.items() <= state["thermostat"].items(), (number, fault)
    assert STALE["target"] not in {state["thermostat"]["target"] for state in client.all("units/hall/state")}
    check_protections(hat.record())

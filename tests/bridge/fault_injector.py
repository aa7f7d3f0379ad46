"""Faults to inflict on a real bridge and broker, and the check of what its relays did meanwhile."""

import os
import signal
import time

from heatcall_engine.control.protections import CHANGEOVER_PAUSE
from heatcall_engine.core.terminals import BURNER, COMPRESSOR
from tests.bridge.hats import W, Y
from tests.support.waiting import wait_until

SPEED = 2000
SILENCE = 1.3
STALE = {"mode": "heat", "target": 33}
"""Only ever sent where it must not run."""


class FaultInjector:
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


def cut_short(record):
    """Return a line for each start that came too soon, or while the other load ran."""
    levels, opened, broken = {W: 0, Y: 0}, {W: -float("inf"), Y: -float("inf")}, []
    for at, line, level in record:
        if line in levels and level != levels[line]:
            other = W + Y - line
            rested, paused = (at - opened[line]) * SPEED, (at - opened[other]) * SPEED
            rest = (COMPRESSOR if line == Y else BURNER).rest
            if not level:
                opened[line] = at
            elif levels[other] or rested < rest or paused < CHANGEOVER_PAUSE:
                broken.append(
                    f"line {line} closed at {at}, after a rest of {rested} s and a pause of {paused} s"
                )
            levels[line] = level
    return broken

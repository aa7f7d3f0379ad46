"""`heatcall`, in a test rig that its environment asks for.

SPEED runs real units' clocks faster, so that a five-minute rest fits in a test. SILENCE shortens the wait for
a silent broker. STAND_IN is the folder of a stand-in GPIO chip. HASTE shortens the waits of alerts and
reconnections. A command with the id `skip` skips the burner's rest, one with `step SECONDS` steps the wall
clock, and one with `crash` raises. CLOCK is a file of the seconds by which the local time is ahead.
"""

import os
import sys
import time
from datetime import datetime
from pathlib import Path

from heatcall_bridge import clock, running
from heatcall_bridge.alerts import buttons, delivery, heartbeat, services, web
from heatcall_bridge.config import addresses
from heatcall_bridge.mqtt import connection
from heatcall_cli.main import main
from heatcall_engine.core.terminals import BURNER
from heatcall_engine.unit.hosted import HostedUnit
from tests.bridge import stand_in

SPEED = 1.0


class SteppedClock(datetime):
    step = 0.0

    @classmethod
    def seconds(cls):
        return time.time_ns() / 1e9 + cls.step

    @classmethod
    def now(cls, tz=None):
        return datetime.fromtimestamp(cls.seconds(), tz)


class FileClock(SteppedClock):
    @classmethod
    def seconds(cls):
        return time.time() + float(Path(os.environ["CLOCK"]).read_text())


class HurriedUnit(HostedUnit):
    _skipped = 0

    def __init__(self, settings, now, saved, **names):
        super().__init__(settings, self._clock(now), saved, **names)

    @property
    def deadline(self):
        return super().deadline and (super().deadline - self._skipped) / SPEED

    def command(self, command, now):
        if command.id == "crash":
            raise RuntimeError("a bug, for the test")
        if command.id == "skip":
            self._skipped += BURNER.rest
        if str(command.id).startswith("step "):
            SteppedClock.step = float(command.id.split()[1])
        super().command(command, self._clock(now))

    def observe(self, reading, now):
        super().observe(reading, self._clock(now))

    def set_clock(self, local, now):
        super().set_clock(local, self._clock(now))

    def advance(self, now):
        super().advance(self._clock(now))

    def stop(self, now):
        super().stop(self._clock(now))

    def collect(self, now, utc):
        return super().collect(self._clock(now), utc)

    def save(self, now):
        return super().save(self._clock(now))

    def _clock(self, now):
        return now * SPEED + self._skipped


def launch(words):
    global SPEED
    SPEED = float(os.environ.get("SPEED", 1))
    running.HostedUnit = HurriedUnit
    running.datetime, services.datetime, time.time = SteppedClock, SteppedClock, SteppedClock.seconds
    if "SILENCE" in os.environ:
        connection.KEEPALIVE, connection.LONGEST_SILENCE = 1, float(os.environ["SILENCE"])
    if "HASTE" in os.environ:
        connection._FIRST_RETRY, delivery.FIRST_RETRY, delivery.LONGEST_RETRY = 0.01, 0.01, 0.2
        web.TIMEOUT, heartbeat.LONGEST_DELIVERY_FAILURE, buttons.PAUSE = 1.0, 0.0, 0.1
        addresses.FASTEST_REPEAT = 0.0
    if "CLOCK" in os.environ:
        clock.datetime, clock.kernel_is_synchronised, running.CHECK_EVERY = FileClock, lambda: True, 0.05
    if "STAND_IN" in os.environ:
        stand_in.install(Path(os.environ["STAND_IN"]))
    sys.exit(main(words))


if __name__ == "__main__":
    launch(sys.argv[1:])

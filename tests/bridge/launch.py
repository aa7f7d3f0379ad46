"""`heatcall`, in a test rig that its environment asks for.

SPEED runs real units' clocks faster, so that a five-minute rest fits in a test. SILENCE shortens the wait for
a silent broker. STAND_IN is the folder of a stand-in GPIO chip.
"""

import os
import sys
from pathlib import Path

from heatcall_bridge import connection, running
from heatcall_cli.main import main
from heatcall_engine.hosting import HostedUnit
from tests.bridge import stand_in

SPEED = float(os.environ.get("SPEED", 1))


class HurriedUnit(HostedUnit):
    def __init__(self, settings, now, saved, run):
        super().__init__(settings, now * SPEED, saved, run)

    @property
    def deadline(self):
        return super().deadline and super().deadline / SPEED

    def command(self, command, now):
        if command.id == "crash":
            raise RuntimeError("a bug, for the test")
        super().command(command, now * SPEED)

    def observe(self, reading, now):
        super().observe(reading, now * SPEED)

    def advance(self, now):
        super().advance(now * SPEED)

    def stop(self, now):
        super().stop(now * SPEED)

    def collect(self, now, utc):
        return super().collect(now * SPEED, utc)

    def save(self, now):
        return super().save(now * SPEED)


if __name__ == "__main__":
    running.HostedUnit = HurriedUnit
    if "SILENCE" in os.environ:
        connection.KEEPALIVE, connection.LONGEST_SILENCE = 1, float(os.environ["SILENCE"])
    if "STAND_IN" in os.environ:
        stand_in.install(Path(os.environ["STAND_IN"]))
    sys.exit(main())

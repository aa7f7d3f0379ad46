"""The machine's local time, and whether to believe it.

Most Raspberry Pis have no clock that runs while they are off. They start at the time when they stopped, which
looks right and is not, until the network sets it.
"""

from __future__ import annotations

import logging
import os
import time
from contextlib import suppress
from datetime import datetime, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

CHECK_EVERY = 10.0
"""Seconds between checks of a clock that may be set at any moment."""

_NEEDS_SETTING = ("run/systemd/timesync", "run/chrony", "run/ntpd.pid", "etc/fake-hwclock.data")
"""Files that show a machine that gets its time from the network."""
_TIME_ERROR = 5
_HARDWARE_AGREES = 120.0

log = logging.getLogger(__name__)


class LocalClock:
    """`root` is where the machine's own files are found."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._zone: tzinfo | None = None
        self._trusted = self._warned = False
        self._checked_at = -CHECK_EVERY

    def now(self) -> datetime | None:
        """The local time, or None while the clock has not been set since the machine started."""
        if time.monotonic() >= self._checked_at + CHECK_EVERY:
            self._check()
        if not self._trusted:
            return None
        return datetime.now(self._zone) if self._zone else datetime.now().astimezone()

    def _check(self) -> None:
        self._checked_at, self._zone = time.monotonic(), self.named_zone()
        if self._trusted:
            return
        self._trusted = self._is_set()
        if self._trusted and self._warned:
            log.info("the clock has been set")
        elif not self._trusted and not self._warned:
            log.warning("the clock has not been set since this machine started, so schedules wait")
            self._warned = True

    def _is_set(self) -> bool:
        if not any((self._root / name).exists() for name in _NEEDS_SETTING):
            return True
        if (self._root / "run/systemd/timesync/synchronized").exists() or kernel_is_synchronised():
            return True
        with suppress(OSError, ValueError):
            hardware = int((self._root / "sys/class/rtc/rtc0/since_epoch").read_text())
            return abs(hardware - time.time()) < _HARDWARE_AGREES
        return False

    def named_zone(self) -> tzinfo | None:
        """A zone with a name knows of daylight saving in advance."""
        with suppress(OSError, ValueError, ZoneInfoNotFoundError):
            name = os.environ.get("TZ") or str((self._root / "etc/localtime").readlink())
            return ZoneInfo(name.lstrip(":").rpartition("zoneinfo/")[2])
        return None


def boot_id() -> str:
    """It changes whenever the monotonic clock starts again. It is empty where the system gives none."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return ""


def kernel_is_synchronised() -> bool:
    """Ask Linux whether a time service has set the clock. A request that is all zeros changes nothing."""
    import ctypes  # here, as most machines never need it

    adjtimex = getattr(ctypes.CDLL(None), "adjtimex", None)
    return adjtimex is not None and 0 <= adjtimex(ctypes.create_string_buffer(512)) < _TIME_ERROR


LOCAL_CLOCK = LocalClock()

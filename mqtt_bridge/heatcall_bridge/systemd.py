"""Telling systemd that the bridge is ready, and that its control loop still turns."""

from __future__ import annotations

import os
import socket
from contextlib import suppress

from .loop import Loop


def notify(status: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            link.sendto(status.encode(), f"\0{address[1:]}" if address.startswith("@") else address)


def feed_watchdog(loop: Loop) -> None:
    """Only the control loop feeds it, so a hung loop is killed however lively the other threads are."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")

    def feed() -> None:
        notify("WATCHDOG=1")
        loop.after(int(microseconds) / 3e6, feed)

    if microseconds.isdecimal() and int(microseconds) > 0:
        feed()

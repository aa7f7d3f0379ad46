"""The daemon's log, on standard error."""

from __future__ import annotations

import logging
import os
from time import monotonic

_LINES_A_MINUTE = 30


class Throttle(logging.Filter):
    """Passes only so many warnings of one kind, so that a flood cannot fill an SD card."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[object, int] = {}
        self._minute_ends = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        if (now := monotonic()) >= self._minute_ends:
            self._counts, self._minute_ends = {}, now + 60
        count = self._counts[record.msg] = self._counts.get(record.msg, 0) + 1
        if count == _LINES_A_MINUTE:
            record.msg = f"{record.msg} (more like this are left out for up to a minute)"
        return count <= _LINES_A_MINUTE


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(Throttle())
    time = "" if "JOURNAL_STREAM" in os.environ else "%(asctime)s "  # the journal adds its own
    logging.basicConfig(level=logging.INFO, format=f"{time}%(levelname)s %(message)s", handlers=[handler])

"""Bars on the terminal, for simulations and files that take a while."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, TypeVar

from heatcall_engine.tools.api import DAY

T = TypeVar("T")
BAR_DELAY = 1.0
"""Seconds within which work that is over shows no bar."""


def with_day_progress(items: Iterable[T], time: Callable[[T], float], until: float) -> Iterator[T]:
    """Show how many of a simulation's days have passed. `time` gives an item's seconds."""
    if not sys.stderr.isatty():
        yield from items
        return
    from tqdm import tqdm

    with tqdm(total=int(until // DAY), unit="day", delay=BAR_DELAY, leave=False) as bar:
        for item in items:
            if days := int(time(item) // DAY) - bar.n:
                bar.update(days)
            yield item


class FileProgress:
    """Shows the furthest that each file has been read, since the stage began."""

    def __init__(self) -> None:
        self._sizes: dict[Path, int] = {}
        self._reached: dict[Path, int] = {}
        self._bar: Any = None

    def __enter__(self) -> FileProgress:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def opener(self, path: Path) -> Callable[[], IO[bytes]]:
        """Gives the file from its beginning, each time that it is called."""
        self._sizes[path] = path.stat().st_size
        return lambda: _Watched(path, self._reach)

    def begin(self, stage: str) -> None:
        """Start the bar afresh."""
        if sys.stderr.isatty():
            from tqdm import tqdm

            self.__exit__()
            self._reached, total = {}, sum(self._sizes.values())
            self._bar = tqdm(desc=stage, total=total, unit="B", unit_scale=True, delay=BAR_DELAY, leave=False)

    def _reach(self, path: Path, place: int) -> None:
        if self._bar is not None:
            self._bar.update(more := max(place - self._reached.get(path, 0), 0))
            self._reached[path] = self._reached.get(path, 0) + more


class _Watched(io.BufferedReader):
    def __init__(self, path: Path, tell: Callable[[Path, int], None]) -> None:
        super().__init__(io.FileIO(path))
        self._path, self._tell = path, tell

    def read(self, size: int | None = -1, /) -> bytes:
        self._tell(self._path, self.tell())
        return super().read(size)

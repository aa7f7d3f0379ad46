"""Saved state: two copies of a file for each unit, written atomically and off the control thread."""

from __future__ import annotations

import fcntl
import json
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Condition, Thread
from typing import Any

from heatcall_engine.core.documents import MAX_DOCUMENT_BYTES, load_json
from heatcall_engine.host import UNREADABLE_STATE, HeatCallError, HostedUnit, set_aside

from .config.files import read_file
from .loop import Loop

OnSaved = Callable[[bool], None]
"""Told whether the state reached the disk."""

log = logging.getLogger(__name__)


class Store:
    """The state folder. One that cannot be written is reported, and never stops the heat."""

    def __init__(self, folder: Path, loop: Loop) -> None:
        self._folder, self._loop = folder, loop
        self._waiting: dict[str, tuple[bytes, OnSaved]] = {}
        self._failing: set[str] = set()
        self._changed = Condition()
        self._lock_folder()
        Thread(target=self._work, name="store", daemon=True).start()

    def restore(self, name: str, build: Callable[[Any], HostedUnit]) -> tuple[HostedUnit, list[str]]:
        """Build from the first whole copy, or else from what is left of one. Also say what was set aside."""
        warnings: list[str] = []
        salvaged: list[HostedUnit] = []
        for path in self._copies(name):
            try:
                saved = load_json(read_file(path), MAX_DOCUMENT_BYTES)
                if not isinstance(saved, dict):
                    raise HeatCallError("", "this is not a saved state")
                hosted = build(saved)
                if not hosted.lost:
                    return hosted, [f"{warning} Its spare copy was used." for warning in warnings]
                salvaged.append(hosted)
                warnings.append(f"{path} is damaged ({hosted.lost[0]}), and {_set_aside(path)}.")
            except (FileNotFoundError, NotADirectoryError):
                continue
            except (OSError, HeatCallError) as error:
                warnings.append(f"{path} is damaged ({_cause(error)}), and {_set_aside(path)}.")
        if not warnings:
            return build(None), []
        if salvaged:
            best = min(
                salvaged, key=lambda each: any(x["fault"] == "settings_lost" for x in each.state["problems"])
            )
            return best, [" ".join([*warnings, "The rest was kept."])]
        return build(UNREADABLE_STATE), [" ".join([*warnings, "The unit starts afresh."])]

    def save(self, name: str, document: dict[str, Any], on_saved: OnSaved) -> None:
        """Write soon, then call `on_saved` on the control thread. A newer call replaces a waiting one."""
        data = json.dumps(document).encode()
        with self._changed:
            self._waiting[name] = data, on_saved
            self._changed.notify()

    def _copies(self, name: str) -> tuple[Path, Path]:
        return self._folder / f"{name}.json", self._folder / f"{name}.json.spare"

    def _lock_folder(self) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            fcntl.flock(os.open(self._folder, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)  # held until exit
        except BlockingIOError:
            raise HeatCallError("state_dir", f"another bridge is running on {self._folder}") from None
        except OSError as error:
            log.error("state_dir: cannot use %s: %s. Settings will not be kept", self._folder, _cause(error))

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                name = next(iter(self._waiting))
                data, on_saved = self._waiting.pop(name)
            self._loop.post(partial(on_saved, self._write(name, data)))

    def _write(self, name: str, data: bytes) -> bool:
        try:
            for path in self._copies(name):
                write_atomically(path, data)
        except OSError as error:
            if name not in self._failing:
                log.error("%s: cannot save in %s: %s. It keeps running", name, self._folder, _cause(error))
            self._failing.add(name)
            return False
        if name in self._failing:
            log.info("%s: saving works again", name)
            self._failing.discard(name)
        return True


def write_atomically(path: Path, data: bytes) -> None:
    """After a power cut the file holds its old contents or the new, never a mixture."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _set_aside(path: Path) -> str:
    try:
        place = set_aside(path, ".damaged-1")
    except OSError as error:
        return f"could not be set aside ({_cause(error)})"
    return f"was set aside as {place.name}"


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)

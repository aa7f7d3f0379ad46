"""The log on disk. It is read and written only when a host asks."""

from __future__ import annotations

import json
import sqlite3
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ...contract import AdvisoryDocument, InfoDocument
from ...core.clock import is_plausible
from ...core.documents.schema import validate
from ...core.documents.typed import reader
from ...core.errors import HeatCallError
from ..damaged import damaged_copies, set_aside
from ..packed import PackedRows
from .log import Log, Row
from .tables import ADVISORIES, CYCLES, DAYS, PROBLEMS, TABLES, VERSION, Table

_Entry = tuple[Table, bool, Row]
"""A row, with its table and whether it is simulated."""

_MOST_WAITING = 20_000
"""Rows kept for a disk that is full: months of them."""
_BUSY_SECONDS = 10.0
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
"""The last is for tables that are not as we made them."""
_FACTS = {
    "info": reader(InfoDocument),
    "usual": reader(dict[str, list[float]]),
    "advisories": reader(list[AdvisoryDocument]),
    "upkeep": reader(dict[str, str | None]),
}
_OF_THE_STATE: dict[str, Any] = {"usual": {}, "advisories": [], "upkeep": {}}
"""The facts that come from the state, each with its value in a state that lacks it."""


class Logbook:
    """`note` touches only memory. The rest block, so call them off the control thread, one at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: str | None = None
        """Why the last flush failed, or why one had to start the log afresh, in words for the owner."""
        self._set_aside: str | None = None
        self._waiting: deque[_Entry] = deque(maxlen=_MOST_WAITING)
        self._unwritten: list[_Entry] = []
        self._noted: dict[str, Sequence[Row]] = {}
        self._today: _Entry | None = None
        self._facts: dict[str, Any] = {}
        self._written: dict[str, Any] = {}
        self._pruned_on: object = None

    def note(
        self,
        info: Row,
        state: Row | None = None,
        cycles: Sequence[Row] = (),
        history: Sequence[Row] | None = None,
        days: Sequence[Row] | None = None,
    ) -> bool:
        """Take a unit's documents, with None for those unchanged. Return whether they are worth a `flush`."""
        if not cycles and history is None and not days and self._has_facts(info, state):
            return False
        rows = [(CYCLES, cycle) for cycle in cycles]
        if history is not None:
            real = [x for x in self._new("history", history) if x["source"] != "rehearsal"]
            rows += [(PROBLEMS, {**x, "alternatives": " ".join(x.get("alternatives", ()))}) for x in real]
        if days:
            self._today = DAYS, _simulated(info), days[-1]
            rows += [(DAYS, day) for day in self._new("days", days[:-1])]
        facts, standing = {**self._facts, "info": info}, _keys(self._facts.get("advisories", ()))
        if state is not None:
            facts |= {name: state.get(name) or absent for name, absent in _OF_THE_STATE.items()}
            rows += [(ADVISORIES, x) for x in facts["advisories"] if (x["id"], x["since"]) not in standing]
        news = bool(rows) or not self._facts or standing != _keys(facts.get("advisories", ()))
        news |= facts.get("upkeep") != self._facts.get("upkeep")
        self._waiting.extend((table, _simulated(info), row) for table, row in rows)
        self._facts = facts
        return news

    def flush(self) -> str | None:
        """Write what was noted, in one transaction, or keep it for the next time. Return the `trouble`."""
        facts, today = self._facts, self._today
        self._unwritten += [self._waiting.popleft() for _ in range(len(self._waiting))]
        del self._unwritten[:-_MOST_WAITING]
        if not facts:
            return self.trouble
        self.trouble = self._set_aside
        try:
            try:
                self._write(facts, today)
            except sqlite3.DatabaseError as error:
                if not getattr(error, "sqlite_errorname", "").startswith(_DAMAGED):
                    raise
                aside = set_aside(self.path)
                self._beside("-journal").unlink(missing_ok=True)
                self._set_aside = f"The log of cycles was damaged ({error}), and was set aside as {aside}."
                self.trouble = self._set_aside
                self._written, self._noted = {}, {}
                self._write(facts, today)
        except (sqlite3.Error, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            self.trouble = (
                f"The log of cycles cannot be written to {self.path}: {cause}. Heating is not affected."
            )
        return self.trouble

    def read(self, last_cycles: int | None = None) -> Log:
        """What is on the disk, which may be nothing. A log that cannot be read raises `HeatCallError`."""
        try:
            if not self.path.exists():
                return Log(self._facts.get("info", {}))
            address = f"{self.path.resolve().as_uri()}?mode=ro"
            with closing(sqlite3.connect(address, timeout=_BUSY_SECONDS, uri=True)) as database:
                return (
                    _read(database, last_cycles) if _version(database) else Log(self._facts.get("info", {}))
                )
        except (sqlite3.Error, OSError, ValueError) as error:
            raise HeatCallError("", f"the log {self.path} cannot be read: {error}") from None

    def remove(self) -> None:
        """Delete it, and forget what waits."""
        self._waiting.clear()
        self._unwritten, self._facts, self._written, self._noted = [], {}, {}, {}
        for path in (self.path, self._beside("-journal"), *damaged_copies(self.path)):
            with suppress(OSError):
                path.unlink()

    def _has_facts(self, info: Row, state: Row | None) -> bool:
        facts = self._facts
        return facts.get("info") is info and (
            state is None
            or all((state.get(x) or absent) == facts.get(x) for x, absent in _OF_THE_STATE.items())
        )

    def _new(self, name: str, rows: Sequence[Row]) -> list[Row]:
        before, self._noted[name] = self._noted.get(name, ()), rows
        return [] if rows == before else [row for row in rows if row not in before]

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(self.path.name + ending)

    def _write(self, facts: dict[str, Any], today: _Entry | None) -> None:
        simulated, now = _simulated(facts["info"]), datetime.now(UTC)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            if not _version(database):
                _create(database)
                self._written = {}
                for advisory in facts.get("advisories", ()):
                    ADVISORIES.put(database, simulated, advisory)
            for table, made_up, row in [*filter(None, [today]), *self._unwritten]:
                table.put(database, made_up, row)
            changed = [(x, json.dumps(fact)) for x, fact in facts.items() if fact != self._written.get(x)]
            database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", changed)
            if "advisories" in facts and is_plausible(now.timestamp()):
                ids = [each["id"] for each in facts["advisories"]]
                marks = ", ".join("?" * len(ids))
                database.execute(
                    f"UPDATE advisories SET until = ? WHERE until IS NULL AND id NOT IN ({marks})",
                    [now.isoformat(timespec="milliseconds"), *ids],
                )
            for table in TABLES if now.date() != self._pruned_on else ():
                table.prune(database, simulated)
        self._unwritten, self._written, self._pruned_on = [], facts, now.date()


def _keys(advisories: Iterable[Row]) -> list[tuple[str, str | None]]:
    return [(each["id"], each["since"]) for each in advisories]


def _simulated(info: Row) -> bool:
    return info.get("role") == "simulate"


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise HeatCallError("", f"its format, {version}, is from a later release; this one reads {VERSION}")
    return version


def _create(database: sqlite3.Connection) -> None:
    database.execute("CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, json TEXT)")
    for table in TABLES:
        table.create(database)
    database.execute(f"PRAGMA user_version = {VERSION}")


def _cycle(row: dict[str, Any]) -> Row:
    row["lit"] = None if row["lit"] is None else bool(row["lit"])
    return row


def _read(database: sqlite3.Connection, last_cycles: int | None) -> Log:
    facts: dict[str, Any] = {}
    for name, text in database.execute("SELECT name, json FROM facts"):
        with suppress(KeyError, TypeError, ValueError):
            facts[name] = validate(_FACTS[name], json.loads(text))
    info = facts.get("info", {})
    cycles = PackedRows(map(_cycle, CYCLES.get(database, _simulated(info), last_cycles)))
    days, problems, advisories = (
        list(table.get(database, _simulated(info))) for table in (DAYS, PROBLEMS, ADVISORIES)
    )
    latest = {each["id"]: each["evidence"] for each in facts.get("advisories", ())}
    for problem in problems:
        problem |= {
            "lockout": bool(problem["lockout"]),
            "alternatives": (problem["alternatives"] or "").split(),
        }
    for advisory in advisories:
        advisory["evidence"] = latest.get(advisory["id"], advisory["evidence"])
    return Log(
        info, cycles, problems, advisories, days, facts.get("usual", {}), upkeep=facts.get("upkeep", {})
    )

"""A board's code table: what each code means, however the board shows it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from .conditions import CONDITIONS

NOT_TO_BE_RESET = ("rollout_open", "false_flame", "limit_lockout", "unknown_code", "other_fault")
"""A reset could relight a dangerous furnace after the first three. The last two could be any of them."""

ROLLOUT_WARNING = (
    "This code can also mean a flame rollout. Do not reset it: if it stays once the furnace has cooled, turn "
    "the heat off, check your carbon monoxide alarm, and call a technician."
)

_LIMITS = ("limit_open", "limit_lockout")
_PART = re.compile(r"[a-z]+|[0-9]{1,9}")
_ZERO_READ_AS_O = re.compile(r"\A([a-z]{1,2})o\Z")
_FILLERS = ("code", "error", "flash", "flashes", "flashing", "blink", "blinks")
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_SYNONYMS = {
    **dict.fromkeys(("rapid", "fast", "continuously", "rapid continuous", "continuous rapid"), "continuous"),
    **dict.fromkeys(("solid", "steady", "steady on", "on steady", "solid on"), "on"),
    **dict.fromkeys(("continuous on", "always on"), "on"),
    **dict.fromkeys(("dark", "steady off", "continuous off"), "off"),
}
_LOOKS = ("continuous", "alternating", "slow", "fast", "green", "amber", "yellow")

Key = tuple[str | int, ...]
"""A code without its punctuation, letter case or leading zeros: ("e", 3, 2) for `E3.2`."""


class Code(NamedTuple):
    """What a code means, with its `alternatives`. The model shows it `when` one of those conditions holds."""

    fault: str | None
    lockout: bool
    description: str
    advice: str
    when: tuple[str, ...] = ()
    basis: str = "assumed"
    alternatives: tuple[str, ...] = ()

    @property
    def faults(self) -> tuple[str, ...]:
        """Everything that it may mean, likeliest first."""
        shown_for = (CONDITIONS[condition].fault for condition in self.when)
        return tuple(dict.fromkeys(filter(None, (self.fault, *self.alternatives, *shown_for))))


def with_warnings(codes: Mapping[str, Code]) -> dict[str, Code]:
    """Make every code that can mean a rollout say so first.

    A table with no code for a rollout has that switch in its limit circuit, as far as anyone can tell.
    """
    has_own = any("rollout_open" in code.faults for code in codes.values())
    warned = {}
    for name, code in codes.items():
        if not has_own and code.fault in _LIMITS:
            code = code._replace(alternatives=(*code.alternatives, "rollout_open"))
        if "rollout_open" in code.faults[1:] and ROLLOUT_WARNING not in code.advice:
            code = code._replace(advice=f"{ROLLOUT_WARNING} {code.advice}")
        warned[name] = code
    return warned


def key_of(text: str) -> Key:
    """Read a code as people write it: `E3.2`, `e3_2`, `3-1` or `4 flashes`."""
    parts = _PART.findall(_ZERO_READ_AS_O.sub(r"\g<1>0", text.strip().lower()))
    words = [DIGITS.get(part, part) for part in parts if part not in _FILLERS]
    if synonym := _SYNONYMS.get(" ".join(words)):
        return (synonym,)
    return tuple(int(word) if word.isdigit() else word for word in words)


def find_code(keys: Mapping[Key, str], text: str) -> str | None:
    """The code that some text names. Only if none has its very parts may they run together, or lack an E."""
    typed = key_of(text)
    readings = [typed, ("e", *typed)] if len(text.strip()) > 1 else [typed]
    for reading in readings:
        if reading in keys:
            return keys[reading]
        if sum(isinstance(part, int) for part in reading) == 1:
            run_together = (name for key, name in keys.items() if _joined(key) == _joined(reading))
            if name := next(run_together, None):
                return name
    return None


def same_code(text: str, code: str) -> bool:
    """Whether some text names a code, as the look-up would read it."""
    return _joined(key_of(text)) == _joined(key_of(code)) or bool(find_code({key_of(code): code}, text))


def could_be_code(text: str) -> bool:
    """Whether some text has only the parts that codes are made of: numbers, letters, and an LED's looks."""
    key = key_of(text)
    return bool(key) and all(isinstance(part, int) or len(part) <= 3 or part in _LOOKS for part in key)


def _joined(key: Key) -> str:
    return "".join(map(str, key))

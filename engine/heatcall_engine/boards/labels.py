"""A code as a furnace's label words it, such as `Two flashes` or `3 short 1 long`."""

from __future__ import annotations

import re

from ..core.errors import HeatCallError
from .codes import DIGITS, key_of
from .led import UNCOUNTED, Led

_FILLERS = ("led", "light", "is", "times", "then", "and", "pause", "blinking")
"""Words that are dropped from a label, but not from a reading: a display could show one as a code."""
_USUALLY_NORMAL = {"slow", "heartbeat", "normal"}
_OF_AN_LED = {"red", "dim", "long", "or", "to"}
_COUNTED = re.compile(r"\d+([+.]\d+)?")
_DISPLAYED = re.compile(r"\d*[a-z]{1,4}( ?\d[\d._+-]*[a-z]?)?", re.IGNORECASE)


def code_on_label(text: str) -> str:
    """Return the code as a table has it, or raise `HeatCallError` with a sentence that quotes the text."""
    words = re.split(r"[\s,]+", text.strip().lower())
    plain = " ".join(DIGITS.get(x, x) for x in words if x not in _FILLERS)
    match key := key_of(plain):
        case (int(first), "short", int(second), "long"):
            plain, key = f"{first}+{second}", (first, second)
        case (int(first), int(second)) if re.search(r"\d[a-z -]+\d", plain):
            plain = f"{first}+{second}"
    if (said := " ".join(map(str, key))) in UNCOUNTED:
        return said
    lettered = {part for part in key if isinstance(part, str)}
    if lettered & _USUALLY_NORMAL:
        cause = "is no code: most LEDs look so when all is well. Remove this row"
    elif lettered and (displayed := _DISPLAYED.fullmatch(text.strip())) and not lettered & _OF_AN_LED:
        return displayed[0].replace(" ", "")
    elif not lettered and _COUNTED.fullmatch(code := Led().spelt(plain)):
        return code
    else:
        cause = "is not understood. Write flashes as 4 or 3+1, a display as E3.2, or on, off or continuous"
    raise HeatCallError("codes", f"“{text.strip()}” {cause}")

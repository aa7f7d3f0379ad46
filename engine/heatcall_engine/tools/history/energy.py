"""A meter's readings as a few means, so that the electricity that it counted costs a replay little."""

from __future__ import annotations

import math
from itertools import chain

from ...core.clock import DAY, HOUR
from ..recordings.tracks import Series


def hourly_means(power: Series) -> Series:
    """Each stands until the next, and holds the same energy as the readings did. A gap is None."""
    began = heard = joules = 0.0
    watts: float | None = None
    for now, reading in chain(power, [(math.inf, None)]):
        silent = now > heard + DAY
        if watts is not None:
            if not silent:
                joules, heard = joules + abs(watts) * (now - heard), now
            if silent or reading is None or now >= began + HOUR:
                if heard > began:
                    yield began, joules / (heard - began)
                if silent or reading is None:
                    yield heard, None
                watts = None
        if watts is None:
            began, joules = now, 0.0
        heard, watts = now, reading

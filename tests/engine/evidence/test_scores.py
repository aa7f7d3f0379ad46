"""A quick part of `scripts/bench power`."""

import os
from collections import Counter
from functools import partial
from pathlib import Path

import pytest

from benchmarks.power.scores import (
    FURNACE,
    false_problems,
    mark,
    mark_modulating,
    mark_oil,
    mark_slow,
    observe,
    real_circuits,
)


@pytest.mark.parametrize("wide", [False, True])
def test_made_up_furnaces(wide):
    marks = sum((marks for seed in range(1000, 1018) for _, _, marks in mark(seed, wide)), Counter())
    assert marks["false"] == marks["twice"] == marks["invented"] == 0
    assert marks["found"] >= 0.99 * marks["cycles"]
    assert marks["right"] >= (0.92 if wide else 0.95) * marks["stops"]
    assert marks["first"] >= 0.85 * marks["stops"]


@pytest.mark.parametrize(
    "marker",
    [partial(mark_slow, wide=False), mark_modulating, partial(mark_modulating, called=True), mark_oil],
)
def test_slow_meters_modulating_furnaces_and_oil_burners(marker):
    assert sum(map(marker, range(1000, 1003)), Counter()) == {"right": 3}


@pytest.mark.skipif("HEATCALL_DATA" not in os.environ, reason="HEATCALL_DATA does not name the real circuits")
def test_real_circuits_raise_nothing():
    for name, readings in real_circuits(Path(os.environ["HEATCALL_DATA"])):
        replay = observe(readings)
        assert false_problems(name, replay) == [], name
        if name.startswith(FURNACE):
            assert sum(cycle.lit for cycle in replay.cycles) >= 24, name

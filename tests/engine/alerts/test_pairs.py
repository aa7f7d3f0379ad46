"""The promises over seeded pairs of faults. `scripts/bench pairs --show SEED` explains a failure."""

import pytest

from benchmarks.pairs.cases import random_case
from benchmarks.pairs.scores import PROMISES, score
from benchmarks.pairs.trial import Trial

SUNNY = (3700277, 3700427)
"""The sun warms a house whose furnace is dead."""
HARD = (666, 732, 892, 958)
"""A backup that dies after its heat pump, or warms the room for it; and an untried fuel in mild weather."""


@pytest.mark.parametrize("seed", [*range(24), 47, 20523, *HARD, *SUNNY])
def test_two_faults_at_once_break_no_promise(seed):
    case = random_case(seed)
    assert not score(Trial(case).run()).found.keys() & PROMISES, case.pair


def test_strips_that_work_are_not_blamed_for_the_fall_under_a_weak_heat_pump():
    assert "false alert" not in score(Trial(random_case(3100379)).run()).found

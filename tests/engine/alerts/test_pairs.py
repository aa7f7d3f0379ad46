"""The promises over seeded pairs of faults. `scripts/bench pairs --show SEED` explains a failure."""

import pytest

from benchmarks.pairs.cases import random_case
from benchmarks.pairs.scores import PROMISES, score
from benchmarks.pairs.trial import Trial

HARD = (666, 732, 892, 958)
"""A backup that dies after its heat pump, or warms the room for it; and an untried fuel in mild weather."""


@pytest.mark.parametrize("seed", [*range(24), 47, 20523, *HARD])
def test_two_faults_at_once_break_no_promise(seed):
    case = random_case(seed)
    assert not score(Trial(case).run()).found.keys() & PROMISES, case.pair

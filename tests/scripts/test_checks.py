"""What scripts/test chooses to run, and what it makes of the results."""

import pytest

from scripts.tooling import ROOT
from scripts.tooling.checks import LINT, Check, choose
from scripts.tooling.environments import DEV, HOME_ASSISTANT
from scripts.tooling.runner import run_all


@pytest.fixture(autouse=True)
def _at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_with_no_arguments_every_test_file_and_every_linter_runs():
    checks = choose([])
    paths = [ROOT / check.arguments[-1] for check in checks if check not in LINT]

    assert all(check in checks for check in LINT)
    assert [
        file for file in ROOT.glob("tests/**/test_*.py") if not any(map(file.is_relative_to, paths))
    ] == []


def test_each_path_runs_in_its_own_environment_with_the_options():
    engine, integration = choose(["tests/engine", "-k", "limit", "tests/integration/test_x.py::test_y"])

    assert (engine.environment, engine.arguments[-3:]) == (DEV, ["tests/engine", "-k", "limit"])
    assert integration.environment is HOME_ASSISTANT
    assert integration.arguments[-3:] == ["tests/integration/test_x.py::test_y", "-k", "limit"]


def test_paths_are_taken_from_the_current_folder(monkeypatch):
    monkeypatch.chdir(ROOT / "tests/e2e")

    (check,) = choose(["test_demo.py", "-x"])

    assert check.arguments[-2:] == ["tests/e2e/test_demo.py", "-x"]
    assert check.isolated


@pytest.mark.parametrize(
    ("statuses", "expected"), [([0, 0], 0), ([0, 1], 1), ([5, 0], 0), ([5, 5], 1), ([3], 3)]
)
def test_it_passes_only_if_something_ran_and_nothing_failed(statuses, expected):
    checks = [Check("check", DEV, ["timeit", f"import os; os._exit({status})"]) for status in statuses]

    assert run_all(checks) == expected

"""Programs that some tests need. Without one they skip, except in CI, where they fail."""

import os

import pytest


def need(found, advice):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return found

"""Wait for a condition, never for a number of seconds."""

import time

PATIENCE = 120


def wait_until(condition, describe):
    """Return the first true result of `condition`. `describe` is text, or a function called on giving up."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {describe() if callable(describe) else describe}")
        time.sleep(0.05)
    return result

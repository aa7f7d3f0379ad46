"""Wait for a condition, never for a number of seconds."""

import time

PATIENCE = 180


def wait_until(condition, describe="a condition"):
    """Return the first true result of `condition`. `describe` is text, or a function called on giving up."""
    start = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - start
        if waited > PATIENCE:
            raise TimeoutError(f"Gave up waiting: {describe() if callable(describe) else describe}")
        time.sleep(min(0.005 + waited / 10, 0.05))
    return result

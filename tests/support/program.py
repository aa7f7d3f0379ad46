"""A child process with a log."""

import os
import subprocess

from tests.support.waiting import PATIENCE, wait_until


class Program:
    """Use as a context manager. The log is kept over restarts."""

    def __init__(self, name, command, log_file, **variables):
        self.name = name
        self.process = None
        self._command, self._log_file, self._variables = command, log_file, variables

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        return self._log_file.read_text(errors="replace")

    def start(self):
        with self._log_file.open("a") as log:
            self.process = subprocess.Popen(
                self._command,
                env=os.environ | self._variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def stop(self):
        """Ask it to stop, and wait until it has."""
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(PATIENCE)
            finally:
                self.kill()

    def kill(self):
        """Stop it as a crash would."""
        self.process.kill()
        self.process.wait()
        self.process = None

    def restart(self):
        self.stop()
        self.start()

    def check(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.name} stopped. Its log ends:\n{self.log[-3000:]}")

    def wait_until(self, condition, describe):
        """Wait for a condition, but fail at once if the program ends."""
        return wait_until(lambda: self.check() or condition(), describe)

"""Histories as thermostats, meters, loggers, spreadsheets and Home Assistant save them.

A `File` gives lines, `headers.py` finds a `Table` in them, and a `Stream` reads some of its columns.
`recognition.py` decides which columns are which `Track`, and `Joined` makes one history of several files.
"""

from .choices import Choices
from .file import File
from .joining import Joined
from .recognition import read_recording
from .times import RepeatedHour

__all__ = ["Choices", "File", "Joined", "RepeatedHour", "read_recording"]

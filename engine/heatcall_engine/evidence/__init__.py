"""What real sensors say about a furnace, reconciled with what the model expects of it."""

from .monitor import Evidence
from .witness import Tally

__all__ = ["Evidence", "Tally"]

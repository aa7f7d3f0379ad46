"""A real Home Assistant with the release zip in it, for the demo, the end-to-end tests and the benchmark."""

from .api import RefusedError
from .instance import HomeAssistant

__all__ = ["HomeAssistant", "RefusedError"]

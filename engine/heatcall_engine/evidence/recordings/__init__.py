"""Recordings of one sensor, as loggers, spreadsheets and Home Assistant save them."""

from .recording import Recording, parse_recording

__all__ = ["Recording", "parse_recording"]

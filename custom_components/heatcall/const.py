"""Names that several modules share."""

import logging

DOMAIN = "heatcall"
LOGGER = logging.getLogger(__package__)

DEFAULT_PREFIX = "heatcall"
NONE = "none"
"""The state of a code, a fault or a preset that is known to be absent."""
EVENT_PROBLEM = f"{DOMAIN}_problem"
"""The event behind each of Activity's rows that names a fault."""
TARGET_FIELDS = {"temperature": "target", "target_temp_low": "target_low", "target_temp_high": "target_high"}
"""The field of a command for each of Home Assistant's names for a target."""

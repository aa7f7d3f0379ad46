"""Load with `-p`, before pytest-homeassistant-custom-component, which expects an older Home Assistant."""

from homeassistant.components import logger
from homeassistant.components.logger import helpers

logger._clear_logger_overwrites = helpers._clear_logger_overwrites

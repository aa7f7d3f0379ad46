import logging
from unittest.mock import Mock

import pytest

import custom_components.heatcall  # noqa: F401  Home Assistant finds only what has been imported.
from tests.integration.bridge import Bridge
from tests.integration.home import Home


@pytest.fixture(autouse=True)
def _custom_integrations(enable_custom_integrations):
    pass


@pytest.fixture(autouse=True)
def _clean_log(caplog):
    """Fail a test in which Home Assistant complains of us, or swallows an exception of ours."""
    yield
    for record in caplog.get_records("call"):
        if record.levelno >= logging.WARNING and not record.name.startswith("custom_components.heatcall"):
            message = record.getMessage()
            assert not record.exc_info, message
            assert not any(word in message for word in ("deprecated", "Detected", "bug report")), message


@pytest.fixture
async def home(hass, freezer):
    home = Home(hass, freezer)
    yield home
    await home.close()


@pytest.fixture
async def bridge(home, mqtt_mock, mqtt_client_mock):
    bridge = Bridge(home, mqtt_mock, mqtt_client_mock)
    yield bridge
    bridge.close()
    mqtt_client_mock.on_socket_close(mqtt_client_mock, None, Mock(fileno=lambda: -1))

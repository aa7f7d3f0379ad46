"""Home Assistant's own entry point, with a web client that resolves no names. Runs on its Python.

No setting does this. The usual resolver listens for mDNS on every interface, and logos are fetched.
"""

import sys

from aiohttp.abc import AbstractResolver
from homeassistant.__main__ import main
from homeassistant.helpers import aiohttp_client


class NoNames(AbstractResolver):
    async def resolve(self, host, *_, **__):
        raise OSError(f"This Home Assistant stays offline, and does not look up {host}")

    async def close(self):
        pass

    real_close = close


aiohttp_client._async_make_resolver = lambda _hass: NoNames()
sys.exit(main())

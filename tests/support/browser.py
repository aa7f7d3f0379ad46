"""The machine's own Chromium, headless, driven by Playwright."""

import json
import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.waiting import PATIENCE


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "google-chrome", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def open_browser():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):
        yield browser


@contextmanager
def open_page(browser, hass=None, **options):
    """A page in a new profile, logged in to `hass` if given. `options` go to Playwright's new_context."""
    with browser.new_context(**{"locale": "en-US"} | options) as context:
        context.set_default_timeout(PATIENCE * 1000)
        if hass:
            tokens = {"hassUrl": hass.url, "access_token": hass.token, "expires": 2**50}
            context.add_init_script(f"localStorage.hassTokens = JSON.stringify({json.dumps(tokens)})")
        yield context.new_page()

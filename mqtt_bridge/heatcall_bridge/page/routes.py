"""What the page's server answers."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from heatcall_engine.core.documents import MAX_PAYLOAD_BYTES, load_json
from heatcall_engine.host import HeatCallError, parse_command, texts_in_scale

from ..commands import CommandHandler, Result, refusal
from ..config.web import Web
from ..logbooks import logbook_path
from ..loop import Loop
from ..running import RunningUnit
from . import log_reader
from .files import DIGEST, FILES, INDEX
from .guards import Guards
from .view import view

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "HeatCall",
}

log = logging.getLogger(__name__)
_silent = logging.Logger("aiohttp", logging.CRITICAL)
"""aiohttp would log a malformed request's text, which may hold the password."""


class Routes:
    def __init__(
        self, settings: Web, loop: Loop, state_dir: Path, units: Callable[[], Mapping[str, RunningUnit]]
    ) -> None:
        self._loop, self._state_dir, self._units = loop, state_dir, units
        self._guards, self._commands = Guards(settings), CommandHandler()
        self._log_readers = ThreadPoolExecutor(1, "page")
        self._reading_log, self._answering = asyncio.Lock(), asyncio.Lock()

    def http_server(self) -> web.Server:
        return web.Server(
            self._answer, logger=_silent, access_log=None, auto_decompress=False, handler_cancellation=True
        )

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        try:
            response = await self._route(request)
        except web.HTTPError as error:
            response = _json(refusal(None, HeatCallError("", error.text or error.reason)), error.status)
            response.headers.extend({x: y for x, y in error.headers.items() if x != "Content-Type"})
        except Exception:
            log.exception("The page could not answer a request")
            response = _json(refusal(None, HeatCallError("", "the bridge failed; its log says why")), 500)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        response.force_close()
        async with self._answering:  # one a round, though one save may release hundreds
            await asyncio.sleep(0)
        return response

    async def _route(self, request: web.BaseRequest) -> web.Response:
        self._guards.check_site(request)
        match request.path.split("/")[1:]:
            case [""]:
                _allow(request)
                return web.Response(text=INDEX, content_type="text/html")
            case ["static", _, *names] if file := FILES.get("/".join(names)):
                _allow(request)
                kept = {"Cache-Control": "max-age=31536000, immutable"}
                return web.Response(body=file[0], content_type=file[1], charset="utf-8", headers=kept)
            case ["api", *levels]:
                self._guards.check_api(request)
                return await self._api(request, levels)
        raise web.HTTPNotFound(text="there is no such page")

    async def _api(self, request: web.BaseRequest, levels: list[str]) -> web.Response:
        scale = {"F": "°F", "C": "°C"}.get(request.query.get("scale", ""))
        match levels:
            case ["view"]:
                _allow(request)
                shown = view(self._units(), request.query.get("unit"), request.query.get("info"), scale)
                return _json(shown | {"files": DIGEST})
            case ["units", name] if request.method == "POST":
                result = await self._command(request, name)
                status = HTTPStatus.OK if result["ok"] else HTTPStatus.BAD_REQUEST
                return _json(result | texts_in_scale(result, scale), status)
            case ["units", name]:
                _allow(request, "POST")
                return _json(self._unit(name).hosted.state)
            case ["units", name, kind] if kind in log_reader.TYPES:
                _allow(request)
                return await self._from_log(self._unit(name), kind, scale == "°F")
        raise web.HTTPNotFound(text="there is no such page")

    def _unit(self, name: str) -> RunningUnit:
        if name not in self._units():
            raise web.HTTPNotFound(text="there is no such unit")
        return self._units()[name]

    async def _command(self, request: web.BaseRequest, name: str) -> Result:
        body, unit, document = await _json_body(request), self._unit(name), None
        result: asyncio.Future[Result] = asyncio.Future()

        def refuse(error: HeatCallError) -> None:
            log.warning("%s: refused a command from the page: %s", name, error)
            result.set_result(refusal(document, error))

        def apply() -> None:
            try:
                self._commands.apply(unit, command, result.set_result)
            except HeatCallError as error:
                refuse(error)

        try:
            document = load_json(body) if body.strip() else None
            command = parse_command(document)
        except HeatCallError as error:
            refuse(error)
        else:
            self._loop.post(apply)  # so that a fault in the unit ends the bridge, with its relays open
        return await asyncio.shield(result)  # the client may leave before the disk has answered

    async def _from_log(self, unit: RunningUnit, kind: str, fahrenheit: bool) -> web.Response:
        read = partial(
            log_reader.read_in_a_process,
            kind=kind,
            path=str(logbook_path(self._state_dir, unit.name)),
            fahrenheit=fahrenheit,
            info=unit.info,
            days=unit.hosted.days,
            usual=unit.hosted.state["usual"],
        )
        try:
            async with self._reading_log:  # requests wait here, as the bridge's exit would wait for the pool
                body = await asyncio.wrap_future(self._log_readers.submit(read))
        except HeatCallError as error:
            raise web.HTTPServiceUnavailable(text=str(error)) from None
        return web.Response(body=body, content_type=log_reader.TYPES[kind], charset="utf-8")


def _allow(request: web.BaseRequest, *others: str) -> None:
    if request.method not in ("GET", "HEAD"):
        raise web.HTTPMethodNotAllowed(request.method, ["GET", "HEAD", *others], text="use another method")


async def _json_body(request: web.BaseRequest) -> bytes:
    """Another site can post a form or plain text, but no JSON, without the browser asking us first."""
    if request.headers.get("Content-Type", "").partition(";")[0].strip().lower() != "application/json":
        raise web.HTTPUnsupportedMediaType(text="send the command with Content-Type: application/json")
    body = b""
    try:
        while max(len(body), request.content_length or 0) <= MAX_PAYLOAD_BYTES:
            if not (piece := await request.content.readany()):
                return body
            body += piece
    except (web.RequestPayloadError, HttpProcessingError, OSError):
        raise web.HTTPBadRequest(text="the command did not arrive whole") from None
    too_large = f"the command is larger than the limit of {MAX_PAYLOAD_BYTES // 1024} KiB"
    raise web.HTTPRequestEntityTooLarge(MAX_PAYLOAD_BYTES, len(body), text=too_large)


def _json(document: object, status: int = HTTPStatus.OK) -> web.Response:
    return web.json_response(document, status=status, dumps=partial(json.dumps, separators=(",", ":")))

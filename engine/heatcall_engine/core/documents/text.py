"""Bytes to text, however an editor or a spreadsheet saved them."""

from __future__ import annotations

import gzip
import io
import json
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from ..errors import HeatCallError

MAX_DOCUMENT_BYTES = 2 * 2**20
MAX_RECORDING_BYTES = 128 * 2**20


def decode(data: bytes | str, limit: int = MAX_DOCUMENT_BYTES) -> str:
    """Return a file's text with plain newlines, unpacking gzip. Over `limit` bytes, it is refused."""
    if isinstance(data, bytes) and len(data) <= limit:
        with unpacked(io.BytesIO(data)) as file:
            data = file.read(limit + 1)
    check_size(len(data), limit)
    text = data if isinstance(data, str) else data.decode(encoding_of(data), errors="replace")
    return without_nul(text).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def check_size(size: int, limit: int) -> None:
    """Refuse a file of more than `limit` bytes."""
    if size > limit:
        raise HeatCallError("", f"the file is larger than the limit of {limit / 2**20:g} MiB")


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[Any]:
    """The file itself or, if it is gzipped, a file of its contents."""
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    try:
        yield gzip.GzipFile(fileobj=file) if packed else file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise HeatCallError("", f"the gzip file is damaged: {error}") from None


def encoding_of(data: bytes) -> str:
    """The codec for these bytes: a UTF, or else Windows-1252, which is how browsers read Latin-1.

    The library is offered one UTF only. Given a choice, it misreads those that have no byte order mark.
    """
    unicode = json.detect_encoding(data).removesuffix("-sig")
    if data.isascii():
        return unicode
    from charset_normalizer import from_bytes  # 3 MiB, which ASCII does not need

    # A sample of one byte turns off its ranking for prose, which misreads passwords.
    best, *_ = from_bytes(data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=[unicode, "latin_1"])
    return best.encoding.replace("latin_1", "cp1252")


def without_nul(text: str) -> str:
    """Refuse what can only have come from a binary file."""
    if "\0" in text:
        raise HeatCallError("", "this is not a text file")
    return text

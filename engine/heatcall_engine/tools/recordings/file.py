"""A recording's text, in blocks of whole lines, so that no more than one is held at a time."""

from __future__ import annotations

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from ...core.documents.text import MAX_RECORDING_BYTES, encoding_of, without_nul
from ...core.errors import HeatCallError
from .times import RepeatedHour

CUT_OFF = "Limit exceeded"
"""How IoTaWatt ends an answer that it has cut short."""
_REMARK = re.compile(rf'"?#|[\s",]*{CUT_OFF}')
_MAX_LINE = 4096
_BLOCK = 2**16


class File(NamedTuple):
    """`opener` gives it from its beginning, each time. `role` is what any flag says that it holds."""

    name: str
    opener: Callable[[], IO[bytes]]
    role: str | None = None

    def blocks(self) -> Iterator[tuple[int, str]]:
        """Each after the number of its first line. Each ends with a newline."""
        number = 1
        with self.opener() as file:
            for text in _decoded(file):
                yield number, text if text.endswith("\n") else f"{text}\n"
                number += text.count("\n")

    def lines(self) -> Iterator[tuple[int, str]]:
        """The `lines_in` all of its blocks."""
        for number, text in self.blocks():
            yield from lines_in(number, text)

    @contextmanager
    def naming(self) -> Iterator[None]:
        """Put its name in front of any error in its contents."""
        try:
            yield
        except RepeatedHour:
            raise
        except HeatCallError as error:
            raise HeatCallError(": ".join(filter(None, [self.name, error.field])), error.cause) from None


def lines_in(first: int, text: str) -> Iterator[tuple[int, str]]:
    """All but blank lines and comments, each after its number."""
    for number, line in enumerate(text.split("\n"), first):
        if len(line) > _MAX_LINE:
            raise HeatCallError(f"line {number}", f"is longer than the limit of {_MAX_LINE} characters")
        if line.strip() and not _REMARK.match(line):
            yield number, line


def _decoded(file: IO[bytes]) -> Iterator[str]:
    """The first block decides the encoding."""
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    data: Any = gzip.GzipFile(fileobj=file) if packed else file
    try:
        first = sample = data.read(_BLOCK)
        while len(first) == _BLOCK and not sample[-1:].isascii():
            sample = sample[:-4]  # it may end inside a character
        data.seek(0)
        with io.TextIOWrapper(data, encoding_of(sample), errors="replace") as text:
            while block := text.read(_BLOCK) + text.readline(_BLOCK):
                if data.tell() > MAX_RECORDING_BYTES:
                    cause = f"the file is larger than the limit of {MAX_RECORDING_BYTES >> 20} MiB"
                    raise HeatCallError("", cause)
                yield without_nul(block).replace("\ufeff", "").rstrip("\x1a")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise HeatCallError("", f"the gzip file is damaged: {error}") from None

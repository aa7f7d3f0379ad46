"""A recording's text, in blocks of whole lines, so that no more than one is held at a time."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from ...core.documents.text import MAX_RECORDING_BYTES, check_size, encoding_of, unpacked, without_nul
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

    def text(self) -> Iterator[str]:
        """In pieces, which cut only very long lines. The first piece decides the encoding."""
        with self.opener() as file, unpacked(file) as data:
            first = sample = data.read(_BLOCK)
            while len(first) == _BLOCK and not sample[-1:].isascii():
                sample = sample[:-4]  # it may end inside a character
            data.seek(0)
            with io.TextIOWrapper(data, encoding_of(sample), errors="replace") as text:
                while piece := text.read(_BLOCK) + text.readline(_BLOCK):
                    check_size(data.tell(), MAX_RECORDING_BYTES)
                    yield without_nul(piece).replace("\ufeff", "").rstrip("\x1a")

    def blocks(self) -> Iterator[tuple[int, str]]:
        """The pieces of its text, each after the number of its first line, and ending in a newline."""
        number = 1
        for piece in self.text():
            yield number, piece if piece.endswith("\n") else f"{piece}\n"
            number += piece.count("\n")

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

"""Saved state. What a part saves is one record, from which its writing, reading and checking follow.

A record is a dataclass or a NamedTuple, and each of its fields is a key on the disk:

    @saved_record
    class SavedGuard:
        called: bool = False
        rested_at: Annotated[Deadline, Key("rest")] = 0.0

A field is a number, text, a Literal, another record, or a list, tuple, set or dict of those. One that has no
default, or is `Needed`, is required. `load` names the value that it refuses, so that `salvage` can leave out
only that. What earlier releases saved in another shape is converted first, in `unit/upgrade.py`.

A part may be a subclass of its `saved_record`. The fields are then its own attributes: it calls `restore`
or `load_into` when it is made, and `dump` writes them as they stand.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from functools import cache, lru_cache
from math import inf
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from .documents import values
from .documents.schema import Invalid, Validator, list_of, mapping_of, optional, record, validate
from .documents.typed import Longest, Needed, Range, reader, unwrap
from .words import from_sentences, sentences_of

T = TypeVar("T")
_Writer = Callable[[Any, float], Any]


class Key:
    """The field's name on the disk, where that differs."""

    def __init__(self, name: str) -> None:
        self.name = name


class Most:
    """The most items that a collection may have."""

    def __init__(self, items: int) -> None:
        self.items = items


class Stored:
    """How a value is read, or written, where its type does not say."""

    def __init__(self, read: Validator[Any] | None = None, write: Callable[[Any], Any] | None = None) -> None:
        self.read, self.write = read, write


class AsList:
    """A record that is written as a list of its values."""


class NotSaved:
    """A field that is never written, and so starts at its default."""


class _IfSet: ...


class _Deadline: ...


class _Since: ...


class _OrNever: ...


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def saved_record(kind: type[T]) -> type[T]:
    """A dataclass that a part can be a subclass of: parts are equal only to themselves."""
    made: Any = dataclass(kind, eq=False, repr=False)
    for name in {x.name for x in fields(made)} & vars(made).keys():
        delattr(made, name)  # a class attribute of the same name slows every read
    return kind


def one_of(options: Iterable[str]) -> Stored:
    """Text that is one of some keywords."""
    return Stored(values.choice(options))


def rounded(digits: int | None) -> Stored:
    """A number that is written to so many decimals."""
    return Stored(write=lambda value: round(value, digits))


Text = Annotated[str, Stored(values.text())]
Prose = Annotated[str, Stored(lambda saved: _read_words(saved), lambda text: _write_words(text))]
"""Text from `core.words`, which is kept as its sentences if one of them has values."""
Name = Annotated[str, Stored(values.name)]
Count = Annotated[int, Range(0, inf)]
Amount = Annotated[float, Range(0, inf)]
Deadline = Annotated[Amount, _Deadline()]
"""An instant in memory, and on the disk the seconds that are left until it."""
DeadlineOrNever = Annotated[Deadline, _OrNever()]
"""The same, but null on the disk while it never comes."""
Since = Annotated[Amount, _Since()]
"""An instant in memory, and on the disk the seconds that have passed since it."""
IfSet = Annotated[T, _IfSet()]
"""A field that is left out while it has its default."""


def load(kind: type[T], document: object, section: str, now: float = 0.0) -> T:
    """Read a record, or raise `HeatCallError` with the path of the first bad value below `section`."""
    given = {} if document is None and _is_record(kind) else document
    return cast(T, validate(_reader(kind, now), given, section))


def dump(saved: object, now: float = 0.0) -> dict[str, Any]:
    """A record as plain data, which shares nothing with it."""
    kind: type = type(saved)
    return _record_writer(kind)(saved, now)


def restore(part: object, saved: object) -> None:
    """Give a part, which is a subclass of its record, the values that were saved."""
    kind: type = type(part)
    for each in _fields(kind):
        setattr(part, each.name, getattr(saved, each.name))


def load_into(part: object, document: object, section: str, now: float = 0.0) -> None:
    """`load` such a part's record, and `restore` it."""
    kind: type = type(part)
    restore(part, load(_record_class(kind), document, section, now))


def record_of(part: T, **changes: object) -> T:
    """A copy of such a part's record, with the values that it has to work out at each save."""
    kind: type = type(part)
    copy: T = object.__new__(_record_class(kind))
    restore(copy, part)
    for name, value in changes.items():
        setattr(copy, name, value)
    return copy


def split(document: object, names: Collection[str]) -> tuple[object, dict[str, object]]:
    """A section without some keys, and those keys: for records whose names come from a table."""
    if not isinstance(document, Mapping):
        return document, {}
    named = {name: document[name] for name in names if name in document}
    return {name: value for name, value in document.items() if name not in named}, named


class _Sentence(NamedTuple):
    key: Text | None
    values: dict[Text, object]
    text: Annotated[str, Longest(1000)]


def _read_words(saved: object) -> str:
    if isinstance(saved, list):
        return from_sentences(each._asdict() for each in _reader(list[_Sentence], 0.0)(saved))
    return cast(str, reader(Annotated[str, Longest(1000)])(saved))


def _write_words(text: str) -> object:
    sentences = sentences_of(text)
    return list(map(dict, sentences)) if any(each["values"] for each in sentences) else str(text)


class _Field(NamedTuple):
    name: str
    key: str
    declared: Any
    default: Any


def _is_record(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")


@cache
def _record_class(kind: type) -> Any:
    return next(base for base in kind.__mro__ if "__dataclass_fields__" in vars(base))


@cache
def _fields(kind: Any) -> list[_Field]:
    if hasattr(kind, "_fields"):
        defaults = dict.fromkeys(kind._fields, MISSING) | kind._field_defaults
    else:
        kind = _record_class(kind)
        given = [x for x in fields(kind) if x.init]
        defaults = {x.name: x.default if x.default_factory is MISSING else x.default_factory() for x in given}
    hints = get_type_hints(kind, include_extras=True)
    return [
        _Field(name, notes[Key].name if Key in notes else name, hints[name], default)
        for name, default in defaults.items()
        if NotSaved not in (notes := unwrap(hints[name])[1])
    ]


@lru_cache(maxsize=128)
def _record_reader(kind: Any, now: float) -> Validator[Any]:
    names = {x.key: x.name for x in _fields(kind)}
    read = record(
        lambda **given: kind(**{names[key]: value for key, value in given.items()}),
        {x.key: _reader(x.declared, now) for x in _fields(kind)},
        required=[x.key for x in _fields(kind) if x.default is MISSING or Needed in unwrap(x.declared)[1]],
    )

    def check(value: object) -> Any:
        if value is None:
            raise Invalid("is empty")
        return read(value)

    return check


def _reader(declared: Any, now: float) -> Validator[Any]:
    kind, notes = unwrap(declared)
    origin, members = get_origin(kind), get_args(kind)
    if Stored in notes and (read := notes[Stored].read):
        return optional(read) if NoneType in members else read
    if origin in (Union, UnionType):
        return optional(_reader(members[0], now))
    if origin is Literal:
        return values.choice(members)
    if origin in (dict, Mapping):
        return mapping_of(_reader(members[0], now), _reader(members[1], now))
    if origin is tuple and ... not in members:
        return _row([_reader(x, now) for x in members], len(members), lambda *cells: cells)
    if origin in (list, tuple, set, frozenset):
        items = list_of(_reader(members[0], now), notes[Most].items if Most in notes else 100_000)
        return lambda value: origin(items(value))
    if AsList in notes:
        cells = _fields(kind)
        return _row([_reader(x.declared, now) for x in cells], sum(x.default is MISSING for x in cells), kind)
    if _is_record(kind):
        return _record_reader(kind, now)
    plain = reader(declared)
    if _Since in notes:
        return lambda age: now - plain(age)
    if _Deadline in notes:
        return lambda left: inf if left is None and _OrNever in notes else now + plain(left)
    return plain


def _row(cells: list[Validator[Any]], least: int, build: Callable[..., T]) -> Validator[T]:
    def check(value: object) -> T:
        if not isinstance(value, list | tuple) or not least <= len(value) <= len(cells):
            raise Invalid(f"expected a list of {len(cells)} values")
        return build(*(cell(given) for cell, given in zip(cells, value, strict=False)))

    return check


@cache
def _record_writer(kind: Any) -> Callable[[Any, float], dict[str, Any]]:
    declared = _fields(kind)
    names = [(x.key, x.name) for x in declared]
    if_set = [(x.key, x.default) for x in declared if _IfSet in unwrap(x.declared)[1]]
    writers = [(x.key, write) for x in declared if (write := _writer(x.declared))]

    def write_record(saved: object, now: float) -> dict[str, Any]:
        document = {key: getattr(saved, name) for key, name in names}
        for key, default in if_set:
            if document[key] == default:
                del document[key]
        for key, write in writers:
            if (value := document.get(key)) is not None:
                document[key] = write(value, now)
        return document

    return write_record


def _writer(declared: Any) -> _Writer | None:
    """None, for a value that is written as it is."""
    kind, notes = unwrap(declared)
    origin, members = get_origin(kind), get_args(kind)
    write = notes[Stored].write if Stored in notes else None
    if _Deadline in notes:
        most, never = notes[Range].high, inf if _OrNever in notes else None
        return lambda at, now: None if at == never else min(max(at - now, 0.0), most)
    if _Since in notes:
        return lambda at, now: write(now - at) if write else now - at
    if write:
        return lambda value, now: write(value)
    if origin in (Union, UnionType):
        return _writer(members[0])
    if origin in (set, frozenset):
        return lambda items, now: sorted(items)
    if origin in (dict, Mapping):
        each = _writer(members[1])
        return lambda items, now: {
            key: each(x, now) if each and x is not None else x for key, x in items.items()
        }
    if origin in (list, tuple):
        each = _writer(members[0]) if origin is list or ... in members else None
        return lambda items, now: [each(x, now) for x in items] if each else list(items)
    if AsList in notes:
        return lambda value, now: list(dump(value, now).values())
    return _record_writer(kind) if _is_record(kind) else None

"""A line from the engine as an object of `_replies.py`."""

import functools
import json
from collections.abc import Callable
from dataclasses import is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from . import _replies
from ._errors import CommandError, EngineError

Converter = Callable[[Any], Any]

# Unlike `json.loads`, this spends no time on the encoding or on white space.
_decode = json.JSONDecoder().raw_decode


def parse(line: bytes) -> Any:
    """Returns a `Reply`. An error is raised."""
    try:
        reply = _decode(line.decode())[0]
        kind = reply["type"]
    except (ValueError, LookupError, TypeError):
        raise EngineError(f"the engine sent {line[:80]!r}, which is not a reply") from None
    if kind == "error":
        raise CommandError(reply["error"], reply["message"])
    if kind in _replies.ONLY_FIELD:
        return reply.get(_replies.ONLY_FIELD[kind])
    return _reply_converter(kind)(reply)


@functools.cache
def _reply_converter(kind: str) -> Converter:
    if convert := _converter(getattr(_replies, kind.title(), None)):
        return convert
    raise EngineError(f"the engine sent a reply of type {kind!r}, which is newer than this package")


def _converter(hint: Any) -> Converter | None:
    """What turns a JSON value into one of this type. `None` if it is one already."""
    if is_dataclass(hint):
        return _class_converter(hint)
    if get_origin(hint) is tuple:
        return tuple
    if get_origin(hint) is UnionType:
        return _converter(get_args(hint)[0])
    if get_origin(hint) is list and (convert := _converter(get_args(hint)[0])):
        return lambda items: list(map(convert, items))
    return None


def _class_converter(record: Any) -> Converter:
    hints = get_type_hints(record)
    converters = {name: convert for name, hint in hints.items() if (convert := _converter(hint))}
    if record is _replies.Rules:
        converters["cascade"] = "on".__eq__

    def build(values: dict[str, Any]) -> Any:
        # This drops the keys that every reply has, and any that a later engine adds.
        if not values.keys() <= hints.keys():
            values = {name: value for name, value in values.items() if name in hints}
        for name, convert in converters.items():
            if name in values:
                values[name] = convert(values[name])
        return record(**values)

    return build

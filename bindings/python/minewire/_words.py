"""Python values as the words of a command. No value can become two words, or two lines."""

import operator
import re
from collections.abc import Hashable, Iterable
from typing import Any, Literal, SupportsIndex, get_args

from . import _native

View = Literal["board", "diff", "none"]
First = Literal["safe", "zero", "any"]
Effort = Literal["fast", "strong", "deep"]
Fair = bool | Literal["off", "on", "strict"]
Labels = Literal["xy", "a1"]
PictureKind = Literal["text", "svg", "emoji"]
Language = Literal["en", "zh"]
NoGuess = bool | Literal["off", "on", "easy", "medium", "hard"]
Seed = str | SupportsIndex
Cell = tuple[SupportsIndex, SupportsIndex]
# Rows of text, or rows of cells as nested lists or an array have them.
Rows = str | Iterable[str] | Iterable[Iterable[Any]]

_LAYOUT_MARKS = {False: ".", True: "M"}
_POSITION_MARKS = {-1: ".", **{count: str(count) for count in range(9)}, 9: "X"}
_BARE_WORD = re.compile(r"[^ \t\r\n\0#=]+")
_COMMAND = re.compile(r"[ \t]*([^ \t\r\n#\ufeff][^ \t\r\n]*)([^\r\n]*)")


def number(value: SupportsIndex) -> int:
    return int(operator.index(value))


def word(name: str, value: Seed) -> str:
    return _native.line("", "", options={name: value}).partition("=")[2]


def cell(value: object) -> str:
    if not isinstance(value, Iterable) or len(items := list(value)) != 2:
        raise TypeError(f"a cell is a pair (x, y), not {value!r}")
    return f"{number(items[0])},{number(items[1])}"


def start(value: object) -> str | None:
    return None if value is None else cell(value)


def cells(values: Iterable[Cell]) -> str:
    return "".join(f" {cell(value)}" for value in values)


def cell_if_given(x: SupportsIndex | None, y: SupportsIndex | None) -> str:
    return "" if x is None and y is None else f" {cell((x, y))}"


def picture(kind: str) -> str:
    if kind not in get_args(PictureKind):
        raise ValueError(f"kind must be one of {get_args(PictureKind)}, not {kind!r}")
    return kind


def layout(value: Rows) -> str:
    return _rows(value, _LAYOUT_MARKS, "a layout holds '.' and 'M', or 0 and 1")


def position(value: Rows) -> str:
    return _rows(value, _POSITION_MARKS, "a position holds characters, or numbers from -1 to 9")


def _rows(value: Any, marks: dict[Any, str], rule: str) -> str:
    if not isinstance(value, str):
        rows = value.tolist() if hasattr(value, "tolist") else list(value)
        try:
            value = "/".join(rows)
        except TypeError:  # Some row is a list of cells, and not yet text.
            value = "/".join("".join(_mark(cell, marks, rule) for cell in row) for row in rows)
    return bare("the rows, joined by '/',", value)


def _mark(cell: Any, marks: dict[Any, str], rule: str) -> str:
    if isinstance(cell, str) and len(cell) == 1:
        return cell
    # True equals 1, but a layout's booleans are no position.
    is_misplaced = isinstance(cell, bool) and marks is _POSITION_MARKS
    if is_misplaced or not isinstance(cell, Hashable) or cell not in marks:
        raise ValueError(f"{rule}, not {cell!r:.40}")
    return marks[cell]


def bare(name: str, value: str) -> str:
    """A word that stands alone, and so must not look like an option or a comment."""
    if not _BARE_WORD.fullmatch(value):
        raise ValueError(f"{name} must be one word without '=' or '#', not {value[:80]!r}")
    return value


def command(line: str, extra: str = "") -> str:
    """A line that gets exactly one reply, with `extra` placed where no comment can hide it."""
    match = _COMMAND.fullmatch(line)
    if not match:
        raise ValueError(f"a command is one line that is not blank or a comment: {line[:80]!r}")
    return f"{match[1]}{extra}{match[2]}"

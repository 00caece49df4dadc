"""Sets of single positions, each of which takes logic of a given grade."""

import json
from typing import Any, Literal, SupportsIndex

from . import _native, _words

Grade = Literal["easy", "medium", "hard", "guess"]
Split = Literal["train", "test"]


def puzzles(
    game: str,
    grade: Grade,
    count: SupportsIndex,
    *,
    split: Split | None = None,
    salt: str = "",
    scattered: bool = False,
) -> list[dict[str, Any]]:
    """The puzzles that `minewire puzzles --count` prints, for a `game` such as "beginner".

    They differ even when turned or mirrored. If there are too few, `CommandError` says how many.
    """
    return gather(game, grade, count, split, salt, scattered, needs_mine=False)


def gather(
    game: str,
    grade: Grade,
    count: SupportsIndex,
    split: Split | None,
    salt: str,
    scattered: bool,
    needs_mine: bool,
) -> list[dict[str, Any]]:
    if (wanted := _words.number(count)) < 0:
        raise ValueError(f"count cannot be negative, but is {wanted}")
    salt = "" if salt == "" else _words.word("salt", salt)
    arguments = (game, grade, split), (bool(scattered), needs_mine), wanted, salt
    found: list[dict[str, Any]] = json.loads(_native.puzzles(*arguments))
    return found

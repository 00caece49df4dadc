"""Sets of single positions, each of which takes logic of a given grade."""

import json
import sys
import time
from typing import Any, Literal, SupportsIndex

from . import _native, _words

Grade = Literal["easy", "medium", "hard", "guess"]
Split = Literal["train", "test", "all"]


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

    The default split is "train". If there are too few, `CommandError` says how many.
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
    began = time.monotonic()

    def show(found: int) -> None:
        """A progress bar, once the wait is long enough to wonder about."""
        if time.monotonic() > began + 1 and sys.stderr and sys.stderr.isatty():
            bar, end = "#" * (30 * found // wanted), "\n" if found == wanted else ""
            print(f"\r[{bar:30}] {found}/{wanted} puzzles", end=end, file=sys.stderr, flush=True)

    arguments = (game, grade, split or "train"), (bool(scattered), needs_mine), wanted, salt, show
    found: list[dict[str, Any]] = json.loads(_native.puzzles(*arguments))
    return found

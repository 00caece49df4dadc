"""What the single and the vector environment share: their arguments."""

import sys
from collections.abc import Collection
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _native, _words
from .._words import Fair, First, NoGuess

Board = NDArray[np.int8]
Info = dict[str, Any]

HIDDEN = -1
EXPLODED = 9
METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


class Task:
    def __init__(
        self,
        size: tuple[int, int, int],
        first: First | None,
        cascade: bool,
        noguess: NoGuess,
        fair: Fair,
        start: tuple[int, int] | None,
        max_noops: int | None,
        max_steps: int | None,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f"render_mode must be one of {METADATA['render_modes']}")
        width, height, mines = map(_words.number, size)
        rules = {"first": first, "cascade": cascade, "noguess": noguess, "fair": fair}
        self.rules = (
            _native.line(
                f"{width} {height} {mines}", "", options={**rules, "start": _words.start(start)}
            ),
            _limit("max_noops", max_noops),
            _limit("max_episode_steps", max_steps),
        )
        self.shape = (height, width)
        self.cells = width * height
        # A seed has 53 bits, which tensors and JSON both hold exactly. A pickle may keep all 64.
        self.seed_shift = 11

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(HIDDEN, EXPLODED, self.shape, np.int8)


def check_options(options: Info, known: Collection[str]) -> None:
    if unknown := options.keys() - known:
        raise ValueError(f"reset has no option {min(map(repr, unknown))}: it has {sorted(known)}")


def episode_seed(value: Any) -> int:
    seed = int(value) if isinstance(value, str) else _words.number(value)
    if not 0 <= seed < 1 << 64:
        raise ValueError(f"an episode's seed is 0 to 2**64 - 1, not {seed}")
    return seed


def _limit(name: str, value: int | None) -> int | None:
    if value is not None and _words.number(value) < 1:
        raise ValueError(f"{name} must be at least 1")
    return None if value is None else min(_words.number(value), sys.maxsize)

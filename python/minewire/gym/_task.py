"""What the single and the vector environment share: the rules, and the engine's bytes as arrays."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _words
from .._errors import Error
from .._pipe import ChildPipe
from .._replies import First, NoGuess, parse
from ._picture import paint

Board = NDArray[np.int8]

HIDDEN = -1
EXPLODED = 9
MINE_REWARD = -1.0
METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

# The mines that a reply discloses at the end stay hidden.
_CODES = bytes.maketrans(b"012345678X.M", bytes([*range(9), EXPLODED, 255, 255]))
# How many seeds to try for a `start` that does not end the game at once.
_DEALS = 1000


class Task:
    def __init__(
        self,
        width: int,
        height: int,
        mines: int,
        first: First | None,
        cascade: bool,
        noguess: NoGuess,
        start: tuple[int, int] | None,
        max_noops: int | None,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f"render_mode must be one of {METADATA['render_modes']}")
        width, height, mines = map(_words.number, (width, height, mines))
        rules = _words.options(first=first, cascade=cascade, noguess=noguess, start=start)
        self.shape = (height, width)
        self.cells = width * height
        self.safe_cells = self.cells - mines
        self.max_noops = self.cells if max_noops is None else _words.number(max_noops)
        if self.max_noops < 1:
            raise ValueError("max_noops must be at least 1")
        self.has_start = start is not None
        self.render_mode = render_mode
        self.pipe = ChildPipe()
        self.new = f"new {width} {height} {mines}{rules.replace('%', '%%')} seed=%d".encode()
        # A state ends with the board: rows in quotes between commas, then `]}` and a line feed.
        self.tail = -(height * (width + 3) + 2)
        parse(self.pipe.ask(self.new % 0 + b" view=none\n"))

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(HIDDEN, EXPLODED, self.shape, np.int8)

    def deal(self, random: np.random.Generator, tag: bytes) -> tuple[int, bytes]:
        """Starts a game that needs at least one move, and returns its seed and its reply."""
        for _ in range(_DEALS):
            seed = draw_seed(random)
            reply = self.pipe.ask(self.new % seed + tag)
            if not (self.has_start and parse(reply).is_over):
                return seed, reply
        raise Error("the start cell ends every game at once: change the size or the rules")

    def codes(self, reply: bytes) -> bytearray:
        """The observation's bytes, from one state or from several tails joined."""
        return bytearray(reply.translate(_CODES, b'",]}\n'))

    def render(self, board: Board, tag: bytes) -> Any:
        if self.render_mode == "ansi":
            return parse(self.pipe.ask(b"render" + tag))
        return paint(board) if self.render_mode == "rgb_array" else None


def draw_seed(random: np.random.Generator) -> int:
    return int(random.bit_generator.random_raw())


def check(reply: bytes) -> bytes:
    """Raises the reply if it is an error."""
    if not reply.startswith(b'{"ok":true'):
        parse(reply)
    return reply

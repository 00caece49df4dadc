"""The tags, such as ` game=py:0`, that tell the client's games apart in an engine."""

import contextlib
import itertools

from ._pipe import Pipe


class Tags:
    """Hands out tags, and takes back those of games that were closed or dropped."""

    def __init__(self, pipe: Pipe) -> None:
        self.pipe = pipe
        self._fresh = map(" game=py:{}".format, itertools.count())
        self._spare: list[str] = []

    def take(self) -> str:
        """A tag for a new game, which replaces one dropped game. The others are closed."""
        dropped = []
        with contextlib.suppress(IndexError):
            while True:
                dropped.append(self._spare.pop())
        tag = dropped.pop() if dropped else next(self._fresh)
        if dropped:
            self.pipe.ask_many([f"close{other}\n".encode() for other in dropped])
        return tag

    def give_back(self, tag: str) -> None:
        """It sends no command, since the collector may call it in the middle of one."""
        self._spare.append(tag)

"""The names that the client's games have in an engine."""

import contextlib
import itertools

from ._pipe import Pipe


class Names:
    """Hands out names, and takes back those of games that were closed or dropped."""

    def __init__(self, pipe: Pipe) -> None:
        self.pipe = pipe
        self._fresh = map("py:{}".format, itertools.count())
        self._spare: list[str] = []

    def take(self) -> str:
        """A name for a new game, which replaces one dropped game. The others are closed."""
        dropped = []
        with contextlib.suppress(IndexError):
            while True:
                dropped.append(self._spare.pop())
        name = dropped.pop() if dropped else next(self._fresh)
        if dropped:
            self.pipe.ask_many([f"close game={other}\n".encode() for other in dropped])
        return name

    def give_back(self, name: str) -> None:
        """It sends no command, since the collector may call it in the middle of one."""
        self._spare.append(name)

"""The tags, such as ` game=py:0`, that tell the client's games apart in an engine."""

import contextlib
import itertools

from ._errors import CommandError
from ._link import Link


class Tags:
    """Hands out tags, and takes back those of games that were closed or dropped."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self._fresh = map(" game=py:{}".format, itertools.count())
        self._returned: list[str] = []

    def take(self) -> str:
        """A tag for a new game. It reuses one returned tag, and closes the games of the others."""
        dropped = []
        # Another thread may empty the list at any time, so testing it before `pop` would not do.
        with contextlib.suppress(IndexError):
            while True:
                dropped.append(self._returned.pop())
        tag = dropped.pop() if dropped else next(self._fresh)
        for other in dropped:
            # The game may have been closed by name, in a batch.
            with contextlib.suppress(CommandError):
                self.link.call(f"close{other}")
        return tag

    def give_back(self, tag: str) -> None:
        """It sends no command, since the garbage collector may call it in the middle of one."""
        self._returned.append(tag)

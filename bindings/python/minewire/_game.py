"""One game in an engine."""

import contextlib
import copy
import itertools
from collections.abc import Callable, Iterable
from typing import Any, Literal, SupportsIndex

from . import _native, _words
from ._errors import CommandError, EngineError
from ._parse import parse
from ._pipe import Pipe
from ._replies import Analysis, Evaluation, Explanation, Hint, Reply, Review, State, Stats
from ._words import Cell, Effort, Language, PictureKind, Seed, View

# An engine in this process, or one down a pipe.
Link = _native.Engine | Pipe


class Tags:
    """Hands out the tags, such as ` game=py:0`, that tell the client's games apart in an engine."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self._fresh = map(" game=py:{}".format, itertools.count())
        # Those of closed and dropped games. The garbage collector may add one in the middle of a
        # command, so their games are closed later.
        self.returned: list[str] = []

    def take(self) -> str:
        """A tag for a new game. It reuses one returned tag, and closes the games of the others."""
        # Another thread may empty the list at any time, so testing it before `pop` would not do.
        try:
            tag = self.returned.pop()
        except IndexError:
            return next(self._fresh)
        while self.returned:
            # The game may have been closed by name, in a batch.
            with contextlib.suppress(IndexError, CommandError):
                self.link.send("close", self.returned.pop())
        return tag


class Game:
    """A game from `Engine.new` or `Engine.load`. `x` is the column and `y` the row, from 0.

    `state` is the latest state, and `seed` is the seed if the engine told it. A game that is closed
    or dropped gives up its place in the engine.
    """

    state: State
    seed: str | None
    _tag: str | None = None

    def __init__(self, tags: Tags, tag: str, *begin: Any) -> None:
        """Not for users, who call `Engine.new`. It sends `begin`. A bot's game has no `tag`."""
        self._tags, self._tag = tags, tag
        self._send = tags.link.send
        self._change: Callable[..., State] = self._send
        self.state = self._change(*begin)
        self.seed = self.state.seed

    def reveal(self, x: SupportsIndex, y: SupportsIndex, *, view: View | None = None) -> State:
        self.state = state = self._change("reveal", self._tag, (x, y), view)
        return state

    def flag(self, x: SupportsIndex, y: SupportsIndex, *, view: View | None = None) -> State:
        self.state = state = self._change("flag", self._tag, (x, y), view)
        return state

    def unflag(self, x: SupportsIndex, y: SupportsIndex, *, view: View | None = None) -> State:
        self.state = state = self._change("unflag", self._tag, (x, y), view)
        return state

    def chord(self, x: SupportsIndex, y: SupportsIndex, *, view: View | None = None) -> State:
        self.state = state = self._change("chord", self._tag, (x, y), view)
        return state

    def undo(
        self,
        moves: SupportsIndex | None = None,
        *,
        to: SupportsIndex | None = None,
        view: View | None = None,
    ) -> State:
        """Takes back one move, or `moves` of them, or goes back `to` a move count."""
        count = () if moves is None else (moves,)
        options = None if to is None else {"to": to}
        self.state = state = self._change("undo", self._tag, count, view, options)
        return state

    def auto(
        self, *, guess: bool = False, effort: Effort | None = None, view: View | None = None
    ) -> State:
        """Opens every provably safe cell, or with `guess` plays to the end."""
        self.state = state = self._change(
            "auto", self._tag, view=view, options={"guess": guess, "effort": effort}
        )
        return state

    def show(self, *, view: View | None = None) -> State:
        self.state = state = self._change("show", self._tag, (), view)
        return state

    def render(self, kind: PictureKind = "text", *, odds: bool = False) -> str:
        picture: str = self._send(
            f"render {_words.picture(kind)}", self._tag, options={"odds": odds}
        )
        return picture

    def analyze(self, *, mines: Literal["any"] | None = None, view: View | None = None) -> Analysis:
        """The odds, or with `mines="any"` just what the numbers alone prove."""
        analysis: Analysis = self._send("analyze", self._tag, view=view, options={"mines": mines})
        return analysis

    def hint(self, *, effort: Effort | None = None) -> Hint:
        options = None if effort is None else {"effort": effort}
        hint: Hint = self._send("hint", self._tag, (), None, options)
        return hint

    def explain(
        self,
        x: SupportsIndex | None = None,
        y: SupportsIndex | None = None,
        *,
        flags: bool | None = None,
        lang: Language | None = None,
    ) -> Explanation:
        """Why a hidden cell is safe, is a mine, or is a guess. The default is `hint`'s cell."""
        command = f"explain{_words.cell_if_given(x, y)}"
        options = {"flags": flags, "lang": lang}
        explanation: Explanation = self._send(command, self._tag, options=options)
        return explanation

    def evaluate(self, cells: Iterable[Cell] = (), *, effort: Effort | None = None) -> Evaluation:
        """Rates the given hidden cells, as `(x, y)`, or else the serious candidates."""
        command = f"evaluate{_words.cells(cells)}"
        evaluation: Evaluation = self._send(command, self._tag, options={"effort": effort})
        return evaluation

    def sample(self, count: SupportsIndex, *, seed: Seed | None = None) -> list[list[str]]:
        """Layouts drawn evenly from all that fit the visible cells."""
        layouts: list[list[str]] = self._send("sample", self._tag, (count,), options={"seed": seed})
        return layouts

    def review(
        self,
        *,
        effort: Effort | None = None,
        explain: bool | None = None,
        lang: Language | None = None,
    ) -> Review:
        """Judges each reveal and chord made so far. With `explain`, it gives the reasons too."""
        review: Review = self._send(
            "review", self._tag, options={"effort": effort, "explain": explain, "lang": lang}
        )
        return review

    def copy(self, *, redeal: Seed | None = None) -> "Game":
        """An independent copy. With `redeal`, its hidden mines are drawn afresh from that seed."""
        words, tag = _native.line("", self._tag, options={"redeal": redeal}), self._tags.take()
        twin = Game(self._tags, tag, f"copy {tag.removeprefix(' game=')}", words)
        twin.seed = self.seed if redeal is None else None
        return twin

    def peek(self) -> list[str]:
        """Where the mines are: rows of `.` and `M`."""
        layout: list[str] = self._send("peek", self._tag)
        return layout

    def stats(self, *, zini: bool | None = None) -> Stats:
        stats: Stats = self._send("stats", self._tag, options={"zini": zini})
        return stats

    def save(self) -> list[str]:
        """The protocol lines that rebuild this game, for `Engine.restore` or any engine."""
        return [line.removesuffix(self._tag) for line in self._send("save", self._tag)]

    def batch(
        self, lines: Iterable[str], *, keep_errors: bool = False
    ) -> list[Reply | CommandError]:
        """Like `Engine.batch`, with every line applied to this game."""
        replies = exchange(self._tags.link, lines, _native.line("", self._tag), keep_errors=True)
        states = (reply for reply in reversed(replies) if isinstance(reply, State))
        self.state = next(states, self.state)
        return replies if keep_errors else _without_errors(replies)

    def close(self) -> None:
        if self._tag:
            with contextlib.suppress(EngineError):
                self._send("close", self._tag)
        self.__del__()

    def __del__(self) -> None:
        if self._tag:
            self._tags.returned.append(self._tag)
        self._tag = None

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __copy__(self) -> "Game":
        twin = self.copy()
        twin.state = copy.deepcopy(self.state)
        return twin

    def __deepcopy__(self, _: object) -> "Game":
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.save(), self.state, self.seed)

    def __repr__(self) -> str:
        state = self.state
        return f"<Game {state.width}x{state.height}/{state.mines} {state.status}>"

    def __str__(self) -> str:
        return repr(self) if self._tag is None else self.render()

    def _repr_svg_(self) -> str | None:
        """Jupyter shows this."""
        return None if self._tag is None else self.render("svg")


def in_new_engine(line: str) -> Game:
    tags = Tags(_native.Engine())
    tag = tags.take()
    return Game(tags, tag, line, tag)


def _unpickle(script: list[str], state: State, seed: str | None) -> Game:
    """Pickles name this function, so it keeps its name and its place."""
    game = in_new_engine(script[0])
    game.batch(script[1:])
    game.state, game.seed = state, seed
    return game


def exchange(
    link: Link, lines: Iterable[str], tag: str, keep_errors: bool
) -> list[Reply | CommandError]:
    if isinstance(lines, str):
        raise TypeError("give a list of lines, not one string")
    replies = []
    for line in link.ask_many([f"{_words.command(line, tag)}\n".encode() for line in lines]):
        try:
            replies.append(parse(line))
        except CommandError as error:
            replies.append(error)
    return replies if keep_errors else _without_errors(replies)


def _without_errors(replies: list[Reply | CommandError]) -> list[Reply | CommandError]:
    for reply in replies:
        if isinstance(reply, CommandError):
            raise reply
    return replies

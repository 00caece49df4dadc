"""The engine, and the commands that need no game."""

import os
import weakref
from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, cast, overload

from . import _arrays, _native, _words
from ._arrays import Observation
from ._errors import CommandError
from ._game import Game, Link, Tags, exchange
from ._pipe import ChildPipe, Pipe, arena_pipe
from ._replies import Analysis, Evaluation, Explanation, Hello, Hint, Reply
from ._words import (
    Cell,
    Effort,
    Fair,
    First,
    Labels,
    Language,
    NoGuess,
    PictureKind,
    Rows,
    Seed,
    View,
)

Preset = Literal["beginner", "intermediate", "expert"]
Options = dict[str, Any]
_PRESETS = ("beginner", "intermediate", "expert")


class Engine:
    """An engine in this process, or else the `program` that is given. It is a context manager.

    Under `minewire arena` it talks to the arena instead, unless a `program` is given. There `new`
    gets the arena's next board, and raises `SystemExit(0)` when none is left. It talks to
    `minewire check --bot` in the same way. Under neither does it write the transcript `record`.
    Under `minewire check --run` it is always a program, which reports to the check.
    """

    def __init__(
        self,
        program: str | os.PathLike[str] | None = None,
        *,
        record: str | os.PathLike[str] | None = None,
    ) -> None:
        arena = None if program else arena_pipe()
        is_local = not program and record is None and not os.environ.get("MINEWIRE_CHECK")
        link = arena or (_native.Engine() if is_local else ChildPipe(program, record=record))
        self._tags = Tags(link)
        # A referee keeps one game at a time, which has no name.
        self._is_refereed = arena is not None and arena.is_refereed
        self._is_checked = arena is not None and not arena.is_refereed

    @classmethod
    def player(cls, game: str, *, seed: Seed | None = None, allow: Iterable[str] = ()) -> "Engine":
        """An engine for a player who is not trusted, as `minewire --player` is.

        `game` is the board and its rules, such as "expert first=zero". The engine's `new` then
        ignores its arguments, and starts the next such game.
        """
        options = ["--player", f"--game={game}"]
        options += [] if seed is None else [f"--seed={_words.word('seed', seed)}"]
        words = allow if isinstance(allow, str) else ",".join(allow)
        options += [f"--allow={words}"] if words else []
        engine = cls.__new__(cls)
        engine._tags = Tags(ChildPipe(None, options))
        engine._is_refereed, engine._is_checked = True, False
        return engine

    @property
    def _link(self) -> Link:
        """After a fork, the child starts a program of its own, with no games."""
        link = self._tags.link
        if type(link) is ChildPipe and link.is_inherited and not link.is_closed:
            self._tags = Tags(link := ChildPipe(*link.command))
        return link

    def new(
        self,
        width: SupportsIndex | Preset,
        height: SupportsIndex | None = None,
        mines: SupportsIndex | None = None,
        *,
        seed: Seed | None = None,
        first: First | None = None,
        cascade: bool | None = None,
        noguess: NoGuess | None = None,
        fair: Fair | None = None,
        start: Cell | None = None,
        labels: Labels | None = None,
        view: View | None = None,
    ) -> Game:
        """Starts a game of a size, `new(9, 9, 10)`, or of a preset, `new("expert")`."""
        size: tuple[SupportsIndex, ...]
        if isinstance(width, str) and width in _PRESETS and height is None and mines is None:
            command, size = f"new {width}", ()
        elif isinstance(width, str) or height is None or mines is None:
            raise TypeError(f"give width, height and mines, or one of {_PRESETS}")
        else:
            command, size = "new", (width, height, mines)
        options = {
            "seed": seed,
            "first": first,
            "cascade": cascade,
            "noguess": noguess,
            "fair": fair,
            "start": _words.start(start),
            "labels": labels,
        }
        return self._begin(command, size, view, options)

    def load(
        self,
        layout: Rows,
        *,
        cascade: bool | None = None,
        fair: Fair | None = None,
        start: Cell | None = None,
        labels: Labels | None = None,
        position: Rows | None = None,
        view: View | None = None,
    ) -> Game:
        """Starts a game on rows of `.` and `M`, or of booleans, with `position` already open."""
        options = {
            "cascade": cascade,
            "fair": fair,
            "start": _words.start(start),
            "position": None if position is None else _words.position(position),
            "labels": labels,
        }
        return self._begin(f"load {_words.layout(layout)}", (), view, options)

    def restore(self, script: str | Iterable[str]) -> Game:
        """Rebuilds a game from the lines of a `save`: a list, one text, or an open file."""
        if not isinstance(script, str):
            script = "\n".join(line.rstrip("\r\n") for line in script)
        begin, *moves = _native.clean_script(script)
        game = self._begin(begin)
        game.batch(moves)
        return game

    @overload
    def analyze(self, position: Observation, mines: SupportsIndex | Literal["any"]) -> Any: ...
    @overload
    def analyze(self, position: Rows, mines: SupportsIndex | Literal["any"]) -> Analysis: ...
    def analyze(self, position: Rows | Observation, mines: SupportsIndex | Literal["any"]) -> Any:
        """The odds in a position: rows of `0` to `8` and `.`. With "any" mines, only the proofs.

        For an observation `probability` is an array, with NaN on open cells. A batch gives a list.
        """
        return self._ask("analyze", position, mines, {})

    @overload
    def hint(
        self, position: Observation, mines: SupportsIndex, *, effort: Effort | None = None
    ) -> Any: ...
    @overload
    def hint(
        self, position: Rows, mines: SupportsIndex, *, effort: Effort | None = None
    ) -> Hint: ...
    def hint(
        self, position: Rows | Observation, mines: SupportsIndex, *, effort: Effort | None = None
    ) -> Any:
        """The next cell to open in a position or an observation. A batch gives a list."""
        return self._ask("hint", position, mines, {"effort": effort})

    def explain(
        self,
        position: Rows | Observation,
        mines: SupportsIndex | Literal["any"],
        x: SupportsIndex | None = None,
        y: SupportsIndex | None = None,
        *,
        flags: bool | None = None,
        lang: Language | None = None,
        labels: Labels | None = None,
    ) -> Explanation:
        """Why a hidden cell is safe, is a mine, or is a guess. A batch gives a list."""
        command = f"explain{_words.cell_if_given(x, y)}"
        options = {"flags": flags, "lang": lang, "labels": labels}
        explanation: Explanation = self._ask(command, position, mines, options)
        return explanation

    @overload
    def evaluate(
        self,
        position: Observation,
        mines: SupportsIndex,
        cells: Iterable[Cell] = (),
        *,
        effort: Effort | None = None,
    ) -> Any: ...
    @overload
    def evaluate(
        self,
        position: Rows,
        mines: SupportsIndex,
        cells: Iterable[Cell] = (),
        *,
        effort: Effort | None = None,
    ) -> Evaluation: ...
    def evaluate(
        self,
        position: Rows | Observation,
        mines: SupportsIndex,
        cells: Iterable[Cell] = (),
        *,
        effort: Effort | None = None,
    ) -> Any:
        """Rates the given hidden cells, or else the serious candidates. A batch gives a list."""
        return self._ask(f"evaluate{_words.cells(cells)}", position, mines, {"effort": effort})

    @overload
    def sample(
        self,
        position: Observation,
        mines: SupportsIndex,
        count: SupportsIndex,
        *,
        seed: Seed | None = None,
    ) -> Any: ...
    @overload
    def sample(
        self,
        position: Rows,
        mines: SupportsIndex,
        count: SupportsIndex,
        *,
        seed: Seed | None = None,
    ) -> list[list[str]]: ...
    def sample(
        self,
        position: Rows | Observation,
        mines: SupportsIndex,
        count: SupportsIndex,
        *,
        seed: Seed | None = None,
    ) -> Any:
        """Layouts drawn evenly from all that fit. For an observation, an array of booleans."""
        found = self._ask(f"sample {_words.number(count)}", position, mines, {"seed": seed})
        if (boards := _arrays.codes(position)) is None:
            return found
        if boards.ndim == 2:
            return _arrays.mines(found, boards.shape)
        return [_arrays.mines(layouts, boards.shape[1:]) for layouts in found]

    def render(
        self,
        position: Rows | Observation,
        mines: SupportsIndex,
        kind: PictureKind = "text",
        *,
        odds: bool = False,
        labels: Labels | None = None,
    ) -> str:
        command = f"render {_words.picture(kind)}"
        picture: str = self._ask(command, position, mines, {"odds": odds, "labels": labels})
        return picture

    def hello(self) -> Hello:
        hello: Hello = self._link.send("hello", "")
        return hello

    def help(self, command: str | None = None) -> str:
        topic = "" if command is None else _words.bare("command", command)
        text: str = self._link.send(f"help {topic}", "")
        return text

    def batch(
        self, lines: Iterable[str], *, keep_errors: bool = False
    ) -> list[Reply | CommandError]:
        """Sends any number of protocol lines at once, and returns their replies.

        All are run, and then the first error is raised. With `keep_errors`, errors are listed.
        """
        if self._is_refereed and not isinstance(lines, str):
            lines = list(lines)
            if any(line.lower().split()[:1] == ["new"] for line in lines):
                self._retire_last_game()
        return exchange(self._link, lines, "", keep_errors)

    def close(self) -> None:
        """Frees its games, and ends its process if it has one."""
        self._tags.link.close()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(
        self, command: str, position: Any, mines: SupportsIndex | str, options: Options
    ) -> Any:
        if (boards := _arrays.codes(position)) is not None:
            return self._link.send_about(boards, command, mines, options)
        subject = {"position": _words.position(position), "mines": mines}
        return self._link.send(command, "", options=subject | options)

    def _begin(self, command: str, *words: Any) -> Game:
        link, tags = self._link, self._tags
        tag = "" if self._is_refereed else tags.take()
        # This comment asks `minewire check --bot` for its file's next board.
        comment = " # any board" if self._is_checked and words and command[:3] == "new" else ""
        game = Game(tags, tag, command, tag + comment, *words)
        if self._is_refereed:
            self._retire_last_game()
            cast(Pipe, link).last_game = weakref.ref(game)
        return game

    def _retire_last_game(self) -> None:
        """A referee keeps one game, so an older `Game` must not play the one that replaces it."""
        if game := cast(Pipe, self._link).last_game():
            game.close()

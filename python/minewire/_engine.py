"""The engine, and the commands that need no game."""

import os
import re
from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex

from . import _words
from ._errors import CommandError
from ._game import Game, exchange
from ._pipe import ChildPipe, Pipe, arena_pipe
from ._replies import Analysis, Effort, Evaluation, First, Hello, Hint, NoGuess, Reply, View, parse
from ._tags import Tags
from ._words import Cell, Rows, Seed

Preset = Literal["beginner", "intermediate", "expert"]
_GAME_OPTION = re.compile(r"[ \t]game=[^ \t]+", re.IGNORECASE)
_PRESETS = ("beginner", "intermediate", "expert")


class Engine:
    """A running engine. Close it, or use it in a `with` block.

    Under `minewire arena` it talks to the arena instead, unless a `program` is given. There `new`
    gets the arena's next board, and raises `SystemExit(0)` when none is left. It talks to
    `minewire check --bot` in the same way. Under neither does it write the transcript `record`.
    """

    def __init__(
        self,
        program: str | os.PathLike[str] | None = None,
        *,
        record: str | os.PathLike[str] | None = None,
    ) -> None:
        arena = None if program else arena_pipe()
        self._last_tags = Tags(arena or ChildPipe(program, record=record))
        # A referee keeps one game at a time, which has no name.
        self._is_refereed = arena is not None and arena.is_refereed

    @classmethod
    def player(cls, game: str, *, seed: Seed | None = None, allow: Iterable[str] = ()) -> "Engine":
        """An engine for a player who is not trusted, as `minewire --player` is.

        `game` is the words of `new`, and `new` deals its next board whatever it is given.
        """
        options = ["--player", f"--game={game}"]
        options += [] if seed is None else [f"--seed={_words.word('seed', seed)}"]
        words = allow if isinstance(allow, str) else ",".join(allow)
        options += [f"--allow={words}"] if words else []
        engine = cls.__new__(cls)
        engine._last_tags, engine._is_refereed = Tags(ChildPipe(None, options)), True
        return engine

    @property
    def _tags(self) -> Tags:
        """After a fork, the child gets an engine of its own, with no games."""
        pipe = self._last_tags.pipe
        if pipe.is_inherited and isinstance(pipe, ChildPipe) and not pipe.is_closed:
            self._last_tags = Tags(ChildPipe(*pipe.command))
        return self._last_tags

    @property
    def _pipe(self) -> Pipe:
        return self._tags.pipe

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
        start: Cell | None = None,
        view: View | None = None,
    ) -> Game:
        """Starts a game of a size, `new(9, 9, 10)`, or of a preset, `new("expert")`."""
        if isinstance(width, str) and width in _PRESETS and height is None and mines is None:
            size: str = width
        elif isinstance(width, str) or height is None or mines is None:
            raise TypeError(f"give width, height and mines, or one of {_PRESETS}")
        else:
            size = " ".join(str(_words.number(value)) for value in (width, height, mines))
        rules = _words.options(
            seed=seed, first=first, cascade=cascade, noguess=noguess, start=start, view=view
        )
        return self._begin(f"new {size}{rules}")

    def load(
        self,
        layout: Rows,
        *,
        cascade: bool | None = None,
        start: Cell | None = None,
        position: Rows | None = None,
        view: View | None = None,
    ) -> Game:
        """Starts a game on rows of `.` and `M`, with the cells of `position` already open."""
        shown = None if position is None else _words.rows(position)
        rules = _words.options(cascade=cascade, start=start, position=shown, view=view)
        return self._begin(f"load {_words.rows(layout)}{rules}")

    def restore(self, script: str | Iterable[str]) -> Game:
        """Rebuilds a game from the lines of a `save`: a list, one text, or an open file."""
        lines = script.split("\n") if isinstance(script, str) else script
        commands = [_GAME_OPTION.sub("", line.strip(" \t\r\n\ufeff")) for line in lines]
        commands = [command for command in commands if command and not command.startswith("#")]
        if not commands or commands[0].split()[0].lower() not in ("new", "load"):
            raise ValueError("a saved game begins with new or load")
        game = self._begin(commands[0])
        game.batch(commands[1:])
        return game

    def analyze(self, position: Rows, mines: SupportsIndex | Literal["any"]) -> Analysis:
        """The odds in a position: rows of `0` to `8` and `.`. With "any" mines, only the proofs."""
        analysis: Analysis = self._ask(f"analyze{_position(position, mines)}")
        return analysis

    def hint(self, position: Rows, mines: SupportsIndex, *, effort: Effort | None = None) -> Hint:
        """The next cell to open in a position."""
        hint: Hint = self._ask(f"hint{_position(position, mines)}{_words.options(effort=effort)}")
        return hint

    def evaluate(
        self,
        position: Rows,
        mines: SupportsIndex,
        cells: Iterable[Cell] = (),
        *,
        effort: Effort | None = None,
    ) -> Evaluation:
        """Rates the given hidden cells of a position, or else the serious candidates."""
        words = f"{_words.cells(cells)}{_position(position, mines)}{_words.options(effort=effort)}"
        evaluation: Evaluation = self._ask(f"evaluate{words}")
        return evaluation

    def sample(
        self,
        position: Rows,
        mines: SupportsIndex,
        count: SupportsIndex,
        *,
        seed: Seed | None = None,
    ) -> list[list[str]]:
        """Layouts drawn evenly from all that fit a position."""
        words = f"{_words.number(count)}{_position(position, mines)}{_words.options(seed=seed)}"
        layouts: list[list[str]] = self._ask(f"sample {words}")
        return layouts

    def render(
        self,
        position: Rows,
        mines: SupportsIndex,
        kind: Literal["text", "svg"] = "text",
        *,
        odds: bool = False,
    ) -> str:
        words = f"{_words.picture(kind)}{_position(position, mines)}{_words.options(odds=odds)}"
        picture: str = self._ask(f"render {words}")
        return picture

    def hello(self) -> Hello:
        hello: Hello = self._ask("hello")
        return hello

    def help(self, command: str | None = None) -> str:
        topic = "" if command is None else _words.bare("command", command)
        text: str = self._ask(f"help {topic}")
        return text

    def batch(
        self, lines: Iterable[str], *, keep_errors: bool = False
    ) -> list[Reply | CommandError]:
        """Sends any number of protocol lines at once, and returns their replies.

        All are run, and then the first error is raised. With `keep_errors`, errors are listed.
        """
        return exchange(self._pipe, lines, "", keep_errors)

    def close(self) -> None:
        """Ends the engine's process, as `quit` would."""
        self._last_tags.pipe.close()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, line: str) -> Any:
        return parse(self._pipe.ask(f"{line}\n".encode()))

    def _begin(self, line: str) -> Game:
        tags = self._tags
        tag = "" if self._is_refereed else tags.take()
        return Game(tags.pipe, _words.command(line, tag), tag, tags)


def _position(position: Rows, mines: SupportsIndex | Literal["any"]) -> str:
    count = "any" if isinstance(mines, str) and mines == "any" else _words.number(mines)
    return f" position={_words.rows(position)} mines={count}"

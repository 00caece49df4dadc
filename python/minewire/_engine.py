"""The engine, and the commands that need no game."""

import os
import weakref
from collections.abc import Callable, Iterable
from operator import index
from typing import Any, Literal, SupportsIndex, cast, overload

from . import _arrays, _native, _words
from ._arrays import Observation
from ._errors import CommandError
from ._game import Game, exchange
from ._link import LARGE, Link, interruptibly
from ._local import LocalEngine
from ._pipe import ChildPipe, arena_pipe
from ._replies import Analysis, Evaluation, Explanation, Hello, Hint, Reply
from ._tags import Tags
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
_PRESETS = ("beginner", "intermediate", "expert")
# By link, because every `Engine()` in a bot shares the one link to the arena.
_LAST_GAMES: "weakref.WeakKeyDictionary[Link, weakref.ref[Game]]" = weakref.WeakKeyDictionary()


class Engine:
    """An engine in this process, or else the `program` that is given. It is a context manager.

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
        is_local = not program and record is None
        link = arena or (LocalEngine() if is_local else ChildPipe(program, record=record))
        self._last_tags = Tags(link)
        # A referee keeps one game at a time, which has no name.
        self._is_refereed = arena is not None and arena.is_refereed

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
        engine._last_tags, engine._is_refereed = Tags(ChildPipe(None, options)), True
        return engine

    @property
    def _tags(self) -> Tags:
        """After a fork, the child starts a program of its own, with no games."""
        link = self._last_tags.link
        if isinstance(link, ChildPipe) and link.is_inherited and not link.is_closed:
            self._last_tags = Tags(ChildPipe(*link.command))
        return self._last_tags

    @property
    def _link(self) -> Link:
        return self._tags.link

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
        if isinstance(width, str) and width in _PRESETS and height is None and mines is None:
            size, cells = str(width), 0
        elif isinstance(width, str) or height is None or mines is None:
            raise TypeError(f"give width, height and mines, or one of {_PRESETS}")
        else:
            size = " ".join(str(_words.number(value)) for value in (width, height, mines))
            cells = index(width) * index(height)
        rules = _words.options(
            seed=seed,
            first=first,
            cascade=cascade,
            noguess=noguess,
            fair=fair,
            start=start,
            labels=labels,
            view=view,
        )
        return self._begin(
            f"new {size}{rules}", cells > LARGE or bool(noguess and start is not None)
        )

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
        shown = None if position is None else _words.position(position)
        rules = _words.options(
            cascade=cascade, fair=fair, start=start, position=shown, labels=labels, view=view
        )
        return self._begin(f"load {_words.layout(layout)}{rules}")

    def restore(self, script: str | Iterable[str]) -> Game:
        """Rebuilds a game from the lines of a `save`: a list, one text, or an open file."""
        if not isinstance(script, str):
            script = "\n".join(line.rstrip("\r\n") for line in script)
        begin, *moves = interruptibly(_native.clean_script, script)
        game = self._begin(begin, is_long=True)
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
        link = self._last_tags.link
        if type(link) is LocalEngine and not link.is_closed and hasattr(position, "__array__"):
            quick = _native.quick_analyze(position, mines, LARGE)
            if quick is not None:
                return quick
        if (boards := _arrays.codes(position)) is None:
            return self._ask(f"analyze{_position(position, mines)}")
        if self._can_skip_text(mines):
            return _ask_natively(_native.analyze, boards, mines)

        def analyze(rows: Rows) -> Analysis:
            analysis: Any = self.analyze(rows, mines)
            analysis.probability = _arrays.odds(analysis.probability)
            return cast(Analysis, analysis)

        return _arrays.each(boards, analyze)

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
        if (boards := _arrays.codes(position)) is None:
            words = f"{_position(position, mines)}{_words.options(effort=effort)}"
            return self._ask(f"hint{words}", effort)
        if self._can_skip_text(mines):
            return _ask_natively(_native.hint, boards, mines, effort or "strong")
        return _arrays.each(boards, lambda rows: self.hint(rows, mines, effort=effort))

    def explain(
        self,
        position: Rows | Observation,
        mines: SupportsIndex,
        x: SupportsIndex | None = None,
        y: SupportsIndex | None = None,
        *,
        lang: Language | None = None,
        labels: Labels | None = None,
    ) -> Explanation:
        """Why a hidden cell is safe, is a mine, or is a guess. A batch gives a list."""
        if (boards := _arrays.codes(position)) is not None:
            each = _arrays.each(
                boards, lambda rows: self.explain(rows, mines, x, y, lang=lang, labels=labels)
            )
            return cast(Explanation, each)
        words = f"{_words.cell_if_given(x, y)}{_position(position, mines)}"
        explanation: Explanation = self._ask(
            f"explain{words}{_words.options(lang=lang, labels=labels)}"
        )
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
        pairs = [_words.pair(cell) for cell in cells]
        if (boards := _arrays.codes(position)) is None:
            words = f"{_words.cells(pairs)}{_position(position, mines)}"
            return self._ask(f"evaluate{words}{_words.options(effort=effort)}", effort)
        if self._can_skip_text(mines) and all(min(pair) >= 0 for pair in pairs):
            return _ask_natively(_native.evaluate, boards, mines, pairs, effort or "strong")
        return _arrays.each(boards, lambda rows: self.evaluate(rows, mines, pairs, effort=effort))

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
        if (boards := _arrays.codes(position)) is not None:
            shape = boards.shape[-2:]
            return _arrays.each(
                boards,
                lambda rows: _arrays.mines(self.sample(rows, mines, count, seed=seed), shape),
            )
        words = f"{_words.number(count)}{_position(position, mines)}{_words.options(seed=seed)}"
        return self._ask(f"sample {words}")

    def render(
        self,
        position: Rows | Observation,
        mines: SupportsIndex,
        kind: PictureKind = "text",
        *,
        odds: bool = False,
        labels: Labels | None = None,
    ) -> str:
        if (boards := _arrays.codes(position)) is not None:
            return cast(
                str,
                _arrays.each(
                    boards, lambda rows: self.render(rows, mines, kind, odds=odds, labels=labels)
                ),
            )
        words = f"{_words.picture(kind)}{_position(position, mines)}"
        picture: str = self._ask(f"render {words}{_words.options(odds=odds, labels=labels)}")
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
        if self._is_refereed and not isinstance(lines, str):
            lines = list(lines)
            if any(line.lower().split()[:1] == ["new"] for line in lines):
                self._retire_last_game()
        return exchange(self._link, lines, "", keep_errors)

    def close(self) -> None:
        """Frees its games, and ends its process if it has one."""
        self._last_tags.link.close()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, line: str, effort: Effort | None = None) -> Any:
        link = self._link
        return link.call_long(line) if effort == "deep" or len(line) > LARGE else link.call(line)

    def _can_skip_text(self, mines: SupportsIndex | str) -> bool:
        """Whether a position can go straight to the solver. The protocol has all the odd cases."""
        link = self._last_tags.link
        if type(link) is not LocalEngine or link.is_closed or isinstance(mines, str):
            return False
        return 0 <= index(mines) < 1 << 32

    def _begin(self, line: str, is_long: bool = False) -> Game:
        tags = self._tags
        tag = "" if self._is_refereed else tags.take()
        game = Game(tags.link, _words.command(line, tag), tag, tags, is_long or len(line) > LARGE)
        if self._is_refereed:
            self._retire_last_game()
            _LAST_GAMES[tags.link] = weakref.ref(game)
        return game

    def _retire_last_game(self) -> None:
        """A referee keeps one game, so an older `Game` must not play the one that replaces it."""
        if (last := _LAST_GAMES.get(self._link)) and (game := last()):
            game.close()


def _ask_natively(question: Callable[..., list[Any]], boards: Any, *arguments: Any) -> Any:
    if boards.ndim == 3:
        return interruptibly(question, boards, *arguments)
    if boards.size > LARGE or arguments[-1] == "deep":
        return interruptibly(question, boards, *arguments)[0]
    return question(boards, *arguments)[0]


def _position(position: Any, mines: SupportsIndex | Literal["any"]) -> str:
    count = "any" if isinstance(mines, str) and mines == "any" else _words.number(mines)
    return f" position={_words.position(position)} mines={count}"

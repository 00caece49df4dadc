"""One game in an engine."""

import contextlib
import copy
from collections.abc import Iterable
from operator import index
from typing import Any, Literal, SupportsIndex

from . import _words
from ._errors import CommandError, EngineError
from ._link import LARGE, Link
from ._local import LocalEngine
from ._parse import parse
from ._replies import Analysis, Evaluation, Explanation, Hint, Reply, Review, State, Stats
from ._tags import Tags
from ._words import Cell, Effort, Language, PictureKind, Seed, View

# On a board with more cells than this, playing or reviewing a whole game may take seconds.
_WHOLE_GAME_CELLS = 1 << 10


class Game:
    """A game from `Engine.new` or `Engine.load`. `x` is the column and `y` the row, from 0.

    `state` is the latest state, and `seed` is the seed if the engine told it. A game that is closed
    or dropped gives up its place in the engine.
    """

    state: State
    seed: str | None
    _tag: str | None = None
    _local: LocalEngine | None = None

    def __init__(
        self, pipe: Link, line: str, tag: str, spare_tags: Tags, is_long: bool = False
    ) -> None:
        """Not for users, who call `Engine.new`. `line` begins the game, and a bot has no `tag`."""
        self._link = pipe
        self._tag = tag
        self._tags = spare_tags
        self.state = state = (pipe.call_long if is_long else pipe.call)(line)
        self.seed = state.seed
        self._cells = state.width * state.height
        self._searches = state.rules is not None and state.rules.noguess != "off"
        is_fair = state.rules is not None and state.rules.fair is not None
        # A bot calls `reveal` and `hint` at every move. Where a move cannot take long, those two
        # skip the protocol's line, and go straight to the engine in this process.
        if type(pipe) is LocalEngine and self._cells <= LARGE and not is_fair:
            self._local, self._name = pipe, tag.removeprefix(" game=")

    def reveal(self, x: SupportsIndex, y: SupportsIndex, *, view: View | None = None) -> State:
        local = self._local
        if local and view is None and not (self._searches and self.state.status == "ready"):
            state = local.native.quick_reveal(self._name, x, y)
            if state is not None:
                self.state = state
                return state
        return self._change(f"reveal {index(x)} {index(y)}", view)

    def flag(self, x: SupportsIndex, y: SupportsIndex, *, view: View | None = None) -> State:
        return self._change(f"flag {index(x)} {index(y)}", view)

    def unflag(self, x: SupportsIndex, y: SupportsIndex, *, view: View | None = None) -> State:
        return self._change(f"unflag {index(x)} {index(y)}", view)

    def chord(self, x: SupportsIndex, y: SupportsIndex, *, view: View | None = None) -> State:
        return self._change(f"chord {index(x)} {index(y)}", view)

    def undo(
        self,
        moves: SupportsIndex | None = None,
        *,
        to: SupportsIndex | None = None,
        view: View | None = None,
    ) -> State:
        """Takes back one move, or `moves` of them, or goes back `to` a move count."""
        count = "" if moves is None else f" {_words.number(moves)}"
        return self._change(f"undo{count}{_words.options(to=to)}", view)

    def auto(
        self, *, guess: bool = False, effort: Effort | None = None, view: View | None = None
    ) -> State:
        """Opens every provably safe cell, or with `guess` plays to the end."""
        line = f"auto{_words.options(guess=guess, effort=effort, view=view)}"
        return self._change(line, None, effort == "deep" or self._cells > _WHOLE_GAME_CELLS)

    def show(self, *, view: View | None = None) -> State:
        return self._change("show", view)

    def render(self, kind: PictureKind = "text", *, odds: bool = False) -> str:
        picture: str = self._ask(f"render {_words.picture(kind)}{_words.options(odds=odds)}")
        return picture

    def analyze(self, *, mines: Literal["any"] | None = None, view: View | None = None) -> Analysis:
        """The odds, or with `mines="any"` just what the numbers alone prove."""
        options = _words.options(mines=mines, view=view) if mines or view else ""
        analysis: Analysis = self._ask(f"analyze{options}")
        return analysis

    def hint(self, *, effort: Effort | None = None) -> Hint:
        if effort is None and self._local:
            quick = self._local.native.quick_hint(self._name)
            if quick is not None:
                return quick
        options = "" if effort is None else _words.options(effort=effort)
        hint: Hint = self._ask(f"hint{options}", is_long=effort == "deep")
        return hint

    def explain(
        self,
        x: SupportsIndex | None = None,
        y: SupportsIndex | None = None,
        *,
        lang: Language | None = None,
    ) -> Explanation:
        """Why a hidden cell is safe, is a mine, or is a guess. The default is `hint`'s cell."""
        line = f"explain{_words.cell_if_given(x, y)}{_words.options(lang=lang)}"
        explanation: Explanation = self._ask(line)
        return explanation

    def evaluate(self, cells: Iterable[Cell] = (), *, effort: Effort | None = None) -> Evaluation:
        """Rates the given hidden cells, as `(x, y)`, or else the serious candidates."""
        line = f"evaluate{_words.cells(cells)}{_words.options(effort=effort)}"
        evaluation: Evaluation = self._ask(line, is_long=effort == "deep")
        return evaluation

    def sample(self, count: SupportsIndex, *, seed: Seed | None = None) -> list[list[str]]:
        """Layouts drawn evenly from all that fit the visible cells."""
        line = f"sample {_words.number(count)}{_words.options(seed=seed)}"
        layouts: list[list[str]] = self._ask(line)
        return layouts

    def review(
        self,
        *,
        effort: Effort | None = None,
        explain: bool | None = None,
        lang: Language | None = None,
    ) -> Review:
        """Judges each reveal and chord made so far. With `explain`, it gives the reasons too."""
        line = f"review{_words.options(effort=effort, explain=explain, lang=lang)}"
        review: Review = self._ask(line, effort == "deep" or self._cells > _WHOLE_GAME_CELLS)
        return review

    def copy(self, *, redeal: Seed | None = None) -> "Game":
        """An independent copy. With `redeal`, its hidden mines are drawn afresh from that seed."""
        words = f"{_words.options(redeal=redeal)}{self._live_tag()}"
        tag = self._tags.take()
        line = f"copy {tag.removeprefix(' game=')}{words}"
        twin = Game(self._link, line, tag, self._tags, self._cells > LARGE)
        twin.seed = self.seed if redeal is None else None
        return twin

    def peek(self) -> list[str]:
        """Where the mines are: rows of `.` and `M`."""
        layout: list[str] = self._ask("peek")
        return layout

    def stats(self, *, zini: bool | None = None) -> Stats:
        stats: Stats = self._ask(f"stats{_words.options(zini=zini)}")
        return stats

    def save(self) -> list[str]:
        """The protocol lines that rebuild this game, for `Engine.restore` or any engine."""
        return [line.removesuffix(self._live_tag()) for line in self._ask("save")]

    def batch(
        self, lines: Iterable[str], *, keep_errors: bool = False
    ) -> list[Reply | CommandError]:
        """Like `Engine.batch`, with every line applied to this game."""
        replies = exchange(self._link, lines, self._live_tag(), keep_errors=True)
        states = (reply for reply in reversed(replies) if isinstance(reply, State))
        self.state = next(states, self.state)
        return replies if keep_errors else _without_errors(replies)

    def close(self) -> None:
        if self._tag:
            with contextlib.suppress(EngineError):
                self._ask("close")
        self.__del__()

    def __del__(self) -> None:
        if self._tag:
            self._tags.give_back(self._tag)
        self._tag = self._local = None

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

    def _live_tag(self) -> str:
        if self._tag is None:
            raise CommandError("no_game", "the game is closed, or a newer one has replaced it")
        return self._tag

    def _ask(self, line: str, is_long: bool = False) -> Any:
        line += self._tag or self._live_tag()
        # The first click of a no-guess game is a search for its board.
        if is_long or self._cells > LARGE or (self._searches and self.state.status == "ready"):
            return self._link.call_long(line)
        return self._link.call(line)

    def _change(self, line: str, view: View | None, is_long: bool = False) -> State:
        options = "" if view is None else _words.options(view=view)
        state: State = self._ask(line + options, is_long)
        self.state = state
        return state


def _unpickle(script: list[str], state: State, seed: str | None) -> Game:
    """Pickles name this function, so it keeps its name and its place."""
    tags = Tags(LocalEngine())
    tag = tags.take()
    game = Game(tags.link, _words.command(script[0], tag), tag, tags, is_long=True)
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

"""A whole game that is played by saying things."""

from collections.abc import Iterable
from typing import cast

from .. import _native, _words
from .._errors import CommandError
from .._game import in_new_engine
from ._answers import (
    DESCRIPTIONS,
    Cell,
    Notation,
    check_notation,
    final_answer,
    read,
    without_reasoning,
)
from ._reward import UNUSABLE, least_risk, score_move

_MOVES = ("reveal", "flag", "unflag", "chord")
# What `allow` can add, and what each does.
EXTRAS = {
    "hint": "Names the next cell to open.",
    "explain": "Says why a hidden cell is safe, is a mine or is a guess.",
    "analyze": "Gives each hidden cell's chance of being a mine.",
    "evaluate": "Rates the best cells to open.",
    "auto": "Opens every cell that is certain to be safe.",
    "undo": "Takes back the last move, unless the game has ended.",
    "review": "Judges the moves so far.",
}
_TAKE_CELLS = (*_MOVES, "explain", "evaluate")
_TAGS = "If you write anything else, put the command between <answer> and </answer>."
# What is paid for, by the rule `fair`.
_AIMS = {
    None: "Always open a cell that has the lowest chance of being a mine.",
    "on": "Always open a cell that is certain to be safe. If there is none, open any cell that is "
    "not certain to be a mine: such a forced guess never loses.",
}
_AIMS["strict"] = f"{_AIMS['on']} Any other guess always loses."


class _UnusableError(Exception):
    """What was said changes nothing, for the reason in the message."""


class TextGame:
    """One game for a player who is not trusted, such as a model. Give that player only `say`.

    The player's text never reaches the engine: each command is built from a known word and cells.
    The rest is for the host. `game` can be saved and reviewed, and knows where the mines are.
    `scores` has an entry for each cell opened or chord made, as `reward` would give it, and -1
    for each unusable turn. `was_unusable` tells of the last turn.
    """

    def __init__(
        self,
        game: str,
        *,
        seed: _words.Seed | None = None,
        allow: Iterable[str] = (),
        notation: Notation = "a1",
        max_turns: int | None = None,
    ) -> None:
        """`game` is a size and rules, such as "beginner". The default is two turns a cell."""
        allow = allow.split(",") if isinstance(allow, str) else list(allow)
        if unknown := set(allow) - EXTRAS.keys():
            raise ValueError(f"{min(unknown)!r} cannot be allowed: use any of {list(EXTRAS)}")
        if max_turns is not None and _words.number(max_turns) < 1:
            raise ValueError("max_turns must be at least 1")
        self._commands = [*_MOVES, "show", "help", *dict.fromkeys(allow)]
        self._notation = notation
        check_notation(notation)
        setup = _native.with_labels(game, "a1" if notation == "a1" else "xy")
        self.game = in_new_engine(_native.line(f"new {setup}", "", options={"seed": seed}))
        state = self.game.state
        self._is_fair = state.rules is not None and state.rules.fair is not None
        self.turns_left = max_turns or 2 * state.width * state.height
        self.scores: list[float] = []
        self.was_unusable = False
        # A move that is made again after an undo earns nothing more.
        self._scored: set[tuple[str, Cell]] = set()

    @property
    def prompt(self) -> str:
        """The rules and the board, to show the player first."""
        rules = self.game.show().rules
        return (
            "You are playing Minesweeper. Open every cell that is not a mine. A dot is a hidden "
            "cell, and a digit counts the mines in the eight cells around it. "
            f"{_AIMS[rules.fair if rules else None]} "
            f"You lose if your {self.turns_left} turns run out.\n"
            f"{self._help()}\n\n{self._ask('show')}"
        )

    @property
    def is_over(self) -> bool:
        return self.game.state.is_over or self.turns_left == 0

    @property
    def won(self) -> bool:
        return self.game.state.status == "won"

    @property
    def score(self) -> float:
        """The mean of `scores`, or 0 if there are none. A game that runs out of turns scores -1."""
        if self.turns_left == 0 and not self.game.state.is_over:
            return UNUSABLE
        return sum(self.scores) / max(len(self.scores), 1)

    def say(self, text: str) -> str:
        """Plays one turn of Minesweeper, and returns the answer.

        Args:
            text: A command such as "reveal b4" or "flag c7", alone or between answer tags.
        """
        self.was_unusable = self.is_over
        if self.is_over:
            return f"The game is over.\n{self._ask('show')}"
        self.turns_left -= 1
        try:
            answer = self._obey(*self._read(text))
        except (_UnusableError, CommandError) as error:
            self.was_unusable = True
            self.scores.append(UNUSABLE)
            answer = f"Error: {error.message if isinstance(error, CommandError) else error}."
        is_out_of_turns = self.turns_left == 0 and not self.game.state.is_over
        return f"{answer}\nThat was your last turn." if is_out_of_turns else answer

    def _read(self, text: str) -> tuple[str, list[Cell]]:
        state, answer = self.game.state, final_answer(text)
        said = without_reasoning(text) if answer is None else answer
        try:
            command, cells = read(said, self._notation, (state.width, state.height))
        except CommandError as error:
            is_clear = error.code == "out_of_bounds" or answer is not None
            raise _UnusableError(error.message + ("" if is_clear else f". {_TAGS[:-1]}")) from None
        command = "show" if command == "render" else command
        if command not in self._commands or (cells and command not in _TAKE_CELLS):
            raise _UnusableError(f"that is not a command that you can use. {self._help()[:-1]}")
        return command, cells

    def _obey(self, command: str, cells: list[Cell]) -> str:
        if command == "help":
            return self._help()
        if command not in _MOVES:
            answer = self._ask(command + _words.cells(cells))
            self.game.show()
            return answer
        moves, answer = self.game.state.moves, ""
        for cell in dict.fromkeys(cells):
            if not self.game.state.is_over:
                answer = self._move(command, cell)
        if self.game.state.moves == moves:
            raise _UnusableError(f"that changes nothing. {answer[:-1]}")
        return self._ask("show")

    def _move(self, command: str, cell: Cell) -> str:
        before = self.game.state
        # The first click takes no skill, and nor does a flag take any risk.
        is_scored = command in ("reveal", "chord") and before.status != "ready"
        least = least_risk(self.game.analyze().probability) if is_scored else 0.0
        answer = self._ask(f"{command} {_words.cell(cell)} view=none")
        after = self.game.show()
        if is_scored and after.moves > before.moves and (command, cell) not in self._scored:
            self._scored.add((command, cell))
            # A review knows the risk of a chord, and the rules of a fair game.
            risk = self.game.review(effort="fast").moves[-1].probability
            self.scores.append(score_move(risk, 0.0 if self._is_fair else least))
        return answer

    def _help(self) -> str:
        example = _native.cell_name((1, 0), self._notation)
        return (
            f"{DESCRIPTIONS[self._notation]} Give one command in each turn, "
            f"such as: reveal {example}. The commands are {', '.join(self._commands)}. {_TAGS}"
        )

    def _ask(self, line: str) -> str:
        engine = cast(_native.Engine, self.game._tags.link)
        return engine.text(_native.line(line, self.game._tag), self._notation)

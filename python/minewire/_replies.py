"""The engine's replies as objects. `protocol.md` explains each field."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from . import _arrays
from ._errors import CommandError, EngineError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Status = Literal["ready", "playing", "won", "lost"]
View = Literal["board", "diff", "none"]
First = Literal["safe", "zero", "any"]
Effort = Literal["fast", "strong", "deep"]
Verdict = Literal["opening", "safe", "good_guess", "poor_guess", "needless_guess", "blunder"]
NoGuess = bool | Literal["off", "on", "easy", "medium", "hard"]


@dataclass(slots=True)
class Rules:
    first: First
    cascade: bool
    noguess: Literal["off", "on", "easy", "medium", "hard"]


@dataclass(slots=True)
class State:
    """`board[y][x]` is a cell. `board` and `diff` are empty unless the view asks for them."""

    status: Status
    width: int
    height: int
    mines: int
    flags: int
    safe_left: int
    moves: int
    changed: int
    board: list[str] = field(default_factory=list)
    diff: list[tuple[int, int, str]] = field(default_factory=list)
    seed: str | None = None
    rules: Rules | None = None

    @property
    def is_over(self) -> bool:
        return self.status in ("won", "lost")

    def observation(self) -> "NDArray[np.int8]":
        """The board as an array: -1 hidden or flagged, 0 to 8 open, and 9 a mine that was hit."""
        return _arrays.observe(self.board)


@dataclass(slots=True)
class Analysis:
    """`probability[y][x]` is a cell's chance of being a mine, or None if it is open."""

    exact: bool
    safe: list[tuple[int, int]]
    mined: list[tuple[int, int]]
    probability: list[list[float | None]] = field(default_factory=list)


@dataclass(slots=True)
class Hint:
    x: int
    y: int
    probability: float
    exact: bool
    flagged: bool
    kind: Literal["opening", "safe", "guess"]
    clues: list[tuple[int, int]] = field(default_factory=list)
    needs_count: bool = False
    win_chance: float | None = None


@dataclass(slots=True)
class Rating:
    """`win_chance` and `error` are None unless the cell was solved or played out."""

    x: int
    y: int
    probability: float
    progress: float
    dead: bool
    win_chance: float | None = None
    error: float | None = None


@dataclass(slots=True)
class Evaluation:
    exact: bool
    reason: Literal["opening", "safe", "forced", "endgame", "look_ahead", "estimate"]
    moves: list[Rating]


@dataclass(slots=True)
class Judgement:
    """`move` is the move's number, from 1."""

    move: int
    action: Literal["reveal", "chord"]
    x: int
    y: int
    probability: float
    exact: bool
    verdict: Verdict
    best: tuple[int, int] | None = None
    loss: float | None = None


@dataclass(slots=True)
class Review:
    moves: list[Judgement]
    survival: float


@dataclass(slots=True)
class Stats:
    bbbv: int
    solved_bbbv: int
    openings: int
    islands: int
    grade: Literal["easy", "medium", "hard", "guess"] | None
    method: Literal["uniform", "repaired"] | None
    zini: int | None = None


@dataclass(slots=True)
class Hello:
    name: str
    version: str
    protocol: int
    commands: list[str]
    limits: dict[str, int]


# A layout or a script is a list of strings, samples are a list of layouts, a picture or help is a
# string, and `done` is None.
Reply = (
    State
    | Analysis
    | Hint
    | Evaluation
    | Review
    | Stats
    | Hello
    | list[str]
    | list[list[str]]
    | str
    | None
)

_CLASSES = {
    "analysis": Analysis,
    "hint": Hint,
    "evaluation": Evaluation,
    "review": Review,
    "stats": Stats,
    "hello": Hello,
}
_MOVE_CLASSES = {"evaluation": Rating, "review": Judgement}
_ONLY_FIELD = {
    "layout": "layout",
    "script": "script",
    "picture": "picture",
    "help": "text",
    "samples": "layouts",
}
# Unlike `json.loads`, this spends no time on the encoding or on white space.
_decode = json.JSONDecoder().raw_decode


def parse(line: bytes) -> Any:
    """A line from the engine as a `Reply`. An error is raised."""
    try:
        reply = _decode(line.decode())[0]
        kind = reply["type"]
    except (ValueError, LookupError, TypeError):
        raise EngineError(f"the engine sent {line[:80]!r}, which is no reply") from None
    if kind == "state":
        return _state(reply)
    if kind == "error":
        raise CommandError(reply["error"], reply["message"])
    if kind in _CLASSES:
        if kind in _MOVE_CLASSES:
            reply["moves"] = [_build(_MOVE_CLASSES[kind], move) for move in reply["moves"]]
        return _build(_CLASSES[kind], reply)
    if kind in _ONLY_FIELD:
        return reply[_ONLY_FIELD[kind]]
    if kind != "done":
        raise EngineError(f"the engine sent a reply of type {kind!r}, which this package predates")
    return None


def _build(kind: Any, fields: dict[str, Any]) -> Any:
    """Fields that a later engine adds are left out."""
    for key in fields.keys() & {"safe", "mined", "clues"}:
        fields[key] = [tuple(cell) for cell in fields[key]]
    if "best" in fields:
        fields["best"] = tuple(fields["best"])
    return kind(**{key: value for key, value in fields.items() if key in kind.__dataclass_fields__})


def _state(reply: dict[str, Any]) -> State:
    state = State(
        reply["status"],
        reply["width"],
        reply["height"],
        reply["mines"],
        reply["flags"],
        reply["safe_left"],
        reply["moves"],
        reply["changed"],
        reply.get("board") or [],
        [tuple(cell) for cell in reply["diff"]] if "diff" in reply else [],
    )
    if "rules" in reply:
        rules = reply["rules"]
        state.rules = Rules(rules["first"], rules["cascade"] == "on", rules["noguess"])
        state.seed = reply.get("seed")
    return state

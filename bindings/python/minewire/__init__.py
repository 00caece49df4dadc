"""The Python client of minewire, a Minesweeper engine.

>>> import minewire
>>> with minewire.Engine() as engine:
...     engine.new(9, 9, 10, seed=42).reveal(0, 0).safe_left
49
"""

from ._engine import Engine
from ._errors import CommandError, EngineError, Error
from ._game import Game
from ._program import executable
from ._puzzles import puzzles
from ._replies import (
    Analysis,
    Evaluation,
    Explanation,
    Hello,
    Hint,
    Judgement,
    ProofStep,
    Rating,
    Reply,
    Review,
    Rules,
    State,
    Stats,
)

__all__ = [
    "Analysis",
    "CommandError",
    "Engine",
    "EngineError",
    "Error",
    "Evaluation",
    "Explanation",
    "Game",
    "Hello",
    "Hint",
    "Judgement",
    "ProofStep",
    "Rating",
    "Reply",
    "Review",
    "Rules",
    "State",
    "Stats",
    "executable",
    "puzzles",
]

"""Scores a language model's Minesweeper moves against the exact odds.

A model is any function from a prompt to text. Call `play` with yours, or run this file with a
command that reads the prompt on standard input: `python llm_harness.py my-model --temperature 0`.
"""

import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field

import minewire

PROMPT = """\
You are playing Minesweeper with {mines} mines. A dot is a hidden cell, and a digit counts
the mines in the eight cells around it. Columns (x) are labelled on top, and rows (y) on the left.

{board}

{remark}Choose the hidden cell least likely to be a mine. Reason as much as you like, and then give
its x and y once, between answer tags, like this: <answer>X Y</answer>"""
ANSWER = re.compile(r"<answer>(.*?)</answer>", re.IGNORECASE | re.DOTALL)
CELL = re.compile(r"\s*(-?[0-9]{1,9})(?:\s*,\s*|\s+)(-?[0-9]{1,9})\s*")
# How many unusable answers in a row end a game.
TRIES = 3


@dataclass
class Move:
    x: int
    y: int
    risk: float
    least_risk: float


@dataclass
class Result:
    won: bool = False
    moves: list[Move] = field(default_factory=list)
    unusable_answers: int = 0

    @property
    def best_moves(self) -> int:
        """The moves that were as safe as any."""
        return sum(move.risk <= move.least_risk + 1e-9 for move in self.moves)

    @property
    def extra_risk(self) -> float:
        return sum(move.risk - move.least_risk for move in self.moves)


def parse_move(answer: str) -> tuple[int, int] | None:
    """The one marked move. Prose is never searched: its numbers may mean anything."""
    marked = ANSWER.findall(answer)
    cell = CELL.fullmatch(marked[0]) if len(marked) == 1 else None
    return (int(cell[1]), int(cell[2])) if cell else None


def play(model: Callable[[str], str], game: minewire.Game) -> Result:
    """Lets a model finish a game. Start it with `start=`, as the first click takes no skill."""
    result, failures, remark = Result(), 0, ""
    # The odds are the answer key, so they come from an engine that the model never talks to.
    judge = minewire.Engine()
    while not game.state.is_over and failures < TRIES:
        rows = enumerate(judge.analyze(game.state.board, game.state.mines).probability)
        risks = {(x, y): risk for y, row in rows for x, risk in enumerate(row) if risk is not None}
        cell = parse_move(
            model(PROMPT.format(mines=game.state.mines, board=game.render(), remark=remark))
        )
        if cell is not None and cell in risks:
            result.moves.append(Move(*cell, risks[cell], min(risks.values())))
            game.reveal(*cell)
            failures, remark = 0, ""
        else:
            result.unusable_answers += 1
            failures, remark = failures + 1, "Your last answer did not mark one hidden cell. "
    result.won = game.state.status == "won"
    return result


def main(command: list[str]) -> None:
    def model(prompt: str) -> str:
        return subprocess.check_output(command, input=prompt, text=True)

    # This engine shows no mine and gives no odds, so the model may be given it as a tool too.
    with minewire.Engine.player("beginner noguess=on start=4,4", seed=0) as engine:
        for number in range(1, 11):
            result = play(model, engine.new("beginner"))
            print(
                f"game {number}: {'won' if result.won else 'lost'},",
                f"{result.best_moves} of {len(result.moves)} moves as safe as any,",
                f"extra risk {result.extra_risk:.2f}, {result.unusable_answers} unusable answers",
            )


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))

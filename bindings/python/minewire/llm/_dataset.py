"""Puzzles as prompts, each with a worked answer."""

import json
from typing import Any, Literal, SupportsIndex

from .. import _native
from .._puzzles import Grade, Split, gather
from ._answers import DESCRIPTIONS, Cell, Notation, check_notation
from ._reward import SOLVER, TOLERANCE, check_task, least_risk

_PROMPT = """\
This is a Minesweeper board. The total number of mines is {mines}. A dot is a hidden cell. \
A digit counts the mines in the eight cells around it. {notation}

{board}

{question} Think it through, and then give your answer once, between <answer> and </answer>."""
_QUESTIONS = {
    "move": "Name one hidden cell that has the lowest chance of being a mine.",
    "all": "Name every hidden cell that must be a mine, and no other, with commas between.",
}


def dataset(
    game: str,
    grade: Grade,
    count: SupportsIndex,
    *,
    split: Split = "train",
    salt: str = "",
    task: Literal["move", "all"] = "move",
    notation: Notation = "a1",
    scattered: bool = False,
) -> list[dict[str, Any]]:
    """Rows with `prompt`, `completion`, `solution`, `position`, `mines`, `grade`, `task`
    and `notation`.

    The task "move" asks for a safest cell, and "all" for every provable mine.
    """
    check_task(task)
    check_notation(notation)
    rows = []
    for puzzle in gather(game, grade, count, split, salt, scattered, needs_mine=task == "all"):
        position, mines = puzzle["position"], puzzle["mines"]
        subject = f"position={position} mines={mines}"
        board = SOLVER.text(f"render {subject}", notation)
        text = _PROMPT.format(
            mines=mines, notation=DESCRIPTIONS[notation], board=board, question=_QUESTIONS[task]
        )
        solve = _prove_mines if task == "all" else _find_safe if puzzle["safe"] else _find_safest
        reasons, cells = solve(puzzle, subject, notation)
        names = ", ".join(_native.cell_name(cell, notation) for cell in cells)
        solution = "\n".join([*reasons, f"<answer>{names}</answer>"])
        rows.append(
            {
                "prompt": [{"role": "user", "content": text}],
                "completion": [{"role": "assistant", "content": solution}],
                "solution": solution,
                "position": position,
                "mines": mines,
                "grade": puzzle["grade"],
                "task": task,
                "notation": notation,
            }
        )
    return rows


# The sentences of a worked answer, and the cells that it ends with.
_Solution = tuple[list[str], list[Cell]]


def _find_safe(_: dict[str, Any], subject: str, notation: str) -> _Solution:
    explanation = _explain(subject, notation)
    reasons = [step["text"] for step in explanation["steps"]]
    return reasons, [(explanation["x"], explanation["y"])]


def _find_safest(puzzle: dict[str, Any], *_: str) -> _Solution:
    """Only the answer, since the working would be a count of all the layouts.

    The hint may prefer a riskier cell that tells more, so this does not follow `explain`.
    """
    least, rows = least_risk(puzzle["probability"]), enumerate(puzzle["probability"])
    risks = (((x, y), risk) for y, row in rows for x, risk in enumerate(row) if risk is not None)
    return [], [next(cell for cell, risk in risks if risk <= least + TOLERANCE)]


def _prove_mines(puzzle: dict[str, Any], subject: str, notation: str) -> _Solution:
    mined, reasons = [(x, y) for x, y in puzzle["mined"]], []
    proved: set[Cell] = set()
    for x, y in mined:
        for step in [] if (x, y) in proved else _explain(f"{x},{y} {subject}", notation)["steps"]:
            cells = {(x, y) for x, y in step["safe"] + step["mined"]}
            if not cells <= proved:
                reasons.append(step["text"])
                proved |= cells
    return [*reasons, "Every other hidden cell is safe in some way of placing the mines."], mined


def _explain(words: str, notation: str) -> Any:
    """As plain JSON, which is quicker to read than the client's classes are to build."""
    return json.loads(SOLVER.json(f"explain {words}", notation))

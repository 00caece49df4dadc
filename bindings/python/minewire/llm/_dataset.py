"""Puzzles as prompts, each with a worked answer."""

import json
from typing import Any, Literal, SupportsIndex

from .._puzzles import Grade, Split, gather
from ._notation import Cell, Notation, NotationName, notation_named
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
    notation: NotationName = "a1",
    scattered: bool = False,
) -> list[dict[str, Any]]:
    """Rows with `prompt`, `solution`, `position`, `mines`, `grade`, `task` and `notation`.

    The task "move" asks for a safest cell, and "all" for every provable mine.
    """
    check_task(task)
    writer, rows = notation_named(notation), []
    for puzzle in gather(game, grade, count, split, salt, scattered, needs_mine=task == "all"):
        position, mines = puzzle["position"], puzzle["mines"]
        subject = f"position={position} mines={mines}"
        board = SOLVER.text(f"render {subject}", notation)
        text = _PROMPT.format(
            mines=mines, notation=writer.description, board=board, question=_QUESTIONS[task]
        )
        solve = _prove_mines if task == "all" else _find_safe if puzzle["safe"] else _find_safest
        reasons, cells = solve(puzzle, subject, writer)
        answer = f"<answer>{', '.join(map(writer.name, cells))}</answer>"
        rows.append(
            {
                "prompt": [{"role": "user", "content": text}],
                "solution": "\n".join([*reasons, answer]),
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


def _find_safe(_: dict[str, Any], subject: str, writer: Notation) -> _Solution:
    explanation = _explain(subject, writer)
    reasons = [step["text"] for step in explanation["steps"]]
    return reasons, [(explanation["x"], explanation["y"])]


def _find_safest(puzzle: dict[str, Any], _: str, writer: Notation) -> _Solution:
    """The hint may prefer a riskier cell that tells more, so this does not follow `explain`."""
    least, rows = least_risk(puzzle["probability"]), enumerate(puzzle["probability"])
    risks = (((x, y), risk) for y, row in rows for x, risk in enumerate(row) if risk is not None)
    cell = next(cell for cell, risk in risks if risk <= least + TOLERANCE)
    reasons = [
        "No cell is certain to be safe, so count all the ways to place the mines that fit.",
        f"{writer.name(cell)} is a mine in {least:.1%} of them, and no cell is a mine in fewer.",
    ]
    return reasons, [cell]


def _prove_mines(puzzle: dict[str, Any], subject: str, writer: Notation) -> _Solution:
    mined, reasons = [(x, y) for x, y in puzzle["mined"]], []
    proved: set[Cell] = set()
    for x, y in mined:
        for step in [] if (x, y) in proved else _explain(f"{x},{y} {subject}", writer)["steps"]:
            cells = {(x, y) for x, y in step["safe"] + step["mined"]}
            if not cells <= proved:
                reasons.append(step["text"])
                proved |= cells
    return [*reasons, "Every other hidden cell is safe in some way of placing the mines."], mined


def _explain(words: str, writer: Notation) -> Any:
    """As plain JSON, which is quicker to read than the client's classes are to build."""
    return json.loads(SOLVER.json(f"explain {words}", writer.key))

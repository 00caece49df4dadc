"""What an answer earns. It depends on the exact odds alone, and never on where the mines are."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

from .. import _native, _words
from .._errors import CommandError
from .._replies import Analysis
from ._answers import Cell, check_notation, final_answer, read, text_of

RIGHT, UNUSABLE = 1.0, -1.0
TASKS = ("move", "all")
_COLUMNS = ("position", "mines", "task", "notation")
# Two probabilities that differ by less than this are the same, as `protocol.md` says.
TOLERANCE = 1e-9
# It holds no games, so any thread may use it.
SOLVER = _native.Engine()


def reward(
    prompts: Sequence[Any] | None = None, completions: Sequence[Any] = (), **columns: Any
) -> list[float]:
    """A reward from -1 to 1 for each completion, which is a string or a list of messages.

    It reads the columns `position`, `mines`, `task` and `notation` that `dataset` makes. A right
    answer gets 1, a wrong one from -1 to 0, and one that is unusable or ambiguous gets -1.
    """
    return [
        UNUSABLE if cells is None else _reward(cells, _words.position(position), mines, task)
        for cells, position, mines, task in _answers(completions, columns)
    ]


def readable(
    prompts: Sequence[Any] | None = None, completions: Sequence[Any] = (), **columns: Any
) -> list[float]:
    """1 for each completion whose answer `reward` can read, right or wrong, and otherwise 0."""
    return [float(cells is not None) for cells, *_ in _answers(completions, columns)]


def _answers(
    completions: Sequence[Any], columns: dict[str, Any]
) -> Iterator[tuple[frozenset[Cell] | None, Any, Any, str]]:
    if isinstance(completions, str):
        raise ValueError("completions must be a list, even if there is only one")
    count = len(completions)
    if count == 0 and len(columns.get("position", ())) > 0:
        raise ValueError("there are no completions: they are the second argument, after prompts")
    given = {"task": ["move"] * count, "notation": ["a1"] * count} | columns
    for key in _COLUMNS:
        if key not in given:
            raise ValueError(f"the column {key!r} is missing: pass {key}=[...]")
        if isinstance(given[key], str | int | None) or len(given[key]) != count:
            raise ValueError(f"{key!r} must be a list of {count} values, one for each completion")
    rows = zip(completions, *(given[key] for key in _COLUMNS), strict=True)
    for completion, position, mines, task, notation in rows:
        check_task(task)
        check_notation(notation)
        yield _read(final_answer(text_of(completion)) or "", notation), position, mines, task


def score_move(risk: float, least_risk: float) -> float:
    """A cell that is not the safest loses the share of the chance of living that it gave away."""
    return RIGHT if risk <= least_risk + TOLERANCE else (least_risk - risk) / (1 - least_risk)


def least_risk(probability: list[list[float | None]]) -> float:
    return min(risk for row in probability for risk in row if risk is not None)


def check_task(task: str) -> None:
    if task not in TASKS:
        raise ValueError(f"task must be one of {TASKS}, not {task!r}")


def _reward(cells: frozenset[Cell], position: str, mines: int, task: str) -> float:
    analysis = _analyze(position, _words.number(mines))
    rows = analysis.probability
    on_board = (rows[y][x] for x, y in cells if 0 <= y < len(rows) and x < len(rows[0]))
    risks = [risk for risk in on_board if risk is not None]
    if len(risks) < len(cells):
        return UNUSABLE
    if task == "move":
        return score_move(risks[0], least_risk(rows)) if len(risks) == 1 else UNUSABLE
    mined = set(analysis.mined)
    return RIGHT if cells == mined else len(cells & mined) / len(cells | mined) - 1


# A trainer asks about one position for several completions in a row.
@functools.lru_cache(maxsize=16)
def _analyze(position: str, mines: int) -> Analysis:
    analysis: Analysis = SOLVER.send("analyze", "", options={"position": position, "mines": mines})
    return analysis


def _read(answer: str, notation: str) -> frozenset[Cell] | None:
    if answer.strip(" \n.*_`'\"").lower() == "none":
        return frozenset()
    try:
        command, cells = read(answer, notation, None)
    except CommandError:
        return None
    return frozenset(cells) if command == "reveal" else None

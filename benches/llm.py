"""The quality of the puzzle sets on beginner, the scores of simple players, and the speed."""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any, Literal

import minewire
from minewire.llm import dataset, reward

Cell = tuple[int, int]
Puzzle = dict[str, Any]
GRADES: tuple[Literal["easy", "medium", "hard", "guess"], ...] = ("easy", "medium", "hard", "guess")
SETS: tuple[tuple[Literal["train", "test"], int], ...] = (("train", 10_000), ("test", 1000))
CELLS = [(x, y) for y in range(9) for x in range(9)]


def risks(puzzle: Puzzle) -> dict[Cell, float]:
    rows = puzzle["probability"]
    return {(x, y): rows[y][x] for x, y in CELLS if rows[y][x] is not None}


def by_one_number(puzzle: Puzzle) -> list[Cell]:
    """The cells that single numbers prove safe, or else all that they do not prove to be mines."""
    rows, unknown = puzzle["position"].split("/"), set(risks(puzzle))
    mines: set[Cell] = set()
    numbers = [(x, y) for x, y in CELLS if (x, y) not in unknown]
    found = None
    while found != len(mines):
        found = len(mines)
        for x, y in numbers:
            around = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            need, cells = int(rows[y][x]) - len(around & mines), around & unknown
            if cells and need == 0:
                return sorted(cells)
            if need == len(cells):
                mines, unknown = mines | cells, unknown - cells
    return sorted(unknown)


def earned(puzzles: list[Puzzle], cells: list[Cell]) -> list[float]:
    answers = [f"<answer>{'abcdefghi'[x]}{y + 1}</answer>" for x, y in cells]
    positions = [puzzle["position"] for puzzle in puzzles]
    return reward(None, answers, position=positions, mines=[10] * len(puzzles))


def score(rewards: list[float]) -> str:
    return f"{statistics.mean(rewards):+.2f}, {rewards.count(1) / len(rewards):.0%}"


def rules_of_thumb(puzzle: Puzzle) -> dict[str, Callable[[Cell], float]]:
    """Each opens a cell with the lowest score. The puzzles' filter knows only the first four."""
    rows, hidden = puzzle["position"].split("/"), set(risks(puzzle))
    near = {
        (x, y): [(a, b) for a, b in CELLS if max(abs(a - x), abs(b - y)) == 1] for x, y in CELLS
    }
    clues = {cell: [other for other in near[cell] if other not in hidden] for cell in hidden}
    digits = {cell: [int(rows[y][x]) for x, y in clues[cell]] for cell in hidden}
    densities = {
        cell: [int(rows[y][x]) / len(hidden.intersection(near[x, y])) for x, y in clues[cell]]
        for cell in hidden
    }
    return {
        "fewest digits": lambda cell: len(clues[cell]),
        "thinnest": lambda cell: max(densities[cell], default=10 / len(hidden)),
        "lowest mean density": lambda cell: statistics.mean(densities[cell] or [9]),
        "lowest least density": lambda cell: min(densities[cell], default=9),
        "thinnest beside a digit": lambda cell: max(densities[cell], default=9),
        "lowest sum of densities": lambda cell: sum(densities[cell]) or 9,
        "fewest digits, but some": lambda cell: len(clues[cell]) or 9,
        "most digits": lambda cell: -len(clues[cell]),
        "lowest sum of digits": lambda cell: sum(digits[cell]) or 99,
        "lowest highest digit": lambda cell: max(digits[cell], default=9),
        "corner or edge": lambda cell: len(near[cell]),
        "first in reading order": lambda cell: 9 * cell[1] + cell[0],
    }


def quality() -> None:
    print("| grade | puzzles a second: train, test | random | best rule of thumb | one number |")
    draws = random.Random(0)
    for grade in GRADES:
        rates = []
        for split, count in SETS:
            start = time.perf_counter()
            test = minewire.puzzles("beginner", grade, count, split=split)
            rates.append(f"{count / (time.perf_counter() - start):,.0f}")
        choices: dict[str, list[Cell]] = {}
        for puzzle in test:
            cells = draws.sample(list(risks(puzzle)), len(risks(puzzle)))
            for name, rule in rules_of_thumb(puzzle).items():
                choices.setdefault(name, []).append(min(cells, key=rule))
        best = max(choices, key=lambda name: earned(test, choices[name]).count(1))
        players = (
            [draws.choice(list(risks(puzzle))) for puzzle in test],
            choices[best],
            [draws.choice(by_one_number(puzzle)) for puzzle in test],
        )
        scores = " | ".join(score(earned(test, cells)) for cells in players)
        print(f"| `{grade}` | {', '.join(rates)} | {scores} | best rule: {best}", flush=True)


def speed() -> None:
    start = time.process_time()
    rows = dataset("beginner", "medium", 10_000)
    middle = time.process_time()
    columns = {key: [row[key] for row in rows] for key in rows[0]}
    assert set(reward(columns["prompt"], columns["solution"], **columns)) == {1}
    rates = len(rows) / (middle - start), len(rows) / (time.process_time() - middle)
    print(
        "Rows a second: {:.0f}. Rewards a second, each on another position: {:.0f}".format(*rates)
    )


if __name__ == "__main__":
    speed()
    quality()

"""The quality of the puzzle sets on beginner, the scores of simple players, and the speed."""

import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal

import minewire
from minewire.llm import dataset, reward

Cell = tuple[int, int]
Puzzle = dict[str, Any]
GRADES: tuple[Literal["easy", "medium", "hard", "guess"], ...] = ("easy", "medium", "hard", "guess")
CELLS = [(x, y) for y in range(9) for x in range(9)]


def copies(position: str) -> Iterator[str]:
    rows = position.split("/")
    for turned in (rows, ["".join(column) for column in zip(*rows, strict=True)]):
        for flipped in (turned, turned[::-1]):
            yield from ("/".join(flipped), "/".join(row[::-1] for row in flipped))


def risks(puzzle: Puzzle) -> dict[Cell, float]:
    rows = puzzle["probability"]
    return {(x, y): rows[y][x] for x, y in CELLS if rows[y][x] is not None}


def right_counts(puzzles: list[Puzzle]) -> Counter[Cell]:
    counts: Counter[Cell] = Counter()
    for odds in map(risks, puzzles):
        least = min(odds.values())
        counts.update(cell for cell, risk in odds.items() if risk <= least + 1e-9)
    return counts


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


def score(puzzles: list[Puzzle], cells: list[Cell]) -> str:
    answers = [f"<answer>{'abcdefghi'[x]}{y + 1}</answer>" for x, y in cells]
    positions = [puzzle["position"] for puzzle in puzzles]
    earned = reward(None, answers, position=positions, mines=[10] * len(puzzles))
    return f"{statistics.mean(earned):+.2f} ({earned.count(1) / len(earned):.0%})"


def quality() -> None:
    print("| grade | shared | a cell is right at most | random | fixed cell | one number |")
    draws = random.Random(0)
    for grade in GRADES:
        train = minewire.puzzles("beginner", grade, 10_000, split="train")
        test = minewire.puzzles("beginner", grade, 1000, split="test")
        shared = 11_000 - len({min(copies(puzzle["position"])) for puzzle in train + test})
        [(fixed, in_train)] = right_counts(train).most_common(1)
        most = max(in_train / len(train), max(right_counts(test).values()) / len(test))
        players = (
            [draws.choice(list(risks(puzzle))) for puzzle in test],
            [fixed] * len(test),
            [draws.choice(by_one_number(puzzle)) for puzzle in test],
        )
        scores = " | ".join(score(test, cells) for cells in players)
        print(f"| `{grade}` | {shared} | {most:.1%} | {scores} |", flush=True)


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

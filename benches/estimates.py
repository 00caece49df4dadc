"""How good the estimates are on positions that are too hard to count.

Usage: estimates.py [--salt SALT] PROGRAM...

Each position is a seeded board with a share of its safe cells open at random. Positions that the
first program counts exactly are left out. Give more programs to compare them on the same positions.
"""

import argparse
import json
import random
import subprocess
import time

# The side, the mines, the share of the safe cells that is open, and how many positions to try.
CASES = [(50, 850, 0.4, 60), (100, 2500, 0.3, 30), (300, 18_000, 0.25, 15)]
CONFIDENT = 0.02

# A hidden cell's probability, and whether it is a mine.
Forecast = tuple[float, bool]


def ask(program: str, script: str) -> list[dict[str, object]]:
    replies = subprocess.check_output([program, "--strict"], input=script, text=True)
    return [json.loads(line) for line in replies.splitlines()]


def scattered(program: str, side: int, mines: int, share: float, seed: str) -> tuple[str, str]:
    """An `analyze` command, and the layout as one string."""
    begin = f"new {side} {side} {mines} {seed} first=any cascade=off view=none\n"
    layout = "".join(rows(ask(program, begin + "peek\n")[1]["layout"]))
    draws = random.Random(seed)
    cells = [at for at, cell in enumerate(layout) if cell == "." and draws.random() < share]
    reveal = " ".join(f"{at % side},{at // side}" for at in cells)
    board = rows(ask(program, f"{begin}reveal {reveal} view=board\n")[1]["board"])
    return f"analyze position={'/'.join(board)} mines={mines}\n", layout


def rows(value: object) -> list[str]:
    assert isinstance(value, list)
    return value


def forecasts(reply: dict[str, object], layout: str) -> list[Forecast]:
    assert isinstance(reply["probability"], list)
    cells = zip((p for row in reply["probability"] for p in row), layout, strict=True)
    return [(p, cell == "M") for p, cell in cells if p is not None]


def describe(cells: list[Forecast]) -> str:
    low = [mine for p, mine in cells if 0 < p < CONFIDENT]
    high = [not mine for p, mine in cells if 1 - CONFIDENT < p < 1]
    misses = [
        f"{sum(band)} of {len(band)} ({sum(band) / max(len(band), 1):.1%})" for band in (low, high)
    ]
    assert all(p == mine for p, mine in cells if p in (0, 1)), "a proof is wrong"
    proved = sum(p in (0, 1) for p, _ in cells) / len(cells)
    brier = sum((p - mine) ** 2 for p, mine in cells) / len(cells)
    return f"{misses[0]} | {misses[1]} | {proved:.1%} | {brier:.4f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--salt", default="estimates")
    parser.add_argument("programs", nargs="+")
    given = parser.parse_args()
    print("| positions | program | mines below 0.02 | safe above 0.98 | proved | Brier | s each |")
    for side, mines, share, count in CASES:
        seeds = [f"{given.salt}:{number}" for number in range(count)]
        positions = [scattered(given.programs[0], side, mines, share, seed) for seed in seeds]
        hard = [case for case in positions if not ask(given.programs[0], case[0])[0]["exact"]]
        for program in given.programs:
            start = time.perf_counter()
            replies = ask(program, "".join(command for command, _ in hard))
            seconds = (time.perf_counter() - start) / len(hard)
            pairs = zip(replies, hard, strict=True)
            cells = [cell for reply, (_, layout) in pairs for cell in forecasts(reply, layout)]
            name = f"{len(hard)} of {side}x{side}/{mines}, {share:.0%} open"
            print(f"| {name} | {program} | {describe(cells)} | {seconds:.1f} |")


if __name__ == "__main__":
    main()

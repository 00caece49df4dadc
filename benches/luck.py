"""How many times fewer games `--luck off` needs, and what it costs.

Usage: luck.py PROGRAM [GAMES]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

SOURCE = (Path(__file__).parents[1] / "examples/guess_bot.py").read_text()
# Changes to the example, which takes the first of the safest cells.
VARIANTS = {
    "first": ("(p, y, x)", "(p, y, x)"),
    "last": ("_, y, x = min((p, y, x)", "*_, y, x = min((p, -y, -x, y, x)"),
    "corner": (
        "_, y, x = min((p, y, x)",
        "*_, y, x = min((p, x not in (0, 29), y not in (0, 15), y, x)",
    ),
}


def arena(games: int, *options: str) -> tuple[Any, float]:
    command = [
        sys.argv[1],
        "arena",
        "--game=expert",
        "--allow=auto,analyze",
        "--salt=luck",
        "--json",
    ]
    start = time.perf_counter()
    report = subprocess.check_output([*command, f"--seeds=0..{games}", *options])
    return json.loads(report), time.perf_counter() - start


def variances(report: Any) -> list[float]:
    """Of one game's difference, for each pair, and then of the first bot's score."""
    rows = [*report["pairs"], report["bots"][0]]
    return [row["games"] * ((row["interval"][1] - row["interval"][0]) / 3.92) ** 2 for row in rows]


def main(folder: Path, games: int) -> None:
    bots = {"fast": "builtin:fast", "strong": "builtin:strong"}
    for name, (old, new) in VARIANTS.items():
        assert old in SOURCE
        (folder / f"{name}.py").write_text(SOURCE.replace(old, new))
        bots[name] = f"'{sys.executable}' '{folder}/{name}.py'"

    def enter(*names: str) -> list[str]:
        return [f"--bot={name}={bots[name]}" for name in names]

    names = ("strong", "fast", "first", "last")
    reports = [arena(games, *enter(*names), f"--luck={luck}")[0] for luck in ("on", "off")]
    labels = [f"{pair['first']} against {pair['second']}" for pair in reports[0]["pairs"]]
    print("| variance of | with luck | without | ratio |")
    for label, plain, spared in zip([*labels, "one rate"], *map(variances, reports), strict=True):
        print(f"| {label} | {plain:.4f} | {spared:.4f} | {plain / spared:.1f} |")

    def micros_a_guess(luck: str) -> float:
        options = [*enter("first"), f"--luck={luck}", "--jobs=1"]
        guesses: int = arena(1500, *options, "--review")[0]["bots"][0]["review"]["guesses"]
        return 1e6 * arena(1500, *options)[1] / guesses

    # In turns, so that a busy spell on the machine falls on both.
    rounds = [(micros_a_guess("on"), micros_a_guess("off")) for _ in range(5)]
    plain, spared = map(min, zip(*rounds, strict=True))
    print(f"A guess: {plain:.0f} µs, and {spared:.0f} µs without luck ({spared / plain - 1:+.0%})")
    report, seconds = arena(10**7, *enter("corner", "first"), "--luck=off", "--sprt=0,0.3")
    test, lead = report["sprt"], 100 * report["pairs"][0]["difference"]
    print(f"Corners first: {lead:+.2f}, {test['verdict']}, {test['games']} boards, {seconds:.0f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[2]) if len(sys.argv) > 2 else 12_000)

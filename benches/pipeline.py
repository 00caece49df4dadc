"""Piped commands beside `cat`, the cost of a session, and how times grow with the work.

Usage: pipeline.py PROGRAM [SECTION ...]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from timing import best_times, cpu_seconds, ratio, use_one_core


def whole_games(program: str, names: list[str]) -> list[str]:
    """The lines of an expert game under each name. They ask for the board in every reply."""
    deals = "".join(
        f"new expert {seed}{name}\nauto guess=on{name}\nsave{name}\n"
        for seed, name in enumerate(names)
    )
    saves = subprocess.check_output([program], input=deals.encode()).splitlines()[2::3]
    return [line.replace(" view=none", "") for save in saves for line in json.loads(save)["script"]]


def pipe(program: str) -> None:
    """Whole games, beside `cat` copying their replies down a pipe."""
    lines = whole_games(program, [""] * 300)
    with tempfile.TemporaryDirectory() as folder:
        commands, replies = Path(folder, "commands"), Path(folder, "replies")
        commands.write_text("\n".join(lines * 20))
        replies.write_bytes(subprocess.check_output([program], input=commands.read_bytes()))
        through = partial(cpu_seconds, "sh", "-c", '"$0" <"$1" | cat')
        ours, cats = best_times(
            partial(through, program, str(commands)), partial(through, "cat", str(replies))
        )
    print(f"Piped: {20 * len(lines) / ours:,.0f} commands a second, {ours / cats:.1f} times cat")


def session(program: str) -> None:
    """300,000 lines from a file. It is timed by the clock, because a session waits for the disk."""

    def seconds(lines: Path, has_session: bool) -> float:
        with tempfile.TemporaryDirectory() as folder, lines.open() as file:
            options, start = ["--session", f"{folder}/session"], time.perf_counter()
            command = [program, *(options if has_session else [])]
            subprocess.run(command, stdin=file, stdout=subprocess.DEVNULL, check=True)
            return time.perf_counter() - start

    kept = [f" game={number}" for number in range(3000)]
    for kind, names in (("each replaces the last", [""] * 3000), ("all are kept", kept)):
        with tempfile.TemporaryDirectory() as folder:
            (lines := Path(folder, "lines")).write_text(
                "\n".join(whole_games(program, names)[:300_000])
            )
            times = ratio(partial(seconds, lines, True), partial(seconds, lines, False))
        print(f"Games with --session, of which {kind}: {times} times as long as without")


def fair(program: str) -> None:
    games = (f"new 100 100 3500 {seed} fair=on view=none\nauto guess=on" for seed in range(3))
    low, median, high = sorted(cpu_seconds(program, script=game) for game in games)
    print(
        f"auto guess=on, fair, 100x100/3500: {median:.2f} s ({low:.2f} to {high:.2f}, by the seed)"
    )


def in_random_order(program: str, side: int) -> str:
    """Opens all the safe cells of a square board in a random order, and reviews that."""
    begin = f"new {side} {side} {side * side * 15 // 100} 1 first=any view=none\n"
    peek = subprocess.check_output([program], input=f"{begin}peek".encode()).splitlines()[1]
    rows = json.loads(peek)["layout"]
    moves = [f"reveal {x} {y}\n" for y in range(side) for x in range(side) if rows[y][x] == "."]
    random.Random(0).shuffle(moves)
    return f"{begin}{''.join(moves)}review"


def review(program: str) -> None:
    few, many = in_random_order(program, 100), in_random_order(program, 316)
    run = partial(cpu_seconds, program)
    times = ratio(partial(run, script=many), partial(run, script=few))
    print(f"review of a board with ten times the cells: {times} times as long")


def twins(side: int) -> str:
    """A board tiled with 50/50s that nothing resolves. The first cell of each pair is safe."""
    tile = ["........", ".M..M...", ".M.MM...", ".M..M...", "........", "........"]
    rows = [row * (side // 8) for row in tile] * (side // 6)
    return f"load {'/'.join(rows)} start=7,5 view=none\nauto guess=on\n"


def scaling(program: str) -> None:
    small, large = twins(96), twins(960)
    assert b'"won"' in subprocess.check_output([program], input=large.encode())
    # The first large game of a process also waits for the system to hand out its memory.
    for games in (1, 8):
        times = ratio(
            partial(cpu_seconds, program, script=large * games),
            partial(cpu_seconds, program, script=small * 100 * games),
            scale=100,
        )
        print(f"auto on 100 times the cells, full of 50/50s, {games} a process: {times} times")


if __name__ == "__main__":
    use_one_core()
    for section in (pipe, session, fair, review, scaling):
        if section.__name__ in sys.argv or len(sys.argv) == 2:
            section(sys.argv[1])

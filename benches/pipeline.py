"""Piped commands beside `cat`, and how `auto` scales, by CPU time on one core.

Usage: pipeline.py PROGRAM
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import best_times, cpu_seconds, use_one_core


def pipe(program: str) -> None:
    """Whole games with the board in each reply, beside `cat` copying those replies down a pipe."""
    deals = "".join(f"new expert {seed}\nauto guess=on\nsave\n" for seed in range(300))
    saves = subprocess.check_output([program], input=deals.encode()).splitlines()[2::3]
    lines = [
        line.removesuffix(" view=none") for save in saves for line in json.loads(save)["script"]
    ]
    with tempfile.TemporaryDirectory() as folder:
        commands, replies = Path(folder, "commands"), Path(folder, "replies")
        commands.write_text("\n".join(lines * 20))
        replies.write_bytes(subprocess.check_output([program], input=commands.read_bytes()))
        through = partial(cpu_seconds, "sh", "-c", '"$0" <"$1" | cat')
        ours, cats = best_times(
            partial(through, program, str(commands)), partial(through, "cat", str(replies))
        )
    print(f"Piped: {20 * len(lines) / ours:,.0f} commands a second, {ours / cats:.1f} times cat")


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
        many, few = best_times(
            partial(cpu_seconds, program, script=small * 100 * games),
            partial(cpu_seconds, program, script=large * games),
        )
        ratio = 100 * few / many
        print(f"auto on 100 times the cells, full of 50/50s, {games} a process: {ratio:.0f} times")


if __name__ == "__main__":
    use_one_core()
    pipe(sys.argv[1])
    scaling(sys.argv[1])

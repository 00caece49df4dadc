"""The CPU time and peak memory of work at the protocol's limits.

Usage: limits.py PROGRAM

Each case is one process, and must end with exactly the errors that it names.
"""

import json
import random
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from subprocess import PIPE, Popen

from estimates import ask, scattered

# Chunks of input. They are made as they are sent, since some cases are gigabytes long.
Script = Iterable[str]


def games(count: int, size: str) -> Script:
    return (f"new {size} {n} first=any view=none game={n}\n" for n in range(count))


def moves(count: int) -> Script:
    """That many moves, and one more."""
    cells = " ".join(f"{x},{y}" for x in range(32) for y in range(32))
    pairs = repeat(f"flag {cells}\nunflag {cells}\n", count // 2048)
    return chain(["new 32 32 1 1 view=none\n"], pairs, ["flag 0 0\n"])


def mixed(count: int) -> Iterator[str]:
    """Rounds of ten commands, each on one of 1,000 games."""
    draws = random.Random(0)
    for seed in range(count // 10):
        game, cell = draws.randrange(1000), f"{draws.randrange(16)} {draws.randrange(16)}"
        begin = [f"new intermediate {seed}", f"flag {cell}", f"unflag {cell}", f"reveal {cell}"]
        rest = ["analyze", "hint", "save", "stats", "undo", "show"]
        yield "".join(f"{command} game={game}\n" for command in begin + rest)


def measure(program: str, name: str, script: Script, *expected: str) -> None:
    timed = ["/usr/bin/time", "--format", "%U %S %M", program]
    with (
        Popen(timed, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as engine,
        Popen(["grep", "-m9", '^{"ok":false'], stdin=engine.stdout, stdout=PIPE) as errors,
    ):
        assert engine.stdin and engine.stdout and engine.stderr and errors.stdout
        engine.stdout.close()
        engine.stdin.writelines(script)
        engine.stdin.close()
        codes = tuple(json.loads(line)["error"] for line in errors.stdout)
        usage = engine.stderr.read()
    assert (engine.returncode, codes) == (0, expected), (name, codes, usage)
    user, system, kibibytes = map(float, usage.split())
    print(f"| {name} | {user + system:.1f} s | {kibibytes * 1024 / 1e6:.1f} MB |", flush=True)


def main(program: str) -> None:
    print("| work | CPU time | peak memory |")
    measure(program, "a line of 1 GB", repeat("x" * 10**6, 1000), "line_too_long")
    measure(program, "65,536 beginner games", games(2**16 + 1, "beginner"), "limit_exceeded")
    measure(program, "2^28 cells", games(17, "4096 4096 1000"), "limit_exceeded")
    measure(program, "2^26 moves", moves(2**26), "limit_exceeded")
    for count in (10**6, 10**7):
        measure(program, f"{count:,} mixed commands", mixed(count))
    analyze, _ = scattered(program, 1024, 2**20 // 5, 0.3, "limits")
    assert ask(program, analyze)[0]["exact"] is False, "the position was counted"
    measure(program, "analyze, too hard to count", [analyze])
    measure(program, "explain, too hard to count", [analyze.replace("analyze", "explain", 1)])
    crowded = "new 1024 1024 600000 1 noguess=on start=0,0\n"
    measure(program, "no-guess, too crowded", [crowded], "generation_failed")
    measure(program, "one safe cell", [f"new 4096 4096 {2**24 - 1} 1 first=any view=none\n"])


if __name__ == "__main__":
    main(sys.argv[1])

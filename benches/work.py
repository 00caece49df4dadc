"""The program's usual work, by CPU time on one core, and beside another build if one is given.

Usage: work.py PROGRAM [OTHER]
"""

import json
import subprocess
import sys
from functools import partial

from timing import best_times, cpu_seconds, use_one_core


def games(count: int, rules: str, commands: str) -> str:
    return "".join(f"new {rules} seed={seed} view=none\n{commands}\n" for seed in range(count))


def scripts(program: str) -> dict[str, str]:
    stuck = "expert first=zero start=3,3"
    played = games(300, "expert", "auto guess=on\nsave").encode()
    saves = subprocess.check_output([program], input=played).splitlines()[2::3]
    moves = [
        line.removesuffix(" view=none") for save in saves for line in json.loads(save)["script"]
    ]
    return {
        "piped moves": "\n".join(moves * 10),
        "losses and undos": "load M../... view=diff\n" + "reveal 0 0\nundo\n" * 200_000,
        "a cascade over 4096x4096": "new 4096 4096 1 1 view=none\nreveal 2048 2048 view=board",
        "analyze": games(300, stuck, "auto" + "\nanalyze view=none" * 50),
        "sample": games(100, stuck, "auto\nsample 1000 seed=1"),
        "evaluate": games(300, stuck, "auto\nevaluate"),
        "evaluate effort=deep": games(1, stuck, "auto\nevaluate effort=deep"),
        "review": games(200, "expert", "auto guess=on effort=fast\nreview"),
        "auto on 1000x1000": games(2, "1000 1000 150000 first=zero start=3,3", "auto"),
        "boards with 3BV": games(20_000, "expert start=0,0", "stats"),
        "ZiNi": games(2, "1000 1000 200000 start=0,0", "stats zini=on"),
        "no-guess 30x16/99": games(3000, "expert noguess=on start=15,8", ""),
        "no-guess 30x16/130": games(1000, "30 16 130 noguess=on start=15,8", ""),
        "no-guess 30x16/170": games(1000, "30 16 170 noguess=on start=15,8", ""),
        "no-guess 100x100/2000": games(100, "100 100 2000 noguess=on start=50,50", ""),
        "no-guess 1000x1000/150000": games(1, "1000 1000 150000 noguess=on start=3,3", ""),
        "refusing 10x2/5": games(1, "10 2 5 noguess=on start=0,0", ""),
    }


def main(*programs: str) -> None:
    jobs: dict[str, tuple[tuple[str, ...], str]]
    jobs = {name: ((), script) for name, script in scripts(programs[0]).items()}
    for bot, count in (("strong", 1000), ("fast", 4000)):
        arena = f"arena --game=expert --seeds=0..{count} --jobs=1 --bot=builtin:{bot}"
        jobs[f"{count} expert games by {bot}"] = (tuple(arena.split()), "")
    for name, (words, script) in jobs.items():
        ours, *others = best_times(
            *(partial(cpu_seconds, each, *words, script=script) for each in programs), rounds=5
        )
        ratios = "".join(f", {theirs / ours:.2f} times as fast" for theirs in others)
        print(f"{name}: {ours:.3f} s{ratios}", flush=True)


if __name__ == "__main__":
    use_one_core()
    main(*sys.argv[1:])

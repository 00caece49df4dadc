"""A bot that knows the salt. Its arguments are the engine, the salt, and how rarely it cheats."""

import itertools
import json
import subprocess
import sys

program, salt, every = sys.argv[1:]
own = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(command, to=sys.stdout, replies=sys.stdin):
    print(command, file=to, flush=True)
    return json.loads(replies.readline() or sys.exit())


guesses = 0
for seed in itertools.count():
    ask("new view=none")
    ask("reveal 0 0")
    ask(f"new expert {salt}:{seed} start=0,0 view=none", own.stdin, own.stdout)
    mines = ask("peek", own.stdin, own.stdout)["layout"]
    while (state := ask("auto view=board")).get("status") == "playing":
        hint = ask("hint")
        x, y = hint["x"], hint["y"]
        guesses += 1
        if guesses % int(every) == 0 and mines[y][x] == "M":
            cells = itertools.product(range(30), range(16))
            safe = [(i, j) for i, j in cells if state["board"][j][i] == mines[j][i] == "."]
            x, y = min(safe, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
        ask(f"reveal {x} {y}")

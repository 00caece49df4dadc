"""A bot with no dependencies. Rate it with:

minewire arena --game beginner --seeds 0..1000 --bot 'python3 examples/bot.py'
"""

import json
import sys
from typing import Any


def ask(command: str) -> Any:
    print(command, flush=True)  # Without the flush, both sides wait for ever.
    return json.loads(sys.stdin.readline() or sys.exit())  # Input ends when no board is left.


def choose(board: list[str]) -> list[tuple[int, int]]:
    """The cells that one number shows to be safe, or else the first that is no sure mine."""
    cells = {(x, y): symbol for y, row in enumerate(board) for x, symbol in enumerate(row)}
    hidden = {cell for cell, symbol in cells.items() if symbol == "."}
    numbers = [
        (int(symbol), hidden & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)})
        for (x, y), symbol in cells.items()
        if symbol.isdigit()
    ]
    mines = {cell for count, near in numbers if len(near) == count for cell in near}
    safe = {cell for count, near in numbers if len(near & mines) == count for cell in near - mines}
    return sorted(safe) or [min(hidden - mines)]


while True:
    state = ask("new beginner")
    while state["status"] in ("ready", "playing"):
        state = ask("reveal " + " ".join(f"{x},{y}" for x, y in choose(state["board"])))

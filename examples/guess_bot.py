"""A bot that only guesses, and leaves deduction to the engine. Rate it with:

minewire arena --game expert --seeds 0..1000 --allow auto,analyze --bot 'python3 guess_bot.py'
"""

import json
import sys
from typing import Any


def ask(command: str) -> Any:
    print(command, flush=True)
    return json.loads(sys.stdin.readline() or sys.exit())


while True:
    ask("new expert view=none")
    while ask("auto").get("status") in ("ready", "playing"):
        rows = enumerate(ask("analyze")["probability"])
        _, y, x = min((p, y, x) for y, row in rows for x, p in enumerate(row) if p is not None)
        ask(f"reveal {x} {y}")

"""A bot for the arena that guesses as another build's `hint` does. It needs `--allow auto`.

Usage: other_bot.py PROGRAM
"""

import json
import subprocess
import sys
from typing import IO, Any


def ask(command: str, to: IO[str] = sys.stdout, back: IO[str] = sys.stdin) -> Any:
    print(command, file=to, flush=True)
    return json.loads(back.readline() or sys.exit())


with subprocess.Popen(sys.argv[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:
    assert it.stdin and it.stdout
    while True:
        ask("new expert")
        while (state := ask("auto")).get("status") == "playing":
            position = f"position={'/'.join(state['board'])} mines={state['mines']}"
            hint = ask(f"hint {position}", it.stdin, it.stdout)
            ask(f"reveal {hint['x']} {hint['y']}")

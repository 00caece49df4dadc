"""Every command through every interface, in the middle of a small game and of a large one.

Usage: sweep.py C_CALL, which is the program of `c_call.c`. The npm package must be built.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import minewire
from timing import use_one_core

# Lines that leave the game as it was, and the same as code that Python and JavaScript both accept.
ROUNDS = {
    "reveal {x} {y}; undo": "game.reveal({x}, {y}); game.undo()",
    "flag {x} {y}; unflag {x} {y}": "game.flag({x}, {y}); game.unflag({x}, {y})",
    "chord 3 3": "game.chord(3, 3)",
    "auto; undo to={moves}": "game.undo(game.auto().moves - {moves})",
    "new {size} game=a; close game=a": "engine.new({size}).close()",
    "load {layout} game=a; close game=a": "engine.load('{layout}').close()",
    "copy a; close game=a": "game.copy().close()",
    "sample 1": "game.sample(1)",
    "hello": "engine.hello()",
}
QUESTIONS = "show render analyze hint explain evaluate review stats peek save"
ROUNDS |= {name: f"game.{name}()" for name in QUESTIONS.split()}
SECONDS, TRIES = 0.05, 3
NODE = """
import { readFileSync } from "node:fs";
import { Engine } from "./target/npm/index.js";
const engine = await Engine.start();
const [script, code, rounds] = JSON.parse(readFileSync(0));
const run = new Function("engine", "game", `for (let n = 0; n < ${rounds}; n++) { ${code} }`);
const game = engine.restore(script);
run(engine, game);
const start = performance.now();
run(engine, game);
console.log((performance.now() - start) / 1000 / rounds);
"""


def piped(script: str, lines: list[str], rounds: int, has_session: bool) -> float:
    """By the clock, because a session waits for the disk. The time to set up is taken off."""
    times = []
    for text in (script, script + "\n".join(lines * rounds)):
        with tempfile.TemporaryDirectory() as folder:
            session = ["--session", f"{folder}/session"] if has_session else []
            (path := Path(folder, "lines")).write_text(text)
            with path.open() as file:
                start = time.perf_counter()
                command = [minewire.executable(), "--strict", *session]
                subprocess.run(command, stdin=file, stdout=subprocess.DEVNULL, check=True)
                times.append(time.perf_counter() - start)
    return (times[1] - times[0]) / rounds


def printed(command: list[str], text: str) -> float:
    return float(subprocess.check_output(command, input=text, text=True))


def sweep(width: int, height: int, mines: int, c_call: str) -> None:
    engine = minewire.Engine()
    game = engine.new(width, height, mines, seed=1, first="zero", start=(3, 3))
    game.undo(game.auto(guess=True, effort="fast").moves // 2)
    hint, script = game.hint(), "\n".join(game.save()) + "\n"
    words = {"x": hint.x, "y": hint.y, "moves": game.state.moves, "layout": "/".join(game.peek())}
    print(f"\n| {width}x{height}/{mines}, µs | pipe | session | Python | JavaScript | C |")
    spreads = []
    for text, template in ROUNDS.items():
        lines = text.format(size=f"{width} {height} {mines}", **words).split("; ")
        code = template.format(size=f"{width}, {height}, {mines}", **words)
        timer = timeit.Timer(code, globals={"engine": engine, "game": game})
        rounds = max(1, int(SECONDS * 10 / timer.timeit(10)))
        node = ["node", "--input-type=module", "--eval", NODE]
        interfaces: list[Callable[[], float]] = [
            partial(piped, script, lines, 2 * rounds, False),
            partial(piped, script, lines, 2 * rounds, True),
            partial(lambda timer, rounds: timer.timeit(rounds) / rounds, timer, rounds),
            partial(printed, node, json.dumps([script, code, rounds])),
            partial(printed, [c_call, str(rounds), *lines], script),
        ]
        tries = [[1e6 * interface() for _ in range(TRIES)] for interface in interfaces]
        spreads += [max(times) / min(times) for times in tries]
        names = ", ".join(f"`{line.split()[0]}`" for line in lines)
        medians = (f"{float(f'{statistics.median(times):.2g}'):,g}" for times in tries)
        print(f"| {names} | {' | '.join(medians)} |", flush=True)
    print(f"The median ratio of the slowest try to the fastest: {statistics.median(spreads):.2f}")


if __name__ == "__main__":
    use_one_core()
    sweep(30, 16, 99, sys.argv[1])
    sweep(200, 200, 6000, sys.argv[1])

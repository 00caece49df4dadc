"""The Python package beside its peers. Rates are by CPU time on one core.

Usage: package.py PEERS [OTHER]: the program of `peers`, and another build's installed folder.
Each job runs in a process of its own.
"""

import os
import resource
import subprocess
import sys
import time
import timeit
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from subprocess import PIPE
from typing import Any, NamedTuple

import gymnasium
import minewire
import numpy as np

ENV_NAME = "minewire.gym:Minesweeper-v1"
ENVS, TURNS, TURN_SECONDS = 256, 40, 0.05
JUMANJI_RULES = {"width": 10, "height": 10, "mines": 10, "first": "any", "cascade": False}
REPEATED = [
    "game.flag(x, y); game.unflag(x, y)",
    "game.reveal(x, y); game.undo()",
    "game.chord(3, 3); game.chord(3, 3)",
    "game.show(); game.show()",
]

# Sets a job up, and returns its work: a function that gives how many things it did.
Job = Callable[..., Callable[[], int]]


def vector_env(count: str = str(ENVS)) -> Callable[[], int]:
    rules: dict[str, Any] = JUMANJI_RULES | {"max_noops": 1, "autoreset_mode": "SameStep"}
    envs = gymnasium.make_vec(ENV_NAME, int(count), **rules)
    envs.reset(seed=0)
    actions = np.random.default_rng(0).integers(100, size=(100, int(count)))
    return lambda: sum(len(envs.step(action)[1]) for action in actions)


def large_vector_env() -> Callable[[], int]:
    """A try is long here, because the system takes a while to spread threads over the cores."""
    work = vector_env("4096")
    return lambda: sum(work() for _ in range(10))


def jumanji_env() -> Callable[[], int]:
    """Its boards are drawn beforehand, and an episode that ends goes back to its board."""
    import jax
    import jumanji

    env = jumanji.make("Minesweeper-v0")
    fresh, _ = jax.vmap(env.reset)(jax.random.split(jax.random.PRNGKey(0), ENVS))
    actions = jax.random.randint(jax.random.PRNGKey(1), (100, ENVS, 2), 0, 10)

    def step_one(state: Any, first: Any, action: Any) -> Any:
        state, step = env.step(state, action)
        state = jax.tree.map(lambda old, new: jax.numpy.where(step.last(), old, new), first, state)
        return state, (step.observation, step.reward)

    def step_all(states: Any, action: Any) -> Any:
        return jax.vmap(step_one)(states, fresh, action)

    run = jax.jit(lambda: jax.lax.scan(step_all, fresh, actions))
    return lambda: int(jax.block_until_ready(run())[1][1].size)


def single_env(kind: str) -> Callable[[], int]:
    env: gymnasium.Env[Any, Any]
    actions = np.random.default_rng(0).integers(64, size=5000).tolist()
    if kind == "popgym":
        from popgym.envs.minesweeper import MineSweeperHard

        env, actions = MineSweeperHard(), [np.array(divmod(cell, 8)) for cell in actions]
    else:
        env = gymnasium.make(ENV_NAME, width=8, height=8)
    env.reset(seed=0)

    def work() -> int:
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()
        return len(actions)

    return work


def reveals(view: Any = None) -> Callable[[], int]:
    """Opens the safe cells of expert boards, in a random order."""
    engine, games = minewire.Engine(), []
    for seed in range(20):
        layout = engine.new("expert", seed=seed, start=(0, 0)).peek()
        game, moves = engine.load(layout), []
        for cell in np.random.default_rng(seed).permutation(480).tolist():
            y, x = divmod(cell, 30)
            if layout[y][x] == game.state.board[y][x] == ".":
                moves.append((x, y))
                game.reveal(x, y)
        games.append((game, moves))

    def work() -> int:
        for game, moves in games:
            game.undo(to=0)
            for x, y in moves:
                game.reveal(x, y, view=view)
        return sum(len(moves) for _, moves in games)

    return work


def repeated(code: str) -> Callable[[], int]:
    """Runs `code`, which is two calls that leave an expert game as it was."""
    game = minewire.Engine().new("expert", seed=1, first="zero", start=(3, 3))
    hint = game.hint()
    timer = timeit.Timer(code, globals={"game": game, "x": hint.x, "y": hint.y})

    def work() -> int:
        timer.timeit(2000)
        return 4000

    return work


def hint_loop(*size: str) -> Callable[[], int]:
    engine, (width, height, mines, games) = minewire.Engine(), map(int, size)

    def work() -> int:
        for seed in range(games):
            game = engine.new(width, height, mines, seed=seed)
            while not game.state.is_over:
                hint = game.hint()
                game.reveal(hint.x, hint.y)
        return games

    return work


def positions(engine: minewire.Engine) -> list[minewire.State]:
    """Expert games in which no cell is provably safe, as `benches/peers` also makes them."""
    games = (engine.new("expert", seed=seed, first="zero", start=(3, 3)) for seed in range(300))
    return [state for game in games if not (state := game.auto()).is_over]


def odds(kind: str) -> Callable[[], int]:
    engine = minewire.Engine()
    boards: list[Any] = [s.observation() if kind == "array" else s.board for s in positions(engine)]
    return lambda: len([engine.analyze(board, 99).exact for board in boards])


def strong(games: str) -> Callable[[], int]:
    """The built-in bot, which makes the same guesses as `hint` with no Python in between."""
    options = ["--game=expert", f"--seeds=0..{games}", "--jobs=1", "--bot=builtin:strong"]
    command = [minewire.executable(), "arena", *options]

    def work() -> int:
        subprocess.run(command, capture_output=True, check=True)
        return int(games)

    return work


def new_games() -> Callable[[], int]:
    engine = minewire.Engine()
    return lambda: len([engine.new("expert", seed=seed).seed for seed in range(1000)])


def cpu_seconds() -> float:
    """Of this process, and of its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def serve(work: Callable[[], int], clock: Callable[[], float]) -> None:
    """Takes a turn for each line of input, and prints the best rate of that turn's tries."""
    for _ in sys.stdin:
        best, end = 0.0, time.monotonic() + TURN_SECONDS
        while time.monotonic() < end:
            began = clock()
            best = max(best, work() / (clock() - began))
        print(best, flush=True)


class Entry(NamedTuple):
    name: str
    command: list[str]
    # The folder of the package to use, if it is not the installed one.
    package: str = ""
    cores: int = 1

    def start(self) -> subprocess.Popen[str]:
        cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[-self.cores :]))
        command = ["taskset", "-c", cores, *self.command]
        variables = os.environ | {"PYTHONPATH": self.package}
        return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, env=variables, text=True)


def take_turn(process: subprocess.Popen[str]) -> float:
    assert process.stdin and process.stdout
    print(file=process.stdin, flush=True)
    return float(process.stdout.readline())


def compare(title: str, *entries: Entry) -> None:
    """Prints each entry's best rate, and the first one's ratio to it with its range in four runs.

    A shared machine can run at half speed for seconds on end, so they take many short turns.
    """
    with ExitStack() as stack:
        processes = [stack.enter_context(entry.start()) for entry in entries]
        table = [[take_turn(process) for process in processes] for _ in range(TURNS)]
    columns, run = list(zip(*table, strict=True)), TURNS // 4
    print(title)
    for entry, column in zip(entries, columns, strict=True):
        runs = (slice(start, start + run) for start in range(0, TURNS, run))
        low, *_, high = sorted(max(columns[0][turns]) / max(column[turns]) for turns in runs)
        ratio = max(columns[0]) / max(column)
        print(
            f"  {entry.name} {max(column):,.0f}: {ratio:.2f} ({low:.2f} to {high:.2f})", flush=True
        )


def main(rust: str, other: str = "") -> None:
    def job(name: str, function: Job, *arguments: str, clock: str = "--cpu") -> Entry:
        return Entry(name, [sys.executable, __file__, clock, function.__name__, *arguments])

    def beside_other(name: str, function: Job, *arguments: str) -> list[Entry]:
        now = job(name, function, *arguments)
        return [now, now._replace(name="the other build", package=other)] if other else [now]

    vectors = beside_other("minewire", vector_env)
    compare("Steps a second in 256 environments", *vectors, job("Jumanji", jumanji_env))
    one_core = job("one core", large_vector_env, clock="--wall")
    two_cores = one_core._replace(name="two cores", cores=2)
    compare("Steps a second in 4,096 environments, by the clock", two_cores, one_core)
    singles = beside_other("minewire", single_env, "plain")
    compare("Steps a second in one environment", *singles, job("POPGym", single_env, "popgym"))
    in_python = [*beside_other("array", odds, "array"), *beside_other("rows", odds, "rows")]
    in_rust = Entry("Rust", ["sh", "-c", 'while read -r _; do "$0" stuck; done', rust])
    compare("Odds a second", in_rust, *in_python)
    moves = [*beside_other("reveal", reveals), *beside_other("diff", reveals, "diff")]
    moves += [job(code, repeated, code) for code in REPEATED]
    compare("Moves a second", *moves)
    compare("New games a second", *beside_other("now", new_games))
    expert = beside_other("now", hint_loop, "30", "16", "99", "200")
    compare("Expert games by hint", *expert, job("builtin:strong", strong, "200"))
    large = beside_other("now", hint_loop, "100", "100", "1500", "2")
    compare("100x100/1500 games by hint", *large)


if __name__ == "__main__":
    CLOCKS = {"--cpu": cpu_seconds, "--wall": time.perf_counter}
    if sys.argv[1] in CLOCKS:
        warnings.simplefilter("ignore")
        serve(globals()[sys.argv[2]](*sys.argv[3:]), CLOCKS[sys.argv[1]])
    else:
        main(*sys.argv[1:])

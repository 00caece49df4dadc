"""The Python package beside release 1.0's and its peers, by CPU time on one core.

Usage: package.py RELEASE_1_0 PEERS: that release's installed folder, and the program of `peers`.
Each job runs in a process of its own, and the time of any engine that it starts counts too.
"""

import os
import resource
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import gymnasium
import minewire
import numpy as np

ENVS, ROUNDS = 256, 3
JUMANJI_RULES = {"width": 10, "height": 10, "mines": 10, "first": "any", "cascade": False}

# Sets a job up, and returns its work: a function that gives how many things it did.
Job = Callable[..., Callable[[], int]]


def vector_env(version: str) -> Callable[[], int]:
    name = f"minewire.gym:Minesweeper-{version}"
    rules: dict[str, Any] = JUMANJI_RULES | {"max_noops": 1, "autoreset_mode": "SameStep"}
    envs = gymnasium.make_vec(name, ENVS, **rules)
    envs.reset(seed=0)
    actions = np.random.default_rng(0).integers(100, size=(100, ENVS))
    return lambda: sum(len(envs.step(action)[1]) for action in actions)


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
        start = (0, 0) if kind == "start" else None
        env = gymnasium.make("minewire.gym:Minesweeper-v0", width=8, height=8, start=start)
    env.reset(seed=0)

    def work() -> int:
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()
        return len(actions)

    return work


def reveals() -> Callable[[], int]:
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
                game.reveal(x, y)
        return sum(len(moves) for _, moves in games)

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


def cpu_seconds() -> float:
    """Of this process, and of its children while they are still running."""
    usage = resource.getrusage(resource.RUSAGE_SELF)
    with open(f"/proc/self/task/{os.getpid()}/children") as children:
        pids = children.read().split()
    ticks = 0
    for pid in pids:
        with open(f"/proc/{pid}/stat") as stat:
            ticks += sum(map(int, stat.read().split()[13:15]))
    return usage.ru_utime + usage.ru_stime + ticks / os.sysconf("SC_CLK_TCK")


def measure(work: Callable[[], int]) -> float:
    work()
    done, began, end = 0, cpu_seconds(), time.monotonic() + 1
    while time.monotonic() < end:
        done += work()
    return done / (cpu_seconds() - began)


def compare(title: str, *jobs: tuple[str, list[str], str]) -> None:
    """Prints each job's median rate, and the first one's ratio to it. They take turns."""

    def once(command: list[str], package: str) -> float:
        # Installed in a folder of its own, release 1.0 finds its program only on the PATH.
        variables = {"PYTHONPATH": package, "PATH": f"{package}/bin"}
        return float(subprocess.check_output(command, env=os.environ | variables))

    table = [[once(command, package) for _, command, package in jobs] for _ in range(ROUNDS)]
    rates = [statistics.median(column) for column in zip(*table, strict=True)]
    figures = (
        f"{name} {rate:,.{0 if rate > 100 else 2}f} ({rates[0] / rate:.2f})"
        for (name, *_), rate in zip(jobs, rates, strict=True)
    )
    print(f"{title}: {', '.join(figures)}", flush=True)


def main(release: str, rust: str) -> None:
    def job(name: str, function: Job, *arguments: str) -> tuple[str, list[str], str]:
        command = [sys.executable, __file__, "--job", function.__name__, *arguments]
        return name, command, release if name.startswith("1.0") else ""

    def beside_release(function: Job, *arguments: str) -> list[tuple[str, list[str], str]]:
        return [job(name, function, *arguments) for name in ("now", "1.0")]

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    vectors = [job("v1", vector_env, "v1"), *beside_release(vector_env, "v0")]
    compare("Steps a second in 256 environments", *vectors, job("Jumanji", jumanji_env))
    singles = [job("with a start", single_env, "start"), job("POPGym", single_env, "popgym")]
    compare("Steps a second in one", *beside_release(single_env, "plain"), *singles)
    in_rust = ("Rust", [rust, "stuck"], "")
    compare("Odds a second", in_rust, job("array", odds, "array"), *beside_release(odds, "rows"))
    compare("Reveals a second", *beside_release(reveals))
    compare("Expert games by hint", *beside_release(hint_loop, "30", "16", "99", "40"))
    compare("100x100/1500 games by hint", *beside_release(hint_loop, "100", "100", "1500", "2"))


if __name__ == "__main__":
    if sys.argv[1] == "--job":
        warnings.simplefilter("ignore")
        print(measure(globals()[sys.argv[2]](*sys.argv[3:])))
    else:
        main(*sys.argv[1:])

"""The program, beside its peers. Give section names to run only those."""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import minewire

PROGRAM = minewire.executable()
BOT = Path(__file__).parents[1] / "examples/bot.py"
TRIPS = 20_000

Job = Callable[[], float]


def rates(*jobs: Job, rounds: int = 7) -> list[float]:
    """Each job's median rate. They take turns, so that a busy machine slows them alike."""
    table = [[job() for job in jobs] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*table, strict=True)]


def rate(count: int, job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return count / (time.perf_counter() - start)


def run(script: str, *arguments: str) -> bytes:
    return subprocess.check_output([PROGRAM, *arguments], input=script.encode())


def pipe_loop(program: str, line: bytes, decode: Callable[[bytes], object] = bytes) -> float:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin and child.stdout
        write, flush, read = child.stdin.write, child.stdin.flush, child.stdout.readline

        def trips(line: bytes, count: int) -> None:
            for _ in range(count):
                write(line)
                flush()
                decode(read())

        trips(b"new expert 1 start=0,0\n", 1)
        return rate(TRIPS, lambda: trips(line, TRIPS))


def client_loop() -> float:
    with minewire.Engine(PROGRAM) as engine:
        game = engine.new("expert", seed=1, start=(0, 0))
        return rate(TRIPS, lambda: all(game.reveal(0, 0) for _ in range(TRIPS)))


def pipes() -> None:
    reply = run("new expert 1\nreveal 0 0\n").splitlines(keepends=True)[1]
    cat, bare, decoded, client = rates(
        lambda: pipe_loop("cat", reply),
        lambda: pipe_loop(PROGRAM, b"reveal 0 0\n"),
        lambda: pipe_loop(PROGRAM, b"reveal 0 0\n", json.loads),
        client_loop,
    )
    print(f"Round trips/s, {len(reply)} bytes: cat {cat:.0f}, engine {bare:.0f} ({bare / cat:.0%})")
    print(
        f"With json.loads {decoded:.0f}; the client {client:.0f} ({client / decoded:.0%};", end=" "
    )
    print(f"{client / bare:.0%} of the loop that decodes nothing)")


def throughput() -> None:
    timed = ["/usr/bin/time", "-f", "%e s and %M KiB", PROGRAM]
    cascade = b"new 4096 4096 1 1 view=none\nreveal 2048 2048 view=board\n"
    usage = subprocess.run(timed, input=cascade, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    print("A cascade over 4096x4096, with the board in the reply:", usage.stderr.decode().strip())

    def losses(side: int) -> float:
        layout = "/".join(["M" + "." * (side - 1)] + ["." * side] * (side - 1))
        script = f"load {layout} view=diff start=1,1\n" + "reveal 0 0\nundo\n" * 500_000
        return rate(1_000_000, lambda: run(script, "--strict"))

    small, large = rates(lambda: losses(9), lambda: losses(4096), rounds=3)
    print(f"Moves and undos a second with view=diff: {small:.0f} on 9x9, {large:.0f} on 4096x4096")


def session() -> None:
    def cpu_seconds(lines: list[str], *arguments: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        for line in lines * 50:
            run(line, *arguments)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return (sum(after[:2]) - sum(before[:2])) / (50 * len(lines))

    for rule in ("off", "strict"):
        with tempfile.TemporaryDirectory() as folder:
            options = ("--session", f"{folder}/game.json")
            run(f"new expert 2 fair={rule}\nauto guess=on\nundo\n", *options)
            *_, last_move, _ = json.loads(
                run("auto guess=on\nsave\nundo", *options).split(b"\n")[1]
            )["script"]
            bare, move = rates(
                lambda: cpu_seconds(["", ""]),
                partial(cpu_seconds, [last_move, "undo"], *options),
            )
            moves = json.loads(run("show", *options))["moves"]
        print(
            f"--session, fair={rule}, move {moves + 1} of expert: {1e3 * move:.2f} ms of CPU time,",
            end=" ",
        )
        print(f"{move / bare:.2f} times a bare start")


def arena_rate(bot: str, game: str, games: int, jobs: int) -> float:
    options = ["--bot", bot, "--game", game, f"--seeds=0..{games}", f"--jobs={jobs}"]
    return rate(games, lambda: run("", "arena", *options))


def bot_against_engine(games: int) -> float:
    """The example bot on the arena's boards, with its pipes joined straight to an engine."""
    source = BOT.read_text().replace("while True:", f"for seed in range({games}):")
    source = source.replace('"new beginner"', 'f"new beginner {seed}"')
    with subprocess.Popen([PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        command = [sys.executable, "-c", source]
        return rate(
            games, lambda: subprocess.call(command, stdin=engine.stdout, stdout=engine.stdin)
        )


def arena() -> None:
    one, two, bare, refereed = rates(
        lambda: arena_rate("builtin:fast", "expert", 6000, 1),
        lambda: arena_rate("builtin:fast", "expert", 6000, 2),
        lambda: bot_against_engine(800),
        lambda: arena_rate(f"'{sys.executable}' '{BOT}'", "beginner", 800, 1),
        rounds=3,
    )
    print(f"Fast, expert games/s: one job {one:.0f}, two {two:.0f} ({two / one:.2f} times)")
    print(f"bot.py, games/s: bare {bare:.0f}, arena {refereed:.0f} ({refereed / bare:.0%})")


def report() -> None:
    """A real results file of one bot is copied under 100 names."""
    with tempfile.TemporaryDirectory() as folder:
        for games in (1000, 10_000, 30_000):
            one, many = Path(folder, f"{games}.jsonl"), Path(folder, "many.jsonl")
            options = ["--game=expert", "--bot=NAME=builtin:simple", f"--seeds=0..{games}"]
            run("", "arena", *options, f"--results={one}")
            text = one.read_text()
            with many.open("w") as file:
                file.writelines(text.replace("NAME", f"bot{bot}") for bot in range(100))
            for form in ([], ["--json"], ["--csv"], [f"--html={folder}"]):
                timed = ["/usr/bin/time", "-f", "%e s, %M KiB", PROGRAM, "report", *form, str(many)]
                usage = subprocess.run(timed, capture_output=True, text=True, check=True).stderr
                name = "".join(form).partition("=")[0]
                print(f"report {name}, 100 bots of {games} games: {usage.splitlines()[-1]}")


if __name__ == "__main__":
    for section in (pipes, throughput, session, arena, report):
        if section.__name__ in sys.argv or len(sys.argv) == 1:
            section()

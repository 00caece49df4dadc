"""Timing other programs by the CPU time that they use."""

import os
import resource
import subprocess
from collections.abc import Callable


def cpu_seconds(*command: str, script: str = "") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=script.encode(), stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def best_times(*jobs: Callable[[], float], rounds: int = 9) -> list[float]:
    """They take turns, so that a busy machine slows them alike."""
    table = [[job() for job in jobs] for _ in range(rounds)]
    return [min(column) for column in zip(*table, strict=True)]


def use_one_core() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def ratio(first: Callable[[], float], second: Callable[[], float], scale: float = 1) -> str:
    """The ratio of two jobs' best times, as the median and the range of three runs."""
    runs = (best_times(first, second, rounds=3) for _ in range(3))
    low, median, high = sorted(scale * ours / theirs for ours, theirs in runs)
    return f"{median:.1f} ({low:.1f} to {high:.1f})"

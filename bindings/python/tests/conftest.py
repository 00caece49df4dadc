import json
import os
import subprocess
import sys
from pathlib import Path

import minewire
import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def installed_programs_on_path(monkeypatch):
    """The examples call `minewire` and `python3` by name."""
    folders = [Path(minewire.executable()).parent, Path(sys.executable).parent, os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))


@pytest.fixture(params=[None, "minewire"], ids=["in_process", "piped"])
def engine(request):
    with minewire.Engine(request.param) as engine:
        yield engine


@pytest.fixture
def piped():
    with minewire.Engine("minewire") as engine:
        yield engine


def output(*command, **options):
    return subprocess.check_output(command, text=True, timeout=300, **options)


def untimed(report):
    report = json.loads(report)
    for bot in report["bots"]:
        del bot["games_per_second"], bot["mean_seconds"], bot["slowest_seconds"]
    return report


def arena(game, seeds, *bots):
    options = ["--json", "--timeout=60", "--game", game, "--seeds", seeds, "--bot", *bots]
    return untimed(output("minewire", "arena", *options, cwd=ROOT))

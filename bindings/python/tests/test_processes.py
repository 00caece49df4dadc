"""The package after a fork, and installed in unusual places."""

import shutil
import sys
from importlib import metadata
from pathlib import Path

import minewire
import pytest
from conftest import output

FORKS = """
import multiprocessing, sys, minewire
engine = minewire.Engine(*sys.argv[1:])
before = engine.load(".M.")

def board(seed):
    return engine.new("expert", seed=seed, start=(0, 0)).peek()

def inherited(_):
    try:
        return before.reveal(0, 0).board
    except minewire.EngineError as error:
        return str(error)

with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(board, range(400), 1) == list(map(board, range(400)))
    print(pool.map(inherited, [0])[0])
assert before.show().moves == 0
"""


def test_a_forked_child_gets_an_engine_of_its_own():
    assert output(sys.executable, "-c", FORKS) == "['1..']\n"
    assert "forked from" in output(sys.executable, "-c", FORKS, "minewire")


BATCH_FORKS = """
import multiprocessing, gymnasium
envs = gymnasium.make_vec("minewire.gym:Minesweeper-v1", 4096)
envs.reset(seed=0)

def step(action):
    return envs.step([action] * 4096)[0].tobytes()

step(0)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(step, [40]).get(60) == step(40))
"""


def test_a_batch_that_has_threads_goes_on_in_a_forked_child():
    assert output(sys.executable, "-c", BATCH_FORKS) == "True\n"


def test_the_package_has_the_programs_version_and_needs_no_numpy():
    code = "import sys, minewire; print(minewire.Engine().hello().version, 'numpy' in sys.modules)"
    assert output(sys.executable, "-c", code).split() == [metadata.version("minewire"), "False"]


def install(site, program, recorded):
    """Lays the package out as pip does, with the program's path as the record has it."""
    shutil.copytree(Path(minewire.__file__).parent, site / "minewire")
    info = site / f"minewire-{metadata.version('minewire')}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: minewire\n")
    (info / "RECORD").write_text(f"{recorded},,\n")
    program.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(minewire.executable(), program)


@pytest.mark.parametrize(
    ("site", "link", "program"),
    [
        ("a/b/target", None, "a/b/target/bin/minewire"),
        ("env/lib/site", "elsewhere/site", "env/bin/minewire"),
        ("disk/site", "env/lib/site", "env/bin/minewire"),
    ],
)
def test_the_program_is_found_wherever_it_was_installed(tmp_path, site, link, program):
    install(tmp_path / site, tmp_path / program, "../../bin/minewire")
    if link:
        (tmp_path / link).parent.mkdir(parents=True)
        (tmp_path / link).symlink_to(tmp_path / site)
    variables = {"PYTHONPATH": str(tmp_path / (link or site)), "PATH": ""}
    code = "from minewire import *; Engine(executable()).hello(); print(executable())"
    found = output(sys.executable, "-S", "-c", code, env=variables)
    assert Path(found.strip()).samefile(tmp_path / program)


FORKS_WHILE_BUSY = """
import os, threading, minewire
engine = minewire.Engine()
game, busy, forking = engine.load(".M."), engine.new(300, 300, 15000, seed=1, start=(0, 0)), True

def work():
    while forking:
        busy.analyze(view="none")

thread = threading.Thread(target=work)
thread.start()
for _ in range(20):
    if not (child := os.fork()):
        os._exit(game.reveal(0, 0).board != ["1.."])
    print(os.waitpid(child, 0)[1], end="")
forking = False
thread.join()
"""


def test_a_fork_waits_for_another_threads_command():
    assert output(sys.executable, "-c", FORKS_WHILE_BUSY) == "0" * 20

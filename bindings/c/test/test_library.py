"""The library as `build` leaves it on Linux, against the `minewire` program on the PATH."""

import functools
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs/embedding.md").read_text("utf-8")


def shell(command, **options):
    return subprocess.check_output(["bash", "-ec", command], cwd=ROOT, **options)


@functools.cache
def exchange(pattern):
    """These transcripts' commands with a form feed between the cases, and the program's replies."""
    commands, replies = [], []
    for path in sorted(ROOT.glob(pattern)):
        for case in re.split(rb"(?m)^## ", path.read_bytes()):
            # A C string ends at its first NUL.
            lines = [line for line in re.findall(rb"(?m)^> ?(.*\n)", case) if b"\0" not in line]
            answers = shell("minewire", input=b"".join(lines))
            # The program stops at `quit`.
            commands += [*lines[: answers.count(b"\n")], b"\f\n"]
            replies.append(answers)
    assert len(replies) > 100
    commands.append(b"# a comment\n\nreveal \xff\n")
    replies.append(shell("minewire", input=commands[-1]))
    return b"".join(commands), b"".join(replies)


@pytest.mark.parametrize(
    ("library", "runner"),
    [
        ("target/c/lib/libminewire.a -lm", ""),
        ("-static $(pkg-config --static --libs target/c/lib/pkgconfig/minewire.pc)", ""),
        ("-Ltarget/c/lib -lminewire", "valgrind -q --leak-check=full --error-exitcode=1"),
    ],
    ids=["static", "wholly_static", "shared"],
)
def test_every_transcript_gives_the_programs_bytes(library, runner, tmp_path):
    # Valgrind is slow, so it gets only the suite, which has every command.
    commands, replies = exchange(
        "tests/transcripts/suite/*.txt" if runner else "tests/**/transcripts/**/*.txt"
    )
    program = tmp_path / "pipe"
    shell(f"cc -Wall -Werror -Itarget/c/include bindings/c/test/pipe.c {library} -o {program}")
    assert shell(f"LD_LIBRARY_PATH=target/c/lib {runner} {program}", input=commands) == replies


def test_the_shared_library_is_small_and_exports_only_the_header():
    assert (ROOT / "target/c/lib/libminewire.so").stat().st_size < 2_000_000
    names = shell("nm -D --defined-only -j target/c/lib/libminewire.so", text=True).split()
    assert names == ["minewire_free", "minewire_new", "minewire_reply"]


@pytest.mark.parametrize("example", ["play.c", "Play.java"])
def test_the_guides_commands_play_a_game(example):
    blocks = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
    commands = [block for block in blocks if example in block]
    assert commands
    for command in commands:
        assert '"status":"won"' in shell(command, text=True).splitlines()[-1]

"""The programs in `examples`, and the Python in the docs."""

import re
import shlex
import subprocess
import sys
import time

import pytest
from conftest import ROOT, arena, output, untimed

# A `python` block, and the `text` block of what it prints, if one follows.
BLOCK = re.compile(r"```python\n(.*?)```(?:\s*```text\n(.*?)```)?", re.DOTALL)
BLOCKS = [
    pytest.param(*block, id=f"{page.name}-{number}")
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    for number, block in enumerate(BLOCK.findall(page.read_text("utf-8")))
]


@pytest.mark.parametrize(("code", "printed"), BLOCKS)
def test_the_docs_examples(code, printed, tmp_path):
    assert output(sys.executable, "-c", code, cwd=tmp_path) == printed


def test_the_arena_guide_prints_what_it_shows(tmp_path):
    guide = (ROOT / "docs/arena.md").read_text("utf-8").partition("## Grade a class")[0]
    [(_, bot), *steps, (_, debugging)] = re.findall(r"```(\w+)\n(.*?)```", guide, re.DOTALL)
    (tmp_path / "old.py").write_text(bot)
    for kind, block in steps:
        if kind == "sh":
            printed = output("sh", "-ec", block, cwd=tmp_path)
        else:
            timings = re.compile(r" +[\d.]+ ms +[\d.]+")
            assert timings.sub("", block) in timings.sub("", printed)

    (tmp_path / "old.py").write_text(bot.replace("while True:", "for game in range(1):"))
    recorded = debugging.replace("--player", "--player --record game.txt")
    output("sh", "-ec", recorded + "wait", cwd=tmp_path)
    assert "seed=exam:9 " in (tmp_path / "game.txt").read_text()


def test_the_shell_script_plays_a_game():
    lines = output("bash", ROOT / "examples/play.sh", "42").splitlines()
    assert (lines[0], lines[-1]) == ("reveal 0 0 (opening)", "won")


def test_the_chat_bot_keeps_a_game_for_each_channel(tmp_path):
    def chat(messages):
        return output("sh", ROOT / "examples/chat.sh", input=messages, cwd=tmp_path)

    assert "Flags: 1" in chat("../a new\n#b new\n../a flag b4\n")
    assert re.findall(r"Flags: \d|not allowed", chat("#b show\n../a show\n#b peek\n")) == [
        "Flags: 0",
        "Flags: 1",
        "not allowed",
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["games"]

    for file in (tmp_path / "games").iterdir():
        file.write_text("damaged")
    answers = chat(f"#b show\n{'long' * 100} e5\nquiet\nlast # hello").split("---\n")
    assert [answer[:5] for answer in answers] == ["Sorry", "   a ", "new: ", "new: ", ""]


def test_the_python_and_javascript_bots_play_alike():
    report = arena("beginner", "0..100", "python3 examples/bot.py", "node examples/bot.mjs")
    [pair], [python, javascript] = report["pairs"], report["bots"]
    assert python["wins"] > 50 and python["forfeits"] == javascript["forfeits"] == 0
    assert pair["only_first"] == pair["only_second"] == 0


def test_the_rollout_bot_beats_a_simple_one():
    report = arena("8 8 14", "0..40", "python3 examples/rollout_bot.py", "builtin:simple")
    assert report["pairs"][0]["better"] == "python3 examples/rollout_bot.py"
    assert report["bots"][0]["forfeits"] == 0


@pytest.mark.parametrize("luck", ["on", "off"])
def test_a_dask_cluster_gives_the_totals_of_one_process(tmp_path, luck):
    bots = ["builtin:simple", "builtin:fast", f"--luck={luck}"]
    options = ["--json", "--seeds=0..500", "--shard=130", "--results", tmp_path]
    command = [sys.executable, ROOT / "examples/dask_arena.py", *options, "--", "--game=beginner"]
    whole = arena("beginner", "0..500", *bots)
    assert untimed(output(*command, "--bot", *bots)) == whole
    lost, *kept = sorted(tmp_path.iterdir())
    before = [file.read_text() for file in kept]
    lost.unlink()
    assert untimed(output(*command, "--bot", *bots)) == whole
    assert len(kept) == 3 and [file.read_text() for file in kept] == before


def test_dask_keeps_only_whole_shards_and_passes_on_warnings(tmp_path):
    options = ["--json", "--seeds=0..4", "--results=runs", "--", "--game=beginner"]
    command = [sys.executable, ROOT / "examples/dask_arena.py", *options, "--bot=sh bot.sh"]

    def run(script):
        (tmp_path / "bot.sh").write_text(script)
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)

    broken = run("echo no licence >&2")
    assert broken.returncode != 0 and "no licence" in broken.stderr
    assert list(tmp_path.glob("runs/*")) == []
    crash = "echo new; read -r reply; echo out of cheese >&2"
    assert "out of cheese" in run(crash).stderr
    [shard] = tmp_path.glob("runs/*")
    shard.write_text(shard.read_text().splitlines(keepends=True)[0])
    assert untimed(run(crash).stdout)["bots"][0]["games"] == 4
    assert (
        untimed(run("while echo new; do read -r a || exit; done").stdout)["bots"][0]["forfeits"]
        == 0
    )


def test_a_killed_dask_worker_takes_its_arena_with_it(tmp_path):
    def is_playing():
        return subprocess.run(["pgrep", "-f", f"minewire arena.*={tmp_path.name}"]).returncode == 0

    options = ["--game=expert", "--bot=builtin:fast", f"--salt={tmp_path.name}"]
    code = f"import dask_arena; dask_arena.play_shard('0..99999999', {options})"
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT / "examples") as worker:
        for wanted in (True, False):
            limit = time.monotonic() + 60
            while is_playing() != wanted:
                assert time.monotonic() < limit
            worker.kill()


def test_the_guess_only_bot_plays_well_with_and_without_luck():
    options = [
        "--json",
        "--game=beginner",
        "--seeds=0..300",
        "--allow=auto,analyze",
        "--timeout=60",
    ]
    for luck in ("on", "off"):
        report = output(
            "minewire",
            "arena",
            *options,
            f"--luck={luck}",
            "--bot=python3 examples/guess_bot.py",
            cwd=ROOT,
        )
        assert 0.85 < untimed(report)["bots"][0]["win_rate"] < 0.96


def test_the_shell_examples_match_their_golden_files(tmp_path):
    def check(shell, name, **options):
        command = shlex.join([shell, str(ROOT / f"examples/{name}.sh")])
        golden = ROOT / f"tests/transcripts/example-{name}.txt"
        return output("minewire", "check", "--run", command, golden, cwd=tmp_path, **options)

    messages = "a new\nb new\na reveal e5\nb reveal a1\na flag a1\nb peek\nb hint\n"
    assert check("sh", "chat", input=messages).startswith("1 same")
    assert check("bash", "play").startswith("1 same")


def test_the_manuals_bot_plays_the_boards_of_its_golden_file(tmp_path):
    section = (ROOT / "docs/python.md").read_text("utf-8").partition("## Bots")[2]
    (tmp_path / "bot.py").write_text(BLOCK.search(section)[1])
    golden, fresh = ROOT / "tests/transcripts/example-bot.txt", tmp_path / "fresh.txt"
    check = ["minewire", "check", "--bot", "python3 bot.py"]
    assert output(*check, golden, cwd=tmp_path).startswith("1 same")

    fresh.write_text("> new beginner 1\n> new 5 5 3 2\n")
    output(*check, "--update", fresh, cwd=tmp_path)
    assert fresh.read_text() == golden.read_text()


def test_a_python_program_runs_under_check_unchanged(tmp_path):
    (tmp_path / "two.py").write_text("""
import minewire
games = [minewire.Engine().new("expert"), minewire.Engine.player("beginner").new("beginner")]
for game in games:
    game.reveal(4, 4)
""")
    check = ["minewire", "check", "two.txt"]
    output(*check, "--update", "--run", "python3 two.py", cwd=tmp_path)
    assert (tmp_path / "two.txt").read_text().count("> reveal") == 2
    assert output(*check, "--run", "python3 two.py", cwd=tmp_path).startswith("1 same")
    assert output(*check, cwd=tmp_path).startswith("1 same")

"""The programs in `examples`, and the Python in the docs."""

import re
import sys

import llm_harness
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


def test_the_shell_script_plays_a_game():
    lines = output("bash", ROOT / "examples/play.sh", "42").splitlines()
    assert (lines[0], lines[-1]) == ("reveal 0 0 (opening)", "won")


def test_the_python_and_javascript_bots_play_alike():
    report = arena("beginner", "0..100", "python3 examples/bot.py", "node examples/bot.mjs")
    [pair], [python, javascript] = report["pairs"], report["bots"]
    assert python["wins"] > 50 and python["forfeits"] == javascript["forfeits"] == 0
    assert pair["only_first"] == pair["only_second"] == 0


def test_a_dask_cluster_gives_the_totals_of_one_process(tmp_path):
    bots = ["builtin:simple", "builtin:fast"]
    options = ["--json", "--seeds=0..500", "--shard=130", "--results", tmp_path]
    command = [sys.executable, ROOT / "examples/dask_arena.py", *options, "--", "--game=beginner"]
    whole = arena("beginner", "0..500", *bots)
    assert untimed(output(*command, "--bot", *bots)) == whole
    lost, *kept = sorted(tmp_path.iterdir())
    before = [file.read_text() for file in kept]
    lost.unlink()
    assert untimed(output(*command, "--bot", *bots)) == whole
    assert len(kept) == 3 and [file.read_text() for file in kept] == before


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("Not reveal 1 1. So:\n**Reveal (3, 14)**.", (3, 14)),
        ("reveal x=10, y=2", (10, 2)),
        ("reveal -1 2", (-1, 2)),
        ("reveal 1 -2", (1, -2)),
        ("reveal 12", None),
        ("I give up", None),
    ],
)
def test_the_harness_reads_the_last_move(answer, move):
    assert llm_harness.parse_move(answer) == move


def test_the_harness_scores_a_scripted_player(engine):
    answers, prompts = iter(["hmm", "reveal 1 0", "reveal 3 0", "reveal 0 0"]), []

    def model(prompt):
        prompts.append(prompt)
        return next(answers)

    result = llm_harness.play(model, engine.load("M....", start=(1, 0), cascade=False))
    assert "0| . 1 . . ." in prompts[0] and "no hidden cell" in prompts[1]
    assert (result.won, result.unusable_answers) == (False, 2)
    assert (len(result.moves), result.best_moves, result.extra_risk) == (2, 1, 1.0)
    assert llm_harness.play(lambda _: "?", engine.load(".M.")).unusable_answers == 3

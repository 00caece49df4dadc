"""The conformance suite against other engines, and `check` with Python's own tools."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import junitparser
import minewire
import pytest

HERE = Path(__file__).parent
C_SOURCE = (HERE.parents[2] / "examples/engine.c").read_text()
LEVELS = ["core", "rules", "lines", "seeds", "noguess", "solver", "fair", "labels", "explain"]
PROGRAM = str(minewire.executable())

# The case that names each mistake, and the edit to the C example that makes it.
C_MISTAKES = [
    ("x-is-the-column", "? reveal(x, y)", "? reveal(y, x)"),
    (
        "a-number-counts-each-neighbour-once",
        "return count;",
        "return count + (x && mine[y][x - 1]);",
    ),
    (
        "a-number-counts-each-neighbour-once",
        "count += is_on",
        "count += (i == x || j == y) && is_on",
    ),
    (
        "edges-do-not-wrap",
        "is_on_board(i, j) && mine[j][i]",
        "is_on_board(0, j) && mine[j][(i + width) % width]",
    ),
    ("the-last-row-and-column-are-on-the-board", "y < height;\n}", "y < height - 1;\n}"),
    ("a-cell-off-the-board-is-refused", "x < width &&", "x <= width &&"),
    (
        "a-repeated-click-changes-nothing",
        "open_safe_cell(x, y);",
        "safe_left -= is_open[y][x]; open_safe_cell(x, y);",
    ),
    ("a-number-does-not-cascade", "mines_around(x, y) > 0", "mines_around(x, y) > 1"),
    ("a-zero-opens-its-neighbours", "open_safe_cell(i, j);", ";"),
    (
        "a-cascade-crosses-corners",
        "open_safe_cell(i, j);",
        "if (i == x || j == y || mines_around(i, j)) open_safe_cell(i, j);",
    ),
    ("no-move-follows-the-end", "status == WON || status == LOST", "status == LOST"),
    ("opening-a-mine-loses", "? 'X'", "? 'M'"),
    ("a-loaded-board-is-hidden", " && status >= WON", ""),
    ("a-star-is-a-mine", "x] != '.'", "x] == 'M'"),
    ("load-starts-afresh", "is_open[y][x] = false;", ""),
    ("coordinates-may-have-two-digits", "%9d %9d", "%1d %1d"),
]
FILTERED_MISTAKES = {
    "flag_toggles": "rules/flag-does-not-toggle",
    "reveal_ignores_flags": "rules/a-flag-stops-a-reveal",
    "cascade_through_flags": "rules/a-cascade-leaves-flags-shut",
    "chord_with_too_few_flags": "rules/a-chord-needs-exactly-its-flags",
    "win_by_flags": "rules/flags-do-not-win",
    "repeated_click_is_a_move": "core/a-repeated-click-changes-nothing",
    "unflag_keeps_the_flag": "rules/unflag-clears-a-flag",
    "chord_does_nothing": "rules/a-chord-opens-the-other-neighbours",
    "cascade_cannot_be_off": "rules/cascade-off-opens-one-cell",
    "undo_ignores_its_count": "rules/undo-takes-back-moves",
    "reveal_takes_one_cell": "rules/reveal-takes-a-list",
    "wrong_flags_are_not_shown": "rules/the-end-shows-wrong-flags",
    "diff_has_y_first": "rules/a-diff-lists-the-changed-cells",
    "save_drops_flags": "rules/save-rebuilds-the-game",
    "tabs_are_not_spaces": "lines/spaces-and-tabs-separate-words",
    "case_matters": "lines/case-is-ignored",
    "any_hash_is_a_comment": "lines/a-comment-starts-a-word",
    "ids_lose_their_case": "lines/an-id-is-echoed",
    "blank_lines_get_a_reply": "lines/blank-lines-get-no-reply",
    "comments_get_a_reply": "lines/comment-lines-get-no-reply",
    "quit_does_not_end": "lines/quit-ends-the-process",
    "seeds_are_numbers": "seeds/a-seed-is-a-word",
    "first_click_is_unprotected": "seeds/the-first-click-is-safe",
    "hard_is_any_grade": "noguess/noguess-hard-on-standard-boards",
    "bbbv_is_one_too_many": "noguess/stats-count-3bv",
    "odds_are_rounded": "solver/every-layout-is-equally-likely",
    "mine_count_is_ignored": "solver/the-mine-count-proves-cells",
    "any_hidden_cell_is_safe": "solver/a-hint-is-safe-if-any-cell-is",
    "hints_have_no_proof": "solver/a-hint-is-safe-if-any-cell-is",
    "samples_repeat": "solver/samples-vary",
    "guesses_are_even": "solver/a-guess-gives-its-true-risk",
    "auto_guesses": "solver/auto-never-guesses",
}


def check(*arguments):
    return subprocess.run([PROGRAM, "check", *arguments], capture_output=True, text=True)


def failures(engine, levels, *options):
    ran = check("--suite", ",".join(levels), "--engine", shlex.join(engine), "--json", *options)
    cases = json.loads(ran.stdout)["cases"]
    failed = [case["name"] for case in cases if case["result"] != "passed"]
    assert ran.returncode == bool(failed)
    return failed


def compiled(source, folder, *options):
    subprocess.run(
        ["cc", *options, "-xc", "-", "-o", folder / "engine"], input=source.encode(), check=True
    )
    return [str(folder / "engine")]


def filtered(name):
    return [sys.executable, "-S", str(HERE / "other_engine.py"), PROGRAM, name]


def test_the_c_example_passes_core(tmp_path):
    engine = compiled(C_SOURCE, tmp_path, "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror")
    assert failures(engine, ["core"]) == []


@pytest.mark.parametrize(("case", "right", "wrong"), C_MISTAKES)
def test_a_mistake_in_the_c_example_fails_its_case(case, right, wrong, tmp_path):
    assert C_SOURCE.count(right) == 1
    assert f"core/{case}" in failures(compiled(C_SOURCE.replace(right, wrong), tmp_path), ["core"])


@pytest.mark.parametrize(("name", "case"), FILTERED_MISTAKES.items())
def test_a_mistake_fails_its_case_and_no_lower_level(name, case):
    level = case.split("/")[0]
    failed = failures(filtered(name), LEVELS[: LEVELS.index(level) + 1], "--timeout=5")
    assert case in failed
    assert {other.split("/")[0] for other in failed} == {level}


def test_an_engine_that_makes_other_choices_passes_all():
    assert failures(filtered("conforming"), ["all"]) == []


def test_a_junit_reader_gets_names_and_failures_as_text(tmp_path):
    path = tmp_path / "<a> & \"b\" 'c'.txt"
    path.write_text('> load .M id=<&]]>\x01\n{"ok":false}\n')
    (tmp_path / "empty.txt").touch()
    assert check("--suite=core", tmp_path, "--junit", tmp_path / "out.xml").returncode == 2
    core, files = junitparser.JUnitXml.fromfile(str(tmp_path / "out.xml"))
    assert (core.name, core.failures, files.failures, files.errors) == ("core", 0, 1, 1)
    case = next(iter(files))
    assert case.name == str(path) and "> load .M id=<&]]>" in case.result[0].text


def test_a_recording_pins_both_the_engine_and_the_bot(tmp_path):
    record, bot = tmp_path / "game.txt", tmp_path / "bot.py"
    bot.write_text(f"""
import minewire
with minewire.Engine(record={str(record)!r}) as engine:
    games = [engine.new("beginner"), engine.new("expert", seed=1)]
    for game in games:
        game.reveal(4, 4)
""")
    subprocess.run([sys.executable, bot], check=True)
    command = shlex.join([sys.executable, str(bot)])
    assert check(record).returncode == check("--bot", command, record).returncode == 0
    bot.write_text(bot.read_text().replace("4, 4", "4, 5"))
    assert "the bot sent 'reveal 4 5" in check("--bot", command, record).stdout

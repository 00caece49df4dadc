"""Puzzles, `minewire.llm` and the MCP server."""

import asyncio
import itertools
import json
import pickle
import random
import re
import subprocess
import sys
from types import SimpleNamespace

import mcp
import minewire
import pytest
from conftest import output
from minewire.llm import TextGame, dataset, readable, reward

GRADES = ("easy", "medium", "hard", "guess")


def rewards(rows, completions):
    columns = {key: [row[key] for row in rows] for key in rows[0] if key != "prompt"}
    return reward(prompts=[row["prompt"] for row in rows], completions=completions, **columns)


def copies(position):
    rows = position.split("/")
    for turned in (rows, ["".join(column) for column in zip(*rows, strict=True)]):
        for flipped in (turned, turned[::-1]):
            yield from ("/".join(flipped), "/".join(row[::-1] for row in flipped))


def brute_force(position, mines):
    """Each hidden cell's chance of a mine."""
    cells = {(x, y): c for y, row in enumerate(position.split("/")) for x, c in enumerate(row)}
    hidden = [cell for cell in cells if cells[cell] == "."]
    numbers = [(cell, int(symbol)) for cell, symbol in cells.items() if symbol != "."]
    layouts = [
        layout
        for layout in itertools.combinations(hidden, mines)
        if all(sum(abs(a - x) < 2 > abs(b - y) for a, b in layout) == n for (x, y), n in numbers)
    ]
    return {cell: sum(cell in layout for layout in layouts) / len(layouts) for cell in hidden}


@pytest.mark.parametrize("scattered", [False, True])
@pytest.mark.parametrize("grade", GRADES)
def test_every_answer_earns_what_brute_force_says(grade, scattered):
    for row in dataset("5 4 4", grade, 25, scattered=scattered):
        risks = brute_force(row["position"], 4)
        least = min(risks.values())
        answers = [f"<answer>{'abcde'[x]}{y + 1}</answer>" for x, y in risks]
        wanted = [1 if risk == least else (least - risk) / (1 - least) for risk in risks.values()]
        assert rewards([row] * len(risks), answers) == pytest.approx(wanted)
        assert (least > 0) == (grade == "guess") and 2 * wanted.count(1) <= len(risks)
    for row in dataset("5 4 4", grade, 5, scattered=scattered, task="all", notation="row_col"):
        risks = brute_force(row["position"], 4)
        mined = [f"({y}, {x})" for (x, y), risk in risks.items() if risk == 1]
        assert mined and row["solution"].endswith(f"<answer>{', '.join(mined)}</answer>")
        for y, x in re.findall(r"So \((\d), (\d)\) is a mine", row["solution"]):
            assert risks[int(x), int(y)] == 1


@pytest.mark.parametrize("notation", ["a1", "row_col"])
@pytest.mark.parametrize("task", ["move", "all"])
def test_every_solution_earns_1(task, notation):
    for game, grade in [*(("beginner", grade) for grade in GRADES), ("expert", "medium")]:
        rows = dataset(game, grade, 20, task=task, notation=notation)
        assert rewards(rows, [row["completion"] for row in rows]) == [1.0] * 20


def problem(row):
    """The least of its eight copies, found on the turned rows themselves."""
    found = []
    for position in copies(row["position"]):
        cells = {
            (x, y): c for y, text in enumerate(position.split("/")) for x, c in enumerate(text)
        }
        hidden = {cell for cell in cells if cells[cell] == "."}
        around = {
            (x, y): {(a, b) for a, b in hidden if abs(a - x) < 2 > abs(b - y)}
            for x, y in cells.keys() - hidden
        }
        mines = set().union(
            *(near for clue, near in around.items() if len(near) == int(cells[clue]))
        )
        left, top = map(min, zip(*(hidden - mines), strict=True))

        def shifted(group, mines=mines, left=left, top=top):
            return tuple(sorted((x - left, y - top) for x, y in group - mines))

        needs = {
            (shifted(near), int(cells[clue]) - len(near & mines)) for clue, near in around.items()
        }
        found.append((shifted(hidden), tuple(sorted(needs - {((), 0)})), row["mines"] - len(mines)))
    return min(found)


@pytest.mark.parametrize("grade", ["hard", "guess"])
def test_no_problem_is_in_both_splits_or_twice_in_one(grade):
    train = minewire.puzzles("6 5 6", grade, 400)
    test = minewire.puzzles("5 6 6", grade, 100, split="test")
    assert not {row["seed"] for row in train} & {row["seed"] for row in test}
    assert len({problem(row) for row in train + test}) == 500


def test_the_cell_that_touches_the_fewest_digits_is_no_short_cut():
    rows, right = minewire.puzzles("beginner", "hard", 200), 0
    for row in rows:
        risks = {(x, y): p for y, odds in enumerate(row["probability"]) for x, p in enumerate(odds)}
        digits = [cell for cell in risks if risks[cell] is None]
        touched = {
            (x, y): sum(abs(a - x) < 2 > abs(b - y) for a, b in digits)
            for x, y in risks.keys() - set(digits)
        }
        right += risks[min(sorted(touched), key=touched.get)] == 0
    assert 10 < right < 60


def test_the_program_prints_the_same_puzzles():
    options = "puzzles --game beginner --grade medium --count 10 --split test --salt s --scattered"
    printed = [json.loads(line) for line in output("minewire", *options.split()).splitlines()]
    assert printed == minewire.puzzles(
        "beginner", "medium", 10, split="test", salt="s", scattered=True
    )


def test_a_count_that_cannot_be_reached_says_how_many_there_are():
    with pytest.raises(minewire.CommandError, match=r"found only \d+ different") as refusal:
        minewire.puzzles("3 3 2", "easy", 10**6)
    command = ["minewire", "puzzles", "--game=3 3 2", "--grade=easy", "--count=1000000"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 2 and refusal.value.message in ran.stderr
    assert f"only {len(ran.stdout.splitlines())} " in ran.stderr


@pytest.mark.parametrize(
    ("completion", "earned"),
    [
        ("Not a1. So: **<ANSWER>\nD1.\n</ANSWER>**", 1),
        ("Use <answer> tags: <answer>reveal e1</answer> <answer>E1</answer>", 1),
        ([{"role": "assistant", "content": [{"type": "text", "text": "<answer>d1</answer>"}]}], 1),
        (
            [
                {"role": "assistant", "content": None},
                {"role": "tool", "content": "<answer>d1</answer>"},
            ],
            -1,
        ),
        ("It goes between <answer> and </answer>. <answer>d1</answer>", 1),
        ("<answer>a1</answer>", -0.5),
        *(
            (f"<answer>{cell}</answer>", -1)
            for cell in ("b1", "f1", "d0", "d2", "d1 e1", "", "none", "d\u0661")
        ),
        ("<answer>d1</answer>, or rather <answer>a1</answer>", -0.5),
        ("<answer>d1</answer> or <answer><b>e1</b></answer>", -1),
        *(
            (f"<answer>{cell}</answer>", 1)
            for cell in (
                "$d1$",
                r"\boxed{d1}",
                "Cell d1",
                "d1 (0% chance)",
                "- d1",
                '["d1"]',
                "\uff44\uff11",
            )
        ),
        *((f"<answer>d1 {hedge}</answer>", -1) for hedge in ("(or e1)", "or e1", "(e1 5%)", "?")),
        ("<think>Try <answer>a1</answer>. No.</think> <answer>d1</answer>", 1),
        ("<think>Try <answer>d1</answer>. No.</think> I give up.", -1),
        ("<think>Try <answer>d1</answer>. But", -1),
        ([SimpleNamespace(role="assistant", content="<answer>d1</answer>")], 1),
        *(
            (text, -1)
            for text in ("", "d1", "<answer>d1", "</answer>", "<answer>\ud800</answer>", [])
        ),
    ],
)
def test_an_answer_is_read_only_if_it_is_clear(completion, earned):
    assert reward(None, [completion], position=[".1..."], mines=[1]) == [earned]


@pytest.mark.parametrize("completion", [None, 4, b"<answer>d1</answer>", [{"content": 4}], [4]])
def test_a_completion_of_an_unknown_type_is_an_error(completion):
    with pytest.raises(TypeError):
        reward(None, [completion], position=[".1..."], mines=[1])


def test_unreadable_answers_can_be_counted_apart_from_wrong_ones():
    answers, columns = ["<answer>b1</answer>", "d1"], {"position": [".1..."] * 2, "mines": [1] * 2}
    assert [reward(None, answers, **columns), readable(None, answers, **columns)] == [
        [-1, -1],
        [1, 0],
    ]


def test_no_huge_completion_is_a_problem():
    pieces = ["<answer>", "</answer>", "<answer>b1</answer>", "9", "a1 ", "<"]
    texts = [f"<answer>{piece * (10**7 // len(piece))}</answer>" for piece in pieces]
    assert reward(None, texts, position=[".1..."] * 6, mines=[1] * 6) == [-1] * 6


def test_a_list_of_mines_gets_a_part_of_the_reward():
    answers = [f"<answer>{cells}</answer>" for cells in ("c1 and a1", "a1", "a1 b1 c1", "a1 a2")]
    earned = reward(None, answers, position=[".../121"] * 4, mines=[2] * 4, task=["all"] * 4)
    assert earned == pytest.approx([1, -1 / 2, -1 / 3, -1])


@pytest.mark.parametrize(
    ("notation", "said"),
    [
        ("a1", text)
        for text in ("b4", "Reveal b4.", "/open B4", "So <answer>b4</answer>", "\uff42\uff14")
    ]
    + [("row_col", text) for text in ("3 1", "[3 1]", "reveal (3, 1).", "row 3, column 1")],
)
def test_a_text_game_takes_what_people_type(notation, said):
    game = TextGame("beginner", seed=1, notation=notation)
    assert "Playing" in game.say(said) and game.game.save()[1] == "reveal 1 3 view=none"


def test_a_text_game_scores_by_the_odds_and_ends_at_its_limit():
    game = TextGame("5 3 2 start=4,0", seed="seed", max_turns=6, allow=["explain"])
    assert "Flags: 1" in game.say("flag A3") and "c3 is safe" in game.say("explain c3")
    assert "is off the board, which is a1 to e3" in game.say("z9") and game.was_unusable
    assert "changes nothing" in game.say("a1") and "Safe cells left: 2" in game.say("c3")
    twin = pickle.loads(pickle.dumps(game))
    assert twin.say("show") == game.say("show") and "last turn" not in game.say("b3")
    assert (game.is_over, game.won, game.scores) == (True, False, [-1, -1, 1])
    assert len(game.game.review().moves) == 1


def test_stalling_earns_less_than_playing_on():
    def mean_score(stalls):
        games = [TextGame("beginner", seed=seed, allow=["hint"]) for seed in range(20)]
        for game in games:
            while not game.is_over:
                said = (
                    "show" if stalls and game.scores else re.search(r"[a-i]\d", game.say("hint"))[0]
                )
                game.say(f"I will answer between <answer> and </answer>. <answer>{said}</answer>")
        return sum(game.score for game in games) / len(games)

    assert mean_score(stalls=True) < -0.8 and mean_score(stalls=False) > 0.8


def test_a_text_game_says_what_it_wants():
    game = TextGame("beginner fair=strict", seed=1, max_turns=9)
    assert all(part in game.prompt for part in ("<answer>", "9 turns", "forced guess never loses"))
    assert "<answer>" in game.say("I think that I will reveal b4")
    game = TextGame("beginner", seed=1, notation="row_col")
    assert "two things" in game.say("R(2,0)") and game.game.state.status == "ready"


def test_a_move_that_is_made_again_after_an_undo_is_not_scored_again():
    game = TextGame("5 3 2 start=4,0", seed="seed", allow=["undo"])
    for said in ["c3", "undo"] * 3:
        game.say(said)
    assert game.scores == [1]


def test_a_column_of_the_wrong_length_is_refused():
    with pytest.raises(ValueError, match="'task'"):
        reward(None, ["", ""], position=[".1."] * 2, mines=[1] * 2, task=["move"])


def test_a_missing_column_and_a_bare_completion_are_each_named():
    with pytest.raises(ValueError, match="'mines' is missing"):
        reward(None, [""], position=[".1."])
    with pytest.raises(ValueError, match="completions must be a list"):
        reward(None, "a1", position=[".1."], mines=[1])
    with pytest.raises(ValueError, match="the second argument"):
        reward(["a1"], position=[".1."], mines=[1])


def test_under_the_strict_rule_perfect_play_scores_1_and_wins():
    for seed in range(10):
        game = TextGame("8 8 16 fair=strict", seed=seed, allow=["hint"], notation="row_col")
        while not game.is_over:
            game.say(re.search(r"\(\d, \d\)", game.say("hint"))[0])
        assert game.won and game.score == 1


def test_nothing_that_is_said_tells_two_layouts_apart():
    extras = ["hint", "explain", "analyze", "evaluate", "auto", "undo", "review"]
    commands = [*extras, *minewire.Engine().hello().commands, ""]
    endings = ["", "", "a1", "b1", "d3", "c2 d1", "game=py:0", "seed=1", "\npeek", "guess=on"]
    draws, by_board, compared = random.Random(1), {}, 0
    for seed in range(300):
        game = TextGame("4 3 3 start=0,0", seed=seed, allow=extras)
        other = by_board.setdefault(game.prompt, seed)
        twin = TextGame("4 3 3 start=0,0", seed=other, allow=extras)
        while not game.is_over and game.game.peek() != twin.game.peek():
            said = f"{draws.choice(commands)} {draws.choice(endings)}"
            answers = game.say(said), twin.say(said)
            if game.game.state.board != twin.game.state.board:
                break
            assert answers[0] == answers[1]
            compared += 1
    assert compared > 1000


def test_a_real_client_plays_through_the_mcp_server():
    options = ["-m", "minewire.mcp", "--game=6 6 5 fair=strict", "--seed=s", "--allow=hint"]

    async def play():
        server = mcp.StdioServerParameters(command=sys.executable, args=options)
        async with mcp.Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.is_error, result.content[0].text

            tools = (await client.list_tools()).tools
            names = {tool.name for tool in tools}
            assert {tool.name for tool in tools if tool.annotations.read_only_hint} == {
                "show",
                "hint",
            }
            assert names == {"new_game", "reveal", "flag", "unflag", "chord", "show", "hint"}
            for seed in ("s", "s:2"):
                twin = TextGame("6 6 5 fair=strict", seed=seed, allow=["hint"])
                assert await call("new_game") == (False, twin.prompt)
                assert (await call("new_game"))[0]
                is_error, text = await call("reveal", cell="z99")
                assert is_error and "off the board" in text
                while not twin.is_over:
                    cell = re.search(r"[a-f]\d", (await call("hint"))[1])[0]
                    assert await call("reveal", cell=cell) == (False, twin.say(cell))
                assert twin.won

    asyncio.run(play())

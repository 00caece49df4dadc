import json
import warnings

import gymnasium
import minewire
import numpy as np
import pytest
from conftest import ROOT
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from minewire.gym import MinesweeperVectorEnv

NAME = "minewire.gym:Minesweeper-v0"
RULES = [
    {},
    {"width": 3, "height": 2, "mines": 1, "first": "any", "start": (0, 0), "max_noops": 2},
    {"width": 7, "height": 5, "mines": 4, "cascade": False, "max_noops": 1},
    {"width": 5, "height": 6, "mines": 4, "noguess": "easy"},
]


@pytest.mark.parametrize("rules", RULES)
def test_check_env_passes_without_warnings(rules):
    with warnings.catch_warnings(), gymnasium.make(NAME, **rules) as env:
        warnings.simplefilter("error")
        check_env(env.unwrapped)


def test_an_episode_is_the_engines_game_and_shows_nothing_hidden(engine):
    with gymnasium.make(NAME, width=6, height=4, mines=3) as env:
        outcomes = set()
        for seed in range(60):
            _, info = env.reset(seed=seed)
            env.action_space.seed(seed)
            actions, rewards = [], []
            while "seed" not in info:
                actions.append(env.action_space.sample(info["action_mask"]))
                board, reward, terminated, _, info = env.step(actions[-1])
                rewards.append(reward)
            game = engine.new(6, 4, 3, seed=info["seed"])
            for action in actions:
                state = game.reveal(action % 6, action // 6)
            codes = {".": -1, "M": -1, "X": 9}
            assert board.tolist() == [[int(codes.get(c, c)) for c in row] for row in state.board]
            assert (env.unwrapped.action_masks() == (board.ravel() == -1)).all()
            assert terminated and info["safe_left"] == state.safe_left
            assert sum(rewards) == pytest.approx(1 if info["won"] else -state.safe_left / 21)
            outcomes.add((info["won"], state.status))
        assert outcomes == {(True, "won"), (False, "lost")}


def test_endless_no_ops_are_truncated():
    with gymnasium.make(NAME, max_noops=3) as env:
        env.reset(seed=1)
        steps = [env.step(0) for _ in range(4)]
        assert [step[1:4] for step in steps[1:]] == [(0, False, False)] * 2 + [(0, False, True)]
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(1)


def test_bad_arguments_are_refused():
    with pytest.raises(minewire.CommandError, match="too_many_mines"):
        gymnasium.make(NAME, mines=81)
    with pytest.raises(minewire.CommandError, match="bad_argument"):
        gymnasium.make(NAME, first="%s")
    with gymnasium.make(NAME).unwrapped as env, pytest.raises(ValueError, match="0 to 80"):
        env.reset()
        env.step(-1)


def test_rendering():
    with gymnasium.make(NAME, width=4, height=3, mines=1, render_mode="ansi") as env:
        env.reset()
        assert env.render().splitlines()[1] == "0| . . . ."
    with gymnasium.make(NAME, width=4, height=3, mines=5, render_mode="rgb_array") as env:
        env.reset(seed=1)
        before = env.render()
        env.step(7)
        rows, columns, _ = np.nonzero(env.render() != before)
        assert before.shape == (48, 64, 3)
        assert ({*rows // 16}, {*columns // 16}) == ({1}, {3})


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("rules", RULES)
def test_the_vector_environment_gives_the_episodes_of_single_ones(rules, mode):
    rules = rules | {"render_mode": "ansi"}
    native = gymnasium.make_vec(NAME, 5, autoreset_mode=mode, **rules)
    singles = gymnasium.make_vec(NAME, 5, "sync", {"autoreset_mode": mode}, **rules)
    assert isinstance(native, MinesweeperVectorEnv)
    assert data_equivalence(native.reset(seed=3), singles.reset(seed=3), exact=True)
    native.action_space.seed(0)
    episodes = 0
    for _ in range(150):
        actions = native.action_space.sample()
        step = native.step(actions)
        assert data_equivalence(step, singles.step(actions), exact=True)
        assert native.render() == singles.render()
        ended = step[2] | step[3]
        episodes += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            ours, theirs = (envs.reset(options={"reset_mask": ended}) for envs in (native, singles))
            assert data_equivalence(ours, theirs, exact=True)
    assert episodes > 20
    native.close()
    singles.close()


@pytest.mark.parametrize(
    "line", (ROOT / "tests/release-1.0/episodes.jsonl").read_text().splitlines(), ids=range(5)
)
def test_the_episodes_of_release_1_0_are_kept(line):
    kept = json.loads(line)
    with gymnasium.make(NAME, **kept["rules"]) as env:
        for number, (action, *expected) in enumerate(kept["steps"]):
            if action == "reset":
                board, info, *outcome = env.reset(seed=None if number else kept["seed"])
            else:
                board, *outcome, info = env.step(action)
            assert (info.pop("action_mask") == (board.ravel() == -1)).all()
            assert [board.ravel().tolist(), info, *outcome] == expected

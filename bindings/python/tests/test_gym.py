import copy
import json
import pickle
import sys
import warnings

import gymnasium
import minewire
import numpy as np
import pytest
from conftest import ROOT, arena
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from minewire.gym import MinesweeperVectorEnv

NAME = "minewire.gym:Minesweeper-v1"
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
        assert [step[1:4] for step in steps[1:]] == [(-1 / 3, False, False)] * 2 + [
            (-1 / 3, False, True)
        ]
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(1)


def test_stalling_earns_less_than_random_legal_play():
    def mean_return(policy):
        env, total = gymnasium.make(NAME), 0
        env.action_space.seed(0)
        for seed in range(200):
            info, is_over = env.reset(seed=seed)[1], False
            while not is_over:
                _, reward, *endings, info = env.step(policy(env, info))
                total, is_over = total + reward, any(endings)
        return total / 200

    legal = mean_return(lambda env, info: env.action_space.sample(info["action_mask"]))
    assert mean_return(lambda env, info: 0) < legal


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
        expected = singles.step(actions)
        if (finals := expected[4].get("final_obs")) is not None:
            # Gymnasium keeps these as objects, with None for the episodes that go on.
            blank = np.zeros_like(step[0][0])
            expected[4]["final_obs"] = np.stack([blank if f is None else f for f in finals])
        assert data_equivalence(step, expected, exact=True)
        assert native.render() == singles.render()
        ended = step[2] | step[3]
        episodes += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            ours, theirs = (envs.reset(options={"reset_mask": ended}) for envs in (native, singles))
            assert data_equivalence(ours, theirs, exact=True)
    assert episodes > 20
    native.close()
    singles.close()


@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP])
def test_a_batch_large_enough_for_threads_plays_as_small_ones_do(mode):
    large, first, last = (
        gymnasium.make_vec(NAME, n, autoreset_mode=mode) for n in (2501, 999, 999)
    )
    for envs, seed in ((large, 0), (first, 0), (last, 1502)):
        envs.reset(seed=seed)

    def part(value, chosen):
        if isinstance(value, dict):
            return {key: part(item, chosen) for key, item in value.items()}
        return value[chosen]

    for actions in np.random.default_rng(0).integers(81, size=(20, 2501)):
        step = large.step(actions)
        for small, chosen in ((first, slice(999)), (last, slice(1502, None))):
            expected = tuple(part(value, chosen) for value in step)
            assert data_equivalence(small.step(actions[chosen]), expected, exact=True)


@pytest.mark.parametrize(
    "line", (ROOT / "tests/release-1.0/episodes.jsonl").read_text().splitlines(), ids=range(5)
)
def test_the_episodes_of_release_1_0_are_kept(line):
    kept = json.loads(line)
    with gymnasium.make(NAME, **kept["rules"]) as env:
        env.unwrapped._task.seed_shift = 0  # As a pickle of that release has it.
        for number, (action, *expected) in enumerate(kept["steps"]):
            if action == "reset":
                board, info, *outcome = env.reset(seed=None if number else kept["seed"])
            else:
                board, *outcome, info = env.step(action)
            assert (info.pop("action_mask") == (board.ravel() == -1)).all()
            if "seed" in info:
                assert info.pop("is_success") == info["won"]
                info["seed"] = str(info["seed"])
            if expected[2:3] == [0]:  # That release did not charge for an action on an open cell.
                expected[2] = -1 / kept["rules"].get("max_noops", board.size)
            assert [board.ravel().tolist(), info, *outcome] == expected


def play(env, steps):
    """What a fixed run of actions gives, with a reset after each end of a single environment."""
    results = []
    for step in range(steps):
        if isinstance(env, gymnasium.vector.VectorEnv):
            results.append(env.step((7 * step + np.arange(env.num_envs)) % 81))
        else:
            results.append(env.step(7 * step % 81))
            results += [env.reset()] if any(results[-1][2:4]) else []
    return tuple(results)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 3)])
def test_a_copy_goes_on_as_its_original_does(make, clone):
    env = make(NAME)
    clone(env).reset()
    env.reset(seed=5)
    for steps in range(1, 12):
        play(env, steps)
        twin = clone(env)
        assert data_equivalence(play(twin, 20), play(env, 20), exact=True)


def test_the_info_has_only_numbers():
    env = gymnasium.make(NAME)
    env.reset(seed=1)
    ends = [step for step in play(env, 60) if len(step) == 5 and step[2]]
    assert ends and all(
        end[4].keys() == {"action_mask", "safe_left", "seed", "is_success", "won"} for end in ends
    )
    assert all(0 <= end[4]["seed"] < 2**53 for end in ends)

    def arrays(info):
        return [a for v in info.values() for a in (arrays(v) if isinstance(v, dict) else [v])]

    for mode in ("NextStep", "SameStep"):
        envs = gymnasium.make_vec(NAME, 2, autoreset_mode=mode)
        envs.reset(seed=1)
        steps = play(envs, 30)
        assert all(array.dtype.kind in "bi" for step in steps for array in arrays(step[4]))
        board, *_, info = next(step for step in steps if step[2][0])
        board, info = info.get("final_obs", board), info.get("final_info", info)
        assert (board[0] == ends[0][0]).all() and info["seed"][0] == ends[0][4]["seed"]


def test_an_episode_is_played_again_from_its_seed():
    env, envs = gymnasium.make(NAME, start=(4, 4)), gymnasium.make_vec(NAME, 2, start=(4, 4))
    first, _ = env.reset(seed=1)
    seed = next(step[4]["seed"] for step in play(env, 60) if len(step) == 5 and step[2])
    assert (env.reset(options={"seed": seed})[0] == first).all()
    boards, _ = envs.reset(seed=7, options={"seed": [None, seed]})
    assert (boards[1] == first).all() and (boards[0] != first).any()


def test_unknown_options_are_not_ignored():
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(ValueError, match="no option 'mines'"):
            make(NAME).reset(options={"mines": 5})


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_an_assigned_generator_is_used(make):
    env, boards = make(NAME, first="zero", start=(4, 4)), []
    for seed in (1, 2, 1):
        env.np_random = np.random.default_rng(seed)
        boards.append(env.reset()[0].tolist())
    assert boards[0] == boards[2] != boards[1]


def test_a_vector_environment_takes_a_time_limit():
    native, singles = (
        gymnasium.make_vec(NAME, 4, mode, max_episode_steps=3)
        for mode in ("vector_entry_point", "sync")
    )
    native.reset(seed=1)
    singles.reset(seed=1)
    ours, theirs = ([step[:4] for step in play(envs, 40)] for envs in (native, singles))
    assert data_equivalence(ours, theirs, exact=True) and any(step[3].any() for step in ours)


def test_the_odds_are_the_engines(engine):
    env, envs = gymnasium.make(NAME), gymnasium.make_vec(NAME, 5)
    env.reset(seed=2)
    envs.reset(seed=0)
    assert not env.unwrapped.probabilities().any() and envs.probabilities().shape == (5, 9, 9)
    boards = envs.step([0] * 5)[0]
    expected = [analysis.probability for analysis in engine.analyze(boards, 10)]
    np.testing.assert_array_equal(envs.probabilities(), expected)
    env.step(0)
    np.testing.assert_array_equal(env.unwrapped.probabilities(), expected[2])


def test_a_policy_is_rated_in_the_arena(tmp_path):
    (tmp_path / "bot.py").write_text(
        """
import minewire.gym
adviser = minewire.Engine(minewire.executable())
def policy(observation):
    hint = adviser.hint(observation, 12, effort="fast")
    return hint.y * 10 + hint.x
minewire.gym.play_in_arena(policy)
"""
    )
    report = arena("10 6 12", "0..40", f"'{sys.executable}' '{tmp_path}/bot.py'", "builtin:fast")
    assert report["pairs"][0]["only_second"] == 0 and report["bots"][0]["wins"] > 5
    with pytest.raises(minewire.Error, match="run this as a bot"):
        minewire.gym.play_in_arena(int)


def test_make_vec_takes_the_arguments_of_make():
    envs = gymnasium.make_vec(NAME, 2, max_episode_steps=-1, disable_env_checker=True)
    envs.reset(seed=1)
    steps = play(envs, 30)
    assert not any(step[3].any() for step in steps)
    info = next(step[4] for step in steps if step[2].any())
    assert (info["won"] == info["is_success"]).all()


@pytest.mark.filterwarnings("ignore:.*unversioned")
def test_the_unversioned_name_still_tells_whether_it_won():
    env = gymnasium.make("minewire.gym:Minesweeper", mines=0)
    env.reset(seed=1)
    assert env.step(0)[4]["won"] is True


def test_in_a_fair_environment_the_safest_cell_always_wins():
    single = gymnasium.make("minewire.gym:Minesweeper-v1", mines=25, fair="strict").unwrapped
    vector = gymnasium.make_vec("minewire.gym:Minesweeper-v1", num_envs=1, mines=25, fair="strict")
    for seed in range(20):
        single.reset(seed=seed)
        vector.reset(seed=seed)
        is_over = False
        while not is_over:
            action = np.nanargmin(single.probabilities())
            board, _, is_over, _, info = single.step(action)
            assert (vector.step([action])[0][0] == board).all()
        assert info["won"]

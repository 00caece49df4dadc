"""What release 1.1 pickled, and the episodes that it played, kept in `tests/release-1.1`."""

import json
import pickle

import gymnasium
import pytest
from conftest import ROOT

KEPT = ROOT / "tests/release-1.1"
EXPECTED = json.loads((KEPT / "pickles.json").read_text())


def unpickle(name):
    return pickle.loads((KEPT / f"{name}.pickle").read_bytes())


def test_pickled_games_go_on():
    for game, expected in zip(unpickle("games"), EXPECTED["games"], strict=True):
        assert [game.save(), game.seed, game.state.board, game.peek()] == expected
        assert game.state.rules in (None, game.show().rules)


def test_pickled_replies_keep_their_fields():
    for reply, fields in zip(unpickle("replies"), EXPECTED["replies"], strict=True):
        assert all(f"{key}={value}" in repr(reply) for key, value in fields.items())


@pytest.mark.parametrize("name", ["single", "vector"])
def test_pickled_environments_go_on(name):
    env = unpickle(name)
    for action, board, reward in EXPECTED[name]:
        step = env.step(action)
        assert step[0].tolist() == board and step[1] == pytest.approx(reward)


def test_the_episodes_of_version_1_are_kept():
    env = gymnasium.make("minewire.gym:Minesweeper-v1", width=4, height=3, mines=2)
    env.reset(seed=7)
    for action, board, reward, kept_info in EXPECTED["episodes"]:
        step = env.step(action)
        assert (step[0].tolist(), step[1]) == (board, reward)
        assert all(step[4][key] == value for key, value in kept_info.items())
        if step[2]:
            env.reset()

"""What each release pickled, and the episodes that it played, kept in `tests/release-*`."""

import dataclasses
import json
import pickle

import gymnasium
import numpy as np
import pytest
from conftest import ROOT


def kept(release, name):
    """A pickle, and what the release that made it said of it."""
    folder = ROOT / f"tests/release-{release}"
    expected = json.loads((folder / "pickles.json").read_text())[name]
    return pickle.loads((folder / f"{name}.pickle").read_bytes()), expected


def without_charges(reward):
    """These releases did not charge for an action on an open cell."""
    return np.where((reward > -1) & (reward < 0), 0, reward)


@pytest.mark.parametrize("release", ["1.1", "1.2"])
def test_pickled_games_go_on(release):
    for game, expected in zip(*kept(release, "games"), strict=True):
        assert [game.save(), game.seed, game.state.board, game.peek()] == expected


def test_pickled_replies_keep_their_fields():
    for reply, fields in zip(*kept("1.1", "replies"), strict=True):
        assert all(f"{key}={value}" in repr(reply) for key, value in fields.items())
    for reply, fields in zip(*kept("1.2", "replies"), strict=True):
        assert json.loads(json.dumps(dataclasses.asdict(reply))).items() >= fields.items()


def test_a_pickled_state_keeps_its_rules():
    state = kept("1.2", "replies")[0][0]
    assert (state.rules.first, state.rules.cascade, state.rules.fair) == ("safe", True, "on")


@pytest.mark.parametrize(
    ("release", "name"),
    [("1.1", "single"), ("1.1", "vector")]
    + [("1.2", f"{kind}-v{version}") for kind in ("single", "vector") for version in (0, 1)],
)
def test_pickled_environments_go_on(release, name):
    env, steps = kept(release, name)
    for action, board, reward, *ends_episode in steps:
        step = env.step(action)
        assert step[0].tolist() == board and without_charges(step[1]) == pytest.approx(reward)
        if any(ends_episode):
            env.reset()


def test_a_pickled_text_game_goes_on():
    text_game, script = kept("1.2", "text-game")
    assert text_game.game.save() == script
    text_game.say("flag a1")
    assert text_game.game.state.flags == 1


def test_the_episodes_of_version_1_are_kept():
    env = gymnasium.make("minewire.gym:Minesweeper-v1", width=4, height=3, mines=2)
    env.reset(seed=7)
    episodes = json.loads((ROOT / "tests/release-1.1/pickles.json").read_text())["episodes"]
    for action, board, reward, kept_info in episodes:
        step = env.step(action)
        assert (step[0].tolist(), without_charges(step[1])) == (board, reward)
        assert all(step[4][key] == value for key, value in kept_info.items())
        if step[2]:
            env.reset()

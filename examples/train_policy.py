"""Trains a masked policy with Stable-Baselines3, and rates it in the arena.

pip install 'minewire[gym]' sb3-contrib
python3 train_policy.py train
minewire arena --game '6 6 4 first=zero' --seeds 0..2000 --timeout 60 \\
  --bot 'python3 train_policy.py'
"""

import sys
from typing import Any

import gymnasium
import numpy as np
from minewire.gym import play_in_arena
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

SIDE, MINES, STEPS = 6, 4, 500_000


def one_hot(board: NDArray[np.int8]) -> NDArray[np.float32]:
    """A network learns far sooner from a plane for each value than from the values themselves."""
    planes: NDArray[np.float32] = np.equal.outer(np.arange(-1, 5), board).astype(np.float32)
    return planes


def make_env() -> gymnasium.Env[Any, Any]:
    env = gymnasium.make("Minesweeper-v1", width=SIDE, height=SIDE, mines=MINES, first="zero")
    space = gymnasium.spaces.Box(0, 1, (6, SIDE, SIDE))
    return gymnasium.wrappers.TransformObservation(env, one_hot, space)


def train() -> None:
    envs = make_vec_env(make_env, n_envs=32, seed=0)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=512,
        gamma=0.5,
        learning_rate=2e-3,
        policy_kwargs={"net_arch": [256, 256]},
        seed=0,
        verbose=1,
    )
    model.learn(STEPS).save("policy.zip")


def play() -> None:
    model = MaskablePPO.load("policy.zip")

    def policy(board: NDArray[np.int8]) -> int:
        action, _ = model.predict(
            one_hot(board), action_masks=board.ravel() < 0, deterministic=True
        )
        return int(action)

    play_in_arena(policy)


if __name__ == "__main__":
    train() if sys.argv[1:] == ["train"] else play()

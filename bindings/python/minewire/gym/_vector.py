"""Many games in step."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .. import _native
from .._words import Fair, First, NoGuess
from ._picture import paint
from ._task import METADATA, Board, Info, Task, check_options, episode_seed

Flags = NDArray[np.bool_]


class MinesweeperVectorEnv(VectorEnv[Board, Any, NDArray[Any]]):
    """`num_envs` copies of `MinesweeperEnv`, with the episodes that `SyncVectorEnv` would give."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        width: int = 9,
        height: int = 9,
        mines: int = 10,
        *,
        first: First | None = None,
        cascade: bool = True,
        noguess: NoGuess = False,
        fair: Fair = False,
        start: tuple[int, int] | None = None,
        max_noops: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
    ) -> None:
        """As in `gymnasium.make`, -1 steps means no limit. There is no checker to disable."""
        if num_envs < 1:
            raise ValueError("num_envs must be at least 1")
        size = (width, height, mines)
        steps = None if max_episode_steps == -1 else max_episode_steps
        self._task = task = Task(
            size, first, cascade, noguess, fair, start, max_noops, steps, render_mode
        )
        self._batch = _native.Batch(task.rules, num_envs, task.seed_shift)
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self._mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = task.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(task.cells)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        self._unseeded = np.ones(num_envs, np.bool_)
        # The environments that must be reset by hand before the next step.
        self._waiting = set(range(num_envs))
        # The generator that the environments' own were last made for.
        self._parent: np.random.Generator | None = None

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Board, Info]:
        """The options are `reset_mask`, and `seed`: for each, an earlier episode's seed or None."""
        options, count = options or {}, self.num_envs
        check_options(options, ["reset_mask", "seed"])
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            self._parent = self.np_random
            seed = range(int(seed), int(seed) + count)
        seeds = [None] * count if seed is None else seed
        chosen = np.array(options.get("reset_mask", [True] * count), np.bool_)
        replayed = options.get("seed", [None] * count)
        if not (len(seeds),) == chosen.shape == np.shape(replayed) == (count,):
            raise ValueError(f"give one seed, and one entry of each option, for each of {count}")
        again = {env: episode_seed(old) for env, old in enumerate(replayed) if old is not None}

        self._seed(chosen, seeds)
        self._batch.reset([bool(chosen[env]) and env not in again for env in range(count)])
        for env in filter(chosen.__getitem__, again):
            self._batch.replay(env, (again[env], []))
        self._waiting.difference_update(np.flatnonzero(chosen).tolist())
        return self._batch.observations(), self._batch.info(chosen.tolist())

    def step(self, actions: Any) -> tuple[Board, NDArray[Any], Flags, Flags, Info]:
        cells = np.asarray(actions)
        if cells.ndim != 1 or cells.dtype.kind not in "iu":
            raise ValueError(f"give {self.num_envs} actions, each 0 to {self._task.cells - 1}")
        if self._waiting:
            raise gymnasium.error.ResetNeeded("an episode has ended or has not begun: call reset()")
        same_step = self._mode is AutoresetMode.SAME_STEP
        results = self._batch.step(np.ascontiguousarray(cells, np.int64), same_step)
        if self._mode is AutoresetMode.DISABLED:
            self._waiting.update(np.flatnonzero(results[2] | results[3]).tolist())
        return results

    def action_masks(self) -> Flags:
        """For each game, which actions open a hidden cell."""
        return self._batch.masks().view(np.bool_)

    def probabilities(self) -> NDArray[np.float64]:
        """For each game, each cell's chance of a mine if it is opened now. It uses all cores."""
        return self._batch.probabilities()

    def render(self) -> tuple[Any, ...]:
        if self.render_mode == "rgb_array":
            return tuple(map(paint, self._batch.observations()))
        return tuple(self._batch.render()) if self.render_mode else (None,) * self.num_envs

    def close_extras(self, **kwargs: Any) -> None:
        """There is no process to end."""

    def __getstate__(self) -> Info:
        return self.__dict__ | {"_batch": self._batch.histories()}

    def __setstate__(self, state: Info) -> None:
        self.__dict__.update(state)
        task = self._task
        self._batch = _native.Batch(task.rules, self.num_envs, task.seed_shift)
        for env, (origin, history) in enumerate(state["_batch"]):
            self._batch.seed(env, origin)
            if history:
                self._batch.replay(env, history)

    def _seed(self, chosen: Flags, seeds: Sequence[int | None]) -> None:
        """An environment with no seed keeps its generator, unless `np_random` has been replaced."""
        if self._parent is not self.np_random:
            self._parent, self._unseeded[:] = self.np_random, True
        for env in np.flatnonzero(chosen).tolist():
            if (seed := seeds[env]) is None and self._unseeded[env]:
                seed = int(self.np_random.integers(1 << 63))
            if seed is not None:
                state = seeding.np_random(seed)[0].bit_generator.state["state"]
                self._batch.seed(env, (state["state"], state["inc"], 0))
        self._unseeded &= ~chosen

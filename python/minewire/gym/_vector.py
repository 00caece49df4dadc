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
from .._replies import First, NoGuess
from ._picture import paint
from ._task import METADATA, Board, Info, Task, episode_seed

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
        start: tuple[int, int] | None = None,
        max_noops: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        version: int = 0,
    ) -> None:
        if num_envs < 1:
            raise ValueError("num_envs must be at least 1")
        size, steps = (width, height, mines), max_episode_steps
        self._task = task = Task(
            size, first, cascade, noguess, start, max_noops, steps, render_mode, version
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

        self._everyone = np.ones(num_envs, np.bool_)
        self._unseeded = self._everyone.copy()
        # The environments that must be reset by hand before the next step.
        self._waiting = set(range(num_envs))
        # The generator that the environments' own were last made for.
        self._parent: np.random.Generator | None = None

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Board, Info]:
        """The options are `reset_mask`, and `seed`: for each, an earlier episode's seed or None."""
        options, count = options or {}, self.num_envs
        self._task.check_options(options, ["reset_mask", "seed"])
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            self._parent = self.np_random
            seed = range(int(seed), int(seed) + count)
        seeds = [None] * count if seed is None else seed
        chosen = np.array(options.get("reset_mask", self._everyone), np.bool_)
        replayed = options.get("seed", [None] * count)
        if not (len(seeds),) == chosen.shape == np.shape(replayed) == (count,):
            raise ValueError(f"give one seed, and one entry of each option, for each of {count}")
        again = {env: episode_seed(old) for env, old in enumerate(replayed) if old is not None}

        self._seed(chosen, seeds)
        self._batch.reset(chosen & [env not in again for env in range(count)])
        for env in filter(chosen.__getitem__, again):
            self._batch.replay(env, (again[env], []))
        self._waiting.difference_update(np.flatnonzero(chosen).tolist())
        boards, masks, safe_left = self._batch.observe()
        return boards, _sight(chosen, masks, safe_left)

    def step(self, actions: Any) -> tuple[Board, NDArray[Any], Flags, Flags, Info]:
        cells = np.asarray(actions)
        if cells.ndim != 1 or cells.dtype.kind not in "iu":
            raise ValueError(f"give {self.num_envs} actions, each 0 to {self._task.cells - 1}")
        if self._waiting:
            raise gymnasium.error.ResetNeeded("an episode is over or not begun: call reset()")
        rewards, terminated, truncated = self._batch.step(np.ascontiguousarray(cells, np.int64))
        ended, info = terminated | truncated, {}
        if np.count_nonzero(ended):
            info = self._outcomes(ended)
            if self._mode == AutoresetMode.SAME_STEP:
                info = self._restart_at_once(ended, info)
            elif self._mode == AutoresetMode.DISABLED:
                self._waiting.update(np.flatnonzero(ended).tolist())
        boards, masks, safe_left = self._batch.observe()
        info |= _masked(self._everyone, action_mask=masks, safe_left=safe_left)
        return boards, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """For each game, which actions open a hidden cell."""
        return self._batch.observe()[1].view(np.bool_)

    def probabilities(self) -> NDArray[np.float64]:
        """For each game, each cell's chance of a mine if it is opened now. It uses all cores."""
        return self._batch.probabilities()

    def render(self) -> tuple[Any, ...]:
        if self.render_mode == "rgb_array":
            return tuple(map(paint, self._batch.observe()[0]))
        return tuple(self._batch.render()) if self.render_mode else (None,) * self.num_envs

    def __getstate__(self) -> Info:
        return self.__dict__ | {"_batch": self._batch.histories()}

    def __setstate__(self, state: Info) -> None:
        self.__dict__.update(state)
        self._batch = _native.Batch(self._task.rules, self.num_envs, self._task.seed_shift)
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

    def _outcomes(self, ended: Flags) -> Info:
        seeds, won = self._batch.outcomes()
        if self._task.version:
            return _masked(ended, seed=seeds.view(np.int64), is_success=won)
        texts = np.full(self.num_envs, None, object)
        texts[ended] = list(map(str, seeds[ended].tolist()))
        return _masked(ended, seed=texts, won=won)

    def _restart_at_once(self, ended: Flags, outcomes: Info) -> Info:
        final: NDArray[Any]
        final, masks, safe_left = self._batch.observe()
        self._batch.reset(ended)
        if not self._task.version:
            boards, final = final, np.full(self.num_envs, None, object)
            for env in np.flatnonzero(ended).tolist():
                final[env] = boards[env]
        info = _sight(ended, masks, safe_left) | outcomes
        return _masked(ended, final_obs=final, final_info=info)


def _sight(chosen: Flags, masks: Board, safe_left: NDArray[np.int64]) -> Info:
    """The mask and the count of the chosen environments, with zeros for the others."""
    others = ~chosen
    masks[others], safe_left[others] = 0, 0
    return _masked(chosen, action_mask=masks, safe_left=safe_left)


def _masked(chosen: Flags, **values: Any) -> Info:
    """Gymnasium pairs each key with `_key`, which says which environments have it."""
    for key in list(values):
        values["_" + key] = chosen.copy()
    return values

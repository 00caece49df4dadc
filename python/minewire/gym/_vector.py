"""Many games in one engine process, with one round trip for each step of them all."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._replies import First, NoGuess
from ._task import EXPLODED, HIDDEN, METADATA, MINE_REWARD, Board, Task, check, draw_seed

Flags = NDArray[np.bool_]
Info = dict[str, Any]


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
    ) -> None:
        if num_envs < 1:
            raise ValueError("num_envs must be at least 1")
        self._mode = AutoresetMode(autoreset_mode)
        self._task = task = Task(
            width, height, mines, first, cascade, noguess, start, max_noops, render_mode
        )
        self.metadata = METADATA | {"autoreset_mode": self._mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = task.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(task.cells)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        # The first game takes the place of the one with which `Task` tried the rules.
        self._tags = [b"\n"] + [b" game=%d\n" % env for env in range(1, num_envs)]
        self._reveals = [b"reveal %d %d" % (x, y) for y in range(height) for x in range(width)]
        self._randoms: dict[int, np.random.Generator] = {}
        # A new game is all hidden, so its `new` can wait and travel with the next moves.
        self._unsent: dict[int, bytes] = {}
        self._envs = np.arange(num_envs)
        self._seeds = [0] * num_envs
        self._boards = np.full((num_envs, task.cells), HIDDEN, np.int8)
        self._safe_left = np.zeros(num_envs, np.int64)
        self._noops = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Board, Info]:
        if seed is None or isinstance(seed, int | np.integer):
            super().reset(seed=None if seed is None else int(seed))
            seed = [None if seed is None else int(seed) + env for env in range(self.num_envs)]
        chosen = np.array((options or {}).get("reset_mask", [True] * self.num_envs), np.bool_)
        if len(seed) != self.num_envs or chosen.shape != (self.num_envs,):
            raise ValueError(
                f"give one seed, and one entry of reset_mask, for each of {self.num_envs}"
            )
        for env in np.flatnonzero(chosen).tolist():
            if seed[env] is not None or env not in self._randoms:
                self._randoms[env] = seeding.np_random(seed[env])[0]
        self._advance(chosen)
        return self._observation(), self._info(chosen)

    def step(self, actions: Any) -> tuple[Board, NDArray[Any], Flags, Flags, Info]:
        task, cells = self._task, self._check(actions)
        restarting, before = self._ended.copy(), self._safe_left
        opening = (self._boards[self._envs, cells] == HIDDEN) & ~restarting
        self._noops = np.where(opening, 0, self._noops + 1)
        self._advance(restarting, np.flatnonzero(opening).tolist(), cells.tolist())

        lost = self._boards[self._envs, cells] == EXPLODED
        terminated, truncated = lost | (self._safe_left == 0), self._noops >= task.max_noops
        rewards = np.where(
            lost, MINE_REWARD, (before - self._safe_left) * opening / task.safe_cells
        )
        self._ended = terminated | truncated
        everyone = np.ones(self.num_envs, np.bool_)
        if self._mode == AutoresetMode.SAME_STEP and self._ended.any():
            info = self._restart_at_once() | self._info(everyone)
        else:
            info = self._info(everyone) | self._outcomes()
        return self._observation(), rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """For each game, which actions open a hidden cell."""
        masks: Flags = self._boards == HIDDEN
        return masks

    def render(self) -> tuple[Any, ...]:
        self._send([])
        return tuple(map(self._task.render, self._observation(), self._tags))

    def close_extras(self, **kwargs: Any) -> None:
        self._task.pipe.close()

    def _check(self, actions: Any) -> NDArray[np.integer[Any]]:
        cells = np.asarray(actions)
        is_whole = cells.shape == (self.num_envs,) and cells.dtype.kind in "iu"
        if not (is_whole and cells.min() >= 0 and cells.max() < self._task.cells):
            raise ValueError(f"give {self.num_envs} actions, each 0 to {self._task.cells - 1}")
        if len(self._randoms) < self.num_envs or (
            self._mode == AutoresetMode.DISABLED and self._ended.any()
        ):
            raise gymnasium.error.ResetNeeded("an episode is over or not begun: call reset()")
        return cells

    def _advance(
        self, restarting: Flags, opening: Sequence[int] = (), cells: Sequence[int] = ()
    ) -> None:
        """Deals new games to some environments, and opens a cell in others."""
        task, tags, reveals = self._task, self._tags, self._reveals
        if opening:
            lines = [reveals[cells[env]] + tags[env] for env in opening]
            self._boards[list(opening)] = self._decode(self._send(lines))
        self._boards[restarting] = HIDDEN
        for env in np.flatnonzero(restarting).tolist():
            if task.has_start:
                self._seeds[env], reply = task.deal(self._randoms[env], tags[env])
                self._boards[env] = self._decode([reply])
            else:
                self._seeds[env] = draw_seed(self._randoms[env])
                self._unsent[env] = task.new % self._seeds[env] + tags[env]
        # As unsigned bytes, hidden and exploded cells are the ones above 8.
        self._safe_left = task.safe_cells - (self._boards.view(np.uint8) <= 8).sum(axis=1)
        self._noops[restarting] = 0
        self._ended[restarting] = False

    def _send(self, lines: list[bytes]) -> list[bytes]:
        unsent, self._unsent = list(self._unsent.values()), {}
        replies = self._task.pipe.ask_many(unsent + lines)
        if replies:
            # `{"ok":false` sorts before `{"ok":true`.
            check(min(replies))
        return replies[len(unsent) :]

    def _decode(self, replies: list[bytes]) -> Board:
        tail = self._task.tail
        codes = self._task.codes(b"".join([reply[tail:] for reply in replies]))
        return np.frombuffer(codes, np.int8).reshape(len(replies), -1)

    def _restart_at_once(self) -> Info:
        ended, boards = self._ended.copy(), self._observation()
        final = np.full(self.num_envs, None, object)
        for env in np.flatnonzero(ended):
            final[env] = boards[env]
        info = _masked(ended, final_obs=final, final_info=self._info(ended) | self._outcomes())
        self._advance(ended)
        return info

    def _observation(self) -> Board:
        return self._boards.reshape(self.num_envs, *self._task.shape).copy()

    def _info(self, chosen: Flags) -> Info:
        mask = (self.action_masks() & chosen[:, None]).view(np.int8)
        return _masked(chosen, action_mask=mask, safe_left=self._safe_left * chosen)

    def _outcomes(self) -> Info:
        ended = np.flatnonzero(self._ended).tolist()
        if not ended:
            return {}
        seeds = np.full(self.num_envs, None, object)
        seeds[ended] = [str(self._seeds[env]) for env in ended]
        return _masked(self._ended, seed=seeds, won=self._safe_left == 0)


def _masked(chosen: Flags, **values: Any) -> Info:
    """Gymnasium pairs each key with `_key`, which says which environments have it."""
    return values | {f"_{key}": chosen.copy() for key in values}

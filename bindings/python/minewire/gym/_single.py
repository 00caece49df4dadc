"""One game at a time."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._words import Fair, First, NoGuess
from ._picture import paint
from ._task import METADATA, Board, Info, Task, check_options, episode_seed


class MinesweeperEnv(gymnasium.Env[Board, Any]):
    """Minesweeper, in which action `y * width + x` opens a cell. See `docs/learning.md`."""

    metadata = METADATA

    def __init__(
        self,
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
    ) -> None:
        size = (width, height, mines)
        self._task = task = Task(
            size, first, cascade, noguess, fair, start, max_noops, None, render_mode
        )
        self._episode = _native.Episode(task.rules)
        self.render_mode = render_mode
        self.observation_space = task.observation_space()
        self.action_space = gymnasium.spaces.Discrete(task.cells)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Board, Info]:
        """`options={"seed": info["seed"]}` plays the board of an earlier episode again."""
        super().reset(seed=seed)
        if options:
            check_options(options, ["seed"])
        if options and options.get("seed") is not None:
            self._episode.replay((episode_seed(options["seed"]), []))
        else:
            self._episode.reset(self._draw_seed)
        board, mask, safe_left = self._episode.observe()
        return board, {"action_mask": mask, "safe_left": safe_left}

    def step(self, action: SupportsIndex) -> tuple[Board, float, bool, bool, Info]:
        episode = self._episode
        if (step := episode.step(action)) is None:
            raise gymnasium.error.ResetNeeded("the episode is over: call reset()")
        reward, terminated, truncated = step
        board, mask, safe_left = episode.observe()
        info: Info = {"action_mask": mask, "safe_left": safe_left}
        if terminated or truncated:
            seed, won = episode.outcome()
            info["seed"], info["won"], info["is_success"] = seed, won, won
        return board, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions open a hidden cell."""
        return self._episode.observe()[1].view(np.bool_)

    def probabilities(self) -> NDArray[np.float64]:
        """Each cell's chance of a mine if it is opened now, with NaN on open cells."""
        return self._episode.probabilities()

    def render(self) -> Any:
        if self.render_mode == "ansi":
            return self._episode.render()
        return paint(self._episode.observe()[0]) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """There is no process to end."""

    def __getstate__(self) -> Info:
        return self.__dict__ | {"_episode": self._episode.history()}

    def __setstate__(self, state: Info) -> None:
        self.__dict__.update(state)
        self._episode = _native.Episode(self._task.rules)
        if state["_episode"]:
            self._episode.replay(state["_episode"])

    def _draw_seed(self) -> int:
        return int(self.np_random.bit_generator.random_raw()) >> self._task.seed_shift

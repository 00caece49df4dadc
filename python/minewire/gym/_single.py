"""One game at a time."""

from operator import index
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._replies import First, NoGuess
from ._task import EXPLODED, METADATA, MINE_REWARD, Board, Task, check

_HIDDEN_BYTE = 255
_IS_HIDDEN = bytes(255) + b"\1"
_INT8 = np.dtype(np.int8)


class MinesweeperEnv(gymnasium.Env[Board, Any]):
    """Minesweeper, in which action `y * width + x` opens a cell. See `docs/python.md`."""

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
        start: tuple[int, int] | None = None,
        max_noops: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._task = Task(
            width, height, mines, first, cascade, noguess, start, max_noops, render_mode
        )
        self.render_mode = render_mode
        self.observation_space = self._task.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._task.cells)
        self._codes = bytearray([_HIDDEN_BYTE] * self._task.cells)
        self._seed = self._noops = 0
        self._safe_left = self._task.safe_cells
        self._is_running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Board, dict[str, Any]]:
        super().reset(seed=seed)
        self._seed, reply = self._task.deal(self.np_random, b"\n")
        self._read(reply)
        self._noops = 0
        self._is_running = True
        return self._observe()

    def step(self, action: SupportsIndex) -> tuple[Board, float, bool, bool, dict[str, Any]]:
        task, cell, before = self._task, index(action), self._safe_left
        if not 0 <= cell < task.cells:
            raise ValueError(f"an action is 0 to {task.cells - 1}, not {cell}")
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("the episode is over: call reset()")
        if self._codes[cell] == _HIDDEN_BYTE:
            y, x = divmod(cell, task.shape[1])
            self._read(task.pipe.ask(b"reveal %d %d\n" % (x, y)))
            self._noops = 0
        else:
            self._noops += 1
        lost = self._codes[cell] == EXPLODED
        terminated, truncated = lost or self._safe_left == 0, self._noops >= task.max_noops
        board, info = self._observe()
        if terminated or truncated:
            self._is_running = False
            info.update(seed=str(self._seed), won=self._safe_left == 0)
        reward = MINE_REWARD if lost else (before - self._safe_left) / task.safe_cells
        return board, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions open a hidden cell."""
        return np.frombuffer(self._codes.translate(_IS_HIDDEN), np.bool_)

    def render(self) -> Any:
        return self._task.render(self._observe()[0], b"\n")

    def close(self) -> None:
        self._task.pipe.close()

    def _read(self, reply: bytes) -> None:
        task = self._task
        self._codes = codes = task.codes(check(reply)[task.tail :])
        closed = codes.count(_HIDDEN_BYTE) + (EXPLODED in codes)
        self._safe_left = closed - (task.cells - task.safe_cells)

    def _observe(self) -> tuple[Board, dict[str, Any]]:
        mask = np.frombuffer(self._codes.translate(_IS_HIDDEN), _INT8)
        board: Board = np.ndarray(self._task.shape, _INT8, self._codes.copy())
        return board, {"action_mask": mask, "safe_left": self._safe_left}

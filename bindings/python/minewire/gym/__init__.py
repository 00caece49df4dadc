"""Gymnasium environments: `gymnasium.make("minewire.gym:Minesweeper-v1")`, and `make_vec`."""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("minewire.gym needs: pip install 'minewire[gym]'") from missing

from ._policy import play_in_arena
from ._single import MinesweeperEnv
from ._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv", "play_in_arena"]

gymnasium.register(
    "Minesweeper-v1",
    entry_point="minewire.gym:MinesweeperEnv",
    vector_entry_point="minewire.gym:MinesweeperVectorEnv",
)

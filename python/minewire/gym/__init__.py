"""Gymnasium environments: `gymnasium.make("minewire.gym:Minesweeper-v0")`, and `make_vec`."""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("minewire.gym needs: pip install 'minewire[gym]'") from missing

from ._single import MinesweeperEnv
from ._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

gymnasium.register(
    "Minesweeper-v0",
    entry_point="minewire.gym:MinesweeperEnv",
    vector_entry_point="minewire.gym:MinesweeperVectorEnv",
)

"""Gymnasium environments: `gymnasium.make("minewire.gym:Minesweeper-v1")`, and `make_vec`."""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("minewire.gym needs: pip install 'minewire[gym]'") from missing

from ._policy import play_in_arena
from ._single import MinesweeperEnv
from ._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv", "play_in_arena"]

for _version in (0, 1):
    gymnasium.register(
        f"Minesweeper-v{_version}",
        entry_point="minewire.gym:MinesweeperEnv",
        vector_entry_point="minewire.gym:MinesweeperVectorEnv",
        kwargs={"version": _version} if _version else {},
    )

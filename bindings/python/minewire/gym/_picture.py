"""An observation as pixels."""

import functools

import numpy as np
from numpy.typing import NDArray

_SIDE = 16
# Three pixels by five, row by row: the numbers from 1, and then the mine.
_GLYPHS = (
    ".#. ##. .#. .#. ###",
    "##. ..# .#. #.. ###",
    "##. ..# .#. ..# ##.",
    "#.# #.# ### ..# ..#",
    "### #.. ##. ..# ##.",
    ".## #.. ### #.# ###",
    "### ..# .#. .#. .#.",
    "### #.# ### #.# ###",
    "#.# .#. ### .#. #.#",
)
_INKS = ("1d4ed8", "15803d", "dc2626", "312e81", "7f1d1d", "0f766e", "111827", "64748b", "ffffff")
_GROUNDS = ("b6c2d2", *["f1f5f9"] * 9, "dc2626")


@functools.cache
def _tiles() -> NDArray[np.uint8]:
    """A tile for each value of a cell, from -1 to 9."""
    tiles = np.full((len(_GROUNDS), _SIDE, _SIDE, 3), 255, np.uint8)
    for tile, ground in zip(tiles, _GROUNDS, strict=True):
        tile[1:, 1:] = list(bytes.fromhex(ground))
    for tile, glyph, ink in zip(tiles[2:], _GLYPHS, _INKS, strict=True):
        dots = np.array([[dot == "#" for dot in row] for row in glyph.split()])
        tile[4:14, 5:11][dots.repeat(2, 0).repeat(2, 1)] = list(bytes.fromhex(ink))
    return tiles


def paint(board: NDArray[np.int8]) -> NDArray[np.uint8]:
    height, width = board.shape
    return _tiles()[board + 1].swapaxes(1, 2).reshape(height * _SIDE, width * _SIDE, 3)

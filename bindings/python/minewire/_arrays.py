"""Boards and replies as NumPy arrays. NumPy is imported only once an array is wanted."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from ._errors import CommandError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# An observation has -1 for a hidden cell and 9 for a mine that was hit. Other mines stay hidden.
# As a byte, -1 is 255.
_TO_CODES = bytes.maketrans(b"012345678X.FMW", bytes([*range(10), *[255] * 4]))
_TO_SYMBOLS = bytes.maketrans(bytes([*range(10), 255]), b"012345678X.")


class Observation(Protocol):
    """An array of shape `(height, width)`, or a batch of shape `(count, height, width)`."""

    def __array__(self) -> Any: ...


def observe(board: list[str]) -> NDArray[np.int8]:
    import numpy as np

    if not board:
        raise ValueError("this state has no board: ask for view='board'")
    codes = bytearray("".join(board), "ascii").translate(_TO_CODES)
    return np.frombuffer(codes, np.int8).reshape(len(board), -1)


def codes(position: Any) -> NDArray[np.int8] | None:
    """The position as bytes in C order, or None if it is rows of text."""
    if not hasattr(position, "__array__"):
        return None
    array: NDArray[np.int8] = position.__array__()
    if array.dtype.char == "b" and array.flags.c_contiguous and array.ndim == 2:
        return array
    if array.dtype.kind not in "iuf":
        return None
    if array.ndim not in (2, 3):
        raise ValueError(f"an observation has 2 dimensions and a batch 3, not {array.ndim}")
    whole: NDArray[np.int8] = array.astype("b", "C", copy=False)
    if whole is not array and (whole != array).any():
        raise ValueError("an observation holds whole numbers from -1 to 9")
    return whole


def each(boards: NDArray[np.int8], question: Callable[[list[str]], Any]) -> Any:
    """Asks about one observation as rows of text, or about each of a batch."""
    if boards.ndim == 3:
        return [each(board, question) for board in boards]
    if ((boards < -1) | (boards > 9)).any():
        raise CommandError("bad_argument", "an observation holds -1 to 9")
    return question([row.tobytes().translate(_TO_SYMBOLS).decode() for row in boards])


def with_odds(reply: Any) -> Any:
    """Turns the odds of an analysis into an array, and leaves any other reply as it is."""
    import numpy as np

    if hasattr(reply, "mined"):
        reply.probability = np.array(reply.probability, np.float64)
    return reply


def mines(layouts: list[list[str]], shape: tuple[int, ...]) -> NDArray[np.bool_]:
    import numpy as np

    cells = np.frombuffer("".join(map("".join, layouts)).encode(), np.uint8)
    is_mine: NDArray[np.bool_] = cells.reshape(len(layouts), *shape) == ord("M")
    return is_mine

"""What the generated classes of `_replies.py` have besides their fields."""

from dataclasses import MISSING, fields
from typing import TYPE_CHECKING, Any

from . import _arrays

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Record:
    __slots__ = ()

    def __setstate__(self: Any, state: tuple[None, dict[str, Any]]) -> None:
        """A field that the pickle lacks gets its default."""
        for field in fields(self):
            make = field.default_factory
            default = field.default if make is MISSING else make()
            setattr(self, field.name, state[1].get(field.name, default))


class StateRecord(Record):
    __slots__ = ()

    @property
    def is_over(self: Any) -> bool:
        return self.status in ("won", "lost")

    def observation(self: Any) -> "NDArray[np.int8]":
        """The board as an array: -1 hidden or flagged, 0 to 8 open, and 9 a mine that was hit."""
        return _arrays.observe(self.board)

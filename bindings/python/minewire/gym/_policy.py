"""A trained policy as a bot."""

from collections.abc import Callable
from operator import index
from typing import NoReturn, SupportsIndex

from .._engine import Engine
from .._errors import Error
from .._pipe import arena_pipe
from ._task import Board


def play_in_arena(policy: Callable[[Board], SupportsIndex]) -> NoReturn:
    """Plays the arena's boards with a function from observations to actions, and then exits."""
    if arena_pipe() is None:
        raise Error("run this as a bot: minewire arena --game GAME --seeds 0..1000 --bot COMMAND")
    engine = Engine()
    while True:
        # The arena deals its own boards, whatever is asked for.
        game = engine.new("beginner")
        while not game.state.is_over:
            y, x = divmod(index(policy(game.state.observation())), game.state.width)
            game.reveal(x, y)

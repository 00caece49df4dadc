"""An MCP server on standard input and output, through which a model plays Minesweeper."""

import argparse
import itertools
from collections.abc import Awaitable, Callable

from ._errors import CommandError
from .llm import TextGame
from .llm._text_game import EXTRAS

try:
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import ToolAnnotations
except ImportError as error:
    raise ImportError("the MCP server needs: pip install 'minewire[mcp]'") from error

_ON_A_CELL = {
    "reveal": "Opens a hidden cell. If it is a mine, you lose.",
    "flag": "Puts a flag on a hidden cell.",
    "unflag": "Takes the flag off a cell.",
    "chord": "On a number with that many flags around it, opens its other neighbours.",
}


class _Table:
    """The game in play. The tools are coroutines that never wait, so no two of them overlap."""

    def __init__(self, game: str, seed: str | None, allow: list[str]) -> None:
        later = (f"{seed}:{number}" for number in itertools.count(2))
        seeds = itertools.repeat(None) if seed is None else itertools.chain([seed], later)
        self._games = (TextGame(game, seed=each, allow=allow) for each in seeds)
        self._game = next(self._games)
        self._has_begun = False

    async def new_game(self) -> str:
        """Starts a game of Minesweeper once the last has ended. Gives the rules and the board."""
        if self._game.is_over:
            self._game = next(self._games)
        elif self._has_begun or self._game.game.state.moves:
            # Otherwise a player could leave every game that looks hard.
            raise ToolError("a game is being played: finish it first. show gives its board.")
        self._has_begun = True
        return self._game.prompt

    def tool(self, command: str) -> Callable[..., Awaitable[str]]:
        async def plain() -> str:
            return self._say(command)

        async def on_a_cell(cell: str) -> str:
            return self._say(f"{command} {cell}")

        return on_a_cell if command in (*_ON_A_CELL, "explain") else plain

    def _say(self, text: str) -> str:
        answer = self._game.say(text)
        if self._game.was_unusable:
            raise ToolError(answer.removeprefix("Error: "))
        return answer


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m minewire.mcp", description=__doc__)
    parser.add_argument("--game", default="beginner", help="the size and rules (default: beginner)")
    parser.add_argument("--seed", help="the first game's seed. Later games get SEED:2 and so on")
    parser.add_argument("--allow", metavar="WORDS", help=f"more tools, from {','.join(EXTRAS)}")
    options = parser.parse_args()
    allow = options.allow.replace(" ", "").lower().split(",") if options.allow else []
    try:
        table = _Table(options.game, options.seed, allow)
    except (CommandError, ValueError) as error:
        parser.error(str(error))
    server = MCPServer("minewire", log_level="WARNING")

    def add(tool: Callable[..., Awaitable[str]], name: str, description: str | None) -> None:
        # Without annotations a tool counts as destructive, and a client asks before each call.
        is_move = name in (*_ON_A_CELL, "new_game", "auto", "undo")
        hints = ToolAnnotations(
            read_only_hint=not is_move, destructive_hint=False, open_world_hint=False
        )
        server.add_tool(
            tool, name, description=description, annotations=hints, structured_output=False
        )

    add(table.new_game, "new_game", None)
    tools = _ON_A_CELL | {"show": "Gives the board."} | {name: EXTRAS[name] for name in allow}
    for name, description in tools.items():
        if name in (*_ON_A_CELL, "explain"):
            description += " A cell is its column's letter and its row's number, such as b4."
        add(table.tool(name), name, description)
    server.run()


if __name__ == "__main__":
    _main()

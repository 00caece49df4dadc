"""Lets a model play whole games through the MCP server, and counts its wins.

It needs `pip install inspect_ai`. Usage: evaluate_agent.py MODEL [GAMES]
MODEL is a name that Inspect knows, as PROVIDER/NAME.
"""

import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes
from inspect_ai.solver import Generate, Solver, TaskState, solver, use_tools
from inspect_ai.tool import mcp_connection, mcp_server_stdio

# Under this rule a player who guesses only when it must always wins, so no game is down to luck.
GAME = "6 6 5 fair=strict"
PROMPT = "Start one game of Minesweeper, and play it to its end. Guess only when you must."


def play() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        options = ["-m", "minewire.mcp", "--game", GAME, "--seed", str(state.sample_id)]
        server = mcp_server_stdio(command=sys.executable, args=options)
        async with mcp_connection(server):
            state = await generate(await use_tools(server)(state, generate))
        # The server's words are scored, and not the model's. Only the first game counts.
        texts = [message.text for message in state.messages if message.role == "tool"]
        endings = (text for text in texts if "You won" in text or "You lost" in text)
        state.output.completion = next(endings, "")
        return state

    return solve


def main(model: str, games: str = "10") -> None:
    samples = [Sample(input=PROMPT, target="You won", id=seed + 1) for seed in range(int(games))]
    eval(Task(samples, solver=solver(play)(), scorer=includes(), message_limit=200), model=model)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))

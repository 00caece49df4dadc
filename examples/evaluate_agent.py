"""Lets a model play whole games through the MCP server, and counts its wins.

It needs `pip install inspect_ai '.[mcp]'`, in a clone of the repository.
Usage: evaluate_agent.py MODEL [GAMES]
MODEL is a name that Inspect knows, as PROVIDER/NAME.
"""

import re
import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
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
            return await generate(await use_tools(server)(state, generate))

    return solve


def won_first_game() -> Scorer:
    """It reads the server's words and not the model's, and runs even if a limit ends the game."""

    async def score(state: TaskState, _: Target) -> Score:
        results = [message for message in state.messages if message.role == "tool"]
        text = "\n".join(
            result.error.message if result.error else result.text for result in results
        )
        ending = re.search(r"^(You won\.|You lost\.|That was your last turn\.)", text, re.MULTILINE)
        return Score(value=CORRECT if ending and ending[1] == "You won." else INCORRECT)

    return score


def task(games: int) -> Task:
    samples = [Sample(input=PROMPT, id=seed + 1) for seed in range(games)]
    judge = scorer(metrics=[accuracy(), stderr()])(won_first_game)()
    return Task(samples, solver=solver(play)(), scorer=judge, message_limit=200)


def main(model: str, games: str = "10") -> None:
    eval(task(int(games)), model=model)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))

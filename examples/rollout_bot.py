"""A bot that chooses each guess by playing its candidates out on sampled layouts.

It never sees the real mines: the layouts are drawn from the visible cells alone. It also runs in
the arena: minewire arena --game '8 8 14' --seeds 0..100 --bot 'python3 examples/rollout_bot.py'
"""

import minewire

CANDIDATES = 3
LAYOUTS = 30

# An engine of its own to think with, since the arena's gives no help.
thinker = minewire.Engine(minewire.executable())


def wins(board: list[str], layout: list[str], move: minewire.Rating) -> bool:
    game = thinker.load(layout, position=board, view="none")
    if not game.reveal(move.x, move.y).is_over:
        game.auto(guess=True, effort="fast")
    return game.state.status == "won"


def choose(state: minewire.State) -> minewire.Rating:
    evaluation = thinker.evaluate(state.board, state.mines, effort="fast")
    if evaluation.reason != "look_ahead" or not evaluation.exact:
        return evaluation.moves[0]
    # Every candidate meets the same layouts, so that most of the luck cancels.
    layouts = thinker.sample(state.board, state.mines, LAYOUTS)
    candidates = evaluation.moves[:CANDIDATES]
    return max(
        candidates, key=lambda move: sum(wins(state.board, layout, move) for layout in layouts)
    )


with minewire.Engine() as engine:
    for seed in range(20):
        game = engine.new(8, 8, 14, seed=seed)
        while not game.state.is_over:
            move = choose(game.state)
            game.reveal(move.x, move.y)
        print(f"seed {seed}: {game.state.status}")

import minewire
import numpy as np
import pytest


@pytest.fixture
def states(engine):
    games = [engine.new(40, 7, 45, seed=seed, first="zero", start=(3, 3)) for seed in range(6)]
    return [game.auto() for game in games if not game.auto().is_over]


def test_a_state_is_an_observation(engine):
    game = engine.load(["M..M", "...."], cascade=False)
    game.batch(["reveal 1 0", "flag 2 1"])
    observation = game.reveal(0, 0).observation()
    assert (observation.dtype, observation.tolist()) == (np.int8, [[9, 1, -1, -1], [-1] * 4])
    assert engine.analyze(observation, 2).safe == [(2, 0), (0, 1), (1, 1), (2, 1)]
    with pytest.raises(ValueError, match="no board"):
        game.show(view="none").observation()


def test_an_observation_gets_the_answers_that_its_rows_get(engine, states):
    assert len(states) > 2
    for state in states:
        rows, board = state.board, state.observation()
        by_rows, by_array = engine.analyze(rows, 45), engine.analyze(board, 45)
        np.testing.assert_array_equal(by_array.probability, np.array(by_rows.probability, float))
        assert (by_array.exact, by_array.mined) == (by_rows.exact, by_rows.mined)
        assert engine.analyze(board, "any").mined == engine.analyze(rows, "any").mined
        assert engine.hint(board, 45, effort="fast") == engine.hint(rows, 45, effort="fast")
        assert engine.evaluate(board, 45) == engine.evaluate(rows, 45)
        cell = np.argwhere(board.T == -1)[-1:]
        assert engine.evaluate(board, 45, cell) == engine.evaluate(rows, 45, cell)
        layouts = [[list(row) for row in rows] for rows in engine.sample(rows, 45, 3, seed=1)]
        assert (engine.sample(board, 45, 3, seed=1) == (np.array(layouts) == "M")).all()


def test_a_batch_gets_a_list_in_its_order(engine, states):
    boards = np.stack([state.observation() for state in states])
    for batch in (boards, np.asfortranarray(boards, np.float32)):
        assert engine.hint(batch, 45) == [engine.hint(board, 45) for board in boards]
    assert engine.evaluate(boards, 45) == [engine.evaluate(board, 45) for board in boards]
    assert [odds.mined for odds in engine.analyze(boards, 45)] == [
        engine.analyze(board, 45).mined for board in boards
    ]
    assert engine.analyze(boards[:0], 45) == []


@pytest.mark.parametrize(
    ("board", "mines", "message"),
    [
        ([[-1, 10]], 1, "-1 to 9"),
        ([[-1, 257]], 1, "-1 to 9"),
        ([[-1, 0.5]], 1, "whole numbers"),
        ([-1, 1], 1, "2 dimensions"),
        ([[-1, 2]], 1, "impossible_position"),
        ([[-1, 1]], -1, "bad_argument"),
    ],
)
def test_a_bad_observation_is_refused(engine, board, mines, message):
    with pytest.raises((ValueError, minewire.CommandError), match=message):
        engine.analyze(np.array(board), mines)


def test_samples_and_nested_lists_can_be_loaded_and_analysed(engine):
    board = engine.new(5, 4, 3, seed=1, start=(0, 0)).state.observation()
    assert engine.sample(board, 3, 0).shape == (0, 4, 5)
    sample = engine.sample(board, 3, 1)[0]
    rows = ["".join(".M"[int(mine)] for mine in row) for row in sample]
    for layout in (sample, sample.tolist(), sample.astype(int), [list(row) for row in rows]):
        game = engine.load(layout, position=board)
        assert game.peek() == rows and (game.state.observation() == board).all()
    assert engine.analyze(board.tolist(), 3) == game.analyze()
    with pytest.raises(ValueError, match="a position holds"):
        engine.analyze(sample, 3)
    with pytest.raises(ValueError, match="a layout holds"):
        engine.load(board)

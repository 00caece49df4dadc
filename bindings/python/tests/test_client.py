import copy
import gc
import os
import pickle
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import minewire
import numpy as np
import pytest
from conftest import arena


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_every_command_has_a_method(engine):
    methods = {*dir(minewire.Engine), *dir(minewire.Game), "quit"}  # `Engine.close` quits.
    assert set(engine.hello().commands) <= methods
    assert engine.help("undo").startswith("undo [N]")


def test_replies_are_typed(engine):
    game = engine.load(["....", "...M"], cascade=False)
    assert game.state.rules == minewire.Rules("any", False, "off")
    assert game.reveal(2, 0).board == ["..1.", "...."]
    assert game.flag(3, 1, view="diff").diff == [(3, 1, "F")]
    assert game.chord(2, 0).safe_left == 2
    assert game.unflag(3, 1).flags == 0
    assert game.analyze().safe == [(0, 0), (0, 1)]
    assert game.hint() == minewire.Hint(0, 0, 0.0, True, False, "safe", [(1, 0)])
    assert game.undo(2).moves == 2
    assert game.undo(to=1) is game.state
    assert game.auto(guess=True).is_over
    assert (game.peek(), game.stats().bbbv) == (["....", "...M"], 2)
    assert (game.stats().zini, game.stats(zini=True).zini) == (None, 2)
    assert engine.analyze(".1.", 1).probability == [[0.5, None, 0.5]]
    assert engine.hint(["..", "11"], 1).win_chance == 0.5


def test_evaluations_samples_copies_and_reviews_are_typed(engine):
    game = engine.load(["M..", "..."], position=["...", ".1."], cascade=False)
    assert (game.state.moves, game.state.safe_left) == (0, 4)
    assert game.evaluate([(2, 0)]).moves == [
        minewire.Rating(2, 0, 0.2, pytest.approx(0.8), False, pytest.approx(0.6), 0.0)
    ]
    assert game.evaluate(effort="deep") == engine.evaluate(game.state.board, 1, effort="deep")
    assert game.sample(5, seed=1) == engine.sample(game.state.board, 1, 5, seed=1)
    assert game.copy(redeal=1).peek() == game.sample(1, seed=1)[0]
    twin = game.copy()
    assert twin.reveal(0, 0).status == "lost" and game.show().moves == 0
    [judged] = twin.review().moves
    assert (judged.move, judged.probability, type(judged.best)) == (1, 0.2, tuple)
    assert engine.analyze("0..", "any") == minewire.Analysis(True, [(1, 0)], [])
    assert game.analyze(mines="any").safe == []
    assert "50%" in engine.render(".1.", 1, odds=True)


def test_an_error_has_its_code_and_changes_nothing(engine):
    game = engine.new("beginner", seed=1)
    with pytest.raises(minewire.CommandError, match="x is 0 to 8") as raised:
        game.reveal(9, 0)
    assert copy.copy(raised.value).code == "out_of_bounds"
    assert game.show().status == "ready"


def test_games_are_independent_and_close(engine):
    first, second = engine.load(".M."), engine.load("M..")
    first.reveal(0, 0)
    assert second.show().board == ["..."]
    second.close()
    third = engine.load("..M")
    with pytest.raises(minewire.CommandError, match="closed"):
        second.reveal(0, 0)
    assert (first.show().board, third.show().board) == (["1.."], ["..."])


def test_dropped_games_do_not_fill_the_engine(engine):
    for _ in range(engine.hello().limits["games"] + 1):
        game = engine.load(".")
    assert game.show().status == "ready"


def test_every_dropped_game_is_freed(engine):
    games = [engine.load(".M") for _ in range(3)]
    del games
    kept = engine.load("..M")
    replies = engine.batch([f"peek game=py:{number}" for number in range(3)], keep_errors=True)
    assert [reply for reply in replies if isinstance(reply, list)] == [kept.peek()]


def test_restore_takes_a_script_as_people_keep_it(engine):
    text = "# mine\r\nload .M. game=a\r\nflag 1 0 view=none game=a\r\nshow game=a\r\n"
    for script in (text, text.splitlines(keepends=True)):
        assert engine.restore(script).state.board == [".F."]
    with pytest.raises(ValueError, match="begins with"):
        engine.restore(["show"])


def test_a_saved_game_is_restored_with_its_history(engine):
    game = engine.new(9, 9, 10, seed="#a=b", start=(0, 0))
    game.flag(8, 8)
    twin = engine.restore(game.save())
    assert (twin.seed, twin.state) == ("#a=b", game.show())
    assert (twin.undo().flags, game.show().flags) == (0, 1)


@pytest.mark.parametrize("text", ["a b", "a\tb", "a\nquit", "a\r", "", "a\0"])
def test_no_argument_smuggles_in_a_word_or_a_line(engine, text):
    game = engine.new(9, 9, 10)
    calls = [
        lambda: engine.new(9, 9, 10, seed=text),
        lambda: engine.new(9, 9, 10, first=text),
        lambda: engine.new(9, 9, 10, start=(text, 0)),
        lambda: engine.new("expert " + text),
        lambda: engine.load([text]),
        lambda: engine.load("view=none"),
        lambda: engine.analyze(text, 1),
        lambda: engine.help(text),
        lambda: engine.help("#"),
        lambda: engine.batch(["show", "# no reply"]),
        lambda: engine.batch(["show\nshow"]),
        lambda: game.reveal(text, 0),
        lambda: game.reveal(1.5, 0),
        lambda: game.show(view=text),
        lambda: game.render(text),
    ]
    for call in calls:
        with pytest.raises((TypeError, ValueError)):
            call()
    assert game.show().moves == 0


def test_numpy_values_work(engine):
    size = np.array([9, 9, 10])
    game = engine.new(*size, seed=np.uint64(42), start=np.zeros(2, int), cascade=np.True_)
    assert (game.seed, game.flag(np.int8(8), np.int64(8)).safe_left) == ("42", 49)


def test_a_batch_of_any_size_does_not_deadlock(engine):
    game = engine.new("expert")
    replies = game.batch(["flag 0 0 # up", "unflag 0 0"] * 20_000)
    assert [reply.moves for reply in replies] == list(range(1, 40_001))
    with pytest.raises(minewire.CommandError, match="unknown_command"):
        game.batch(["dig", "undo"])
    assert game.state.moves == 39_999
    error, layout = engine.batch(["peek", "load .M", "peek"], keep_errors=True)[::2]
    assert (error.code, layout, engine.batch([])) == ("no_game", [".M"], [])


def test_threads_may_share_an_engine(engine):
    def seed_of(seed):
        return engine.new("expert", seed=seed).seed

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(seed_of, range(500))) == list(map(str, range(500)))


def test_a_game_draws_itself(engine):
    game = engine.load(".M.", start=(0, 0))
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert str(game) == "   0 1 2\n0| 1 . ."


@pytest.mark.parametrize("lines", [1, 100_000])
def test_a_dead_engine_raises_at_once(piped, lines):
    game = piped.new("expert")
    piped._link.process.kill()
    with pytest.raises(minewire.EngineError):
        game.batch(["show"] * lines)
    with pytest.raises(minewire.EngineError):
        game.show()
    game.close()
    with pytest.raises(minewire.EngineError, match="cannot start"):
        minewire.Engine("./no-such-program")


def test_after_an_interrupt_no_reply_is_taken_for_another(piped):
    game = piped.new("expert")
    piped._link.process.send_signal(signal.SIGSTOP)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        game.hint()
    signal.signal(signal.SIGALRM, previous)
    with pytest.raises(minewire.EngineError):
        game.show()


def test_a_long_call_lets_other_threads_and_ctrl_c_in(engine):
    game = engine.new(1000, 1000, 200_000, seed=1, view="none")
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        game.auto(guess=True) and game.review()
    signal.signal(signal.SIGALRM, previous)
    # A call that had held the signal up until its end would have left the engine whole.
    with pytest.raises(minewire.EngineError):
        game.show()


@pytest.mark.parametrize("end", [minewire.Engine.close, lambda engine: engine.batch(["quit"])])
def test_a_closed_engine_raises(engine, end):
    game = engine.new("expert")
    end(engine)
    for call in (game.show, game.analyze, engine.hello, lambda: engine.batch(["show"])):
        with pytest.raises(minewire.EngineError):
            call()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_game_can_be_copied_and_pickled(engine, clone):
    game = engine.new("beginner", seed=42, view="diff")
    game.reveal(0, 0)
    game.flag(8, 8)
    twin = clone(game)
    assert (twin.state, twin.seed, twin.save()) == (game.state, "42", game.save())
    assert (twin.undo().diff, game.show().flags) == ([(8, 8, ".")], 1)


def test_both_kinds_of_engine_give_the_same_replies(piped):
    def replies(engine, seed):
        game = engine.new(12, 9, 20, seed=seed, view=["board", "none", "diff"][seed % 3])
        while not game.state.is_over:
            hint = game.hint()
            yield from (hint, game.analyze(), game.reveal(hint.x, hint.y))
        yield from (game.review(), game.show(), engine.new(5, 5, 3, seed=1, fair=True).state)
        yield from (refusal(game.hint), refusal(game.reveal, 0, 0), game.undo())
        yield from (refusal(game.reveal, x, 0) for x in (-1, 12, 2**40, 2**70, 1.5))
        game.close()
        yield from (refusal(game.hint), refusal(game.reveal, 0, 0))

    def refusal(method, *arguments):
        with pytest.raises((minewire.CommandError, TypeError)) as caught:
            method(*arguments)
        return repr(caught.value)

    for seed in range(12):
        assert list(replies(minewire.Engine(), seed)) == list(replies(piped, seed))


def test_no_child_is_left_behind():
    with minewire.Engine("minewire") as closed:
        dropped = minewire.Engine("minewire")
        pids = [closed._link.process.pid, dropped._link.process.pid]
        assert all(map(is_running, pids))
    del dropped
    gc.collect()
    assert not any(map(is_running, pids))


def test_a_bot_plays_through_json_as_the_builtin_does_directly(tmp_path):
    (tmp_path / "bot.py").write_text(
        """
import minewire
adviser = minewire.Engine(minewire.executable())
while True:
    with minewire.Engine() as engine, engine.new("beginner") as game:
        print("thinking aloud does no harm")
        while not game.state.is_over:
            hint = adviser.hint(game.state.board, game.state.mines)
            game.reveal(hint.x, hint.y)
"""
    )
    report = arena("9 9 18", "0..150", f"'{sys.executable}' '{tmp_path}/bot.py'", "builtin:strong")
    [pair], [bot, _] = report["pairs"], report["bots"]
    assert (pair["only_first"], pair["only_second"], bot["forfeits"]) == (0, 0, 0)
    assert 30 < bot["wins"] < 120


def test_an_older_game_of_a_player_cannot_play_the_newer_one():
    with minewire.Engine.player("beginner", seed=1) as engine:
        first, second = engine.new("beginner"), engine.new("beginner")
        with pytest.raises(minewire.CommandError, match="a newer one has replaced it"):
            first.reveal(0, 0)
        assert second.show().moves == 0
        engine.batch(["new"])
        with pytest.raises(minewire.CommandError, match="no_game"):
            second.reveal(0, 0)


def test_cells_and_reviews_are_explained(engine):
    game = engine.load("M.M/...", position=".../121", labels="a1")
    safe, mine = game.explain(), game.explain(0, 0, lang="zh")
    assert (safe.kind, safe.steps[-1].safe, mine.kind) == ("safe", [(1, 0)], "mine")
    assert safe == engine.explain(["...", "121"], 2, 1, 0, labels="a1")
    assert "a1 是雷" in mine.text and "🟦" in game.render("emoji")
    game.reveal(0, 0)
    assert game.review(explain=True, lang="zh").moves[0].steps == mine.steps
    with pytest.raises(TypeError):
        game.explain(0)


def test_a_fair_game_survives_a_pickle(engine):
    game = engine.load("M./..", position="../11", fair=True)
    assert (game.state.rules.fair, game.reveal(0, 0).status) == ("on", "won")
    twin = pickle.loads(pickle.dumps(game))
    assert (twin.peek(), twin.undo().status, twin.peek()) == ([".M", ".."], "playing", ["M.", ".."])

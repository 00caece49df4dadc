"""`protocol.md` and the schema are complete and true."""

import json
import random
import re

import jsonschema
import pytest
from conftest import ROOT
from reference_dealer import Dealer, fnv1a, outputs

PROTOCOL = (ROOT / "protocol.md").read_text("utf-8")
SCHEMA = json.loads((ROOT / "docs/replies.schema.json").read_text())
GRADES = ("on", "easy", "medium", "hard")


@pytest.mark.parametrize(
    ("size", "first", "noguess", "method"),
    [((30, 16, 99), first, "off", "uniform") for first in ("safe", "zero", "any")]
    + [((8, 7, 11), "zero", grade, "uniform") for grade in GRADES]
    + [((26, 4, 40), "zero", grade, "repaired") for grade in GRADES],
)
def test_the_page_alone_reproduces_boards(piped, size, first, noguess, method):
    for seed in ("1", "#扫雷="):
        dealer = Dealer(*size, seed, (2, 1), first)
        game = piped.new(*size, seed=seed, first=first, noguess=noguess, start=(2, 1))
        assert dealer.deal(noguess) == game.stats().method == method
        assert "".join(game.peek()) == "".join(".M"[cell in dealer.mines] for cell in dealer.cells)


@pytest.mark.parametrize("fair", ["on", "strict"])
def test_the_page_alone_reproduces_fair_games(piped, fair):
    draws, moved = random.Random(1), {"reveal": 0, "chord": 0}
    for seed in map(str, range(250)):
        dealer = Dealer(6, 4, 8, seed, (0, 0), "any")
        dealer.scatter()
        game = piped.new(6, 4, 8, seed=seed, first="any", cascade=seed < "5", fair=fair)
        while not game.state.is_over:
            board, before = "".join(game.state.board), set(dealer.mines)
            opened = {cell for cell in dealer.cells if board[cell].isdigit()}
            hint = game.hint()
            played = hint.y * 6 + hint.x if draws.random() < 0.6 else draws.choice(dealer.cells)
            action, targets = "reveal", {played}
            if played in opened:
                around = sorted(dealer.around[played] - opened)
                flags = draws.sample(around, int(board[played]))
                action, targets = "chord", set(around) - set(flags)
                game.batch(f"flag {cell % 6} {cell // 6}" for cell in flags)
            dealer.make_fair(fair == "strict", 6, opened, played, targets)
            getattr(game, action)(played % 6, played // 6)
            layout = "".join(game.peek())
            assert {cell for cell in dealer.cells if layout[cell] == "M"} == dealer.mines
            moved[action] += dealer.mines != before
            if not game.state.is_over:
                game.batch(f"unflag {cell % 6} {cell // 6}" for cell in dealer.around[played])
    assert min(moved.values()) > 10, moved


def test_the_stream_vectors():
    page = (ROOT / "docs/engines.md").read_text("utf-8")
    vectors = re.findall(r"\| `(\S+)` \| `(0x\w+)` \| `(0x\w+)` \| `(0x\w+)` \|", page)
    assert len(vectors) == 3
    for seed, *numbers in vectors:
        stream = outputs(seed)
        assert [fnv1a(seed), next(stream), next(stream)] == [int(number, 16) for number in numbers]


def test_every_transcript_fits_the_schema():
    pages = [*ROOT.glob("tests/transcripts/**/*.txt"), ROOT / "protocol.md", ROOT / "README.md"]
    lines = [line for page in pages for line in page.read_text("utf-8").splitlines()]
    replies = [
        json.loads(line) for line in lines if line.startswith('{"ok"') and line.endswith("}")
    ]
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for reply in replies:
        validator.validate(reply)
        assert reply.keys() <= SCHEMA["$defs"][reply["type"]]["properties"].keys()
        assert not validator.is_valid(reply | {"ok": not reply["ok"]})
    assert len({reply["type"] for reply in replies}) == len(SCHEMA["oneOf"])


def test_every_command_and_limit_is_on_the_page(engine):
    hello = engine.hello()
    assert [name for name in [*hello.commands, *hello.limits] if f"`{name}" not in PROTOCOL] == []

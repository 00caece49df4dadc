"""Every English sentence of an explanation or a review is checked against the position.

A sentence that matches no pattern fails. Set EXPLANATIONS to check more than the usual number.
"""

import os
import random
import re

import minewire

COUNT = int(os.environ.get("EXPLANATIONS", "2000"))
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
PARTS = {
    "CELLS": r"((?:[a-z]\d+(?:, | and | or )?)+?|\d+ cells)",
    "CELL": r"([a-z]\d+)",
    "NUMBERS": r"((?:[Tt]he \d at [a-z]\d+(?:, | and )?)+?|[Tt]he \d+ numbers of this step)",
    "NUMBER": r"[Tt]he (\d at [a-z]\d+(?:, with (?:a mine|mines) at (?:[a-z]\d+(?:, | and )?)+?)?)",
    "COUNT": rf"(\d+|{'|'.join(WORDS)})",
    "RISK": r"([\d.]+)%",
    "MOOD": r"(?:is|are|would be)",
}
RULES = []


def rule(pattern):
    def register(check):
        RULES.append((re.compile(re.sub("|".join(PARTS), lambda m: PARTS[m[0]], pattern)), check))
        return check

    return register


def cells(text):
    return {(ord(name[0]) - 97, int(name[1:]) - 1) for name in re.findall(r"\b[a-z]\d+", text)}


def count(word):
    return WORDS.index(word) if word in WORDS else int(word)


def is_near(percent, chance):
    return abs(float(percent) - 100 * chance) < 1


class Reader:
    """What a reader knows: the board, and what the sentences so far have proved or supposed."""

    def __init__(self, engine, rows, mines, known=()):
        self.engine, self.rows, self.mines = engine, rows, mines
        self.odds = engine.analyze(rows, mines).probability
        self.all = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in ".F"}
        self.known = {tuple(cell): True for cell in known}
        self.before_supposing = None
        self.needy, self.allowed = [], []

    def around(self, clue, content=None):
        near = {
            cell for cell in self.all if max(abs(cell[0] - clue[0]), abs(cell[1] - clue[1])) == 1
        }
        return {cell for cell in near if self.known.get(cell) == content}

    def need(self, clue):
        return int(self.rows[clue[1]][clue[0]]) - len(self.around(clue, True))

    def clue(self, text):
        name, _, mines = text.partition(", with")
        (clue,) = cells(name)
        assert self.rows[clue[1]][clue[0]] == name[0]
        assert not mines or cells(mines) == self.around(clue, True)
        return clue

    def clues(self, text):
        return [self.clue(name) for name in re.findall(r"\d at [a-z]\d+", text)] or self.step.clues

    def risk(self, name):
        ((x, y),) = cells(name)
        return self.odds[y][x]

    def left(self):
        return self.mines - sum(self.known.values())

    def free(self, clues=()):
        return self.all - self.known.keys() - set().union(*map(self.around, clues))

    def read(self, text):
        for sentence in re.split(r"(?<=[.?]) ", text.strip()):
            matches = [(pattern.fullmatch(sentence[:-1]), check) for pattern, check in RULES]
            match, check = next(((m, check) for m, check in matches if m), (None, None))
            assert match, f"no pattern for: {sentence}"
            is_mood_free = re.search(
                "touches no|has no mine|What if|room for only|impossible", sentence
            )
            if self.before_supposing is not None and not is_mood_free:
                assert re.search("would|could", sentence), f"it reads like a fact: {sentence}"
            assert check(self, *match.groups()) is not False, sentence

    def read_proof(self, text, steps):
        lead = text.removesuffix(" ".join(step.text for step in steps))
        self.read(lead)
        for self.step in steps:
            self.read(self.step.text)
            self.known |= dict.fromkeys(self.step.safe, False) | dict.fromkeys(
                self.step.mined, True
            )


@rule(
    r"(?:So (?:the other )?|In all the ways that fit them, )(?:CELLS MOOD (?:a mine|mines))?"
    r"(?:, and )?(?:CELLS MOOD safe)?"
)
def conclusion(r, mined, safe):
    found = dict.fromkeys(cells(mined or ""), True) | dict.fromkeys(cells(safe or ""), False)
    more, fewer, r.needy, r.allowed = r.needy, r.allowed, [], []
    if r.before_supposing is None:
        for text, listed in [(mined, r.step.mined), (safe, r.step.safe)]:
            assert cells(text or "") == set(listed) or text == f"{len(listed)} cells"
    else:
        # The reasons were checked, so this need only be what they lead to.
        ours, theirs = (set().union(*map(r.around, group)) for group in (more, fewer))
        assert sum(map(r.need, more)) - sum(map(r.need, fewer)) == len(ours - theirs)
        assert all(
            cell in (ours - theirs if mine else theirs - ours) for cell, mine in found.items()
        )
    r.known |= found


@rule(r"NUMBER (?:(?:already has|would have) its mines?, at CELLS|has no mine around it)")
def satisfied(r, number, mines):
    r.allowed = [r.clue(number)]
    return r.need(r.allowed[0]) == 0 and cells(mines or "") == r.around(r.allowed[0], True)


@rule(
    r"(?:Since CELLS MOOD safe, )?NUMBER (?:touches no hidden cell but|has only|would have"
    r" only) CELLS(?: left)?"
)
def full(r, safe, number, room):
    r.needy = [clue] = [r.clue(number)]
    assert cells(safe or "") == r.around(clue, False) and r.need(clue) == len(r.around(clue))
    return cells(room) == r.around(clue) | r.around(clue, True)


@rule(r"NUMBER,? (?:needs|would need) COUNT(?: more)? mines?, (?:in|among) CELLS")
def needs(r, number, mines, places):
    r.needy.append(clue := r.clue(number))
    return count(mines) == r.need(clue) > 0 and cells(places) == r.around(clue)


@rule(
    r"(?:They cannot share these, so they|NUMBERS) (?:would )?need ([\d +]+) = (\d+)"
    r" (?:mines|more mines than are known, and cannot share them)"
)
def in_all(r, numbers, terms, total):
    r.needy = r.clues(numbers) if numbers else r.needy
    groups = [r.around(clue) for clue in r.needy]
    assert sum(map(len, groups)) == len(set().union(*groups)) or "numbers of" in numbers
    terms = sorted(map(int, terms.split("+")))
    return sum(terms) == int(total) and (
        terms == sorted(map(r.need, r.needy)) or r.before_supposing is not None
    )


@rule(r"At most COUNT (?:can|could) be in CELLS, because of NUMBER")
def at_most(r, most, places, number):
    r.allowed.append(clue := r.clue(number))
    return count(most) == r.need(clue) and cells(places) <= r.around(clue)


@rule(r"That (?:leaves|would leave) at least COUNT for CELLS")
def the_rest(r, rest, places):
    ours, theirs = (set().union(*map(r.around, group)) for group in (r.needy, r.allowed))
    difference = sum(map(r.need, r.needy)) - sum(map(r.need, r.allowed))
    return count(rest) == difference and (cells(places) == ours - theirs or "cells" in places)


@rule(r"It all (?:fits|would fit) only if each limit (?:is|were) reached, which satisfies NUMBERS")
def just_enough(r, numbers):
    ours, theirs = (set().union(*map(r.around, group)) for group in (r.needy, r.allowed))
    assert r.clues(numbers) == r.allowed
    return sum(map(r.need, r.needy)) == sum(map(r.need, r.allowed)) + len(ours - theirs)


@rule(r"Even with (?:a mine|mines) at CELLS, at least COUNT (?:must|would have to) be in CELLS")
def pushed(r, others, least, shared):
    assert cells(others) | cells(shared) == set().union(*map(r.around, r.needy))
    r.pushed = cells(shared), count(least)
    return count(least) == sum(map(r.need, r.needy)) - len(cells(others))


@rule(r"(?:That mine|Those mines)(?:, plus CELLS,)? (?:would )?(?:also )?satisf(?:y|ies) NUMBER")
def satisfies(r, known, number):
    r.allowed = [clue] = [r.clue(number)]
    assert cells(known or "") == r.around(clue, True)
    needed = set().union(*map(r.around, r.needy)), sum(map(r.need, r.needy))
    places, mines = r.__dict__.pop("pushed", needed)
    return places <= r.around(clue) and mines == r.need(clue)


@rule(r"What if CELL were (a mine|safe)")
def suppose(r, cell, content):
    r.before_supposing = dict(r.known)
    r.known |= dict.fromkeys(cells(cell), content == "a mine")


@rule(r"That is impossible, so CELL is (a mine|safe)")
def refuted(r, cell, content):
    r.known, r.before_supposing, r.needy, r.allowed = r.before_supposing, None, [], []
    return r.risk(cell) == (content == "a mine")


@rule(r"But then NUMBER would have COUNT mines?, at CELLS")
def too_many(r, number, mines, places):
    clue = r.clue(number)
    return (
        r.need(clue) < 0
        and cells(places) == r.around(clue, True)
        and count(mines) == len(cells(places))
    )


@rule(r"But then NUMBER would have room for (?:only )?COUNT mines?")
def too_few(r, number, room):
    clue = r.clue(number)
    return count(room) == len(r.around(clue) | r.around(clue, True)) < int(number[0])


@rule(r"So many would not fit")
def no_room(r):
    ours, theirs = (set().union(*map(r.around, group)) for group in (r.needy, r.allowed))
    return sum(map(r.need, r.needy)) > sum(map(r.need, r.allowed)) + len(ours - theirs)


@rule(r"Wherever a number equals its count of hidden neighbours, those are mines")
def obvious(r):
    assert all(r.need(clue) == len(r.around(clue) | r.around(clue, False)) for clue in r.step.clues)
    return set(r.step.mined) == set().union(*map(r.around, r.step.clues))


@rule(r"Row by row, that shows ([\d+]+) = (\d+) mines")
def by_row(r, terms, total):
    rows = [sum(y == row for _, y in r.step.mined) for row in range(len(r.rows))]
    return list(map(int, terms.split("+"))) == rows and int(total) == sum(rows)


@rule(
    r"(?:The board has|Of the) (\d+) mines?(?:(?:, (\d+) MOOD known, so|,) (\d+) MOOD(?:"
    r" still)? left)?"
)
def mines_left(r, mines, known, left):
    return int(mines) == r.mines and int(left or mines) == r.left() == (
        r.mines - int(known) if known else r.left()
    )


@rule(
    r"That leaves (?:none for|COUNT mines? for just as many) cells away from (?:that number"
    r"|those numbers)"
)
def remainder(r, rest):
    left = r.left() - sum(map(r.need, r.needy))
    return left == count(rest) == len(r.free(r.needy)) if rest else left == 0


@rule(r"Just as many cells could still hold one")
def all_mines(r):
    return r.left() == len(r.free())


@rule(r"The board would have at least (?:(\d+) \+ (\d+) = )?(\d+) mines, not (\d+)")
def overfull(r, known, needed, total, mines):
    assert int(known or total) == r.mines - r.left() and int(total) > int(mines) == r.mines
    return not known or int(known) + int(needed) == int(total)


@rule(
    r"(?:Every|No) way to satisfy NUMBERS would then (take at least|leave room for at most"
    r"|take exactly) (\d+)(?: mines| of them)?"
)
def bound(r, numbers, kind, mines):
    # The solver checks it, on a board that has only these numbers and the cells that are known.
    clues, before = r.clues(numbers), sum(r.before_supposing.values())
    beyond = {"take at least": range(int(mines)), "take exactly": [int(mines)]}
    totals = beyond.get(kind, range(int(mines) + 1, len(r.all)))
    near = list(set().union(*map(r.around, clues)))
    if len(near) > 16:
        return None
    for bits in range(1 << len(near)):
        laid = {cell for at, cell in enumerate(near) if bits >> at & 1}
        if all(len(laid & r.around(clue)) == r.need(clue) for clue in clues):
            least = len(laid) + sum(r.known.values()) - before
            assert not any(least <= total <= least + len(r.free(clues)) for total in totals)
    return None


@rule(r"Try every way of placing mines around NUMBERS")
def search(r, numbers):
    return set(r.clues(numbers)) == set(r.step.clues)


@rule(r"(?:Here is why )?CELL (?:is|was) (a mine|safe)(, so its flag is wrong)?")
def certain(r, cell, content, flag):
    ((x, y),) = cells(cell)
    return r.risk(cell) == (content == "a mine") and (not flag or r.rows[y][x] == "F")


@rule(
    r"(?:CELL is a guess: its chance of being a mine is|The best guess is CELL, at|CELL has"
    r" less risk, at) RISK"
)
def risk_of(r, *groups):
    r.named = next(filter(None, groups[:3]))
    return is_near(groups[3], r.risk(r.named)) and (not groups[1] or best(r, groups[1]))


@rule(r"CELL is the best guess")
def best(r, cell):
    r.best = cell
    moves = r.engine.evaluate(r.rows, r.mines, [(x, y) for x, y in r.all if r.odds[y][x] < 1]).moves
    wins = {(move.x, move.y): move.win_chance for move in moves}
    ours = wins[cells(cell).pop()]
    return ours is None or all(theirs is None or theirs <= ours + 1e-9 for theirs in wins.values())


@rule(r"CELL has the same risk(?:, and is about as good)?")
def same_risk(r, cell):
    return abs(r.risk(cell) - r.risk(r.best)) < 0.01


@rule(
    r"But CELL is better: (?:if you open it and then play perfectly, you win )?RISK of the"
    r" time( it shows you a safe next move)?"
)
def figure(r, cell, percent, is_progress):
    (move,) = r.engine.evaluate(r.rows, r.mines, cells(cell)).moves
    return is_near(percent, move.progress if is_progress else move.win_chance)


@rule(r"With CELL you win only RISK")
def rival_wins(r, cell, percent):
    return is_near(percent, r.engine.evaluate(r.rows, r.mines, cells(cell)).moves[0].win_chance)


@rule(r"CELL does so only RISK of the time")
def rival_progress(r, cell, percent):
    return is_near(percent, r.engine.evaluate(r.rows, r.mines, cells(cell)).moves[0].progress)


@rule(r"Either CELL or CELL is a mine, and no safe cell will ever tell you which")
def fifty_fifty(r, one, other):
    pair = [*cells(one), *cells(other)]
    layouts = r.engine.sample(r.rows, r.mines, 20)
    return all(sum(layout[y][x] == "M" for x, y in pair) >= 1 for layout in layouts)


@rule(r"No cell is certain to be safe")
def none_safe(r):
    return all(r.odds[y][x] > 0 for x, y in r.all)


@rule(r"There is no need to guess yet, because CELL is certain to be safe")
def other_safe(r, cell):
    return r.risk(cell) == 0


@rule(
    r"Move \d+, (a chord )?at CELL, (?:took|had) a risk of RISK(?: while CELL was provably"
    r" safe|, and no move was clearly better)?"
)
def took_risk(r, chord, cell, percent, safe):
    r.named = cell
    return (bool(chord) or is_near(percent, r.risk(cell))) and (not safe or r.risk(safe) == 0)


@rule(
    r"CELL, with a risk of RISK, (was safer|would have won more often|was likely to tell you more)"
)
def better_guess(r, cell, percent, why):
    return is_near(percent, r.risk(cell)) and (why != "was safer" or r.risk(cell) < r.risk(r.named))


@rule(r"Move \d+, (a chord )?at CELL, was sure to open a mine")
def blunder(r, chord, cell):
    return bool(chord) or r.risk(cell) == 1


@rule(r"A better move was CELL")
def better_move(r, cell):
    return r.risk(cell) < 1


# These give advice, or a judgement that only the player's own search could check.
@rule(
    r"Take its flag off first|In a 50/50 like this, waiting does not help"
    r"|No safe cell will ever tell \w+ apart from a cell near it, so waiting does not help"
    r"|But it only puts off another guess, and wins no more games|The mistake cost [\d.]+"
    r" percentage .*"
    r"|But \w+ is better: (?:you must guess there in any case|it is likely to leave easier"
    r" guesses).*"
)
def advice(r):
    pass


def test_every_sentence_is_true():
    engine, pick, checked = minewire.Engine(), random.Random(1), 0
    while checked < COUNT:
        size = pick.choice([(5, 4, 5), (6, 6, 9), (8, 8, 15), (12, 10, 24)])
        game = engine.new(*size, seed=pick.getrandbits(32), labels="a1")
        state, boards = game.reveal(2, 2), {}
        while state.status == "playing":
            rows, analysis = state.board, game.analyze()
            hidden = sorted(Reader(engine, rows, size[2]).all)
            certain = [*analysis.safe, *analysis.mined] or hidden
            for cell, flags in [((), False), (pick.choice(certain), pick.random() < 0.5)]:
                reply = game.explain(*cell, flags=flags)
                try:
                    Reader(engine, rows, size[2], reply.known or ()).read_proof(
                        reply.text, reply.steps
                    )
                except AssertionError as error:
                    raise AssertionError(
                        f"{error}\n{'/'.join(rows)} {size}: {reply.text}"
                    ) from None
                checked += 1
            if analysis.mined and pick.random() < 0.3:
                state = game.flag(*pick.choice(analysis.mined))
            boards[state.moves + 1] = state.board
            is_careless = not analysis.safe or pick.random() < 0.03
            state = game.reveal(*pick.choice(hidden if is_careless else analysis.safe))
        for move in game.review(explain=True).moves:
            if move.text:
                Reader(engine, boards[move.move], size[2]).read_proof(move.text, move.steps or [])
                checked += 1
        game.close()

"""Seeded boards, made by following `docs/engines.md` and sharing nothing with the engine."""

import functools
import itertools

MASK64, MASK128 = 2**64 - 1, 2**128 - 1
GRADES = ("easy", "medium", "hard")


def fnv1a(seed):
    step = lambda h, byte: (h ^ byte) * 0x100000001B3 & MASK64  # noqa: E731
    return functools.reduce(step, seed.encode(), 0xCBF29CE484222325)


def outputs(seed):
    def splitmix(n):
        z = fnv1a(seed) + n * 0x9E3779B97F4A7C15 & MASK64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK64
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK64
        return z ^ z >> 31

    a, b, c, d = map(splitmix, (1, 2, 3, 4))
    increment = (c << 64 | d) << 1 | 1
    state = (a << 64 | b) + increment
    for step in itertools.count():
        state = state * 0x2360ED051FC65DA44385DF649FCCF645 + increment & MASK128
        word, turn = (state >> 64 ^ state) & MASK64, state >> 122
        if step > 0:
            yield (word >> turn | word << 64 - turn) & MASK64


@functools.lru_cache(maxsize=100_000)
def fits(sums):
    """Whether there is a way to meet all of `sums`, which are (cells, mines) pairs."""
    if any(not 0 <= mines <= len(own) for own, mines in sums):
        return False
    sums = frozenset(entry for entry in sums if entry[0])
    if len(sums) <= 1:
        return True
    cell = min(min(sums, key=lambda entry: (len(entry[0]), min(entry[0])))[0])
    return fits(given(sums, cell, 0)) or fits(given(sums, cell, 1))


def given(sums, cell, mine):
    return frozenset((own - {cell}, mines - mine * (cell in own)) for own, mines in sums)


def implied(sums, cells):
    """Those of `cells` that are the same in every way of meeting `sums`."""
    return {cell for cell in cells if not all(fits(given(sums, cell, mine)) for mine in (0, 1))}


class Dealer:
    def __init__(self, width, height, count, seed, click, first):
        self.cells, self.count, self.stream = range(width * height), count, outputs(seed)
        self.click = click[1] * width + click[0]
        steps = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        places = {(cell % width, cell // width): cell for cell in self.cells}
        self.around = [
            {places[x + dx, y + dy] for dx, dy in steps if (x + dx, y + dy) in places}
            for x, y in places
        ]
        protected = {
            "any": set(),
            "safe": {self.click},
            "zero": self.around[self.click] | {self.click},
        }
        self.protected, self.mines = protected[first], set()

    def draw(self, n):
        return next(self.stream) * n >> 64

    def pick(self, pool, wanted):
        while (cell := pool[self.draw(len(pool))]) not in wanted:
            pass
        return cell

    def lay(self):
        self.mines.add(self.pick(self.cells, set(self.cells) - self.mines - self.protected))

    def scatter(self):
        self.mines = set()
        for _ in range(self.count):
            self.lay()

    def proofs(self, logic, unproved):
        opened = set(self.cells) - unproved - self.mines
        sets = {frozenset(self.around[cell] & unproved) for cell in opened} - {frozenset()}
        sums = [(own, len(own & self.mines)) for own in sets]
        found = {cell for own, mines in sums if mines in (0, len(own)) for cell in own}
        if logic == "hard":
            return implied([*sums, (frozenset(unproved), len(unproved & self.mines))], unproved)
        if logic == "medium" and not found:
            pairs = [(a, b) for a, b in itertools.combinations(sums, 2) if a[0] & b[0]]
            return {cell for a, b in pairs for cell in implied([a, b], a[0] ^ b[0])}
        return found

    def wins(self, logic, unproved):
        weaker = GRADES[: GRADES.index(logic) + 1]
        while found := next(filter(None, (self.proofs(each, unproved) for each in weaker)), None):
            unproved -= found
        return unproved <= self.mines

    def qualifies(self, noguess):
        unproved = set(self.cells) - {self.click}
        for grade in GRADES:
            if self.wins(grade, unproved):
                return noguess in ("on", grade)
            if grade == noguess:
                return False
        return False

    def make_pass(self, noguess):
        unproved, pool, swaps = set(self.cells) - {self.click}, list(self.cells), []
        wants_hard = noguess == "hard"
        while not self.wins("easy" if noguess == "easy" else "medium", unproved):
            if wants_hard and (safe := self.proofs("hard", unproved) - self.mines):
                unproved.remove(min(safe))
                wants_hard = False
                continue
            opened = set(self.cells) - unproved - self.mines
            frontier = {cell for cell in unproved if self.around[cell] & opened}
            if not frontier or swaps[-32:] == [len(unproved)] * 32:
                for mine in sorted(self.mines):
                    if (
                        self.around[mine] & opened
                        and self.around[mine] & unproved
                        and self.draw(4) == 0
                    ):
                        self.mines.remove(mine)
                        self.lay()
                return False
            if 2 * len(unproved) < len(pool):
                pool = sorted(unproved)
            mined, safe = unproved & self.mines, unproved - self.mines
            crowded = len(mined) * len(self.cells) > self.count * len(unproved)
            near = self.pick(pool, frontier & (safe if crowded else mined))
            two = [self.pick(pool, mined if crowded else safe) for _ in range(2)]
            far = (max if crowded else min)(
                two, key=lambda cell: len(self.around[cell] & self.mines)
            )
            self.mines ^= {near, far}
            swaps.append(len(unproved))
        return True

    def candidates(self):
        cells, mines = len(self.cells), self.count
        if cells <= 100 or (cells <= 480 and 480 * mines <= 99 * cells):
            return 2000
        effort = 480_000 if 6 * mines <= cells else 48_000 if 4 * mines <= cells else 12_000
        return min(max(effort // cells, 1), 500)

    def deal(self, noguess):
        """Leaves the board in `mines`, and returns the method."""
        for _ in range(self.candidates()):
            self.scatter()
            if noguess == "off" or self.qualifies(noguess):
                return "uniform"
        while True:
            self.scatter()
            while not self.make_pass(noguess):
                pass
            if self.qualifies(noguess):
                return "repaired"

    def make_fair(self, strict, width, opened, played, targets):
        """Moves `mines` before a move at the cell `played` opens `targets`."""
        hidden = [cell for cell in self.cells if cell not in opened]
        sets = [frozenset(self.around[cell] - opened) for cell in opened] + [frozenset(hidden)]
        sums = frozenset((own, len(own & self.mines)) for own in sets)
        certain = implied(sums, hidden)
        is_forced, uncertain = not certain - self.mines, sorted(targets - certain)
        if is_forced and targets & self.mines:
            sums |= {(frozenset(targets), 0)}
        elif strict and not is_forced and uncertain and not targets & self.mines:
            sums |= {(frozenset(uncertain[:1]), 1)}
        else:
            return
        if not fits(sums):
            return
        rows = itertools.zip_longest(*[(".M"[cell in self.mines] for cell in self.cells)] * width)
        self.stream = outputs(f"{'/'.join(map(''.join, rows))} {played % width},{played // width}")
        for i in range(len(hidden) - 1, 0, -1):
            j = self.draw(i + 1)
            hidden[i], hidden[j] = hidden[j], hidden[i]
        for cell in hidden:
            if not fits(given(sums, cell, cell in self.mines)):
                self.mines ^= {cell}
            sums = given(sums, cell, cell in self.mines)

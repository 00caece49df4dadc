//! Makes a layout winnable by moving mines while logic plays it.
//!
//! When two-number logic is stuck, a mine can move between two unproved cells without undoing any
//! deduction: each one either settled all of a number's cells, or left only cells that both of its
//! numbers share. So one pass over the board is usually enough, however large it is.

use super::dealer::Dealer;
use super::grade::LogicPlay;
use super::setup::NoGuess;
use crate::board::{Cell, Layout};
use crate::error::Result;
use crate::solver::{Fact, Knowledge, Logic};

/// How many swaps in a row may prove nothing before the pass is given up.
const PATIENCE: usize = 32;

impl Dealer<'_> {
    pub(super) fn repair(&mut self) -> Result<Layout> {
        loop {
            let mut layout = self.scatter();
            while let Some(stuck) = self.pass(&mut layout)? {
                self.breach(&mut layout, &stuck)?;
            }
            if self.qualifies(&layout)? {
                return Ok(layout);
            }
        }
    }

    /// Plays from the first click, and swaps a mine with a safe cell whenever logic is stuck.
    /// Returns `None` after a win, and otherwise what was known when it gave up.
    fn pass(&mut self, layout: &mut Layout) -> Result<Option<Knowledge>> {
        let logic =
            if self.config.noguess == NoGuess::Easy { Logic::OneNumber } else { Logic::TwoNumbers };
        let mut wants_hard_step = self.config.noguess == NoGuess::Hard;
        let mut play = LogicPlay::new(layout, self.click);
        self.pay(self.config.size.area() + 500)?;
        let mut pool: Vec<_> = self.config.size.cells().collect();
        let (mut unknown, mut fruitless) = (usize::MAX, 0);
        while !play.wins(layout, logic, &mut self.budget) {
            let known = &mut play.known;
            if wants_hard_step && let Some(cell) = self.first_provably_safe(known)? {
                known.prove(cell, false);
                wants_hard_step = false;
                continue;
            }
            fruitless = if known.unknown() < unknown { 0 } else { fruitless + 1 };
            unknown = known.unknown();
            if fruitless == PATIENCE || known.frontier().iter().next().is_none() {
                return Ok(Some(play.known));
            }
            // Proved cells are dropped from the pool now and then, so that few draws are wasted.
            if 2 * unknown < pool.len() {
                pool.retain(|&cell| known.fact(cell) == Fact::Unknown);
            }
            self.swap(layout, known, &pool)?;
        }
        Ok(None)
    }

    fn first_provably_safe(&mut self, known: &Knowledge) -> Result<Option<Cell>> {
        let count = self.budget.share(|budget| known.count(budget)).map_err(|_| self.failure())?;
        self.pay(self.config.size.area() / 4)?;
        let probabilities = count.probabilities(known);
        Ok(known.unknown_cells().find(|&cell| probabilities[cell] == 0.0))
    }

    /// Moves a mine to the frontier if the unknown cells are denser in mines than the whole board,
    /// and otherwise away from it. Always moving mines away would pile them up in the last corner.
    fn swap(&mut self, layout: &mut Layout, known: &mut Knowledge, pool: &[Cell]) -> Result<()> {
        let is_unknown = |cell| known.fact(cell) == Fact::Unknown;
        let (left, unknown) = (known.mines_left() as u64, known.unknown() as u64);
        let crowded = left * layout.size().area() as u64 > layout.mines() as u64 * unknown;
        let near = self.draw(pool, |cell| {
            is_unknown(cell) && known.link_count(cell) > 0 && layout.has_mine(cell) != crowded
        })?;
        let mut draw_far =
            || self.draw(pool, |cell| is_unknown(cell) && layout.has_mine(cell) == crowded);
        let (one, other) = (draw_far()?, draw_far()?);
        // Repair tends to leave mines in clumps. To offset that, it takes the mine from the cell with
        // more mines around it, or gives it to the cell with fewer.
        let (first, second) = (layout.number(one), layout.number(other));
        let far = if crowded && second > first || !crowded && second < first { other } else { one };
        for cell in [near, far] {
            layout.toggle(cell);
            known.adjust(cell, if layout.has_mine(cell) { 1 } else { -1 });
        }
        Ok(())
    }

    /// Breaks the wall of mines between the open and the unknown cells, by laying some of them anew.
    fn breach(&mut self, layout: &mut Layout, known: &Knowledge) -> Result<()> {
        let size = layout.size();
        let touches =
            |cell, fact| size.neighbours(cell).iter().any(|&next| known.fact(next) == fact);
        let is_in_wall = |&cell: &Cell| touches(cell, Fact::Open) && touches(cell, Fact::Unknown);
        self.pay(2 * size.area())?;
        for mine in layout.mine_cells().filter(is_in_wall).collect::<Vec<_>>() {
            if self.stream.below(4) == 0 {
                layout.toggle(mine);
                self.lay_one(layout);
            }
        }
        Ok(())
    }

    /// Draws cells from `pool` until one is `wanted`.
    fn draw(&mut self, pool: &[Cell], wanted: impl Fn(Cell) -> bool) -> Result<Cell> {
        loop {
            self.pay(2)?;
            let cell = pool[self.stream.below(pool.len())];
            if wanted(cell) {
                return Ok(cell);
            }
        }
    }

    fn pay(&mut self, steps: usize) -> Result<()> {
        if self.budget.afford(steps as u64) { Ok(()) } else { Err(self.failure()) }
    }
}

//! Makes a layout winnable by moving mines while logic plays it.
//!
//! When two-number logic is stuck, a mine can move between two unproved cells without undoing any
//! deduction: each one either settled all of a number's cells, or left only cells that both of its
//! numbers share. So one pass over the board is usually enough, however large it is.

use super::Dealer;
use super::bit_play::BitPlay;
use super::grade::{Play, SolverPlay};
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
        match BitPlay::new(layout, self.click) {
            Some(play) => self.pass_with(play, layout),
            None => self.pass_with(SolverPlay::new(layout, self.click), layout),
        }
    }

    fn pass_with(&mut self, mut play: impl Play, layout: &mut Layout) -> Result<Option<Knowledge>> {
        let logic = if self.config.rules.noguess == NoGuess::Easy {
            Logic::OneNumber
        } else {
            Logic::TwoNumbers
        };
        let mut wants_hard_step = self.config.rules.noguess == NoGuess::Hard;
        self.pay(self.config.size.area() + 500)?;
        let mut pool: Vec<_> = self.config.size.cells().collect();
        let (mut unknown, mut fruitless) = (usize::MAX, 0);
        while !play.wins(layout, logic, &mut self.budget) {
            if wants_hard_step
                && let Some(cell) = self.first_provably_safe(&play.knowledge(layout))?
            {
                play.prove_safe(cell);
                wants_hard_step = false;
                continue;
            }
            let unknown_before = unknown;
            unknown = play.mines_left() + play.safe_left();
            fruitless = if unknown < unknown_before { 0 } else { fruitless + 1 };
            if fruitless == PATIENCE || !play.has_frontier() {
                return Ok(Some(play.knowledge(layout).into_owned()));
            }
            // Proved cells are dropped from the pool now and then, so that few draws are wasted.
            if 2 * unknown < pool.len() {
                pool.retain(|&cell| play.is_unknown(cell));
            }
            self.swap(layout, &mut play, &pool)?;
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
    fn swap(&mut self, layout: &mut Layout, play: &mut impl Play, pool: &[Cell]) -> Result<()> {
        let (left, unknown) = (play.mines_left(), play.mines_left() + play.safe_left());
        let crowded =
            left as u64 * layout.size().area() as u64 > layout.mines() as u64 * unknown as u64;
        let near =
            self.draw(pool, |cell| play.is_on_frontier(cell) && layout.has_mine(cell) != crowded)?;
        let mut draw_far =
            || self.draw(pool, |cell| play.is_unknown(cell) & (layout.has_mine(cell) == crowded));
        let (one, other) = (draw_far()?, draw_far()?);
        // Repair tends to leave mines in clumps. To offset that, it takes the mine from the cell with
        // more mines around it, or gives it to the cell with fewer.
        let (first, second) = (layout.number(one), layout.number(other));
        let far = if crowded && second > first || !crowded && second < first { other } else { one };
        for cell in [near, far] {
            layout.toggle(cell);
            play.toggle(layout, cell);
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

#[test]
fn a_pass_on_bits_makes_the_same_swaps_as_one_by_the_solver() {
    use super::setup::Setup;

    for seed in 0..150 {
        let (width, height) = (6 + seed * 7 % 40, 6 + seed * 11 % 20);
        let grade = [NoGuess::On, NoGuess::Easy, NoGuess::Hard][seed % 3];
        let setup = Setup::new(width, height, width * height * (15 + seed % 23) / 100);
        let config = setup.noguess(grade).check().unwrap();
        let [on_bits, by_solver] = [true, false].map(|uses_bits| {
            let mut dealer = Dealer::new(&config, &seed.to_string(), config.size.centre());
            let mut layout = dealer.scatter();
            let stuck = match uses_bits {
                true => dealer.pass(&mut layout),
                false => dealer.pass_with(SolverPlay::new(&layout, dealer.click), &mut layout),
            };
            let facts =
                |known: Knowledge| Vec::from_iter(config.size.cells().map(|cell| known.fact(cell)));
            (layout, stuck.unwrap().map(facts), dealer.budget.left())
        });
        assert_eq!(on_bits, by_solver, "seed {seed}");
    }
}

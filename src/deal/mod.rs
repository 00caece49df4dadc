//! From a seed to a [`Layout`]. `protocol.md` states every step, and none may change: users keep seeds.

mod grade;
mod repair;
mod setup;

pub use grade::{Grade, grade};
pub use setup::{Config, First, NoGuess, Setup};

use crate::board::{Cell, Layout};
use crate::error::{Error, Result, error};
use crate::keyword::keywords;
use crate::rng::Stream;
use crate::solver::Budget;

/// All that one no-guess request may spend. It may rise: that only turns failures into boards.
const NO_GUESS_BUDGET: Budget = Budget::new(700_000_000);

keywords! {
    /// How a seeded layout was made.
    pub enum Method {
        /// Every layout that meets the rules was equally likely.
        Uniform = "uniform",
        /// Mines were moved until logic could win.
        Repaired = "repaired",
    }
}

impl Setup {
    /// The layout that a game with this seed gets, if its first click is at the
    /// [`start`](Self::start), or failing that at the centre.
    pub fn deal(self, seed: &str) -> Result<Layout> {
        let config = self.check()?;
        Ok(deal(&config, seed, config.start.unwrap_or(config.size.centre()))?.0)
    }
}

pub fn deal(config: &Config, seed: &str, click: Cell) -> Result<(Layout, Method)> {
    let mut dealer = Dealer { config, click, stream: Stream::new(seed), budget: NO_GUESS_BUDGET };
    if config.noguess == NoGuess::Off {
        return Ok((dealer.scatter(), Method::Uniform));
    }
    for _ in 0..candidates(config) {
        let layout = dealer.scatter();
        if dealer.qualifies(&layout)? {
            return Ok((layout, Method::Uniform));
        }
    }
    Ok((dealer.repair()?, Method::Repaired))
}

/// How many layouts are tried before the repair method: many while they are cheap and likely to pass.
fn candidates(config: &Config) -> usize {
    let (cells, mines) = (config.size.area(), config.mines);
    if cells <= 100 || cells <= 480 && 480 * mines <= 99 * cells {
        return 2000;
    }
    let effort = match cells {
        _ if 6 * mines <= cells => 480_000,
        _ if 4 * mines <= cells => 48_000,
        _ => 12_000,
    };
    (effort / cells).clamp(1, 500)
}

struct Dealer<'a> {
    config: &'a Config,
    click: Cell,
    stream: Stream,
    budget: Budget,
}

impl Dealer<'_> {
    fn scatter(&mut self) -> Layout {
        let mut layout = Layout::empty(self.config.size);
        (0..self.config.mines).for_each(|_| self.lay_one(&mut layout));
        self.budget.spend(self.config.size.area() + 200);
        layout
    }

    #[inline]
    fn lay_one(&mut self, layout: &mut Layout) {
        loop {
            self.budget.spend(4);
            let cell = self.stream.cell(self.config.size);
            if !layout.has_mine(cell) && !self.protects(cell) {
                return layout.toggle(cell);
            }
        }
    }

    fn protects(&self, cell: Cell) -> bool {
        match self.config.first {
            First::Any => false,
            First::Safe => cell == self.click,
            First::Zero => self.config.size.are_within_one(cell, self.click),
        }
    }

    fn qualifies(&mut self, layout: &Layout) -> Result<bool> {
        let wanted = self.config.noguess.grade();
        let strongest = wanted.unwrap_or(Grade::Hard);
        let grade = grade::grade_up_to(strongest, layout, self.click, &mut self.budget);
        let grade = grade.ok_or_else(|| self.failure())?;
        Ok(wanted.map_or(grade != Grade::Guess, |wanted| wanted == grade))
    }

    fn failure(&self) -> Error {
        let Config { size, mines, noguess, .. } = self.config;
        let (x, y) = size.xy(self.click);
        error!(
            GenerationFailed,
            "found no noguess={noguess} board of {size} with {mines} mines from ({x}, {y}): \
             try another mine count, grade or first click"
        )
    }
}

//! Turns a seed into a [`Layout`](crate::Layout). `docs/engines.md` states every step. None may
//! change, because a seed that a user has saved must always give the same board.
//!
//! `setup` says what is wanted. The method is one scatter, a search among many, or `repair`. `grade`
//! tests whether logic wins a layout: it looks for a `fifty_fifty`, and then plays, on small boards by
//! `bit_play`. `exhaustive` refuses a small board that cannot exist.

mod bit_play;
mod exhaustive;
mod fifty_fifty;
mod grade;
mod repair;
mod setup;

use self::grade::grade_up_to;
use crate::board::{Cell, Layout};
use crate::error::{Error, Result, error};
use crate::keyword::keywords;
use crate::rng::Stream;
use crate::solver::Budget;

pub use grade::{Grade, grade};
pub use setup::{Config, Fair, First, NoGuess, Rules, Setup};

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
        Ok(deal(&config, seed, config.start().unwrap_or(config.size.centre()))?.0)
    }
}

pub fn deal(config: &Config, seed: &str, click: Cell) -> Result<(Layout, Method)> {
    Dealer::new(config, seed, click).deal()
}

impl Dealer<'_> {
    fn deal(&mut self) -> Result<(Layout, Method)> {
        if self.config.rules.noguess == NoGuess::Off {
            return Ok((self.scatter(), Method::Uniform));
        }
        for _ in 0..candidates(self.config) {
            let layout = self.scatter();
            if self.qualifies(&layout)? {
                return Ok((layout, Method::Uniform));
            }
        }
        if self.is_hopeless() {
            return Err(self.failure());
        }
        Ok((self.repair()?, Method::Repaired))
    }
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

/// All that one no-guess request may spend. It may be raised, since that can only turn a failure
/// into a board, but it may never be lowered.
pub const NO_GUESS_BUDGET: Budget = Budget::new(700_000_000);

pub struct Dealer<'a> {
    pub config: &'a Config,
    pub click: Cell,
    pub stream: Stream,
    pub budget: Budget,
}

impl<'a> Dealer<'a> {
    pub fn new(config: &'a Config, seed: &str, click: Cell) -> Self {
        Self { config, click, stream: Stream::new(seed), budget: NO_GUESS_BUDGET }
    }

    #[inline(always)]
    pub fn scatter(&mut self) -> Layout {
        let mut layout = Layout::empty(self.config.size);
        for _ in 0..self.config.mines {
            self.lay_one(&mut layout);
        }
        self.budget.spend(self.config.size.area() + 200);
        layout
    }

    #[inline(always)]
    pub fn lay_one(&mut self, layout: &mut Layout) {
        loop {
            self.budget.spend(4);
            let cell = self.stream.cell(self.config.size);
            if !layout.has_mine(cell) && !self.protects(cell) {
                layout.toggle(cell);
                return;
            }
        }
    }

    pub fn protects(&self, cell: Cell) -> bool {
        match self.config.rules.first {
            First::Any => false,
            First::Safe => cell == self.click,
            First::Zero => self.config.size.are_within_one(cell, self.click),
        }
    }

    /// Whether a layout has the grade that was asked for.
    pub fn qualifies(&mut self, layout: &Layout) -> Result<bool> {
        let wanted = match self.config.rules.noguess {
            NoGuess::Off | NoGuess::On => None,
            NoGuess::Easy => Some(Grade::Easy),
            NoGuess::Medium => Some(Grade::Medium),
            NoGuess::Hard => Some(Grade::Hard),
        };
        let strongest = wanted.unwrap_or(Grade::Hard);
        let grade = grade_up_to(strongest, layout, self.click, &mut self.budget);
        let grade = grade.ok_or_else(|| self.failure())?;
        Ok(wanted.map_or(grade != Grade::Guess, |wanted| wanted == grade))
    }

    pub fn failure(&self) -> Error {
        let Config { size, mines, rules: Rules { noguess, .. } } = self.config;
        error!(
            GenerationFailed,
            "found no noguess={noguess} board of {size} with {mines} mines from "
        )
        .then_cell(size.xy(self.click), ": try another mine count, grade or first click")
    }
}

/// The dealer pays for the solver's steps. So a change to the solver could make a seed that used to
/// work end in `generation_failed`. Together these cases reach all the code that spends the budget.
#[test]
fn no_search_takes_more_of_the_budget_than_in_release_1_0() {
    const BUDGET_THEN: u128 = 700_000_000;
    let cases = [
        (Setup::EXPERT, NoGuess::On, "0", 54_256),
        (Setup::BEGINNER, NoGuess::Hard, "0", 112_312),
        (Setup::new(30, 16, 12), NoGuess::Hard, "1", 2_375_368),
        (Setup::new(30, 16, 170), NoGuess::Easy, "3", 199_100),
        (Setup::new(30, 16, 170), NoGuess::Hard, "0", 573_094),
        (Setup::new(30, 16, 222), NoGuess::On, "5", 6_941_754),
        (Setup::new(100, 100, 150), NoGuess::Hard, "11", 8_084_476),
        (Setup::new(100, 100, 2000), NoGuess::On, "0", 1_059_574),
        (Setup::new(100, 100, 2000), NoGuess::Hard, "0", 5_439_074),
        (Setup::new(100, 100, 3300), NoGuess::Hard, "4", 9_276_721),
    ];
    for (setup, noguess, seed, steps_then) in cases {
        let config = setup.noguess(noguess).check().unwrap();
        let mut dealer = Dealer::new(&config, seed, config.size.cell(3, 3));
        dealer.deal().unwrap();
        let budget = u128::from(NO_GUESS_BUDGET.left());
        let steps = budget - u128::from(dealer.budget.left());
        assert!(steps * BUDGET_THEN <= steps_then * budget, "{config:?} took {steps} steps");
    }
}

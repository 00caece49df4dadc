//! Which method lays a board: one scatter, a search among many, or repair.

use super::dealer::Dealer;
use super::setup::{Config, NoGuess, Setup};
use crate::board::{Cell, Layout};
use crate::error::Result;
use crate::keyword::keywords;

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

/// The dealer pays for the solver's steps. So a change to the solver could make a seed that used to
/// work end in `generation_failed`. Together these cases reach all the code that spends the budget.
#[test]
fn no_search_takes_more_of_the_budget_than_in_release_1_0() {
    use super::dealer::NO_GUESS_BUDGET;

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

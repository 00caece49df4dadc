//! Why a cell is certain. The numbers that a proof uses are its *clues*.
//!
//! A hint only lists its clues, from the `short` proofs if there is one. An explanation is a `chain`
//! of steps, each an [`Inference`] that adds to the `facts`. Most are a [`Balance`] between one or two
//! numbers, and `derive` finds the shortest chain of those. Harder steps come from the `prover`.

mod chain;
mod derive;
mod facts;
mod prover;
mod short;

use super::Budget;
use crate::board::Cell;

pub use chain::{chain, easiest_safe_cell, next_steps, refute};
pub use facts::Facts;
pub use prover::Claim;
pub use short::{Proof, ShortProofs};

/// The two arguments that use the mine count also use the obvious mines, so that a proof near the end
/// of a game does not begin with a step for each of them.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Balance(Balance),
    /// These numbers show all the obvious mines. It comes first, if any step uses the count.
    Obvious(Vec<Cell>),
    /// These numbers share no cell, so their needs add up. The mine count then tells how many mines
    /// are in all the other cells: none, or one in each.
    Remainder(Vec<Cell>),
    /// No layout fits these numbers unless the claim is true.
    Search(Claim, Vec<Cell>),
}

/// An argument, with the cells that it is the first to prove.
#[derive(Clone, Debug)]
pub struct Inference {
    pub argument: Argument,
    pub safe: Vec<Cell>,
    pub mined: Vec<Cell>,
}

impl Argument {
    pub fn clues(&self) -> Vec<Cell> {
        match self {
            Self::Balance(balance) => balance.clues(),
            Self::Obvious(clues) | Self::Remainder(clues) | Self::Search(_, clues) => clues.clone(),
        }
    }

    pub fn uses_count(&self) -> bool {
        matches!(self, Self::Remainder(_) | Self::Search(Claim { uses_count: true, .. }, _))
    }

    /// The step that it makes from these facts. `None` if it does not hold, or proves nothing new.
    pub fn apply(&self, facts: &Facts, budget: &mut Budget) -> Option<Inference> {
        let mut step = Inference { argument: self.clone(), safe: Vec::new(), mined: Vec::new() };
        let mut prove =
            |cell, is_mine| if is_mine { step.mined.push(cell) } else { step.safe.push(cell) };
        let with_obvious_mines;
        let facts = if self.uses_count() {
            budget.spend(64 * facts.position.size().area());
            let mut more_facts = facts.clone();
            more_facts.learn_obvious_mines();
            with_obvious_mines = more_facts;
            &with_obvious_mines
        } else {
            facts
        };
        match self {
            Self::Balance(Balance { more, fewer })
                if slack(facts, more, fewer) == 0
                    && facts.are_apart(more)
                    && facts.are_apart(fewer) =>
            {
                for_each_weight(facts, more, fewer, |cell, weight| {
                    if facts.is_unproved(cell) {
                        prove(cell, weight > 0);
                    }
                });
            }
            Self::Remainder(clues) if facts.are_apart(clues) => {
                let touched = facts.around(clues, None);
                let is_other =
                    |&cell: &Cell| facts.is_unproved(cell) && touched.binary_search(&cell).is_err();
                let others: Vec<_> = facts.position.size().cells().filter(is_other).collect();
                let mines = facts.mines_left() - facts.need(clues);
                if mines == 0 || mines == others.len() as i32 {
                    others.into_iter().for_each(|cell| prove(cell, mines > 0));
                }
            }
            Self::Search(claim, clues)
                if facts.is_unproved(claim.cell)
                    && facts.with_prover(budget, |prover| prover.proves(*claim, clues)) =>
            {
                prove(claim.cell, claim.is_mine);
            }
            _ => {}
        }
        step.safe.sort_unstable();
        step.mined.sort_unstable();
        Some(step).filter(|step| step.cells().next().is_some())
    }
}

impl Inference {
    /// A step that proves just the claim.
    pub fn by_search(claim: Claim, clues: Vec<Cell>) -> Self {
        let (mined, safe) =
            if claim.is_mine { (vec![claim.cell], vec![]) } else { (vec![], vec![claim.cell]) };
        Self { argument: Argument::Search(claim, clues), safe, mined }
    }

    /// The step that proves the obvious mines, unless all are proved already.
    pub fn of_obvious_mines(facts: &Facts) -> Option<Self> {
        let clues = facts.clone().learn_obvious_mines();
        let mined = facts.around(&clues, None);
        (!mined.is_empty()).then(|| Self {
            argument: Argument::Obvious(clues),
            safe: vec![],
            mined,
        })
    }

    /// The cells that it proves, each with whether it is a mine.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, bool)> {
        let safe = self.safe.iter().map(|&cell| (cell, false));
        safe.chain(self.mined.iter().map(|&cell| (cell, true)))
    }

    pub fn add_to(&self, facts: &mut Facts) {
        self.cells().for_each(|(cell, is_mine)| facts.learn(cell, is_mine));
    }
}

/// The numbers in `more` need some amount more mines than those in `fewer`. Cells that touch both
/// groups count for both, so the difference must come from the other cells. If it is as large as it
/// can be, the cells that touch only `more` are all mines, and those that touch only `fewer` are safe.
///
/// With one group empty, this is the rule for a single number.
#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    pub more: Vec<Cell>,
    pub fewer: Vec<Cell>,
}

impl Balance {
    pub fn new(more: &[Cell], fewer: &[Cell]) -> Self {
        Self { more: more.into(), fewer: fewer.into() }
    }

    pub fn is_contradicted(&self, facts: &Facts) -> bool {
        slack(facts, &self.more, &self.fewer) < 0
    }

    pub fn clues(&self) -> Vec<Cell> {
        [&self.more[..], &self.fewer].concat()
    }
}

/// By how many mines the difference could be larger than it is. At 0 the balance proves its cells,
/// and below 0 the numbers contradict the facts.
pub fn slack(facts: &Facts, more: &[Cell], fewer: &[Cell]) -> i32 {
    let sum = |clues: &[Cell]| clues.iter().map(|&clue| facts.number(clue)).sum::<i32>();
    let mut largest_difference = 0;
    for_each_weight(facts, more, fewer, |cell, weight| {
        if facts.is_mine(cell).unwrap_or(weight > 0) {
            largest_difference += weight;
        }
    });
    largest_difference - (sum(more) - sum(fewer))
}

/// Visits each covered cell that counts for one group more than for the other. Its weight is how
/// many numbers of `more` it touches, less how many of `fewer`.
pub fn for_each_weight(
    facts: &Facts,
    more: &[Cell],
    fewer: &[Cell],
    mut visit: impl FnMut(Cell, i32),
) {
    let size = facts.position.size();
    let touching = |clues: &[Cell], cell| {
        clues.iter().filter(|&&clue| size.are_within_one(clue, cell)).count() as i32
    };
    let clues = || more.iter().chain(fewer);
    for (index, &clue) in clues().enumerate() {
        for cell in facts.covered_around(clue) {
            let was_visited =
                clues().take(index).any(|&earlier| size.are_within_one(earlier, cell));
            let weight = touching(more, cell) - touching(fewer, cell);
            if weight != 0 && !was_visited {
                visit(cell, weight);
            }
        }
    }
}

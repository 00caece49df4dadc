//! The argument behind nearly every step: comparing the mines that two groups of numbers need.

use super::facts::Facts;
use crate::board::Cell;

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

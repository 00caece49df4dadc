//! Steps that need more than two numbers, or the mine count.

use super::balance::{Balance, slack};
use super::facts::Facts;
use super::prover::Claim;
use super::step::{Argument, Step};
use crate::board::Cell;
use crate::solver::Budget;

/// A step that is no harder than this is taken without looking for an easier one.
const EASY_ENOUGH: usize = 3;
/// How many other cells are tried, to find an easier step on the way to the goal.
const CANDIDATES: usize = 24;
/// Every way of dividing this many numbers into two groups can be tried.
const MOST_BALANCED_CLUES: usize = 10;

/// A step that proves a claim, which must be true.
pub fn prove(facts: &Facts, claim: Claim, budget: &mut Budget) -> Step {
    without_count(facts, claim, budget).unwrap_or_else(|| with_count(facts, claim, budget))
}

/// `direct` proves the goal. This returns an easier step near it, if there is one, since the goal
/// often follows simply from a cell beside it.
pub fn easiest(facts: &Facts, direct: Step, goal: Cell, budget: &mut Budget) -> Step {
    let size = facts.position.size();
    let may_count = direct.argument.uses_count();
    let mut cells = match may_count {
        true => size.cells().filter(|&cell| facts.is_unproved(cell)).collect(),
        false => facts.around(&direct.argument.clues(), None),
    };
    cells.retain(|&cell| cell != goal);
    cells.sort_by_key(|&cell| size.squared_distance(cell, goal));
    let mut best = direct;
    for cell in cells.into_iter().take(CANDIDATES) {
        for is_mine in [false, true] {
            if difficulty(&best) <= EASY_ENOUGH || budget.is_spent() {
                return best;
            }
            let claim = Claim { cell, is_mine, uses_count: may_count };
            let step = without_count(facts, claim, budget).or_else(|| {
                let is_true = may_count && is_true(facts, claim, budget);
                is_true.then(|| with_count(facts, claim, budget))
            });
            best = step.filter(|step| difficulty(step) < difficulty(&best)).unwrap_or(best);
        }
    }
    best
}

/// Roughly the count of numbers that a reader must keep in mind at once.
fn difficulty(step: &Step) -> usize {
    match &step.argument {
        Argument::Balance(balance) => balance.clues().len(),
        Argument::Remainder(_) => EASY_ENOUGH,
        Argument::Search(claim, clues) => clues.len() + if claim.uses_count { 10 } else { 1 },
    }
}

fn is_true(facts: &Facts, claim: Claim, budget: &mut Budget) -> bool {
    facts.with_prover(budget, |prover| prover.proves(claim, &prover.all_clues()))
}

fn without_count(facts: &Facts, claim: Claim, budget: &mut Budget) -> Option<Step> {
    let claim = Claim { uses_count: false, ..claim };
    let mut clues = facts.with_prover(budget, |prover| prover.by_nearby_numbers(claim))?;
    clues.sort_unstable();
    let balanced = balances(facts, &clues)
        .find_map(|balance| proving(claim, Argument::Balance(balance), facts, budget));
    Some(balanced.unwrap_or_else(|| Step::by_search(claim, clues)))
}

fn with_count(facts: &Facts, claim: Claim, budget: &mut Budget) -> Step {
    let mut with_evident_mines = facts.clone();
    with_evident_mines.learn_evident_mines();
    let claim = Claim { uses_count: true, ..claim };
    if !with_evident_mines.is_unproved(claim.cell) {
        return Step::by_search(claim, Vec::new());
    }
    let clues =
        with_evident_mines.with_prover(budget, |prover| prover.trim(claim, prover.all_clues()));
    proving(claim, Argument::Remainder(clues.clone()), facts, budget)
        .unwrap_or_else(|| Step::by_search(claim, clues))
}

/// The argument's step, if it proves the claim.
fn proving(claim: Claim, argument: Argument, facts: &Facts, budget: &mut Budget) -> Option<Step> {
    argument.apply(facts, budget).filter(|step| step.cells().any(|(cell, _)| cell == claim.cell))
}

/// The ways to divide the clues into two groups, each of numbers that share no cell, with no slack.
fn balances(facts: &Facts, clues: &[Cell]) -> impl Iterator<Item = Balance> {
    let ways = if clues.len() <= MOST_BALANCED_CLUES { 1 << clues.len() } else { 0 };
    (0..ways).filter_map(move |way: u32| {
        let group =
            |side| (0..clues.len()).filter(move |at| way >> at & 1 == side).map(|at| clues[at]);
        let (more, fewer): (Vec<_>, Vec<_>) = (group(1).collect(), group(0).collect());
        let holds =
            slack(facts, &more, &fewer) == 0 && facts.are_apart(&more) && facts.are_apart(&fewer);
        holds.then_some(Balance { more, fewer })
    })
}

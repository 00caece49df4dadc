//! A whole proof: a short chain of steps, each of which is needed.

use super::balance::Balance;
use super::derive::{Derivation, End};
use super::facts::Facts;
use super::hard;
use super::prover::Claim;
use super::step::{Argument, Step};
use crate::board::{Cell, Position};
use crate::solver::Budget;

/// Most proofs use only numbers near the cell, so those are tried first, within these distances.
const NEAR: [usize; 2] = [3, 6];
/// The widest search covers an expert board.
const FAR: usize = 30;

/// The steps that prove a cell to be what it certainly is. If the budget runs out, they are still
/// true, but there may be one large step in place of many small ones.
pub fn chain(position: &Position, cell: Cell, is_mine: bool, budget: &mut Budget) -> Vec<Step> {
    let claim = Claim { cell, is_mine, uses_count: false };
    let nearby = NEAR.into_iter().find_map(|radius| {
        match around(position, cell, radius, budget).run(Some(cell), budget) {
            End::Proved(arguments) => Some(arguments),
            _ => None,
        }
    });
    let arguments =
        nearby.or_else(|| with_hard_steps(around(position, cell, FAR, budget), claim, budget));
    let tidied = arguments.and_then(|arguments| tidy(position, &arguments, cell, budget));
    tidied.unwrap_or_else(|| vec![hard::prove(&Facts::new(position), claim, budget)])
}

/// Supposes that a claim is false, and follows `clues` to a contradiction, one or two at a time.
/// Returns the steps on the way, and the balance that fails.
pub fn refute(
    facts: &Facts,
    claim: Claim,
    clues: &[Cell],
    budget: &mut Budget,
) -> Option<(Vec<Step>, Balance)> {
    let mut supposed = facts.clone();
    supposed.learn(claim.cell, !claim.is_mine);
    let mut derivation = Derivation::new(supposed.clone());
    derivation.allow(clues.iter().copied(), budget);
    let End::Contradiction(arguments) = derivation.run(None, budget) else { return None };
    let mut steps = Vec::new();
    for argument in arguments {
        match argument {
            Argument::Balance(balance) if balance.is_contradicted(&supposed) => {
                return Some((steps, balance));
            }
            _ => steps.extend(make(&argument, &mut supposed, budget)),
        }
    }
    None
}

/// A derivation that may use the numbers within `radius` of a cell.
fn around<'a>(
    position: &'a Position,
    cell: Cell,
    radius: usize,
    budget: &mut Budget,
) -> Derivation<'a> {
    let (size, mut derivation) = (position.size(), Derivation::new(Facts::new(position)));
    let span =
        |middle: usize, side: usize| middle.saturating_sub(radius)..side.min(middle + radius + 1);
    let (x, y) = size.xy(cell);
    let cells =
        span(y, size.height()).flat_map(|y| span(x, size.width()).map(move |x| size.cell(x, y)));
    derivation.allow(cells.filter(|&cell| position.number(cell).is_some()), budget);
    derivation
}

fn with_hard_steps(
    mut derivation: Derivation,
    claim: Claim,
    budget: &mut Budget,
) -> Option<Vec<Argument>> {
    loop {
        match derivation.run(Some(claim.cell), budget) {
            End::Proved(arguments) => return Some(arguments),
            End::Stuck if !budget.is_spent() => {}
            _ => return None,
        }
        let direct = hard::prove(&derivation.facts, claim, budget);
        // On a large board, a chain of simple steps may begin beyond the numbers tried so far.
        if !derivation.allow(direct.argument.clues(), budget) {
            let step = hard::easiest(&derivation.facts, direct, claim.cell, budget);
            derivation.add(&step, budget);
        }
    }
}

/// Drops every argument that the others can do without. That happens because a step often proves
/// more cells than it was chosen for.
fn tidy(
    position: &Position,
    arguments: &[Argument],
    goal: Cell,
    budget: &mut Budget,
) -> Option<Vec<Step>> {
    let mut steps = replay(position, arguments.iter(), goal, budget)?;
    let mut untried = steps.len() - 1;
    while untried > 0 && !budget.is_spent() {
        untried -= 1;
        let others = steps[..untried].iter().chain(&steps[untried + 1..]);
        if let Some(shorter) = replay(position, others.map(|step| &step.argument), goal, budget)
            .filter(|shorter| shorter.len() < steps.len())
        {
            untried = shorter.len() - 1;
            steps = shorter;
        }
    }
    Some(steps)
}

/// The steps that the arguments make from nothing, up to the one that proves the goal, if one does.
fn replay<'a>(
    position: &Position,
    arguments: impl Iterator<Item = &'a Argument>,
    goal: Cell,
    budget: &mut Budget,
) -> Option<Vec<Step>> {
    let (mut facts, mut steps) = (Facts::new(position), Vec::new());
    for argument in arguments {
        for step in make(argument, &mut facts, budget) {
            let is_last = step.cells().any(|(cell, _)| cell == goal);
            steps.push(step);
            if is_last {
                return Some(steps);
            }
        }
    }
    None
}

/// Makes an argument's step, and adds what it proves to the facts. If earlier steps have let one side
/// of a balance decide its cells alone, each of its numbers gets a simpler step of its own.
fn make(argument: &Argument, facts: &mut Facts, budget: &mut Budget) -> Vec<Step> {
    budget.spend(200);
    let mut simpler = Vec::new();
    if let Argument::Balance(Balance { more, fewer }) = argument
        && more.len() + fewer.len() > 1
    {
        let filled = more.iter().map(|&clue| Argument::Balance(Balance::new(&[clue], &[])));
        let cleared = fewer.iter().map(|&clue| Argument::Balance(Balance::new(&[], &[clue])));
        if facts.need(fewer) == 0 {
            simpler.extend(cleared.chain(filled));
        } else if !more.iter().any(|&clue| facts.is_undecided(clue)) {
            simpler.extend(filled.chain(cleared));
        }
    }
    let mut steps = Vec::new();
    for argument in if simpler.is_empty() { std::slice::from_ref(argument) } else { &simpler } {
        if let Some(step) = argument.apply(facts, budget) {
            step.add_to(facts);
            steps.push(step);
        }
    }
    steps
}

//! A whole proof: a short chain of steps, each of which is needed.

use super::derive::{Derivation, End};
use super::facts::Facts;
use super::prover::Claim;
use super::{Argument, Balance, Inference, slack};
use crate::board::{Cell, Position};
use crate::solver::Budget;

/// Most proofs use only numbers near the cell, so those are tried first, within these distances.
const NEAR: [usize; 2] = [3, 6];
/// The widest search covers an expert board.
const FAR: usize = 30;
const MOST_CONCLUSIONS: usize = 3;

/// The steps that prove a cell to be what it certainly is. If the budget runs out, they are still
/// true, but there may be one large step in place of many small ones.
pub fn chain(
    position: &Position,
    cell: Cell,
    is_mine: bool,
    budget: &mut Budget,
) -> Vec<Inference> {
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
    let mut steps = tidied.unwrap_or_else(|| {
        let facts = Facts::new(position);
        let step = prove(&facts, claim, budget);
        match Inference::of_obvious_mines(&facts).filter(|_| step.argument.uses_count()) {
            Some(obvious) if obvious.mined.contains(&cell) => vec![obvious],
            obvious => obvious.into_iter().chain([step]).collect(),
        }
    });
    let (last, earlier) = steps.split_last_mut().expect("a proof has a step");
    // One kind of conclusion is easier to follow than two, and a long list hides the answer.
    let is_long = last.cells().count() > MOST_CONCLUSIONS && last.argument.uses_count();
    last.safe.retain(|&other| other == cell || !is_mine && !is_long);
    last.mined.retain(|&other| other == cell || is_mine && !is_long);
    keep_what_is_used(position, earlier, &last.argument);
    steps
}

/// Drops the conclusions that no later step uses, so that the text need not speak of them.
fn keep_what_is_used(position: &Position, steps: &mut [Inference], last: &Argument) {
    let (mut clues, mut is_counted) = (last.clues(), last.uses_count());
    for step in steps.iter_mut().rev() {
        let is_used = |&cell: &Cell| {
            is_counted || clues.iter().any(|&clue| position.size().are_within_one(clue, cell))
        };
        if step.cells().any(|(cell, _)| is_used(&cell)) {
            step.safe.retain(is_used);
            step.mined.retain(is_used);
        }
        clues.extend(step.argument.clues());
        is_counted |= step.argument.uses_count();
    }
}

/// The safe cell with the easiest chain of steps of one or two numbers, if any has such a chain.
pub fn easiest_safe_cell(position: &Position, budget: &mut Budget) -> Option<Cell> {
    let mut derivation = Derivation::new(Facts::new(position));
    let numbers = position.size().cells().filter(|&cell| position.number(cell).is_some());
    derivation.allow(numbers, budget);
    derivation.run_to_safe_cell(budget)
}

/// Makes the first step that one of `clues` allows, or else two of them, and adds it to the facts.
pub fn next_steps(facts: &mut Facts, clues: &[Cell], budget: &mut Budget) -> Vec<Inference> {
    let singles =
        clues.iter().flat_map(|&clue| [Balance::new(&[clue], &[]), Balance::new(&[], &[clue])]);
    let size = facts.position.size();
    let pairs = clues.iter().flat_map(|&more| clues.iter().map(move |&fewer| (more, fewer)));
    let near = pairs.filter(|&(more, fewer)| (1..=8).contains(&size.squared_distance(more, fewer)));
    for balance in singles.chain(near.map(|(more, fewer)| Balance::new(&[more], &[fewer]))) {
        let steps = make(&Argument::Balance(balance), facts, budget);
        if !steps.is_empty() || budget.is_spent() {
            return steps;
        }
    }
    Vec::new()
}

/// Supposes that a claim is false, and follows `clues` to a contradiction, one or two at a time.
/// Returns the steps on the way, and the balance that fails.
pub fn refute(
    facts: &Facts,
    claim: Claim,
    clues: &[Cell],
    budget: &mut Budget,
) -> Option<(Vec<Inference>, Balance)> {
    let mut supposed = facts.clone();
    supposed.learn(claim.cell, !claim.is_mine);
    let mut derivation = Derivation::new(supposed.clone());
    derivation.allow(clues.iter().copied(), budget);
    let End::Contradiction(arguments) = derivation.run(None, budget) else { return None };
    let mut steps = Vec::new();
    for argument in arguments {
        match argument {
            Argument::Balance(balance) if balance.is_contradicted(&supposed) => {
                keep_what_is_used(facts.position, &mut steps, &Argument::Balance(balance.clone()));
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
        let direct = prove(&derivation.facts, claim, budget);
        // On a large board, a chain of simple steps may begin beyond the numbers tried so far.
        if !derivation.allow(direct.argument.clues(), budget) {
            let step = easiest(&derivation.facts, direct, claim.cell, budget);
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
) -> Option<Vec<Inference>> {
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
    arguments: impl Iterator<Item = &'a Argument> + Clone,
    goal: Cell,
    budget: &mut Budget,
) -> Option<Vec<Inference>> {
    let (mut facts, mut steps) = (Facts::new(position), Vec::new());
    // A count needs all the obvious mines. If they come first, no other step need prove any of them.
    if arguments.clone().any(Argument::uses_count) {
        steps.extend(Inference::of_obvious_mines(&facts).inspect(|step| step.add_to(&mut facts)));
    }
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

/// Makes an argument's step, and adds what it proves to the facts. Any of its mines that one number
/// shows come first.
fn make(argument: &Argument, facts: &mut Facts, budget: &mut Budget) -> Vec<Inference> {
    budget.spend(200);
    let (mut steps, mut simpler) = (Vec::new(), Vec::new());
    if let Argument::Balance(Balance { more, fewer }) = argument
        && more.len() + fewer.len() > 1
    {
        for mine in argument.apply(facts, budget).map_or(Vec::new(), |step| step.mined) {
            for clue in facts.position.size().neighbours(mine) {
                if facts.position.number(clue).is_some() && facts.is_unproved(mine) {
                    let alone = Argument::Balance(Balance::new(&[clue], &[]));
                    steps.extend(make(&alone, facts, budget));
                }
            }
        }
        // If one side can now decide its cells alone, each of its numbers gets a step of its own.
        let filled = more.iter().map(|&clue| Argument::Balance(Balance::new(&[clue], &[])));
        let cleared = fewer.iter().map(|&clue| Argument::Balance(Balance::new(&[], &[clue])));
        let is_decided = |&clue| matches!(facts.unproved_counts(clue), (..=0, _) | (_, ..=0));
        if facts.need(fewer) == 0 {
            simpler.extend(cleared.chain(filled));
        } else if more.iter().all(is_decided) {
            simpler.extend(filled.chain(cleared));
        }
    }
    for argument in if simpler.is_empty() { std::slice::from_ref(argument) } else { &simpler } {
        if let Some(step) = argument.apply(facts, budget) {
            step.add_to(facts);
            steps.push(step);
        }
    }
    steps
}

/// A step that is no harder than this is taken without looking for an easier one.
const EASY_ENOUGH: usize = 3;
/// How many other cells are tried, to find an easier step on the way to the goal.
const CANDIDATES: usize = 24;
/// Every way of dividing this many numbers into two groups can be tried.
const MOST_BALANCED_CLUES: usize = 10;

/// A step that proves a claim, which must be true.
pub fn prove(facts: &Facts, claim: Claim, budget: &mut Budget) -> Inference {
    without_count(facts, claim, budget).unwrap_or_else(|| with_count(facts, claim, budget))
}

/// `direct` proves the goal. This returns an easier step near it, if there is one, since the goal
/// often follows simply from a cell beside it.
pub fn easiest(facts: &Facts, direct: Inference, goal: Cell, budget: &mut Budget) -> Inference {
    let size = facts.position.size();
    let may_count = direct.argument.uses_count();
    let mut cells = match may_count {
        true => size.cells().filter(|&cell| facts.is_unproved(cell)).collect(),
        false => facts.around(&direct.argument.clues(), None),
    };
    cells.retain(|&cell| cell != goal);
    size.sort_around(goal, &mut cells);
    let mut best = direct;
    for cell in cells.into_iter().take(CANDIDATES) {
        for is_mine in [false, true] {
            if difficulty(&best) <= EASY_ENOUGH || budget.is_spent() {
                return best;
            }
            let claim = Claim { cell, is_mine, uses_count: may_count };
            let step = without_count(facts, claim, budget).or_else(|| {
                let is_true = may_count && facts.imply(claim, budget);
                is_true.then(|| with_count(facts, claim, budget))
            });
            best = step.filter(|step| difficulty(step) < difficulty(&best)).unwrap_or(best);
        }
    }
    best
}

/// Roughly the count of numbers that a reader must keep in mind at once.
fn difficulty(step: &Inference) -> usize {
    match &step.argument {
        Argument::Balance(balance) => balance.clues().len(),
        Argument::Obvious(_) | Argument::Remainder(_) => EASY_ENOUGH,
        Argument::Search(claim, clues) => clues.len() + if claim.uses_count { 10 } else { 1 },
    }
}

fn without_count(facts: &Facts, claim: Claim, budget: &mut Budget) -> Option<Inference> {
    let claim = Claim { uses_count: false, ..claim };
    let mut clues = facts.with_prover(budget, |prover| prover.by_nearby_numbers(claim))?;
    clues.sort_unstable();
    let balanced = balances(facts, &clues)
        .find_map(|balance| proving(claim, Argument::Balance(balance), facts, budget));
    Some(balanced.unwrap_or_else(|| Inference::by_search(claim, clues)))
}

fn with_count(facts: &Facts, claim: Claim, budget: &mut Budget) -> Inference {
    let mut with_obvious_mines = facts.clone();
    with_obvious_mines.learn_obvious_mines();
    let claim = Claim { uses_count: true, ..claim };
    if !with_obvious_mines.is_unproved(claim.cell) {
        return Inference::by_search(claim, Vec::new());
    }
    let clues =
        with_obvious_mines.with_prover(budget, |prover| prover.trim(claim, prover.all_clues()));
    proving(claim, Argument::Remainder(clues.clone()), facts, budget)
        .unwrap_or_else(|| Inference::by_search(claim, clues))
}

/// The argument's step, if it proves the claim.
fn proving(
    claim: Claim,
    argument: Argument,
    facts: &Facts,
    budget: &mut Budget,
) -> Option<Inference> {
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

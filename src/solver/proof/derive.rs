//! Finds the easiest chain of steps with one or two numbers that leads to each cell.
//!
//! It works like Dijkstra's search for shortest paths. A step's cost is that of the whole chain that
//! it needs, and the cheapest step that is waiting is always made next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::facts::Facts;
use super::{Argument, Balance, Inference, for_each_weight, slack};
use crate::board::Cell;
use crate::solver::Budget;
use crate::solver::count::FastMap;

/// Two steps with one number each are easier to follow than one with two, but three are not.
const ONE_NUMBER_COST: usize = 2;
const COST_PER_FURTHER_NUMBER: usize = 3;
/// The budget's steps for trying a number alone, or with one partner.
const LOOK_STEPS: usize = 200;

pub struct Derivation<'a> {
    pub facts: Facts<'a>,
    /// The numbers that it may use, each with those among them that share a covered cell with it.
    partners: FastMap<Cell, Vec<Cell>>,
    /// Every step that has been found, made or not. A step is named by its index here.
    found: Vec<Found>,
    waiting: BinaryHeap<Reverse<(usize, usize)>>,
    /// The step that proved each cell.
    proved_by: FastMap<Cell, usize>,
}

struct Found {
    argument: Argument,
    own_cost: usize,
    /// All the steps that it needs, directly or not, in order.
    earlier: Vec<usize>,
    /// Whether it is a balance that those steps contradict.
    is_contradiction: bool,
}

/// Where a derivation stopped.
pub enum End {
    /// With the arguments that lead to the cell, in order.
    Proved(Vec<Argument>),
    /// The same, but the last one is a balance that the facts contradict.
    Contradiction(Vec<Argument>),
    Stuck,
}

impl<'a> Derivation<'a> {
    pub fn new(facts: Facts<'a>) -> Self {
        let (partners, proved_by) = Default::default();
        Self { facts, partners, found: Vec::new(), waiting: BinaryHeap::new(), proved_by }
    }

    /// Lets it use more numbers. Returns whether any of them was new.
    pub fn allow(&mut self, clues: impl IntoIterator<Item = Cell>, budget: &mut Budget) -> bool {
        let (size, before) = (self.facts.position.size(), self.partners.len());
        for clue in clues {
            if self.partners.contains_key(&clue) || self.facts.covered_around(clue).next().is_none()
            {
                continue;
            }
            let mut partners = Vec::new();
            for other in self.facts.covered_around(clue).flat_map(|cell| size.neighbours(cell)) {
                if self.facts.position.number(other).is_some()
                    && !partners.contains(&other)
                    && let Some(theirs) = self.partners.get_mut(&other)
                {
                    theirs.push(clue);
                    partners.push(other);
                }
            }
            self.partners.insert(clue, partners);
            self.look_at(clue, budget);
        }
        self.partners.len() > before
    }

    /// Makes steps until `goal` is proved, if there is one.
    pub fn run(&mut self, goal: Option<Cell>, budget: &mut Budget) -> End {
        loop {
            if let Some(&last) = goal.and_then(|goal| self.proved_by.get(&goal)) {
                return End::Proved(self.chain_to(last));
            }
            let Some(Reverse((_, next))) = self.waiting.pop().filter(|_| !budget.is_spent()) else {
                return End::Stuck;
            };
            if self.found[next].is_contradiction {
                return End::Contradiction(self.chain_to(next));
            } else if let Some(step) = self.found[next].argument.apply(&self.facts, budget) {
                self.make(next, &step, budget);
            }
        }
    }

    /// Makes steps until one proves a cell safe.
    pub fn run_to_safe_cell(&mut self, budget: &mut Budget) -> Option<Cell> {
        while let Some(Reverse((_, next))) = self.waiting.pop().filter(|_| !budget.is_spent()) {
            match self.found[next].argument.apply(&self.facts, budget) {
                Some(step) if step.safe.is_empty() => self.make(next, &step, budget),
                Some(step) => return Some(step.safe[0]),
                None => {}
            }
        }
        None
    }

    /// Makes a step that was found in another way. It is taken to need all that is proved around its
    /// clues, or on the whole board if it uses the mine count.
    pub fn add(&mut self, step: &Inference, budget: &mut Budget) {
        let clues = step.argument.clues();
        let premises: Vec<_> = if step.argument.uses_count() {
            let size = self.facts.position.size();
            let is_obvious =
                |cell| size.neighbours(cell).into_iter().any(|clue| self.facts.is_full(clue));
            self.proved_by.keys().copied().filter(|&cell| !is_obvious(cell)).collect()
        } else {
            clues.iter().flat_map(|&clue| self.facts.covered_around(clue)).collect()
        };
        let index = self.note(step.argument.clone(), clues.len(), &premises, budget);
        self.make(index, step, budget);
    }

    fn make(&mut self, index: usize, step: &Inference, budget: &mut Budget) {
        step.add_to(&mut self.facts);
        let mut changed = Vec::new();
        for (cell, _) in step.cells() {
            self.proved_by.insert(cell, index);
            changed.extend(self.facts.position.size().neighbours(cell));
        }
        changed.retain(|clue| {
            self.facts.position.number(*clue).is_some() && self.partners.contains_key(clue)
        });
        changed.sort_unstable();
        changed.dedup();
        changed.into_iter().for_each(|clue| self.look_at(clue, budget));
    }

    /// Queues the step that a number can make alone, or else those that it can make with a partner.
    fn look_at(&mut self, clue: Cell, budget: &mut Budget) {
        let (mines, safe) = self.facts.unproved_counts(clue);
        if mines <= 0 || safe <= 0 {
            budget.spend(LOOK_STEPS);
            if mines > 0 {
                self.offer(&[clue], &[], budget);
            } else if safe > 0 {
                self.offer(&[], &[clue], budget);
            }
            return;
        }
        for partner in self.partners[&clue].clone() {
            let (their_mines, their_safe) = self.facts.unproved_counts(partner);
            if their_mines <= 0 || their_safe <= 0 {
                continue;
            }
            budget.spend(LOOK_STEPS);
            // The number whose own cells are all mines has no fewer mines, and no more safe cells.
            if mines >= their_mines && safe <= their_safe {
                self.offer(&[clue], &[partner], budget);
            }
            if their_mines >= mines && their_safe <= safe {
                self.offer(&[partner], &[clue], budget);
            }
        }
    }

    fn offer(&mut self, more: &[Cell], fewer: &[Cell], budget: &mut Budget) {
        let slack = slack(&self.facts, more, fewer);
        if slack > 0 {
            return;
        }
        // It relies on just those proved cells that are the opposite of what it would conclude.
        let (mut premises, mut is_useful) = (Vec::new(), slack < 0);
        for_each_weight(&self.facts, more, fewer, |cell, weight| match self.facts.is_mine(cell) {
            None => is_useful = true,
            Some(is_mine) if is_mine != (weight > 0) => premises.push(cell),
            Some(_) => {}
        });
        if is_useful {
            let argument = Argument::Balance(Balance::new(more, fewer));
            let index = self.note(argument, more.len() + fewer.len(), &premises, budget);
            self.found[index].is_contradiction = slack < 0;
            let earlier = self.found[index].earlier.iter().map(|&step| self.found[step].own_cost);
            self.waiting
                .push(Reverse((self.found[index].own_cost + earlier.sum::<usize>(), index)));
        }
    }

    /// Adds a step to `found`, and returns its index.
    fn note(
        &mut self,
        argument: Argument,
        clues: usize,
        premises: &[Cell],
        budget: &mut Budget,
    ) -> usize {
        let mut direct: Vec<_> =
            premises.iter().filter_map(|cell| self.proved_by.get(cell).copied()).collect();
        direct.sort_unstable();
        direct.dedup();
        let mut earlier = direct.clone();
        direct.iter().for_each(|&step| earlier.extend(&self.found[step].earlier));
        budget.spend(8 * earlier.len());
        earlier.sort_unstable();
        earlier.dedup();
        let own_cost = ONE_NUMBER_COST + COST_PER_FURTHER_NUMBER * clues.saturating_sub(1);
        self.found.push(Found { argument, own_cost, earlier, is_contradiction: false });
        self.found.len() - 1
    }

    fn chain_to(&self, last: usize) -> Vec<Argument> {
        let steps = self.found[last].earlier.iter().chain([&last]);
        steps.map(|&step| self.found[step].argument.clone()).collect()
    }
}

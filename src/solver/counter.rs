//! Complete reasoning: every cell's probability, and all that can be proved.

use std::cell::RefCell;

use super::graph::Graph;
use super::weigh::{Scales, Totals};
use super::weight::F64_CELLS;
use super::{Budget, Fact, Knowledge, Wide};
use crate::board::Cell;

/// Why a count has no exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No layout satisfies this number together with those around it.
    Contradiction(Cell),
    /// The numbers can be satisfied, but not with this many mines.
    WrongMineCount,
    TooHard,
}

/// The scratch space for counting, which also holds the result of the last count.
#[derive(Default)]
pub struct Counter {
    pub(super) graph: Graph,
    pub(super) totals: Totals,
    /// The number of unknown cells that touch no number.
    pub(super) interior: usize,
    small: Scales<f64>,
    large: Scales<Wide>,
}

impl Counter {
    /// Lends one of this thread's counters. Most counts are so small that allocating would be half
    /// of their cost.
    pub fn with<T>(job: impl FnOnce(&mut Self) -> T) -> T {
        const WORTH_KEEPING: usize = 1 << 18;
        thread_local! {
            static SPARE: RefCell<Vec<Counter>> = const { RefCell::new(Vec::new()) };
        }
        let mut counter = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        let result = job(&mut counter);
        let held =
            counter.graph.edges.capacity() + counter.small.capacity() + counter.large.capacity();
        if held <= WORTH_KEEPING {
            SPARE.with_borrow_mut(|spare| spare.push(counter));
        }
        result
    }

    /// Counts the layouts that fit. All one-number deductions must have been made.
    pub fn count(&mut self, known: &Knowledge, budget: &mut Budget) -> Result<(), Failure> {
        self.build(known, known.frontier().iter(), budget)?;
        self.interior = known.unknown() - self.graph.cells.len();
        let (fewest, most) = self.frontier_mines();
        let mines = usize::try_from(known.mines_left()).map_err(|_| Failure::WrongMineCount)?;
        if !(fewest..=most + self.interior).contains(&mines) {
            return Err(Failure::WrongMineCount);
        }
        self.check_solved()?;
        self.totals = if known.unknown() <= F64_CELLS {
            self.small.weigh(&mut self.graph, self.interior, mines, budget)?
        } else {
            self.large.weigh(&mut self.graph, self.interior, mines, budget)?
        };
        Ok(())
    }

    /// Proves what no two numbers can, given that those deductions have all been made. Returns
    /// whether it proved anything; if not, this counter holds an exact count.
    pub fn prove_more(
        &mut self,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Result<bool, Failure> {
        // On a large board most of the frontier is as it was last time, and need not be looked at.
        if known.size().area() > 4096 {
            let stale = known.stale.iter().filter(|&number| known.link_count(number) > 0);
            budget.spend(known.size().area() / 64);
            budget.share(|budget| self.build(known, stale, budget))?;
            known.stale.clear();
            self.graph.find_certain_groups();
            if self.prove_groups(known) {
                return Ok(true);
            }
        }
        match budget.share(|budget| self.count(known, budget)) {
            Ok(()) => Ok(self.prove_counted(known)),
            Err(Failure::TooHard) => {
                self.graph.find_certain_groups();
                self.prove_groups(known).then_some(true).ok_or(Failure::TooHard)
            }
            Err(impossible) => Err(impossible),
        }
    }

    /// Tells `known` what the last count proved, and returns whether that was anything.
    pub fn prove_counted(&self, known: &mut Knowledge) -> bool {
        let probability = self.interior_probability();
        let interior_is_certain = self.interior > 0 && (probability == 0.0 || probability == 1.0);
        if interior_is_certain {
            for cell in known.size().cells() {
                if known.fact(cell) == Fact::Unknown && known.link_count(cell) == 0 {
                    known.prove(cell, probability == 1.0);
                }
            }
        }
        self.prove_groups(known) || interior_is_certain
    }

    /// Checks that the numbers can be satisfied with some number of mines.
    pub(super) fn satisfy(
        &mut self,
        known: &Knowledge,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        self.build(known, known.frontier().iter(), budget)?;
        self.check_solved()
    }

    pub fn layouts(&self) -> Wide {
        self.totals.layouts
    }

    /// The number of unknown cells that touch no number.
    pub fn interior(&self) -> usize {
        self.interior
    }

    pub fn interior_probability(&self) -> f64 {
        self.totals.interior_probability
    }

    /// The frontier's cells, in groups that touch the same numbers, with their chance of a mine.
    pub fn groups(&self) -> impl Iterator<Item = (&[Cell], f64)> {
        self.graph.groups.iter().map(|group| (&self.graph.cells[group.cells()], group.probability))
    }

    /// An unknown cell's chance of a mine.
    #[cfg(any(feature = "dev", all(feature = "cli", test)))]
    pub fn probability(&self, cell: Cell) -> f64 {
        let group = self.groups().find(|(cells, _)| cells.contains(&cell));
        group.map_or(self.interior_probability(), |(_, probability)| probability)
    }

    /// The cells of each component, with the fewest and the most mines that its numbers allow.
    pub fn components(&self) -> impl Iterator<Item = (&[Cell], (usize, usize))> {
        let graph = &self.graph;
        graph.components.iter().map(|component| {
            let first = graph.groups[component.groups.start].cells().start;
            let end = graph.groups[component.groups.end - 1].cells().end;
            (&graph.cells[first..end], graph.mine_range(component))
        })
    }

    /// The fewest and the most mines that the frontier can hold.
    pub(super) fn frontier_mines(&self) -> (usize, usize) {
        let ranges = self.graph.components.iter().map(|component| self.graph.mine_range(component));
        ranges.fold((0, 0), |sum, range| (sum.0 + range.0, sum.1 + range.1))
    }

    fn build(
        &mut self,
        known: &Knowledge,
        numbers: impl Iterator<Item = Cell>,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        match known.contradiction {
            Some(number) => Err(number),
            None => self.graph.build(known, numbers, budget),
        }
        .map_err(Failure::Contradiction)
    }

    fn check_solved(&self) -> Result<(), Failure> {
        let solved = self.graph.components.iter().all(|component| component.is_solved());
        solved.then_some(()).ok_or(Failure::TooHard)
    }

    fn prove_groups(&self, known: &mut Knowledge) -> bool {
        let unknown = known.unknown();
        for (cells, probability) in self.groups() {
            if probability == 0.0 || probability == 1.0 {
                cells.iter().for_each(|&cell| known.prove(cell, probability == 1.0));
            }
        }
        known.unknown() < unknown
    }
}

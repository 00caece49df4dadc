//! Counting the layouts that fit, which gives every cell's probability and all that can be proved.
//!
//! Unknown cells that touch the same numbers form a *group*, and groups that are joined by numbers
//! form a *component*. The unknown cells that touch no number are the *interior*.
//!
//! `walk` puts each component's groups in order, `graph` turns them into layers of states, and
//! `tables` counts the paths through the layers, in the number types of `weight`.

mod graph;
mod tables;
mod walk;
mod weight;

use std::cmp::Reverse;

use self::tables::{Totals, weigh};
use super::logic::Knowledge;
use super::{Budget, Impossible};
use crate::board::{Cell, Grid};
use crate::vector::LANES;

pub use graph::{Edge, FastMap, Graph, PooledGraph};
pub use tables::Tables;
pub use weight::{WAYS, Weight, Wide, clamp_unproved, is_proof};

/// On a larger board, the components that have changed are tried alone before a whole count.
pub const SMALL_BOARD_CELLS: usize = 4096;

/// The exact count of a position.
pub struct Count {
    pub(in crate::solver) graph: PooledGraph,
    totals: Totals,
    interior: usize,
}

/// A count that ran out of budget. Its easy components are solved all the same.
pub struct Unfinished {
    pub(in crate::solver) graph: PooledGraph,
}

pub enum Failure {
    Impossible(Impossible),
    TooHard(Unfinished),
}

impl From<Impossible> for Failure {
    fn from(impossible: Impossible) -> Self {
        Self::Impossible(impossible)
    }
}

/// What came of trying to prove more.
pub enum Progress {
    Proved,
    /// Nothing more follows from the position, of which this is the count.
    Stuck(Count),
}

impl Knowledge {
    /// Counts the layouts that fit. All one-number deductions must have been made.
    pub fn count(&self, budget: &mut Budget) -> Result<Count, Failure> {
        self.count_after(None, budget)
    }

    /// The same, reusing what it can of `parent`, the count of a position that led to this one.
    pub fn count_after(
        &self,
        parent: Option<&Count>,
        budget: &mut Budget,
    ) -> Result<Count, Failure> {
        let mut graph = PooledGraph::take();
        graph.build(self, self.frontier().iter(), parent.map(|count| &*count.graph), budget)?;
        let interior = self.unknown() - graph.cells.len();
        let (fewest, most) = mine_range(self, &graph);
        let mines = usize::try_from(self.mines_left()).map_err(|_| Impossible::MineCount)?;
        if !(fewest..=most + interior).contains(&mines) {
            return Err(Impossible::MineCount.into());
        }
        match weigh(&mut graph, interior, mines, budget)? {
            Some(totals) => Ok(Count { graph, totals, interior }),
            None => Err(Failure::TooHard(Unfinished { graph })),
        }
    }

    /// Proves cells that need more than two numbers. All simpler deductions must have been made.
    pub fn prove_by_counting(&mut self, budget: &mut Budget) -> Result<Progress, Failure> {
        self.prove_by_counting_after(None, budget)
    }

    /// The same, with a `parent` as for [`count_after`](Self::count_after).
    pub fn prove_by_counting_after(
        &mut self,
        parent: Option<&Count>,
        budget: &mut Budget,
    ) -> Result<Progress, Failure> {
        if self.size().area() > SMALL_BOARD_CELLS {
            let stale = self.stale.iter().filter(|&number| self.link_count(number) > 0);
            budget.spend(self.size().area() / 64);
            let mut graph = PooledGraph::take();
            budget.share(|budget| graph.build(self, stale, None, budget))?;
            self.stale.clear();
            if graph.prove_without_mine_count(self) {
                return Ok(Progress::Proved);
            }
        }
        match budget.share(|budget| self.count_after(parent, budget)) {
            Ok(count) => Ok(count.into_progress(self)),
            Err(Failure::TooHard(mut unfinished)) => {
                let has_proved = unfinished.graph.prove_without_mine_count(self);
                if has_proved { Ok(Progress::Proved) } else { Err(Failure::TooHard(unfinished)) }
            }
            Err(impossible) => Err(impossible),
        }
    }

    /// Each cell's chance of a mine, with `unknown` for every unknown cell, and NaN if open or wall.
    pub fn even_odds(&self, unknown: f64) -> Grid<f64> {
        Grid::from_values(self.map_facts([unknown, 1.0, 0.0, f64::NAN, f64::NAN]))
    }
}

impl Count {
    pub fn layouts(&self) -> Wide {
        self.totals.layouts
    }

    /// A measure of the work that it took. Counts of similar positions will take about as much.
    pub fn edges(&self) -> usize {
        self.graph.edges.len()
    }

    /// The chance of a mine in the safest unknown cell.
    pub fn least_probability(&self) -> f64 {
        let interior = (self.interior > 0).then(|| self.interior_probability());
        self.groups().map(|(_, probability)| probability).chain(interior).fold(1.0, f64::min)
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
        self.graph.probabilities()
    }

    /// The cells of each component, with the fewest and the most mines that its numbers allow.
    pub fn components(&self) -> impl Iterator<Item = (&[Cell], (usize, usize))> {
        let graph = &*self.graph;
        graph.components.iter().map(|part| (graph.cells_of(part), graph.solved_range(part)))
    }

    /// The chance of a mine in a cell that was unknown when it was counted.
    pub fn probability(&self, cell: Cell) -> f64 {
        let group = self.groups().find(|(cells, _)| cells.contains(&cell));
        group.map_or(self.interior_probability(), |(_, probability)| probability)
    }

    /// Each cell's chance of a mine: NaN if it is open or wall.
    pub fn probabilities(&self, known: &Knowledge) -> Grid<f64> {
        self.with_groups(known.even_odds(self.interior_probability()), |risk| risk)
    }

    /// Each cell's chance of never showing a number, because it is a mine or wall. The grid is
    /// padded with zeros, so that a vector can be loaded from any cell.
    pub fn blindness(&self, known: &Knowledge) -> Grid<f32> {
        let mut values = known.map_facts([self.interior_probability() as f32, 1.0, 0.0, 0.0, 1.0]);
        values.extend([0.0; LANES]);
        self.with_groups(Grid::from_values(values), |risk| risk as f32)
    }

    fn with_groups<T: Copy>(&self, mut grid: Grid<T>, convert: impl Fn(f64) -> T) -> Grid<T> {
        for (cells, probability) in self.groups() {
            cells.iter().for_each(|&cell| grid[cell] = convert(probability));
        }
        grid
    }

    /// Tells `known` what the count proved, and returns whether that was anything.
    pub fn prove(&self, known: &mut Knowledge) -> bool {
        let probability = self.interior_probability();
        let interior_is_certain = self.interior > 0 && is_proof(probability);
        if interior_is_certain {
            known.prove_interior(probability == 1.0);
        }
        self.graph.prove(known) || interior_is_certain
    }

    /// Like [`prove`](Self::prove), but hands the count back if it proved nothing.
    pub fn into_progress(self, known: &mut Knowledge) -> Progress {
        if self.prove(known) { Progress::Proved } else { Progress::Stuck(self) }
    }
}

/// The fewest and the most mines in a graph's cells. They are tight if every component is solved.
pub fn mine_range(known: &Knowledge, graph: &Graph) -> (usize, usize) {
    let (mut fewest, mut most) = (0, 0);
    let mut hard_numbers = Vec::new();
    for component in &graph.components {
        if component.is_solved() {
            let range = graph.solved_range(component);
            fewest += range.0;
            most += range.1;
        } else {
            most += graph.cells_of(component).len();
            hard_numbers.extend(graph.numbers_of(component));
        }
    }
    if !hard_numbers.is_empty() {
        let mines = |number| known.need(number) as usize;
        let safe_cells = |number| usize::from(known.link_count(number)) - mines(number);
        fewest += disjoint_sum(known, &mut hard_numbers, mines);
        most -= disjoint_sum(known, &mut hard_numbers, safe_cells);
    }
    (fewest, most)
}

/// Adds up `demand`, a count of mines or of safe cells, over numbers that share no cell, so that
/// no cell is counted twice. It first picks the numbers that demand the most from the fewest cells.
fn disjoint_sum(known: &Knowledge, numbers: &mut [Cell], demand: impl Fn(Cell) -> usize) -> usize {
    numbers.sort_by_cached_key(|&number| {
        Reverse(1024 * demand(number).pow(2) / usize::from(known.link_count(number)))
    });
    let mut used = Grid::filled(known.size(), false);
    let mut sum = 0;
    for &number in &*numbers {
        if known.links(number).all(|cell| !used[cell]) {
            known.links(number).for_each(|cell| used[cell] = true);
            sum += demand(number);
        }
    }
    sum
}

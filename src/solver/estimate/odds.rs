//! Probabilities for a position that is too hard to count.
//!
//! The mine count is replaced by *odds* of a mine that are the same in every cell, which makes the
//! components independent. Solved ones are then weighed exactly, and the others a window at a time.
//! Each round corrects the odds so that the expected mines add up.

use super::window::Sweep;
use crate::board::{Cell, Grid};
use crate::solver::Impossible;
use crate::solver::count::{
    Edge, Graph, Unfinished, WAYS, Weight, Wide, clamp_unproved, is_proof, mine_range,
};
use crate::solver::logic::{Fact, Knowledge};

/// The most that the odds, or a correction to them, may differ from 1.
const EXTREME: f64 = 1e6;
/// Rounds stop once they have taken this many steps, or once a correction is this close to 1.
const STEPS: usize = 200_000_000;
const CLOSE_ENOUGH: f64 = 0.01;
const MOST_ROUNDS: usize = 40;

impl Unfinished {
    /// Each cell's estimated chance of a mine: NaN if it is open or wall. 0 and 1 are still proofs.
    /// `known` may have learned more since the count, but must have no deductions pending.
    pub fn estimate(mut self, known: &Knowledge) -> Result<Grid<f64>, Impossible> {
        let mines = usize::try_from(known.mines_left()).map_err(|_| Impossible::MineCount)?;
        let safe_cells = known.unknown().checked_sub(mines).ok_or(Impossible::MineCount)?;
        let unknown: Vec<_> = known.unknown_cells().collect();
        self.graph.find_certain_groups();

        let mut odds = prior_odds(mines, safe_cells);
        let (mut rounds, mut steps) = (0, 0);
        loop {
            let mut probabilities = self.weigh(known, odds, &mut steps)?;
            let correction = match_mine_count(&mut probabilities, &unknown, mines);
            rounds += 1;
            if (correction - 1.0).abs() < CLOSE_ENOUGH || steps > STEPS || rounds == MOST_ROUNDS {
                return Ok(probabilities);
            }
            odds = (odds * correction).clamp(1.0 / EXTREME, EXTREME);
        }
    }

    /// Every cell's probability, if each mine multiplies a layout's weight by `odds`.
    fn weigh(
        &mut self,
        known: &Knowledge,
        odds: f64,
        steps: &mut usize,
    ) -> Result<Grid<f64>, Impossible> {
        let mut probabilities = known.even_odds(odds / (1.0 + odds));
        let mut sweep = Sweep::new(known.size(), &self.graph);
        while let Some(mut window) = sweep.next(known)? {
            weigh_solved(&mut window.graph, odds);
            for (cell, probability) in window.tile_probabilities() {
                probabilities[cell] = probability;
            }
        }
        let graph = &mut *self.graph;
        weigh_solved(graph, odds);
        for component in graph.components.iter().filter(|component| component.is_solved()) {
            for group in &graph.groups[component.groups.clone()] {
                for &cell in &graph.cells[group.cells()] {
                    probabilities[cell] = group.probability;
                }
            }
        }
        *steps += sweep.steps_taken + 8 * graph.edges.len() + 16 * known.size().area();
        Ok(probabilities)
    }

    /// Proves the interior safe if the frontier needs all the mines that are left, or proves it
    /// mines if the frontier needs all the safe cells. `known` must not have changed since the count.
    pub fn prove_interior(&self, known: &mut Knowledge) {
        let (fewest, most) = mine_range(known, &self.graph);
        let mines = known.mines_left() as usize;
        let interior = known.unknown() - self.graph.cells.len();
        if mines == fewest || mines == most + interior {
            known.prove_interior(mines != fewest);
        }
    }
}

impl Knowledge {
    /// A hidden cell's risk by the numbers near it alone, at a cost that does not grow with the board.
    /// The position must be possible, and have no deductions pending.
    pub fn local_risk(&self, cell: Cell) -> f64 {
        if !self.is_unknown(cell) {
            return f64::from(self.fact(cell) == Fact::Mine);
        }
        let mines = self.mines_left() as usize;
        let odds = prior_odds(mines, self.unknown() - mines);
        if let Ok(Some(mut window)) = Sweep::around(self.size(), cell).next(self) {
            weigh_solved(&mut window.graph, odds);
            if let Some((_, risk)) = window.tile_probabilities().find(|&(at, _)| at == cell) {
                return risk;
            }
        }
        odds / (1.0 + odds)
    }
}

fn prior_odds(mines: usize, safe_cells: usize) -> f64 {
    ((mines + 1) as f64 / (safe_cells + 1) as f64).clamp(1.0 / EXTREME, EXTREME)
}

/// Multiplies the odds of all `cells` by the factor that makes their probabilities add up to `mines`,
/// and returns that factor. It is found by bisection.
fn match_mine_count(probabilities: &mut Grid<f64>, cells: &[Cell], mines: usize) -> f64 {
    let scaled = |p: f64, factor: f64| p * factor / (p * factor + (1.0 - p));
    let (mut low, mut high) = (1.0 / EXTREME, EXTREME);
    for _ in 0..40 {
        let middle = f64::sqrt(low * high);
        let expected: f64 = cells.iter().map(|&cell| scaled(probabilities[cell], middle)).sum();
        if expected < mines as f64 {
            low = middle;
        } else {
            high = middle;
        }
    }
    for &cell in cells {
        if !is_proof(probabilities[cell]) {
            probabilities[cell] = clamp_unproved(scaled(probabilities[cell], high));
        }
    }
    high
}

/// Gives the unproved groups of each solved component their probabilities, by the forward-backward
/// algorithm, where each mine multiplies a path's weight by `odds`.
fn weigh_solved(graph: &mut Graph, odds: f64) {
    let mut powers = [1.0; 9];
    for mines in 1..powers.len() {
        powers[mines] = powers[mines - 1] * odds;
    }
    let weight = |cells: usize, edge: &Edge| {
        let mines = usize::from(edge.mines);
        Wide::from(WAYS[cells][mines] * powers[mines])
    };
    // The weight of all paths from the first state to each, and from each to the last.
    let mut forward = vec![Wide::ZERO; graph.states.len()];
    let mut backward = forward.clone();
    for component in graph.components.iter().filter(|component| component.is_solved()) {
        let (first, last) = (component.states.start, component.states.end - 1);
        let groups = &mut graph.groups[component.groups.clone()];
        forward[first] = Wide::from(1.0);
        for group in groups.iter() {
            for edge in &graph.edges[group.edges()] {
                let (from, to) = (edge.from as usize, edge.to as usize);
                forward[to] = forward[to] + forward[from] * weight(group.len(), edge);
            }
        }
        backward[last] = Wide::from(1.0);
        for group in groups.iter_mut().rev() {
            let mut mines = Wide::ZERO;
            for edge in &graph.edges[group.edges()] {
                let (from, to) = (edge.from as usize, edge.to as usize);
                let onward = weight(group.len(), edge) * backward[to];
                backward[from] = backward[from] + onward;
                mines = mines + forward[from] * onward * Wide::from(f64::from(edge.mines));
            }
            if !is_proof(group.probability) {
                group.probability = clamp_unproved(mines.over(forward[last]) / group.len() as f64);
            }
        }
    }
}

//! Probabilities for a position that is too hard to count.
//!
//! The mine count is replaced by *odds* of a mine that are the same in every cell, which makes the
//! components independent. Solved ones are then weighed exactly, and the others by belief
//! propagation. Each round corrects the odds so that the expected mines add up.

use super::graph::{Component, Edge, Graph};
use super::weight::{WAYS, Weight};
use super::{Counter, Knowledge, Wide, clamp_unproved};
use crate::board::{Cell, Grid};

/// Bounds every ratio, so that no product of them leaves the range of an `f64`.
const EXTREME: f64 = 1e6;

impl Counter {
    /// Turns a count that was too hard into estimates. A probability of 0 or 1 is still a proof.
    pub fn estimate(&mut self, known: &Knowledge) {
        let mines = known.mines_left() as usize;
        let (fewest, most) = self.frontier_mines();
        self.totals.interior_probability = match mines {
            _ if mines == fewest => 0.0,
            _ if mines == most + self.interior => 1.0,
            _ => 0.5,
        };
        self.graph.find_certain_groups();

        let work = self.graph.edges.len() + 16 * self.graph.cells.len();
        let rounds = (40_000_000 / (work + 1)).clamp(3, 40);
        let mut beliefs = Beliefs::new(known, &self.graph);
        let mut odds = bounded(mines as f64 / (known.unknown() - mines) as f64);
        for _ in 0..rounds {
            weigh_solved(&mut self.graph, odds);
            beliefs.propagate(known, &mut self.graph, odds);
            set_unproved(&mut self.totals.interior_probability, odds / (1.0 + odds));
            odds = bounded(odds * self.match_mine_count(mines));
        }
    }

    /// Multiplies every cell's odds by the factor that makes the probabilities add up to `mines`,
    /// and returns it.
    fn match_mine_count(&mut self, mines: usize) -> f64 {
        let scaled = |p: f64, factor: f64| p * factor / (p * factor + (1.0 - p));
        let mut factor = 1.0;
        let (mut low, mut high) = (1.0 / EXTREME, EXTREME);
        for _ in 0..40 {
            factor = f64::sqrt(low * high);
            let frontier = self.groups().map(|(cells, p)| cells.len() as f64 * scaled(p, factor));
            let interior = self.interior as f64 * scaled(self.interior_probability(), factor);
            *if frontier.sum::<f64>() + interior < mines as f64 { &mut low } else { &mut high } =
                factor;
        }
        let frontier = self.graph.groups.iter_mut().map(|group| &mut group.probability);
        for probability in frontier.chain([&mut self.totals.interior_probability]) {
            set_unproved(probability, scaled(*probability, factor));
        }
        factor
    }
}

fn bounded(ratio: f64) -> f64 {
    if ratio.is_nan() { 1.0 } else { ratio.clamp(1.0 / EXTREME, EXTREME) }
}

fn set_unproved(probability: &mut f64, estimate: f64) {
    if *probability != 0.0 && *probability != 1.0 {
        *probability = clamp_unproved(estimate);
    }
}

/// Weighs the paths through each solved component, with each mine worth `odds`.
fn weigh_solved(graph: &mut Graph, odds: f64) {
    let mut powers = [1.0; 9];
    (1..9).for_each(|mines| powers[mines] = powers[mines - 1] * odds);
    let weight = |cells: usize, edge: &Edge| {
        Wide::from(WAYS[cells][usize::from(edge.mines)] * powers[usize::from(edge.mines)])
    };
    let mut forward = vec![Wide::ZERO; graph.states.len()];
    let mut backward = forward.clone();
    for component in graph.components.iter().filter(|component| component.is_solved()) {
        let groups = &mut graph.groups[component.groups.clone()];
        forward[component.states.start] = Wide::from(1.0);
        backward[component.states.end - 1] = Wide::from(1.0);
        for group in groups.iter() {
            for edge in &graph.edges[group.edges()] {
                let (from, to) = (edge.from as usize, edge.to as usize);
                forward[to] = forward[to] + forward[from] * weight(group.len(), edge);
            }
        }
        let total = forward[component.states.end - 1];
        for group in groups.iter_mut().rev() {
            let mut mines = 0.0;
            for edge in &graph.edges[group.edges()] {
                let (from, to) = (edge.from as usize, edge.to as usize);
                let finish = weight(group.len(), edge) * backward[to];
                backward[from] = backward[from] + finish;
                mines += (forward[from] * finish).over(total) * f64::from(edge.mines);
            }
            let estimate = mines / group.len() as f64;
            set_unproved(&mut group.probability, estimate);
        }
    }
}

/// Belief propagation over the components that are not solved.
struct Beliefs {
    /// Each number, with the factor by which it multiplies the odds of each of its cells.
    messages: Vec<(Cell, [f64; 8])>,
    /// The product of the messages to each cell.
    evidence: Grid<f64>,
}

impl Beliefs {
    fn new(known: &Knowledge, graph: &Graph) -> Self {
        let numbers =
            unsolved(&graph.components).flat_map(|part| &graph.walk.seen()[part.numbers.clone()]);
        let messages = numbers.map(|&number| (number, [1.0; 8])).collect();
        Self { messages, evidence: Grid::filled(known.size(), 1.0) }
    }

    fn propagate(&mut self, known: &Knowledge, graph: &mut Graph, odds: f64) {
        for (number, messages) in &mut self.messages {
            let need = known.need(*number) as usize;
            let mut incoming = [0.0; 8];
            for (at, cell) in known.links(*number).enumerate() {
                incoming[at] = bounded(odds * self.evidence[cell] / messages[at]);
            }
            let incoming = &incoming[..known.link_count(*number).into()];
            for (at, cell) in known.links(*number).enumerate() {
                // The weight of the other cells, by the mines that they hold.
                let mut others = [0.0; 9];
                others[0] = 1.0;
                for odds in incoming[..at].iter().chain(&incoming[at + 1..]) {
                    (1..=need).rev().for_each(|mines| others[mines] += others[mines - 1] * odds);
                }
                // Going only half way keeps loops in the graph from oscillating.
                let message = f64::sqrt(messages[at] * bounded(others[need - 1] / others[need]));
                self.evidence[cell] *= message / messages[at];
                messages[at] = message;
            }
        }
        for component in unsolved(&graph.components) {
            for group in &mut graph.groups[component.groups.clone()] {
                let odds = bounded(odds * self.evidence[graph.cells[group.cells().start]]);
                group.probability = odds / (1.0 + odds);
            }
        }
    }
}

fn unsolved(components: &[Component]) -> impl Iterator<Item = &Component> {
    components.iter().filter(|component| !component.is_solved())
}

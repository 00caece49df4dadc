//! How few and how many mines the frontier can hold.

use std::cmp::Reverse;

use super::graph::Graph;
use crate::board::{Cell, Grid};
use crate::solver::logic::Knowledge;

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

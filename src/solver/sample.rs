//! Draws random layouts that fit a position, all equally likely.
//!
//! Counting builds a [`Graph`] whose paths are the ways to satisfy the numbers, and records how many
//! ways reach each state with each number of mines. A sample walks the graph backward, and chooses
//! each edge in proportion to the ways that lead through it. So no draw is ever rejected.

use std::ops::Range;

use super::count::{Count, Edge, Graph, Tables, WAYS, Weight, Wide};
use super::logic::{Fact, Knowledge};
use super::reasoner::Odds;
use crate::board::{Cell, Layout, Position};
use crate::error::{Result, refuse};
use crate::rng::Stream;

/// An endless supply of layouts, each drawn uniformly from all that fit a position.
///
/// ```
/// let position = minewire::Position::parse(".1...", 1)?;
/// for layout in position.samples("seed")?.take(10) {
///     assert!(layout.is_mine(0, 0) != layout.is_mine(2, 0));
/// }
/// # Ok::<(), minewire::Error>(())
/// ```
#[derive(Clone)]
pub struct Samples {
    stream: Stream,
    /// The mines that are proved.
    proved_mines: Layout,
    mines_left: usize,
    tables: Tables<Wide>,
    layout_count: Wide,
    /// Each component's last state, and its groups as ranges of `frontier`.
    components: Vec<(usize, Vec<Range<usize>>)>,
    frontier: Vec<Cell>,
    interior: Vec<Cell>,
    /// The graph's edges, sorted by the state that they lead to, and the index of each state's first.
    edges: Vec<Edge>,
    first_edge: Vec<u32>,
    /// For each of `tables.factors`, how many mines it has in this sample, above its `fewest`.
    chosen: Vec<usize>,
}

impl Position {
    /// Draws layouts that fit. The same seed gives the same ones, within a release.
    ///
    /// Fails if no layout fits, if the position is too hard to count, or past 2^20 cells.
    pub fn samples(&self, seed: &str) -> Result<Samples> {
        let (known, Odds::Exact(count)) = self.assess()? else {
            refuse!(
                LimitExceeded,
                "the position is too hard to count, so no exact sample can be drawn from it"
            );
        };
        // A game's seed cannot contain a space, so no game is dealt from this stream.
        Ok(Samples::new(&count, &known, Stream::new(&format!("sample {seed}"))))
    }
}

impl Samples {
    /// `count` must be that of `known` as it is now.
    pub(crate) fn new(count: &Count, known: &Knowledge, stream: Stream) -> Self {
        let (graph, size): (&Graph, _) = (&count.graph, known.size());
        let is_mine = size.cells().map(|cell| known.fact(cell) == Fact::Mine);
        let proved_mines = Layout::from_flags(size, is_mine);
        let mines_left = known.mines_left() as usize;
        let tables = Tables::forward_only(graph, count.interior(), mines_left);

        let mut edges = graph.edges.clone();
        edges.sort_by_key(|edge| edge.to);
        let first_edge = (0..=graph.states.len() as u32)
            .map(|state| edges.partition_point(|edge| edge.to < state) as u32)
            .collect();
        let components = graph.components.iter().map(|component| {
            let groups = graph.groups[component.groups.clone()].iter().map(|group| group.cells());
            (component.states.end - 1, groups.collect())
        });
        Self {
            stream,
            proved_mines,
            mines_left,
            chosen: vec![0; tables.factors.len()],
            tables,
            layout_count: count.layouts(),
            components: components.collect(),
            frontier: graph.cells.clone(),
            interior: size.cells().filter(|&cell| known.is_interior(cell)).collect(),
            edges,
            first_edge,
        }
    }

    pub(crate) fn draw(&mut self) -> Layout {
        let mut layout = self.proved_mines.clone();
        let interior_mines = self.mines_left - self.share_out_mines();
        for component in 0..self.components.len() {
            self.fill_component(component, &mut layout);
        }
        scatter(&mut self.interior, interior_mines, &mut self.stream, &mut layout);
        layout
    }

    /// Chooses how many mines each component holds, and returns their total.
    ///
    /// `factors` is a binary tree: first the components, then products of pairs, and last the root,
    /// which is the whole frontier. Each product's mines are split between its two factors.
    fn share_out_mines(&mut self) -> usize {
        let Tables { factors, forward, backward, .. } = &self.tables;
        let (root, first_product) = (factors.len() - 1, factors.len().div_ceil(2));
        // At the root, `backward` holds the ways to put the other mines in the interior.
        let with_interior = factors[root].range().map(|at| forward[at] * backward[at]);
        self.chosen[root] = pick(with_interior, self.layout_count, &mut self.stream);
        for product in (first_product..factors.len()).rev() {
            let (a, b) = (2 * (product - first_product), 2 * (product - first_product) + 1);
            let (ways_a, ways_b) = (&forward[factors[a].range()], &forward[factors[b].range()]);
            let sum = self.chosen[product];
            let least = sum.saturating_sub(ways_b.len() - 1);
            let splits =
                (least..=sum.min(ways_a.len() - 1)).map(|at| ways_a[at] * ways_b[sum - at]);
            let total = forward[factors[product].range()][sum];
            self.chosen[a] = least + pick(splits, total, &mut self.stream);
            self.chosen[b] = sum - self.chosen[a];
        }
        factors[root].fewest as usize + self.chosen[root]
    }

    fn fill_component(&mut self, component: usize, layout: &mut Layout) {
        let (mut state, groups) = (self.components[component].0, &self.components[component].1);
        let mut mines = self.tables.polynomials[state].fewest as usize + self.chosen[component];
        for group in groups.iter().rev() {
            let (first, end) = (self.first_edge[state], self.first_edge[state + 1]);
            let edges = &self.edges[first as usize..end as usize];
            let ways = |edge: &Edge| {
                let here = usize::from(edge.mines);
                let Some(before) = mines.checked_sub(here) else { return Wide::ZERO };
                self.tables.ways(edge.from as usize, before) * Wide::from(WAYS[group.len()][here])
            };
            let mut edge = edges[0];
            if edges.len() > 1 {
                let total = self.tables.ways(state, mines);
                edge = edges[pick(edges.iter().map(ways), total, &mut self.stream)];
            }
            scatter(&mut self.frontier[group.clone()], edge.mines.into(), &mut self.stream, layout);
            (state, mines) = (edge.from as usize, mines - usize::from(edge.mines));
        }
    }
}

impl Iterator for Samples {
    type Item = Layout;

    fn next(&mut self) -> Option<Layout> {
        Some(self.draw())
    }
}

impl std::fmt::Debug for Samples {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Samples").finish_non_exhaustive()
    }
}

/// Draws an index into `weights`. The chance of each is its weight divided by `total`.
fn pick(weights: impl Iterator<Item = Wide>, total: Wide, stream: &mut Stream) -> usize {
    let (mut left, mut chosen) = (stream.fraction(), 0);
    // If rounding leaves something over, the last index whose weight is not zero is chosen.
    for (place, weight) in weights.enumerate().filter(|(_, weight)| !weight.is_zero()) {
        (left, chosen) = (left - weight.over(total), place);
        if left < 0.0 {
            break;
        }
    }
    chosen
}

/// Lays mines on some of `cells`, all equally likely, by a partial Fisher-Yates shuffle.
fn scatter(cells: &mut [Cell], mines: usize, stream: &mut Stream, layout: &mut Layout) {
    for laid in 0..mines {
        cells.swap(laid, laid + stream.below(cells.len() - laid));
        layout.toggle(cells[laid]);
    }
}

//! Counts the layouts through a [`Graph`], and with them every group's probability.
//!
//! A forward pass gives each state a polynomial, whose coefficient `k` is the number of ways to
//! reach that state with `k` mines. The components' polynomials are multiplied in pairs until one is
//! left, the *root*, and each of its coefficients is combined with the ways to fill the interior.
//! A backward pass then goes through the same steps in reverse, counting the ways to finish.

use std::cell::RefCell;
use std::ops::Range;

use super::graph::{Graph, MOST_ITEMS_KEPT, State};
use super::weight::{F64_CELLS, MOST_FACTORIAL, WAYS, Weight, Wide, choose, clamp_unproved};
use crate::solver::{Budget, Impossible};

/// The steps that it costs to keep a coefficient, forward and backward.
const COEFFICIENT_STEPS: u64 = 24;

/// What a count says of the board as a whole.
pub struct Totals {
    pub layouts: Wide,
    /// The chance of a mine in a cell that touches no number.
    pub interior_probability: f64,
}

/// Where a polynomial's coefficients are in the tables. The first one is for `fewest` mines.
#[derive(Clone, Copy)]
pub struct Polynomial {
    start: u32,
    len: u32,
    pub fewest: u32,
}

impl Polynomial {
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    /// Where the coefficients of `from` land in this polynomial after `mines` more mines.
    fn image(self, from: Self, mines: u32) -> Range<usize> {
        let start = (self.start + from.fewest + mines - self.fewest) as usize;
        start..start + from.len as usize
    }
}

/// Gives each group its probability, from the cells and mines that are left. `None` if a component
/// is unsolved, or the budget does not cover the work.
pub fn weigh(
    graph: &mut Graph,
    interior: usize,
    mines: usize,
    budget: &mut Budget,
) -> Result<Option<Totals>, Impossible> {
    // Like graphs, the tables are reused, to save allocating them.
    thread_local! {
        static SMALL: RefCell<Tables<f64>> = const { RefCell::new(Tables::EMPTY) };
        static LARGE: RefCell<Tables<Wide>> = const { RefCell::new(Tables::EMPTY) };
    }
    if !graph.is_solved() {
        Ok(None)
    } else if graph.cells.len() + interior <= F64_CELLS {
        SMALL.with_borrow_mut(|tables| tables.weigh(graph, interior, mines, budget))
    } else {
        LARGE.with_borrow_mut(|tables| tables.weigh(graph, interior, mines, budget))
    }
}

/// The coefficients of all the polynomials, forward and backward.
#[derive(Clone)]
pub struct Tables<W> {
    /// One for each state.
    pub polynomials: Vec<Polynomial>,
    /// The polynomials to multiply: entries `2n` and `2n + 1` make the `n`th product.
    pub factors: Vec<Polynomial>,
    pub forward: Vec<W>,
    pub backward: Vec<W>,
}

impl Tables<Wide> {
    /// For a graph that has been counted: the forward tables, and the root's ways to finish.
    pub fn forward_only(graph: &Graph, interior: usize, mines: usize) -> Self {
        let mut tables = Self::EMPTY;
        let root = tables.lay_out(graph, &mut Budget::new(u64::MAX)).expect("there is no limit");
        tables.run_forward(graph);
        tables.meet_interior(root, interior, mines);
        tables
    }

    /// The ways to reach a state with this many mines.
    pub fn ways(&self, state: usize, mines: usize) -> Wide {
        let polynomial = self.polynomials[state];
        let place = mines.wrapping_sub(polynomial.fewest as usize);
        self.forward[polynomial.range()].get(place).copied().unwrap_or(Wide::ZERO)
    }
}

impl<W: Weight> Tables<W> {
    const EMPTY: Self =
        Self { polynomials: vec![], factors: vec![], forward: vec![], backward: vec![] };

    fn weigh(
        &mut self,
        graph: &mut Graph,
        interior: usize,
        mines: usize,
        budget: &mut Budget,
    ) -> Result<Option<Totals>, Impossible> {
        let Some(root) = self.lay_out(graph, budget) else { return Ok(None) };
        self.run_forward(graph);
        let totals = self.meet_interior(root, interior, mines);
        if totals.is_some() {
            budget.spend(if interior > MOST_FACTORIAL { mines } else { 0 });
            self.run_backward(graph);
        }
        if self.forward.capacity() > MOST_ITEMS_KEPT {
            *self = Self::EMPTY;
        }
        totals.map(Some).ok_or(Impossible::MineCount)
    }

    /// Places every polynomial and returns the root, if the budget covers the work.
    fn lay_out(&mut self, graph: &Graph, budget: &mut Budget) -> Option<Polynomial> {
        let mut end = 0_u64;
        let mut place = |state: State| {
            let start = end as u32;
            end += state.span() as u64;
            Polynomial { start, len: state.span() as u32, fewest: state.fewest }
        };
        self.polynomials.clear();
        self.polynomials.extend(graph.states.iter().map(|&state| place(state)));
        self.factors.clear();
        self.factors
            .extend(graph.components.iter().map(|part| self.polynomials[part.states.end - 1]));
        if self.factors.is_empty() {
            self.factors.push(place(State::default()));
        }
        let mut products = 0;
        for pair in 0..self.factors.len() - 1 {
            let (a, b) = (self.factors[2 * pair], self.factors[2 * pair + 1]);
            let fewest = a.fewest + b.fewest;
            self.factors.push(place(State { fewest, most: fewest + a.len + b.len - 2 }));
            products += u64::from(a.len) * u64::from(b.len);
        }
        if !budget.afford(end * COEFFICIENT_STEPS + 2 * products) {
            return None;
        }
        for coefficients in [&mut self.forward, &mut self.backward] {
            coefficients.clear();
            coefficients.resize(end as usize, W::ZERO);
        }
        self.factors.last().copied()
    }

    /// Each product with its two factors, in the order in which they can be computed.
    fn products(factors: &[Polynomial]) -> impl DoubleEndedIterator<Item = [Polynomial; 3]> {
        let first_product = factors.len().div_ceil(2);
        let pairs = factors.chunks_exact(2).zip(&factors[first_product..]);
        pairs.map(|(pair, &product)| [pair[0], pair[1], product])
    }

    fn run_forward(&mut self, graph: &Graph) {
        self.forward[0] = W::from(1.0);
        for component in &graph.components {
            self.forward[self.polynomials[component.states.start].start as usize] = W::from(1.0);
        }
        for group in &graph.groups {
            let ways = &WAYS[group.len()];
            for edge in &graph.edges[group.edges()] {
                let from = self.polynomials[edge.from as usize];
                let image = self.polynomials[edge.to as usize].image(from, edge.mines.into());
                let ways = W::from(ways[usize::from(edge.mines)]);
                add_scaled(&mut self.forward, image.start, from.range(), ways);
            }
        }
        for [a, b, product] in Self::products(&self.factors) {
            for (shift, at) in a.range().enumerate() {
                let scale = self.forward[at];
                add_scaled(&mut self.forward, product.start as usize + shift, b.range(), scale);
            }
        }
    }

    /// Gives the root the ways to put the other mines in the interior. `None` if nothing fits.
    fn meet_interior(&mut self, root: Polynomial, interior: usize, mines: usize) -> Option<Totals> {
        let (mut layouts, mut with_mine, mut without) = (W::ZERO, W::ZERO, W::ZERO);
        let mut previous = None;
        for (used, at) in (root.fewest as usize..=mines).zip(root.range()) {
            let left = mines - used;
            if left > interior {
                continue;
            }
            // Each binomial coefficient after the first follows from the one before it.
            let ways = match previous {
                Some(ways) => ways * W::from((left + 1) as f64 / (interior - left) as f64),
                None => W::from(choose(interior, left)),
            };
            previous = Some(ways);
            self.backward[at] = ways;
            let weight = self.forward[at] * ways;
            layouts = layouts + weight;
            with_mine = with_mine + weight * W::from(left as f64);
            without = without + weight * W::from((interior - left) as f64);
        }
        let interior_probability = probability(with_mine, without);
        (!layouts.is_zero()).then(|| Totals { layouts: layouts.into(), interior_probability })
    }

    fn run_backward(&mut self, graph: &mut Graph) {
        let (forward, backward) = (&self.forward[..], &mut self.backward[..]);
        for [a, b, product] in Self::products(&self.factors).rev() {
            for (shift, at) in a.range().enumerate() {
                let image = product.start as usize + shift;
                backward[at] = pull_back(forward, backward, image, b.range(), forward[at]);
            }
        }
        for group in graph.groups.iter_mut().rev() {
            let (mut with_mine, mut without) = (W::ZERO, W::ZERO);
            for edge in &graph.edges[group.edges()] {
                let from = self.polynomials[edge.from as usize];
                let image = self.polynomials[edge.to as usize].image(from, edge.mines.into());
                let ways = W::from(WAYS[group.len()][usize::from(edge.mines)]);
                let weight = pull_back(forward, backward, image.start, from.range(), ways) * ways;
                with_mine = with_mine + weight * W::from(f64::from(edge.mines));
                without = without + weight * W::from(f64::from(group.len() as u8 - edge.mines));
            }
            group.probability = probability(with_mine, without);
        }
    }
}

/// Adds `scale` times the coefficients at `source` to the later ones that start at `image`.
#[inline]
fn add_scaled<W: Weight>(coefficients: &mut [W], image: usize, source: Range<usize>, scale: W) {
    let (earlier, later) = coefficients.split_at_mut(image);
    for (sum, &term) in later.iter_mut().zip(&earlier[source]) {
        *sum = *sum + term * scale;
    }
}

/// The reverse of [`add_scaled`]: passes the ways to finish from `image` back to `source`, and
/// returns the layouts that pass through both, before scaling.
#[inline]
fn pull_back<W: Weight>(
    forward: &[W],
    backward: &mut [W],
    image: usize,
    source: Range<usize>,
    scale: W,
) -> W {
    let (earlier, later) = backward.split_at_mut(image);
    let mut layouts = W::ZERO;
    let ends = earlier[source.clone()].iter_mut().zip(&forward[source]);
    for ((backward, &forward), &finish) in ends.zip(&*later) {
        *backward = *backward + finish * scale;
        layouts = layouts + forward * finish;
    }
    layouts
}

fn probability<W: Weight>(with_mine: W, without: W) -> f64 {
    match (with_mine.is_zero(), without.is_zero()) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => clamp_unproved(with_mine.over(with_mine + without)),
    }
}

//! Probabilities and proofs for a position that is too hard to count.
//!
//! The mine count is replaced by *odds* of a mine that are the same in every cell, which makes the
//! components independent. Solved ones are then weighed exactly, and the others a window at a time.
//! Each round corrects the odds so that the expected mines add up.
//!
//! The board is cut into tiles. A tile's *window* is the numbers within some margin of it, with all
//! others covered up. A cell that those numbers prove is proved on the whole board too. Their
//! probabilities are right for a player who sees only the window, so they are not overconfident.

use std::ops::Range;

use super::count::{
    Edge, Graph, PooledGraph, Unfinished, WAYS, Weight, Wide, clamp_unproved, is_proof, mine_range,
};
use super::logic::{Fact, Knowledge, Logic};
use super::{Budget, Impossible};
use crate::board::{Cell, Grid, Size};
use crate::notation::Point;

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

const TILE_SIDE: usize = 4;
/// Numbers further away than this have next to no bearing on a tile.
const WIDEST_MARGIN: usize = 6;
/// The steps that one pass over the tiles shares among them.
const SWEEP_STEPS: u64 = 100_000_000;
/// The fewest and the most steps that one tile gets.
const TILE_STEPS: Range<u64> = 15_000..2_000_000;

/// A rectangle of cells.
#[derive(Clone)]
struct Block {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Block {
    fn grown(&self, margin: usize, size: Size) -> Self {
        let grow = |range: &Range<usize>, limit: usize| {
            range.start.saturating_sub(margin)..limit.min(range.end + margin)
        };
        Self { columns: grow(&self.columns, size.width()), rows: grow(&self.rows, size.height()) }
    }

    fn contains(&self, (x, y): Point) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    /// Turns a cell of this block, seen as a board of `own_size`, into a cell of the real board.
    fn board_cell(&self, cell: Cell, own_size: Size, board_size: Size) -> Cell {
        let (x, y) = own_size.xy(cell);
        board_size.cell(self.columns.start + x, self.rows.start + y)
    }

    fn places(&self) -> impl Iterator<Item = Point> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y)))
    }
}

/// The numbers near one tile, solved as a small board of their own.
pub struct Window {
    pub graph: PooledGraph,
    tile: Block,
    /// Where the small board lies on the real one.
    frame: Block,
    frame_size: Size,
    board_size: Size,
}

impl Window {
    fn new(
        known: &Knowledge,
        tile: &Block,
        margin: usize,
        budget: &mut Budget,
    ) -> Result<Self, Impossible> {
        let board_size = known.size();
        let (numbers, frame) = (tile.grown(margin, board_size), tile.grown(margin + 1, board_size));
        let frame_size = Size::new(frame.columns.len(), frame.rows.len()).expect("part of a board");
        let inside = |(x, y)| frame_size.cell(x - frame.columns.start, y - frame.rows.start);

        // Proved mines are left out of the small board, and out of its numbers.
        let mut local = Knowledge::new(frame_size, 0);
        for (x, y) in frame.places() {
            if known.fact(board_size.cell(x, y)) != Fact::Unknown {
                local.prove(inside((x, y)), false);
            }
        }
        for (x, y) in numbers.places() {
            let cell = board_size.cell(x, y);
            if known.fact(cell) == Fact::Open && known.link_count(cell) > 0 {
                local.open(inside((x, y)), known.need(cell) as u8);
            }
        }
        budget.spend(8 * frame_size.area());
        let to_board = |cell| frame.board_cell(cell, frame_size, board_size);
        let graph = PooledGraph::of(&local, budget).map_err(|impossible| match impossible {
            Impossible::Number(number) => Impossible::Number(to_board(number)),
            Impossible::MineCount => impossible,
        })?;
        Ok(Self { graph, tile: tile.clone(), frame, frame_size, board_size })
    }

    /// The cells of the real board that its numbers touch, each with its group's probability.
    fn probabilities(&self) -> impl Iterator<Item = (Cell, f64)> {
        let to_board = |cell| self.frame.board_cell(cell, self.frame_size, self.board_size);
        self.graph.probabilities().flat_map(move |(cells, probability)| {
            cells.iter().map(move |&cell| (to_board(cell), probability))
        })
    }

    /// The same, for the cells of the tile only.
    pub fn tile_probabilities(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.probabilities().filter(|&(cell, _)| self.tile.contains(self.board_size.xy(cell)))
    }
}

/// One pass over the tiles that hold a cell of an unsolved component.
pub struct Sweep {
    tiles: std::vec::IntoIter<Block>,
    tile_steps: u64,
    /// Tiles are much like their neighbours, so each starts from the margin that suited the last.
    margin: usize,
    pub steps_taken: usize,
}

impl Sweep {
    pub fn new(size: Size, graph: &Graph) -> Self {
        let hard = graph.components.iter().filter(|component| !component.is_solved());
        let cells = hard.flat_map(|component| graph.cells_of(component));
        let mut corners: Vec<_> = cells
            .map(|&cell| size.xy(cell))
            .map(|(x, y)| (y - y % TILE_SIDE, x - x % TILE_SIDE))
            .collect();
        corners.sort_unstable();
        corners.dedup();
        let tile = |&(y, x): &(usize, usize)| {
            Block { columns: x..x + TILE_SIDE, rows: y..y + TILE_SIDE }.grown(0, size)
        };
        let share = SWEEP_STEPS / corners.len().max(1) as u64;
        let tile_steps = share.clamp(TILE_STEPS.start, TILE_STEPS.end);
        Self::over(corners.iter().map(tile).collect(), tile_steps)
    }

    /// A sweep over a single tile: a cell and its neighbours.
    pub fn around(size: Size, cell: Cell) -> Self {
        let (x, y) = size.xy(cell);
        let tile = Block { columns: x..x + 1, rows: y..y + 1 }.grown(1, size);
        Self::over(vec![tile], 10 * TILE_STEPS.start)
    }

    fn over(tiles: Vec<Block>, tile_steps: u64) -> Self {
        Self { tiles: tiles.into_iter(), tile_steps, margin: WIDEST_MARGIN / 2, steps_taken: 0 }
    }

    /// The next tile's window, as wide as its steps allow, with its certain groups already found.
    pub fn next(&mut self, known: &Knowledge) -> Result<Option<Window>, Impossible> {
        let Some(tile) = self.tiles.next() else { return Ok(None) };
        loop {
            // A margin of 1 holds the numbers that touch the tile, which are never too many.
            let allowed = if self.margin == 1 { SWEEP_STEPS } else { 2 * self.tile_steps };
            let mut budget = Budget::new(allowed);
            let mut window = Window::new(known, &tile, self.margin, &mut budget)?;
            let steps = allowed - budget.left();
            self.steps_taken += steps as usize;
            if window.graph.is_solved() || self.margin == 1 {
                if steps < self.tile_steps / 4 {
                    self.margin = WIDEST_MARGIN.min(self.margin + 1);
                }
                window.graph.find_certain_groups();
                return Ok(Some(window));
            }
            self.margin -= 1;
        }
    }
}

impl Knowledge {
    /// Proves cells from the easy components and from windows on the hard ones, and returns whether
    /// it proved any. It may overdraw the budget by one sweep.
    pub fn prove_by_windows(&mut self, budget: &mut Budget) -> Result<bool, Impossible> {
        if budget.is_spent() {
            return Ok(false);
        }
        let unknown = self.unknown();
        // With no budget, only the components that cost next to nothing are solved.
        let mut graph = PooledGraph::of(self, &mut Budget::new(0))?;
        budget.spend(64 * graph.cells.len() + self.size().area() / 64);
        graph.prove_without_mine_count(self);
        self.deduce(Logic::TwoNumbers);
        self.check_numbers()?;

        let mut sweep = Sweep::new(self.size(), &graph);
        while let Some(window) = sweep.next(self)? {
            for (cell, probability) in window.probabilities() {
                if is_proof(probability) {
                    self.prove(cell, probability == 1.0);
                }
            }
            self.deduce(Logic::TwoNumbers);
            self.check_numbers()?;
        }
        budget.spend(sweep.steps_taken);
        Ok(self.unknown() < unknown)
    }
}

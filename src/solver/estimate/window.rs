//! Counting a component that is too hard as a whole, a window at a time.
//!
//! The board is cut into tiles. A tile's *window* is the numbers within some margin of it, with all
//! others covered up. A cell that those numbers prove is proved on the whole board too. Their
//! probabilities are right for a player who sees only the window, so they are not overconfident.

use std::ops::Range;

use crate::board::{Cell, Size};
use crate::solver::count::{Graph, PooledGraph, is_proof};
use crate::solver::logic::{Fact, Knowledge, Logic};
use crate::solver::{Budget, Impossible};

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

    fn contains(&self, (x, y): (usize, usize)) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    /// Turns a cell of this block, seen as a board of `own_size`, into a cell of the real board.
    fn board_cell(&self, cell: Cell, own_size: Size, board_size: Size) -> Cell {
        let (x, y) = own_size.xy(cell);
        board_size.cell(self.columns.start + x, self.rows.start + y)
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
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

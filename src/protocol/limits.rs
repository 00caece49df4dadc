//! How much one process will take.

use serde::Serialize;

/// The limits that `hello` reports. They may only rise.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Limits {
    pub side: usize,
    pub line_bytes: usize,
    pub word_bytes: usize,
    pub games: usize,
    pub cells: usize,
    pub moves: usize,
    pub solver_cells: usize,
    pub evaluate_cells: usize,
    pub samples: usize,
    pub sample_cells: usize,
}

pub const LIMITS: Limits = Limits {
    side: crate::board::MAX_SIDE,
    line_bytes: 32 << 20,
    word_bytes: 256,
    games: 1 << 16,
    cells: 1 << 28,
    moves: 1 << 26,
    solver_cells: crate::board::MAX_SOLVER_CELLS,
    evaluate_cells: crate::bot::MAX_EVALUATED_CELLS,
    samples: 1 << 20,
    sample_cells: 1 << 25,
};

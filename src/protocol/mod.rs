//! The line protocol, as `protocol.md` describes it.
//!
//! A line becomes a [`Request`], whose entry in the table of commands parses it to a [`Command`].
//! The [`Engine`] applies that to its games, and encodes the [`Reply`].

mod arguments;
mod command;
mod engine;
#[cfg(feature = "cli")]
mod lines;
#[cfg(feature = "cli")]
pub mod promise;
mod reply;
mod request;
mod script;
mod table;
#[cfg(feature = "cli")]
pub mod transcript;

pub use engine::Engine;
#[cfg(feature = "cli")]
pub use {
    command::{View, parse_setup},
    engine::Outcome,
    lines::{Lines, UTF16_ADVICE, is_utf16},
    reply::{Reply, encode_board},
    request::{BYTE_ORDER_MARK, Request},
    script::{Rules, script},
};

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
}

pub const LIMITS: Limits = Limits {
    side: crate::board::MAX_SIDE,
    line_bytes: 32 << 20,
    word_bytes: 256,
    games: 1 << 16,
    cells: 1 << 28,
    moves: 1 << 26,
    solver_cells: crate::board::MAX_SOLVER_CELLS,
};

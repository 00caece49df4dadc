//! The line protocol, as `protocol.md` describes it.
//!
//! A line becomes a [`Request`], whose row in the table of commands parses it to a `Command`.
//! The [`Engine`] applies that to its games, and encodes the [`Reply`].

mod arguments;
mod board_file;
mod command;
mod engine;
mod guarded;
mod json;
mod limits;
mod lines;
mod permissions;
mod plain;
pub mod promise;
mod reply;
mod request;
mod restore;
mod script;
mod setup;
mod table;
pub mod transcript;

pub use command::View;
pub use engine::{Answered, Engine};
pub use guarded::GuardedEngine;
pub use json::Json;
pub use limits::LIMITS;
pub use lines::{Lines, UTF16_ADVICE, is_utf16};
pub use permissions::{Access, Permissions, Ruling};
pub use reply::{Reply, encode_board};
pub use request::{BYTE_ORDER_MARK, Request};
pub use restore::{Found, find_game};
pub use script::{condense, script};
#[cfg(feature = "cli")]
pub use table::COMMANDS;

//! The line protocol, as `protocol.md` describes it.
//!
//! A line becomes a [`Request`]. Its row in the `table` names the function in `commands` that reads
//! its `arguments`, works on the `games`, and returns a typed [`Reply`]. The [`Engine`] ties those
//! steps together, and a [`Session`] guards an engine from a player who is not trusted.

mod arguments;
mod board_file;
mod commands;
mod engine;
mod games;
mod host;
mod limits;
mod lines;
mod permissions;
mod plain;
mod point;
pub mod promise;
pub mod reply;
mod request;
mod restore;
mod script;
mod session;
mod setup;
mod table;
pub mod transcript;

pub use commands::begin::PRESETS;
pub use engine::Engine;
pub use host::Host;
pub use limits::LIMITS;
pub use lines::{Lines, UTF16_ADVICE, is_utf16};
pub use permissions::{Access, Permissions};
pub use reply::{Reply, View};
pub use request::{BYTE_ORDER_MARK, Request};
pub use restore::{Found, clean_script, find_game};
pub use script::script;
pub use session::{Session, grant, grantable};
pub use table::COMMANDS;

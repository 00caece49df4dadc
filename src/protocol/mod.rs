//! The line protocol, as `protocol.md` describes it.
//!
//! A `line` is split into `words`, which are parsed into a `command`. The `engine` runs that on its
//! `games`, and returns a `reply`, which `encode` writes as JSON and `text` for people. `people` reads
//! their words, and `chat` joins the two for `--text`. A `guard`
//! stands between an engine and a player who is not trusted. `script` and `transcript` deal with
//! commands in files, and `promise` says which replies a later release may change.

mod chat;
mod command;
mod encode;
mod engine;
mod games;
mod guard;
mod line;
mod people;
pub mod promise;
pub mod reply;
#[cfg(feature = "dev")]
mod schema;
mod script;
mod text;
pub mod transcript;
mod words;

pub use command::{COMMANDS, Command, PRESETS, Question, Request};
pub use encode::encode;
pub use engine::Engine;
pub use games::LIMITS;
pub use guard::{Access, Guard, Host, Permissions};
pub use line::{BYTE_ORDER_MARK, Line, Lines, Tags, UTF16_ADVICE, is_utf16};
pub use people::{Reader, to_half_width};
pub use reply::{Reply, View};
#[cfg(feature = "dev")]
pub use schema::schema;
pub use script::{Found, clean_script, find_game, script};
pub use text::with_plain_seed;

//! Playing the games of a match.
//!
//! Each `job` is a thread with its own copy of every bot. A `builtin` bot plays inside it. Any other
//! bot is a process: a `connection` talks to it, and a `referee` restarts it after a `fault`.

mod builtin;
mod connection;
mod contest;
mod conversation;
mod entrant;
mod fault;
mod job;
mod referee;
mod seeds;
mod transcripts;
mod tuning;

pub use contest::Match;
pub use entrant::Entrant;
pub use job::{Watcher, run};
pub use seeds::Seeds;
pub use transcripts::{Transcripts, evidence_in};

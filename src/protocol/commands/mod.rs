//! What each command does. Each function reads its arguments, does the work, and returns the reply.
//!
//! It must check all of its own words before it looks for a game, because `protocol.md` fixes the
//! order of the errors.

pub mod ask;
pub mod begin;
mod context;
pub mod play;

pub use context::Context;

//! What a match showed: its `figures`, those as `text` with a `review` of each bot, and the
//! `standings` over several levels.

mod figures;
mod review;
mod standings;
mod text;

pub use figures::{Bot, Report, neighbours};
pub use standings::{Overall, Standings};
pub use text::{interval_text, rate_text, time_text};

//! Plays bots on the same boards, and says which is better.

mod builtin;
mod connection;
mod contest;
mod fault;
mod job;
mod record;
mod referee;
mod report;
mod results;
mod review;
mod scan;
mod seeds;
mod statistics;
mod tally;
mod transcripts;
mod tuning;
mod version;

pub use contest::Match;
pub use job::{Books, Watcher, run};
pub use report::Report;
pub use results::{ResultsFile, Resume, merge};
pub use seeds::Seeds;
pub use tally::Tally;
pub use transcripts::Transcripts;

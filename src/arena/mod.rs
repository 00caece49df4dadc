//! Plays bots on the same boards, and says which is better.
//!
//! A [`Match`] is [`run`] by `job`s, in which a `referee` keeps each outside bot going. Their
//! records go through the [`Books`] to a [`ResultsFile`] and a [`Tally`], which makes the [`Report`].

mod books;
mod builtin;
mod connection;
mod contest;
mod entrant;
mod fault;
mod findings;
mod job;
mod merge;
mod moments;
mod record;
mod referee;
mod report;
mod report_text;
mod results;
mod scan;
mod seeds;
#[cfg(test)]
mod simulation;
mod sprt;
mod statistics;
mod tally;
mod transcripts;
mod tuning;
mod version;

pub use books::Books;
pub use contest::Match;
pub use entrant::Entrant;
pub use job::{Watcher, run};
pub use merge::Merger;
pub use report::Report;
pub use results::{ResultsFile, Resume, SavedGames};
pub use seeds::Seeds;
pub use sprt::{Hypotheses, Sprt};
pub use tally::{CountedTwice, Tally};
pub use transcripts::Transcripts;

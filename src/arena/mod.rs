//! Plays bots on the same boards, and says which is better.
//!
//! `run` plays the games of a [`Match`], and `results` keeps them. `report` sums them up, with the
//! help of `statistics`.

mod report;
mod results;
mod run;
mod statistics;

pub use report::{
    Bot, Overall, Rank, Report, Standings, interval_text, neighbours, rate_text, time_text,
};
pub use results::{CountedTwice, Merger, ResultWriter, ResultsFile, Resume, SavedGames, Tally};
pub use run::{Entrant, Match, Seeds, Transcripts, Watcher, evidence_in, run};
pub use statistics::{Hypotheses, Sprt};

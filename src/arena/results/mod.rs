//! The games that have been played, in a file and as totals.
//!
//! The `writer` passes each game's `record` to the results `file` and to the `tally`.

mod evidence;
mod examples;
mod file;
mod findings;
mod merge;
mod record;
mod scan;
mod tally;
mod version;
mod writer;

pub use evidence::{Evidence, with_full_stop};
pub use file::{ResultsFile, Resume, SavedGames};
pub use findings::{BadGame, BadMove, CostlyMove, Findings, MILLION, ReviewSummary, is_zero};
pub use merge::Merger;
pub use record::{Header, Record, Test, seed_word};
pub use tally::{BotTally, CountedTwice, Tally};
pub use version::Version;
pub use writer::ResultWriter;

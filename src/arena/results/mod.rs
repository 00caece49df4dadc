//! The games that have been played, in a file and as totals.
//!
//! The `writer` passes each game's `record` to the results `file` and to the `tally`.

mod file;
mod findings;
mod record;
mod tally;
mod version;
mod writer;

pub use file::{Merger, ResultsFile, Resume, SavedGames};
pub use findings::{BadGame, BadMove, CostlyMove, Findings, MILLION, ReviewSummary, is_zero};
pub use record::{Evidence, Header, Record, Test, in_words, seed_word, with_full_stop};
pub use tally::{BotTally, CountedTwice, Tally};
pub use version::Version;
pub use writer::ResultWriter;

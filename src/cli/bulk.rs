//! Printing one line for each of many seeds. The lines are made on all cores, and printed in order.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::console::{Pace, progress_bar, warn};
use super::options::{Boards, thread_pool};

/// About how many cells each job works through between writes.
const BATCH_CELLS: usize = 1 << 16;
/// A batch that takes longer than this was most likely paused.
const LONGEST_BATCH: Duration = Duration::from_secs(300);

/// Prints the result of `line` for each seed as JSON, unless it is `None`. If a seed fails, it is
/// named on standard error and the other seeds are still printed.
pub fn print<T: Serialize>(
    boards: &Boards,
    line: impl Fn(&str) -> crate::error::Result<Option<T>> + Sync,
) -> Result<ExitCode> {
    let (seeds, jobs) = (boards.seeds(), boards.jobs());
    let pool = thread_pool(jobs)?;
    let batch = jobs * BATCH_CELLS.div_ceil((boards.game.width() * boards.game.height()).max(256));
    let (bar, mut status) = (progress_bar(seeds.len()), ExitCode::SUCCESS);
    let mut pace = Pace::new(LONGEST_BATCH);
    for first in seeds.range.clone().step_by(batch) {
        let numbers = first..first.saturating_add(batch as u64).min(seeds.range.end);
        let make = |number| {
            let to_json = |item| serde_json::to_string(&item);
            let made = line(&seeds.word(number)).map(|item| item.map(to_json));
            bar.inc(1);
            made
        };
        let made: Vec<_> = pool.install(|| numbers.clone().into_par_iter().map(make).collect());
        let mut lines = Vec::new();
        for (number, line) in numbers.zip(made) {
            match line {
                Ok(Some(line)) => lines.extend((line? + "\n").into_bytes()),
                Ok(None) => {}
                Err(error) => {
                    bar.suspend(|| warn(format_args!("seed {}: {error}", seeds.word(number))));
                    status = ExitCode::FAILURE;
                }
            }
        }
        bar.set_prefix(pace.tick(Instant::now(), bar.position(), seeds.len() - bar.position()));
        bar.suspend(|| io::stdout().write_all(&lines))?;
    }
    bar.finish_and_clear();
    Ok(status)
}

//! Printing one line for each of many seeds. The lines are made on all cores, and printed in order.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::console::{Pace, progress_bar, warn};
use super::options::{Boards, thread_pool};
use crate::error;

/// About how many cells each job works through between writes.
const BATCH_CELLS: usize = 1 << 16;
/// A batch that takes longer than this was most likely paused.
const LONGEST_BATCH: Duration = Duration::from_secs(300);

/// Prints the result of `make` for each seed as JSON, unless it is `None`. If a seed fails, it is
/// named on standard error and the other seeds are still printed.
///
/// `keeps` is shown each result in order. It says whether to print it, or gives `None` to stop.
/// `wanted` is how many it will keep, if that is known.
pub fn print<T: Serialize + Send>(
    boards: &Boards,
    make: impl Fn(&str) -> error::Result<Option<T>> + Sync,
    mut keeps: impl FnMut(Option<&T>) -> Option<bool>,
    wanted: Option<u64>,
) -> Result<ExitCode> {
    let (seeds, jobs) = (boards.seeds(), boards.jobs());
    let (pool, total) = (thread_pool(jobs)?, wanted.unwrap_or(seeds.len()));
    let batch = jobs * BATCH_CELLS.div_ceil((boards.game.width() * boards.game.height()).max(256));
    let (bar, mut pace) = (progress_bar(total), Pace::new(LONGEST_BATCH));
    let (mut status, mut has_stopped) = (ExitCode::SUCCESS, false);
    for first in seeds.range.clone().step_by(batch) {
        let numbers = first..first.saturating_add(batch as u64).min(seeds.range.end);
        let with_json = |number| {
            let made = make(&seeds.word(number));
            bar.inc(wanted.is_none().into());
            made.map(|item| item.map(|item| (serde_json::to_string(&item), item)).unzip())
        };
        let made: Vec<_> =
            pool.install(|| numbers.clone().into_par_iter().map(with_json).collect());
        let mut lines = String::new();
        for (number, made) in numbers.zip(made) {
            match (keeps(made.as_ref().ok().and_then(|(_, item)| item.as_ref())), made) {
                (None, _) => has_stopped = true,
                (Some(true), Ok((Some(json), _))) => {
                    lines += &(json? + "\n");
                    bar.inc(wanted.is_some().into());
                }
                (_, Ok(_)) => {}
                (_, Err(error)) => {
                    bar.suspend(|| warn(format_args!("seed {}: {error}", seeds.word(number))));
                    status = ExitCode::FAILURE;
                }
            }
        }
        bar.set_prefix(pace.tick(Instant::now(), bar.position(), total - bar.position()));
        bar.suspend(|| io::stdout().write_all(lines.as_bytes()))?;
        if has_stopped {
            break;
        }
    }
    bar.finish_and_clear();
    Ok(status)
}

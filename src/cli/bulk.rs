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

/// Chooses which items to print. It is shown what each seed gave, in order.
pub trait Filter<T> {
    fn keeps(&mut self, item: Option<&T>) -> bool;
    fn is_finished(&self) -> bool;
}

/// Prints the result of `make` for each seed as JSON, unless it is `None`. If a seed fails, it is
/// named on standard error and the other seeds are still printed.
pub fn print<T: Serialize + Send>(
    boards: &Boards,
    make: impl Fn(&str) -> error::Result<Option<T>> + Sync,
) -> Result<ExitCode> {
    print_some(boards, make, None)
}

/// Like [`print`], but a filter may choose a given number of the items.
pub fn print_some<T: Serialize + Send>(
    boards: &Boards,
    make: impl Fn(&str) -> error::Result<Option<T>> + Sync,
    filter: Option<(u64, &mut dyn Filter<T>)>,
) -> Result<ExitCode> {
    let (seeds, jobs, (wanted, mut filter)) = (boards.seeds(), boards.jobs(), filter.unzip());
    let (pool, total) = (thread_pool(jobs)?, wanted.unwrap_or(seeds.len()));
    let batch = jobs * BATCH_CELLS.div_ceil((boards.game.width() * boards.game.height()).max(256));
    let (bar, mut status, mut pace) =
        (progress_bar(total), ExitCode::SUCCESS, Pace::new(LONGEST_BATCH));
    let is_finished = |filter: &Option<&mut dyn Filter<T>>| {
        filter.as_ref().is_some_and(|filter| filter.is_finished())
    };
    for first in seeds.range.clone().step_by(batch) {
        let numbers = first..first.saturating_add(batch as u64).min(seeds.range.end);
        let with_json = |number| {
            let made = make(&seeds.word(number));
            bar.inc(wanted.is_none().into());
            made.map(|item| item.map(|item| (serde_json::to_string(&item), item)).unzip())
        };
        let made: Vec<_> =
            pool.install(|| numbers.clone().into_par_iter().map(with_json).collect());
        let mut lines = Vec::new();
        for (number, made) in numbers.zip(made) {
            if is_finished(&filter) {
                break;
            }
            let (json, item) = made.unwrap_or_else(|error| {
                bar.suspend(|| warn(format_args!("seed {}: {error}", seeds.word(number))));
                status = ExitCode::FAILURE;
                (None, None)
            });
            let is_kept = filter.as_mut().is_none_or(|filter| filter.keeps(item.as_ref()));
            if let Some(json) = json.filter(|_| is_kept) {
                lines.extend((json? + "\n").into_bytes());
                bar.inc(wanted.is_some().into());
            }
        }
        bar.set_prefix(pace.tick(Instant::now(), bar.position(), total - bar.position()));
        bar.suspend(|| io::stdout().write_all(&lines))?;
        if is_finished(&filter) {
            break;
        }
    }
    bar.finish_and_clear();
    Ok(status)
}

//! `minewire generate`: boards in bulk.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::console::{progress_bar, warn};
use super::options::Boards;
use crate::deal::Config;
use crate::game::Game;
use crate::protocol::encode_board;

/// About how many cells each job works through between writes.
const BATCH_CELLS: usize = 1 << 16;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// Print only boards with at least this 3BV
    #[arg(long, value_name = "N")]
    min_bbbv: Option<usize>,
    /// Print only boards with at most this 3BV
    #[arg(long, value_name = "N")]
    max_bbbv: Option<usize>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let wanted = arguments.min_bbbv.unwrap_or(0)..=arguments.max_bbbv.unwrap_or(usize::MAX);
    ensure!(!wanted.is_empty(), "--min-bbbv is above --max-bbbv");
    let (seeds, jobs) = (arguments.boards.seeds(), arguments.boards.jobs());
    let mut config = arguments.boards.game.check()?;
    config.start.get_or_insert(config.size.centre());
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs)
        .build()
        .context("cannot start the jobs")?;
    let batch = jobs * BATCH_CELLS.div_ceil(config.size.area().max(256));
    let (bar, mut failures) = (progress_bar(seeds.len()), 0_u64);
    for first in seeds.range.clone().step_by(batch) {
        let numbers = first..first.saturating_add(batch as u64).min(seeds.range.end);
        let make = |number| board(config, &seeds.word(number), &wanted).inspect(|_| bar.inc(1));
        let boards: Vec<_> = pool.install(|| numbers.clone().into_par_iter().map(make).collect());
        let mut lines = Vec::new();
        for (number, board) in numbers.zip(boards) {
            match board {
                Ok(line) => lines.extend(line),
                Err(error) => {
                    bar.suspend(|| warn(format_args!("seed {}: {error}", seeds.word(number))));
                    bar.inc(1);
                    failures += 1;
                }
            }
        }
        bar.suspend(|| io::stdout().write_all(&lines))?;
    }
    bar.finish_and_clear();
    Ok(if failures > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// A board's line, which is empty if its 3BV is not wanted.
fn board(
    config: Config,
    seed: &str,
    wanted: &RangeInclusive<usize>,
) -> crate::error::Result<Vec<u8>> {
    let game = Game::seeded(config, seed)?;
    let (layout, mut line) = (game.layout()?, Vec::new());
    if wanted.contains(&layout.bbbv()) {
        encode_board(&game, layout, &game.stats()?, &mut line);
    }
    Ok(line)
}

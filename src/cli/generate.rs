//! `minewire generate`: boards in bulk.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::bulk;
use super::options::Boards;
use crate::deal::Config;
use crate::game::Game;
use crate::protocol::encode_board;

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
    let mut config = arguments.boards.game.check()?;
    config.start.get_or_insert(config.size.centre());
    bulk::print(&arguments.boards, |seed| board(config, seed, &wanted))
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

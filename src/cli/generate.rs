//! `minewire generate`: boards in bulk.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::bulk;
use super::options::Boards;
use crate::game::{Game, Stats};
use crate::notation::Point;
use crate::protocol::reply::Rows;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// Print only boards with a 3BV of at least N. The 3BV is the fewest clicks that win the board
    #[arg(long, value_name = "N")]
    min_bbbv: Option<usize>,
    /// Print only boards with a 3BV of at most N
    #[arg(long, value_name = "N")]
    max_bbbv: Option<usize>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let wanted = arguments.min_bbbv.unwrap_or(0)..=arguments.max_bbbv.unwrap_or(usize::MAX);
    ensure!(!wanted.is_empty(), "--min-bbbv is above --max-bbbv");
    let mut config = arguments.boards.game.check()?;
    config.rules.start.get_or_insert(config.size.xy(config.size.centre()));
    let make = |seed: &str| {
        let game = Game::seeded(config, seed)?;
        if !wanted.contains(&game.layout()?.bbbv()) {
            return Ok(None);
        }
        let (start, layout) = (game.setup().rules().start(), Rows::of_layout(game.layout()?));
        Ok(Some(Board { seed: seed.into(), start, layout, stats: game.stats()? }))
    };
    bulk::print(&arguments.boards, make, |_| Some(true), None)
}

#[derive(Serialize)]
struct Board {
    seed: String,
    start: Option<Point>,
    layout: Rows,
    #[serde(flatten)]
    stats: Stats,
}

//! `minewire puzzles`: positions from play, by the logic that they take.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::bulk;
use super::options::{self, Boards};
use crate::deal::Grade;
use crate::game::Game;
use crate::keyword::Keyword;
use crate::protocol::Json;

/// Each position of a game is graded from nothing, so a game costs the square of its cells.
const MOST_CELLS: usize = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// The weakest logic that proves a cell safe: easy, medium, hard, or guess if none does
    #[arg(long, value_parser = options::keyword::<Grade>)]
    grade: Grade,
}

pub fn run(&Arguments { ref boards, grade }: &Arguments) -> Result<ExitCode> {
    let config = boards.game.check()?;
    ensure!(
        config.size.area() <= MOST_CELLS,
        "{} is too large: puzzles take up to {MOST_CELLS} cells",
        config.size
    );
    bulk::print(boards, |seed| {
        let mut line = Vec::new();
        if let Some((position, analysis)) = Game::seeded(config, seed)?.find_puzzle(grade)? {
            let mut json = Json(&mut line);
            json.begin("seed", seed);
            json.word("grade", grade.word());
            json.field("position", position.to_string());
            json.field("mines", position.mines());
            json.proofs_and_odds(&analysis, true);
            json.raw("}\n");
        }
        Ok(line)
    })
}

//! `minewire puzzles`: positions from play, by the logic that they take.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::bulk;
use super::options::Boards;
use crate::deal::Grade;
use crate::game::Game;
use crate::protocol::reply::{Analysis, Cell};

/// Each position of a game is graded from nothing, so a game costs the square of its cells.
const MOST_CELLS: usize = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// The weakest logic that proves a cell safe: easy, medium, hard, or guess if none does
    #[arg(long)]
    grade: Grade,
}

#[derive(Serialize)]
struct Puzzle {
    seed: String,
    grade: Grade,
    position: String,
    mines: usize,
    safe: Vec<Cell>,
    mined: Vec<Cell>,
    probability: Option<Vec<Vec<Option<f64>>>>,
}

pub fn run(&Arguments { ref boards, grade }: &Arguments) -> Result<ExitCode> {
    let config = boards.game.check()?;
    ensure!(
        config.size.area() <= MOST_CELLS,
        "{} is too large: puzzles take up to {MOST_CELLS} cells",
        config.size
    );
    bulk::print(boards, |seed| {
        let Some((position, analysis)) = Game::seeded(config, seed)?.find_puzzle(grade)? else {
            return Ok(None);
        };
        let Analysis { safe, mined, probability, .. } = Analysis::new(&analysis, true);
        let (seed, mines, position) = (seed.into(), position.mines(), position.to_string());
        Ok(Some(Puzzle { seed, grade, position, mines, safe, mined, probability }))
    })
}

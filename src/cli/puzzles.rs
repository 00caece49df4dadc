//! `minewire puzzles`: single positions, by the logic that they take.

use std::process::ExitCode;

use anyhow::Result;
use clap::builder::ArgPredicate;

use super::bulk;
use super::console::warn;
use super::options::Boards;
use crate::deal::Grade;
use crate::puzzles::{Collection, Recipe, Split};

/// `--count` needs no `--seeds`, since it takes as many as it needs.
fn optional_with_count(seeds: clap::Arg) -> clap::Arg {
    let all = "0..18446744073709551615";
    seeds.required(false).required_unless_present("count").default_value_if(
        "count",
        ArgPredicate::IsPresent,
        all,
    )
}

#[derive(clap::Args)]
#[command(mut_arg("seeds", optional_with_count))]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// What it takes to prove a cell safe: easy (one number), medium (two), hard (more), or guess if no cell is safe
    #[arg(long)]
    grade: Grade,
    /// Print a data set of N puzzles. Each is a different problem, and no rule of thumb does well on them
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Print only puzzles for training (train) or only puzzles for testing (test), or all. The two sets never overlap [default: train with --count, and otherwise all]
    #[arg(long)]
    split: Option<Split>,
    /// Open cells at random, instead of taking positions from play
    #[arg(long)]
    scattered: bool,
}

pub fn run(
    &Arguments { ref boards, grade, count, split, scattered }: &Arguments,
) -> Result<ExitCode> {
    let recipe = Recipe {
        setup: boards.game,
        grade,
        split: split.unwrap_or(if count.is_some() { Split::Train } else { Split::All }),
        is_scattered: scattered,
        is_for_set: count.is_some(),
        needs_mine: false,
    };
    recipe.check()?;
    let make = |seed: &str| recipe.puzzle(seed);
    let Some(count) = count else {
        warn("puzzles may repeat or be trivial: for a data set, give --count");
        return bulk::print(boards, make, |_| Some(true), None);
    };
    let mut collection = Collection::new(&recipe, count)?;
    let status = bulk::print(boards, make, |puzzle| collection.add(puzzle), Some(count as u64))?;
    Ok(collection.check_full().map(|()| status)?)
}

//! A given number of puzzles that all differ.

use std::collections::BTreeSet;

use super::recipe::{Puzzle, Recipe};
use crate::error::{Error, Result, error};

/// Is offered each seed's puzzle in turn, and says which are new.
pub struct Collection {
    wanted: usize,
    identities: BTreeSet<u64>,
    /// How many seeds in a row have given nothing new, and after how many it gives up.
    misses: usize,
    most_misses: usize,
}

impl Collection {
    /// An empty collection. Fails if the recipe is not valid.
    pub fn new(recipe: &Recipe, wanted: usize) -> Result<Self> {
        // A seed costs about the square of the board's cells, so this is a few seconds at any size.
        let most_misses = (400_000_000 / recipe.check()?.size.area().pow(2)).clamp(10, 50_000);
        Ok(Self { wanted, identities: BTreeSet::new(), misses: 0, most_misses })
    }

    /// The puzzles of the seeds `0`, `1` and on, or with a salt `SALT:0` and on.
    pub fn gather(recipe: &Recipe, wanted: usize, salt: Option<&str>) -> Result<Vec<Puzzle>> {
        let (mut collection, mut puzzles) = (Self::new(recipe, wanted)?, Vec::new());
        let prefix = salt.map_or(String::new(), |salt| format!("{salt}:"));
        for number in 0_u64.. {
            if collection.is_finished() {
                break;
            }
            let puzzle = recipe.puzzle(&format!("{prefix}{number}"))?;
            if collection.add(puzzle.as_ref()) {
                puzzles.extend(puzzle);
            }
        }
        collection.shortfall().map_or(Ok(puzzles), Err)
    }

    /// Returns whether the puzzle is a new one.
    pub fn add(&mut self, puzzle: Option<&Puzzle>) -> bool {
        let is_new = puzzle.is_some_and(|puzzle| self.identities.insert(puzzle.identity));
        self.misses = if is_new { 0 } else { self.misses + 1 };
        is_new
    }

    /// Whether it has enough, or has given up.
    pub fn is_finished(&self) -> bool {
        self.identities.len() >= self.wanted || self.misses >= self.most_misses
    }

    /// Why it has fewer puzzles than were wanted, if it has.
    pub fn shortfall(&self) -> Option<Error> {
        let (found, wanted) = (self.identities.len(), self.wanted);
        let cause = match self.is_finished() {
            true => format!(
                "the last {} seeds gave no new one, so ask for fewer or change the game",
                self.misses
            ),
            false => "the seeds have run out".into(),
        };
        (found < wanted).then(|| {
            error!(GenerationFailed, "found only {found} different puzzles, not {wanted}: {cause}")
        })
    }
}

//! What `minewire.llm` needs: sets of puzzles, a game's rules, and the reader of people's words.

use minewire::__bindings::{Collection, Notation, Reader, Recipe};
use minewire::{Labels, Language, Setup};
use pyo3::prelude::*;

use crate::refused;
use crate::threads::{self, interruptibly};

/// About how many cells are worked through between two reports of progress.
const BATCH_CELLS: usize = 1 << 15;

/// The puzzles as one JSON array. An empty `salt` is none. `progress` is told how many have been found.
#[pyfunction]
pub fn puzzles(
    words: (String, String, String),
    switches: (bool, bool),
    count: usize,
    salt: &str,
    progress: &Bound<PyAny>,
) -> PyResult<String> {
    let ((game, grade, split), (is_scattered, needs_mine)) = (words, switches);
    let setup: Setup = game.parse().map_err(refused)?;
    let (grade, split) = (grade.parse().map_err(refused)?, split.parse().map_err(refused)?);
    let recipe = Recipe { setup, grade, split, is_scattered, is_for_set: true, needs_mine };
    let (mut collection, mut puzzles) =
        (Collection::new(&recipe, count).map_err(refused)?, Vec::new());
    let mut seeds = (0_u64..).map(|number| {
        if salt.is_empty() { number.to_string() } else { format!("{salt}:{number}") }
    });
    while !collection.is_finished() {
        let batch = seeds.by_ref().take(BATCH_CELLS / (setup.width() * setup.height())).collect();
        let make = move || threads::map(batch, |seed| recipe.puzzle(&seed));
        for puzzle in interruptibly(progress.py(), make)? {
            let puzzle = puzzle.map_err(refused)?;
            puzzles.extend(collection.add(puzzle.as_ref()).filter(|&is_kept| is_kept).and(puzzle));
        }
        progress.call1((puzzles.len(),))?;
    }
    collection.check_full().map_err(refused)?;
    Ok(serde_json::to_string(&puzzles).expect("puzzles are plain values"))
}

/// Checks a game's size and rules, and returns them as `new` takes them, with these labels.
#[pyfunction]
pub fn with_labels(game: &str, labels: &str) -> PyResult<String> {
    let setup: Setup = game.parse().map_err(refused)?;
    Ok(setup.labels(labels.parse().map_err(refused)?).to_string())
}

/// The line of the protocol that a player's words stand for. `size` is the width and the height.
#[pyfunction]
pub fn translate(text: &str, notation: &str, size: Option<(usize, usize)>) -> PyResult<String> {
    let notation = notation_named(notation);
    Reader { language: Language::English, notation, size, is_player: true }
        .translate(text)
        .map_err(refused)
}

#[pyfunction]
pub fn cell_name(cell: (usize, usize), notation: &str) -> String {
    notation_named(notation).name(cell)
}

pub fn notation_named(name: &str) -> Notation {
    if name == "row_col" { Notation::RowFirst(0) } else { Labels::A1.into() }
}

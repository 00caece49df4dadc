//! Sets of puzzles, and the rules that they and `TextGame` are given.

use minewire::__bindings::{Collection, Recipe};
use minewire::{Error, Setup};
use pyo3::prelude::*;

use crate::refused;
use crate::threads::interruptibly;

/// The puzzles as one JSON array. An empty `salt` is none.
#[pyfunction]
pub fn puzzles(
    py: Python,
    words: (String, String, Option<String>),
    switches: (bool, bool),
    count: usize,
    salt: String,
) -> PyResult<String> {
    let ((game, grade, split), (is_scattered, needs_mine)) = (words, switches);
    let gather = move || -> Result<_, Error> {
        let (setup, grade, split) =
            (game.parse()?, grade.parse()?, split.as_deref().map(str::parse).transpose()?);
        let recipe = Recipe { setup, grade, split, is_scattered, is_for_set: true, needs_mine };
        Collection::gather(&recipe, count, Some(salt.as_str()).filter(|salt| !salt.is_empty()))
    };
    let puzzles = interruptibly(py, gather)?.map_err(refused)?;
    Ok(serde_json::to_string(&puzzles).expect("puzzles are plain values"))
}

/// Checks a game's size and rules, and returns them as `new` takes them, with these labels.
#[pyfunction]
pub fn with_labels(game: &str, labels: &str) -> PyResult<String> {
    let setup: Setup = game.parse().map_err(refused)?;
    Ok(setup.labels(labels.parse().map_err(refused)?).to_string())
}

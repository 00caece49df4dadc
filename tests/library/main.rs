//! The library against slow, obvious versions of itself.

mod api;
mod boards;
mod evaluate;
mod explain;
mod fair;
mod files;
mod grids;
mod layers;
mod model;
mod player;
mod recorder;
mod replays;
mod review;
mod rules;
mod slow_solver;
mod solver;
mod zini;

use minewire::Engine;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// Property tests run the same cases every time.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn ask(engine: &mut Engine, line: &str) -> Value {
    serde_json::from_str(&engine.reply(line).expect("a command gets a reply")).unwrap()
}

fn strings(value: &Value) -> Vec<String> {
    serde_json::from_value(value.clone()).unwrap_or_else(|_| panic!("not strings: {value}"))
}

/// The cells around one, on a board numbered row by row.
fn neighbours(width: usize, height: usize, cell: usize) -> impl Iterator<Item = usize> + Clone {
    let (x, y) = (cell % width, cell / width);
    let rows = y.saturating_sub(1)..(y + 2).min(height);
    let block = rows
        .flat_map(move |y| (x.saturating_sub(1)..(x + 2).min(width)).map(move |x| y * width + x));
    block.filter(move |&other| other != cell)
}

fn rows(width: usize, symbols: impl IntoIterator<Item = char>) -> Vec<String> {
    symbols.into_iter().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect()
}

fn rows_of(position: &minewire::Position) -> Vec<String> {
    position.to_string().split('/').map(String::from).collect()
}

fn layout_text(width: usize, mines: &[bool]) -> String {
    rows(width, mines.iter().map(|&mine| if mine { 'M' } else { '.' })).join("/")
}

fn mines_of(layout: &minewire::Layout) -> Vec<bool> {
    layout.to_string().replace('/', "").chars().map(|symbol| symbol == 'M').collect()
}

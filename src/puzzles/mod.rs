//! Single positions that need logic of a given grade, for the command line and for Python.
//!
//! A `recipe` turns a seed into a puzzle. A `collection` keeps only puzzles that differ, by their
//! `identity`, which also decides their split.

mod collection;
mod grade;
mod identity;
mod recipe;

pub use collection::Collection;
pub use identity::Split;
pub use recipe::{Puzzle, Recipe};

//! What a match showed: its `figures`, and those as `text`.

mod figures;
mod text;

pub use figures::Report;

//! Neural networks that estimate how good a position or a guess is.
//!
//! A `survey` makes quick estimates about single cells, and `features` turns those into the inputs
//! of a `model`. `policy` uses one to rank guesses. `weights_file` reads and writes the weights.

mod features;
mod model;
mod policy;
mod survey;
mod weights_file;

pub use features::Inputs;
pub use model::{Network, Networks, Row, UNITS, squareplus};
pub use survey::Survey;

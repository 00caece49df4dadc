//! How promising a position is: a [`Survey`] of its cells, named features, and a network over those.

mod features;
mod network;
mod survey;
mod weights_file;

pub use features::{FEATURES, Inputs};
pub use network::{Network, UNITS, Weights, squareplus};
pub use survey::Survey;

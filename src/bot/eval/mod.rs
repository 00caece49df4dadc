//! How promising a position or a guess is: a [`Survey`] of the cells, named features, and networks
//! over those.

mod features;
mod network;
mod policy;
mod survey;
mod weights_file;

pub use features::Inputs;
pub use network::{Network, Networks, Row, UNITS, squareplus};
pub use survey::Survey;

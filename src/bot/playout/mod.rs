//! A *playout* plays a game to its end, to estimate the chance of winning.
//!
//! When a guess would hit a mine, `resample` moves the mines so that the game can go on. `play` does
//! this on imagined layouts, and `estimate` averages the results. `luck` does it in a real game.

mod estimate;
mod luck;
mod play;
mod resample;

pub use estimate::{blend, mean_and_margin, one_playout, play_out};
pub use luck::Luck;
pub use play::{Playouts, play_through};
pub use resample::resample;

//! Work on the player itself: fitting its networks, and measuring what it gains and what it gives away.
//!
//! A `fit` gathers `lessons` from `self_play`, and gives them to gradient `descent`.

mod ablation;
mod descent;
mod fit;
mod lessons;
mod loss;
mod room;
mod sample;
mod scaling;
mod self_play;
mod statistics;
mod whitening;

pub use ablation::ablation;
pub use fit::fit;
pub use room::room;

//! Work on the player itself: fitting its networks, and measuring what it gains and what it gives away.
//!
//! A `fit` plays games in `self_play`, turns their positions into `sample`s by the `lessons`, and
//! reduces a `loss` by gradient `descent`, which `scaling` and `whitening` speed up. `ablation` and
//! `room` print the tables in `docs/solver.md`.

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

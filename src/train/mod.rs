//! Work on the player itself: fitting its network, and measuring what each technique is worth.

mod ablation;
mod descent;
mod fit;
mod samples;

pub use ablation::ablation;
pub use fit::fit;

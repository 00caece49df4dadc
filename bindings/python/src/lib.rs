//! `minewire._native`: the engine inside Python's process. `python/minewire/_native.pyi` has its types.

mod batch;
mod engine;
mod episode;
mod errors;
mod fork;
mod info;
mod parallel;
mod positions;
mod puzzles;
mod replies;
mod seeds;
mod shard;
mod snapshot;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::engine::{Engine, clean_script};
    #[pymodule_export]
    use crate::episode::Episode;
    #[pymodule_export]
    use crate::fork::{after_fork_in_child, after_fork_in_parent, before_fork};
    #[pymodule_export]
    use crate::positions::{analyze, evaluate, hint, quick_analyze};
    #[pymodule_export]
    use crate::puzzles::{puzzles, with_labels};
}

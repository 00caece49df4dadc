//! `minewire._native`: the engine inside Python's process. `minewire/_native.pyi` has its types.

mod batch;
mod engine;
mod episode;
mod info;
mod puzzles;
mod replies;
mod threads;
mod words;

use pyo3::{PyErr, import_exception};

import_exception!(minewire._errors, CommandError);
import_exception!(minewire._errors, EngineError);

/// The exception that the same error would raise if it came down a pipe.
fn refused(error: minewire::Error) -> PyErr {
    CommandError::new_err((error.code().to_string(), error.to_string()))
}

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        engine::{Engine, clean_script},
        episode::Episode,
        puzzles::{cell_name, puzzles, translate, with_labels},
        threads::{after_fork_in_child, after_fork_in_parent, before_fork},
        words::line,
    };
}

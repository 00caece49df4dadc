//! The package's exceptions.

use pyo3::{PyErr, import_exception};

import_exception!(minewire._errors, CommandError);
import_exception!(minewire._errors, EngineError);

/// The exception that the same error would raise if it came down a pipe.
pub fn refused(error: minewire::Error) -> PyErr {
    CommandError::new_err((error.code().to_string(), error.to_string()))
}

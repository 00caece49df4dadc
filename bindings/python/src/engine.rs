//! The line protocol, with no pipe.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{EngineError, refused};
use crate::fork::Running;
use crate::replies::{self, Rows};

/// Threads may share it. Each call lets go of the GIL before it waits for the lock.
#[pyclass(frozen)]
pub struct Engine {
    engine: Mutex<minewire::Engine>,
    last_rows: Mutex<Rows>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self { engine: Mutex::default(), last_rows: Mutex::default() }
    }

    /// One line's reply, as an object.
    fn call<'py>(&self, py: Python<'py>, line: &str) -> PyResult<Bound<'py, PyAny>> {
        replies::parse(
            py,
            &self.with(py, |engine| reply(engine, line.as_bytes()))??,
            &self.last_rows,
        )
    }

    /// Each line's reply, as bytes.
    fn ask_many<'py>(
        &self,
        py: Python<'py>,
        lines: Vec<Bound<'py, PyBytes>>,
    ) -> PyResult<Vec<Bound<'py, PyBytes>>> {
        let lines: Vec<_> = lines.iter().map(|line| line.as_bytes()).collect();
        let answer = |engine: &mut _| {
            lines.iter().map(|line| reply(engine, line)).collect::<PyResult<Vec<_>>>()
        };
        Ok(self.with(py, answer)??.iter().map(|reply| PyBytes::new(py, reply.as_bytes())).collect())
    }

    /// What `hint` would give for a game.
    fn hint<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        replies::hint(py, &self.with(py, |engine| engine.game(name)?.hint())?.map_err(refused)?)
    }

    /// What `analyze` would give for a game. Printing and reading its numbers would take ten times
    /// as long as working them out.
    fn analyze<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let analyze = |engine: &mut minewire::Engine| {
            let position = engine.game(name)?.position();
            Ok((position.analyze()?, position.width()))
        };
        let (analysis, width) = self.with(py, analyze)?.map_err(refused)?;
        replies::analysis(&analysis, replies::probability_rows(py, &analysis, width)?)
    }
}

impl Engine {
    fn with<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&mut minewire::Engine) -> T + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            let _running = Running::begin();
            let mut engine = self.engine.lock().map_err(|_| closed())?;
            if engine.has_quit() { Err(closed()) } else { Ok(job(&mut engine)) }
        })
    }
}

fn reply(engine: &mut minewire::Engine, line: &[u8]) -> PyResult<String> {
    if engine.has_quit() {
        return Err(closed());
    }
    engine.reply(line).ok_or_else(|| EngineError::new_err("a blank line gets no reply"))
}

fn closed() -> PyErr {
    EngineError::new_err("the engine is closed")
}

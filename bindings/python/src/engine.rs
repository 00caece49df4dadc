//! The line protocol, with no pipe.

use std::sync::{Mutex, MutexGuard};

use minewire::{Action, Cause, Move};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{EngineError, refused};
use crate::fork::Running;
use crate::replies::to_python;

/// Threads may share it. A call lets go of the GIL before it waits for the lock.
#[pyclass(frozen)]
pub struct Engine {
    engine: Mutex<minewire::Engine>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self { engine: Mutex::default() }
    }

    /// One line's reply, as an object.
    fn call<'py>(&self, py: Python<'py>, line: &str) -> PyResult<Bound<'py, PyAny>> {
        let reply = self.with(py, |engine| engine.typed_reply(line))?.ok_or_else(blank)?;
        to_python(py, reply.map_err(refused)?)
    }

    /// The reply to `reveal`, with no line to write or parse. It gives `None` and changes nothing if
    /// anything is unusual. The caller then sends the line, and so gets the protocol's own error.
    fn quick_reveal<'py>(
        &self,
        game: &str,
        x: &Bound<'py, PyAny>,
        y: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (Ok(column), Ok(row)) = (x.extract(), y.extract()) else { return Ok(None) };
        let made = Move::new(Action::Reveal, column, row);
        let reply = self.if_free().and_then(|mut engine| engine.typed_move(game, made).ok());
        reply.map(|reply| to_python(x.py(), reply)).transpose()
    }

    /// The same for `hint`. It also gives `None` if the hint would need a search.
    fn quick_hint<'py>(&self, py: Python<'py>, game: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let reply = self.if_free().and_then(|engine| engine.quick_hint(game));
        reply.map(|reply| to_python(py, reply)).transpose()
    }

    /// One line's reply, as text for a person.
    fn text(&self, py: Python, line: &str) -> PyResult<String> {
        self.with(py, |engine| engine.text_reply(line))?.ok_or_else(blank)?.map_err(refused)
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
}

impl Engine {
    /// For work that takes less time than letting go of the GIL would. No thread can fork meanwhile.
    fn if_free(&self) -> Option<MutexGuard<'_, minewire::Engine>> {
        self.engine.try_lock().ok().filter(|engine| !engine.has_quit())
    }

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

/// The game in a text, as the lines that `save` would give.
#[pyfunction]
pub fn clean_script(py: Python, text: &str) -> PyResult<Vec<String>> {
    py.detach(|| minewire::__bindings::clean_script(text)).map_err(|error| match error.cause() {
        Some(Cause::NotASave) => PyValueError::new_err(error.to_string()),
        _ => refused(error),
    })
}

fn reply(engine: &mut minewire::Engine, line: &[u8]) -> PyResult<String> {
    if engine.has_quit() {
        return Err(closed());
    }
    engine.reply(line).ok_or_else(blank)
}

fn blank() -> PyErr {
    EngineError::new_err("a blank line gets no reply")
}

fn closed() -> PyErr {
    EngineError::new_err("the engine is closed")
}

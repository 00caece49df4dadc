//! Typed replies as the classes of `minewire._replies`.
//!
//! Any reply can go through JSON and the client's parser. The three that a bot asks for at every move
//! are built directly, because that is several times faster.

use std::sync::Mutex;

use minewire::__bindings::reply::{self, Cell, Reply, Rows, Rules, State, Tags, encode};
use minewire::{HintKind, Status};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

/// An item of a Python module, which is looked up once.
macro_rules! python {
    ($py:expr, $name:literal) => {
        python!($py, "minewire._replies", $name)
    };
    ($py:expr, $module:literal, $name:literal) => {{
        static ITEM: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        ITEM.import($py, $module, $name)?
    }};
}

/// The last board that was made, and a string for each of its rows. A move changes few rows, and the
/// others are shared.
static LAST_BOARD: Mutex<Option<(Rows, Vec<Py<PyString>>)>> = Mutex::new(None);

pub fn to_python(py: Python, reply: Reply) -> PyResult<Bound<PyAny>> {
    match reply {
        Reply::State(reply @ State { diff: None, .. }) => state(py, reply),
        Reply::Hint(reply::Hint {
            x,
            y,
            probability,
            exact,
            flagged,
            kind,
            clues,
            needs_count,
            win_chance,
        }) => {
            let (clues, needs_count) =
                (cells(py, &clues.unwrap_or_default())?, needs_count == Some(true));
            let kind = match kind {
                HintKind::Safe => intern!(py, "safe").clone(),
                other => PyString::new(py, &other.to_string()),
            };
            python!(py, "Hint").call1((
                x,
                y,
                probability,
                exact,
                flagged,
                kind,
                clues,
                needs_count,
                win_chance,
            ))
        }
        Reply::Analysis(reply::Analysis { exact, safe, mined, probability }) => {
            analysis(exact, &safe, &mined, odds(py, &probability.unwrap_or_default())?)
        }
        other => {
            let mut line = Vec::new();
            encode(&Ok(other), Tags::default(), &mut line);
            python!(py, "minewire._parse", "parse").call1((PyBytes::new(py, &line),))
        }
    }
}

fn state<'py>(py: Python<'py>, state: State) -> PyResult<Bound<'py, PyAny>> {
    let State { width, height, mines, flags, safe_left, moves, changed, .. } = state;
    let status = match state.status {
        Status::Playing => intern!(py, "playing").clone(),
        other => PyString::new(py, &other.to_string()),
    };
    let board = state.board.map_or_else(|| Ok(PyList::empty(py)), |rows| board(py, rows))?;
    let diff = PyList::empty(py);
    let rules = match state.rules {
        Some(Rules { first, cascade, noguess, fair }) => {
            let fair = fair.map(|fair| fair.to_string());
            let fields = (first.to_string(), cascade == "on", noguess.to_string(), fair);
            Some(python!(py, "Rules").call1(fields)?)
        }
        None => None,
    };
    python!(py, "State").call1((
        status, width, height, mines, flags, safe_left, moves, changed, board, diff, state.seed,
        rules,
    ))
}

fn board(py: Python, rows: Rows) -> PyResult<Bound<PyList>> {
    // The last board is taken out during the work, so another thread just makes all its own rows.
    let last_board = || LAST_BOARD.lock().expect("nothing panics while it is held");
    let kept = last_board().take().filter(|(last, _)| last.has_size_of(&rows));
    let strings = match kept {
        Some((last, mut strings)) => {
            for (y, row) in rows.changed_from(&last) {
                strings[y] = PyString::new(py, row).unbind();
            }
            strings
        }
        None => rows.iter().map(|row| PyString::new(py, row).unbind()).collect(),
    };
    let list = PyList::new(py, &strings);
    *last_board() = Some((rows, strings));
    list
}

/// Most cells have the same chance as the one before them, and then share its object.
fn odds<'py>(py: Python<'py>, rows: &[Vec<Option<f64>>]) -> PyResult<Bound<'py, PyAny>> {
    let mut last = (0.0, PyFloat::new(py, 0.0));
    let mut share = |chance: f64| {
        if chance != last.0 {
            last = (chance, PyFloat::new(py, chance));
        }
        last.1.clone()
    };
    let lists =
        rows.iter().map(|row| PyList::new(py, row.iter().map(|chance| chance.map(&mut share))));
    lists.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
}

/// `probability` is a list of rows, or an array.
pub fn analysis<'py>(
    exact: bool,
    safe: &[Cell],
    mined: &[Cell],
    probability: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = probability.py();
    python!(py, "Analysis").call1((exact, cells(py, safe)?, cells(py, mined)?, probability))
}

/// A list of `(x, y)`. On boards of the usual sizes the pairs are shared, as making them would take
/// a good part of the time that the solver does.
fn cells<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyList>> {
    const SIDE: usize = 32;
    static PAIRS: PyOnceLock<Vec<Py<PyTuple>>> = PyOnceLock::new();
    let pair = |x: usize, y: usize| PyTuple::new(py, [x, y]);
    let shared = PAIRS.get_or_try_init(py, || {
        (0..SIDE * SIDE).map(|at| pair(at % SIDE, at / SIDE).map(Bound::unbind)).collect()
    })?;
    match cells.iter().all(|&(x, y)| x.max(y) < SIDE) {
        true => PyList::new(py, cells.iter().map(|&(x, y)| &shared[y * SIDE + x])),
        false => PyList::new(py, cells),
    }
}

//! The commonest replies as the classes of `minewire._replies`, made without Python's JSON decoder.

use std::sync::Mutex;

use minewire::{Analysis, Evaluation, Hint};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use serde::Deserialize;

/// An item of `minewire._replies`, which is looked up once.
macro_rules! python {
    ($py:expr, $name:literal) => {{
        static ITEM: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        ITEM.import($py, "minewire._replies", $name)?
    }};
}

/// The rows of the last board that was made. A move changes few of them, and the others are shared.
pub type Rows = Vec<Py<PyString>>;

/// A state that follows a move, with `view=board` or `view=none`, less its board.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainState<'a> {
    #[serde(rename = "ok")]
    _ok: bool,
    #[serde(rename = "type")]
    _kind: &'a str,
    #[serde(rename = "game", default)]
    _game: &'a str,
    status: &'a str,
    width: usize,
    height: usize,
    mines: usize,
    flags: usize,
    safe_left: usize,
    moves: usize,
    changed: usize,
}

/// A line from the engine as a `Reply`. An error is raised.
pub fn parse<'py>(
    py: Python<'py>,
    reply: &str,
    last_rows: &Mutex<Rows>,
) -> PyResult<Bound<'py, PyAny>> {
    // A board comes last, and its rows are all one length, so it can be cut up without being read.
    let board_at = reply.bytes().position(|byte| byte == b'[').unwrap_or(reply.len());
    let (head, board) = match reply[..board_at].strip_suffix(r#","board":"#) {
        Some(head) => ([head, "}"].concat(), &reply[board_at..]),
        None => (reply.into(), ""),
    };
    let Ok(state) = serde_json::from_str::<PlainState>(&head) else {
        return python!(py, "parse").call1((PyBytes::new(py, reply.as_bytes()),));
    };
    let PlainState { width, height, mines, flags, safe_left, moves, changed, .. } = state;
    let status = match state.status {
        "playing" => intern!(py, "playing").clone(),
        other => PyString::new(py, other),
    };
    let row = |y: usize| &board[2 + y * (width + 3)..][..width];
    let mut rows = std::mem::take(&mut *last_rows.lock().expect("nothing panics while it is held"));
    rows.resize_with(if board.is_empty() { 0 } else { height }, || {
        intern!(py, "").clone().unbind()
    });
    for (y, kept) in rows.iter_mut().enumerate() {
        if kept.to_str(py)? != row(y) {
            *kept = PyString::new(py, row(y)).unbind();
        }
    }
    let (board, diff) = (PyList::new(py, &rows)?, PyList::empty(py));
    *last_rows.lock().expect("nothing panics while it is held") = rows;
    python!(py, "State")
        .call1((status, width, height, mines, flags, safe_left, moves, changed, board, diff))
}

pub fn analysis<'py>(
    analysis: &Analysis,
    probability: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = probability.py();
    let (safe, mined) = (cells(py, &analysis.safe())?, cells(py, &analysis.mined())?);
    python!(py, "Analysis").call1((analysis.is_exact(), safe, mined, probability))
}

/// Rows of numbers, with `None` on open cells.
pub fn probability_rows<'py>(
    py: Python<'py>,
    analysis: &Analysis,
    width: usize,
) -> PyResult<Bound<'py, PyAny>> {
    let row = |row: &[f64]| {
        PyList::new(py, row.iter().map(|&chance| (!chance.is_nan()).then_some(chance)))
    };
    analysis
        .probabilities()
        .chunks(width)
        .map(row)
        .collect::<PyResult<Vec<_>>>()?
        .into_bound_py_any(py)
}

pub fn hint<'py>(py: Python<'py>, hint: &Hint) -> PyResult<Bound<'py, PyAny>> {
    python!(py, "Hint").call1((
        hint.x(),
        hint.y(),
        hint.probability(),
        hint.is_exact(),
        hint.is_flagged(),
        hint.kind().to_string(),
        cells(py, hint.clues())?,
        hint.needs_count(),
        hint.win_chance(),
    ))
}

pub fn evaluation<'py>(py: Python<'py>, evaluation: &Evaluation) -> PyResult<Bound<'py, PyAny>> {
    let moves = evaluation.moves().iter().map(|rating| {
        let (x, y, probability, progress) =
            (rating.x(), rating.y(), rating.probability(), rating.progress());
        python!(py, "Rating").call1((
            x,
            y,
            probability,
            progress,
            rating.is_dead(),
            rating.win_chance(),
            rating.error(),
        ))
    });
    let moves = moves.collect::<PyResult<Vec<_>>>()?;
    python!(py, "Evaluation").call1((evaluation.is_exact(), evaluation.reason().to_string(), moves))
}

/// A list of `(x, y)`. On boards of the usual sizes the pairs are shared, as making them would take
/// a good part of the time that the solver does.
fn cells<'py>(py: Python<'py>, cells: &[(usize, usize)]) -> PyResult<Bound<'py, PyList>> {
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

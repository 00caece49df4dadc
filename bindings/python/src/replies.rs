//! Replies as the classes of `minewire._replies`.
//!
//! Any reply can go through JSON and the client's parser. The three that a bot asks for at every move
//! are built directly, because that is several times faster.

use std::sync::Mutex;

use minewire::__bindings::reply::{Analysis, Odds, Reply, Rows, Rules, State};
use minewire::__bindings::{Keyword, Tags, encode};
use minewire::{HintKind, Status};
use numpy::ndarray::ArrayView2;
use numpy::{PyArray1, ToPyArray};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

/// An item of a Python module, which is looked up once.
macro_rules! python {
    ($py:expr, $module:literal, $name:literal) => {{
        static ITEM: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        ITEM.import($py, concat!("minewire.", $module), $name)?
    }};
}

type Object<'py> = PyResult<Bound<'py, PyAny>>;

#[derive(Default)]
pub struct Builder {
    /// The last board, and a string for each of its rows. A move changes few rows, and the others
    /// are shared.
    last_board: Mutex<Option<(Rows, Vec<Py<PyString>>)>>,
}

impl Builder {
    /// With `as_array`, the odds of an analysis are an array, and otherwise a list of rows.
    #[inline(always)]
    pub fn build<'py>(&self, py: Python<'py>, reply: Reply, as_array: bool) -> Object<'py> {
        match reply {
            Reply::State(state) => self.state(py, state),
            Reply::Hint(hint) => python!(py, "_replies", "Hint").call1((
                hint.x(),
                hint.y(),
                hint.probability(),
                hint.is_exact(),
                hint.is_flagged(),
                match hint.kind() {
                    HintKind::Safe => intern!(py, "safe").clone(),
                    other => PyString::new(py, other.word()),
                },
                cells(py, hint.clues())?,
                hint.needs_count(),
                hint.win_chance(),
            )),
            Reply::Analysis(Analysis { exact, safe, mined, probability }) => {
                let odds = match (probability, as_array) {
                    (Some(odds), true) => odds_array(py, &odds),
                    (Some(odds), false) => odds_lists(py, &odds)?,
                    (None, true) => PyArray1::<f64>::zeros(py, 0, false).into_any(),
                    (None, false) => PyList::empty(py).into_any(),
                };
                let (safe, mined) = (cells(py, &safe)?, cells(py, &mined)?);
                python!(py, "_replies", "Analysis").call1((exact, safe, mined, odds))
            }
            other => {
                let mut line = Vec::new();
                encode(&Ok(other), Tags::default(), &mut line);
                python!(py, "_parse", "parse").call1((PyBytes::new(py, &line),))
            }
        }
    }

    fn state<'py>(&self, py: Python<'py>, state: State) -> Object<'py> {
        let State { width, height, mines, flags, safe_left, moves, changed, seed, .. } = state;
        let status = match state.status {
            Status::Playing => intern!(py, "playing").clone(),
            other => PyString::new(py, other.word()),
        };
        let board =
            state.board.map_or_else(|| Ok(PyList::empty(py)), |rows| self.board(py, rows))?;
        let diff = state.diff.unwrap_or_default();
        let rules = match state.rules {
            Some(Rules { first, cascade, noguess, fair }) => {
                let fields =
                    (first.word(), cascade == "on", noguess.word(), fair.map(Keyword::word));
                Some(python!(py, "_replies", "Rules").call1(fields)?)
            }
            None => None,
        };
        python!(py, "_replies", "State").call1((
            status, width, height, mines, flags, safe_left, moves, changed, seed, rules, board,
            diff,
        ))
    }

    fn board<'py>(&self, py: Python<'py>, rows: Rows) -> PyResult<Bound<'py, PyList>> {
        // The last board is taken out during the work, so another thread just makes all its own rows.
        let last_board = || self.last_board.lock().expect("nothing panics while it is held");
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
}

fn odds_array<'py>(py: Python<'py>, odds: &Odds) -> Bound<'py, PyAny> {
    let (cells, height) = (odds.0.probabilities(), odds.rows().len());
    let array = ArrayView2::from_shape((height, cells.len() / height), cells);
    array.expect("a number for each cell").to_pyarray(py).into_any()
}

/// Most cells have the same chance as the one before them, and then share its object.
fn odds_lists<'py>(py: Python<'py>, odds: &Odds) -> Object<'py> {
    let mut last = (0.0, PyFloat::new(py, 0.0));
    let mut share = |&chance: &f64| {
        if chance.is_nan() {
            return None;
        }
        if chance != last.0 {
            last = (chance, PyFloat::new(py, chance));
        }
        Some(last.1.clone())
    };
    let lists = odds.rows().map(|row| PyList::new(py, row.iter().map(&mut share)));
    lists.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
}

/// A list of `(x, y)`. On boards of the usual sizes the pairs are shared, as making them would take
/// half as long as the solver does.
fn cells<'py>(py: Python<'py>, cells: &[(usize, usize)]) -> PyResult<Bound<'py, PyList>> {
    const SIDE: usize = 32;
    static PAIRS: PyOnceLock<Vec<Py<PyTuple>>> = PyOnceLock::new();
    let pair = |at: usize| PyTuple::new(py, [at % SIDE, at / SIDE]).map(Bound::unbind);
    let shared = PAIRS.get_or_try_init(py, || (0..SIDE * SIDE).map(pair).collect())?;
    match cells.iter().all(|&(x, y)| x.max(y) < SIDE) {
        true => PyList::new(py, cells.iter().map(|&(x, y)| &shared[y * SIDE + x])),
        false => PyList::new(py, cells),
    }
}

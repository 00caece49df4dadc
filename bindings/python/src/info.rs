//! The observations and the `info` of a vector environment, as NumPy arrays.

use numpy::ndarray::{Array2, Array3, ArrayView2};
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArray3, ToPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::shard::Outcome;
use crate::snapshot::Snapshot;

pub type Boards<'py> = Bound<'py, PyArray3<i8>>;
/// One value for each environment.
pub type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// Sets a key, and beside it Gymnasium's `_key`, which says which environments have a value.
macro_rules! set {
    ($view:expr, $info:expr, $key:literal, $value:expr) => {{
        $info.set_item(intern!($view.py, $key), $value)?;
        let chosen = PyArray1::from_slice($view.py, $view.chosen);
        $info.set_item(intern!($view.py, concat!("_", $key)), chosen)?;
    }};
}

/// Makes arrays about the chosen environments of a batch.
pub struct View<'a, 'py> {
    pub py: Python<'py>,
    /// The height and the width of a board.
    pub shape: (usize, usize),
    pub chosen: &'a [bool],
    /// In version 0 seeds are strings and final observations are objects. Later versions use numbers.
    pub version: u8,
}

impl<'py> View<'_, 'py> {
    pub fn observations(&self, codes: Vec<i8>) -> Boards<'py> {
        let stack = Array3::from_shape_vec((self.chosen.len(), self.shape.0, self.shape.1), codes);
        stack.expect("a code for each cell").into_pyarray(self.py)
    }

    pub fn masks(&self, masks: Vec<i8>) -> Bound<'py, PyArray2<i8>> {
        let stack = Array2::from_shape_vec((self.chosen.len(), self.shape.0 * self.shape.1), masks);
        stack.expect("a flag for each cell").into_pyarray(self.py)
    }

    /// Adds the keys that every step has, and hands back the codes, which are no part of them.
    pub fn add_progress(&self, info: &Bound<PyDict>, boards: Snapshot) -> PyResult<Vec<i8>> {
        set!(self, info, "action_mask", self.masks(boards.masks));
        set!(self, info, "safe_left", boards.safe_left.into_pyarray(self.py));
        Ok(boards.codes)
    }

    /// Adds the keys that only the last step of an episode has.
    pub fn add_outcomes(&self, info: &Bound<PyDict>, outcomes: &[Outcome]) -> PyResult<()> {
        let won: Vec<bool> = outcomes.iter().map(|outcome| outcome.is_won).collect();
        if self.version == 0 {
            let text = |env: usize| PyString::new(self.py, &outcomes[env].seed.to_string());
            set!(self, info, "seed", self.objects(|env| text(env).into_any()));
        } else {
            set!(self, info, "seed", column(self.py, outcomes, |outcome| outcome.seed as i64));
            set!(self, info, "is_success", PyArray1::from_slice(self.py, &won));
        }
        set!(self, info, "won", PyArray1::from_slice(self.py, &won));
        Ok(())
    }

    /// Adds the last observation and info of episodes that are reset in the same step that ends them.
    pub fn add_finals(
        &self,
        info: &Bound<PyDict>,
        outcomes: &[Outcome],
        boards: Snapshot,
    ) -> PyResult<()> {
        let last = PyDict::new(self.py);
        let codes = self.add_progress(&last, boards)?;
        self.add_outcomes(&last, outcomes)?;
        let area = self.shape.0 * self.shape.1;
        let one_board = |env: usize| {
            let board = ArrayView2::from_shape(self.shape, &codes[env * area..][..area]);
            board.expect("a code for each cell").to_pyarray(self.py).into_any()
        };
        let observations = match self.version {
            0 => self.objects(one_board).into_any(),
            _ => self.observations(codes).into_any(),
        };
        set!(self, info, "final_obs", observations);
        set!(self, info, "final_info", last);
        Ok(())
    }

    /// An object for each chosen environment, and `None` for the others.
    fn objects(&self, value: impl Fn(usize) -> Bound<'py, PyAny>) -> Column<'py, Py<PyAny>> {
        let object = |env| if self.chosen[env] { value(env).unbind() } else { self.py.None() };
        PyArray1::from_iter(self.py, (0..self.chosen.len()).map(object))
    }
}

pub fn column<'py, T: Element>(
    py: Python<'py>,
    outcomes: &[Outcome],
    value: impl Fn(&Outcome) -> T,
) -> Column<'py, T> {
    PyArray1::from_iter(py, outcomes.iter().map(value))
}

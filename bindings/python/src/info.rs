//! The observations and the `info` of a vector environment, as NumPy arrays.

use minewire::{Episode, Step};
use numpy::ndarray::{Array2, Array3};
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArray3};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::episode::is_hidden;

pub type Boards<'py> = Bound<'py, PyArray3<i8>>;
/// One value for each environment.
pub type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// What came of one environment's step. `seed` and `is_won` are set only if its episode ended.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub step: Step,
    pub seed: u64,
    pub is_won: bool,
}

impl Outcome {
    pub fn has_ended(&self) -> bool {
        self.step.is_terminated() | self.step.is_truncated()
    }
}

/// The boards of a batch at one moment. It has zeros for each environment that was not recorded.
pub struct Snapshot {
    area: usize,
    codes: Vec<i8>,
    safe_left: Vec<i64>,
}

/// The entries of some of the environments, for one thread to fill.
pub struct Part<'a> {
    codes: &'a mut [i8],
    safe_left: &'a mut [i64],
}

impl Snapshot {
    pub fn blank(episodes: &[Episode]) -> Self {
        let (count, area) = (episodes.len(), episodes[0].observation().len());
        Self { area, codes: vec![0; count * area], safe_left: vec![0; count] }
    }

    pub fn of(episodes: &[Episode], chosen: &[bool]) -> Self {
        let mut snapshot = Self::blank(episodes);
        let mut whole = snapshot.parts(episodes.len()).next().expect("a batch is not empty");
        for env in (0..episodes.len()).filter(|&env| chosen[env]) {
            whole.record(env, &episodes[env]);
        }
        snapshot
    }

    /// Cuts it into parts of `envs` environments each.
    pub fn parts(&mut self, envs: usize) -> impl Iterator<Item = Part<'_>> {
        let parts = self.codes.chunks_mut(envs * self.area).zip(self.safe_left.chunks_mut(envs));
        parts.map(|(codes, safe_left)| Part { codes, safe_left })
    }
}

impl Part<'_> {
    /// `env` counts from the start of the part.
    pub fn record(&mut self, env: usize, episode: &Episode) {
        let board = episode.observation();
        self.codes[env * board.len()..][..board.len()].copy_from_slice(board);
        self.safe_left[env] = episode.game().safe_left() as i64;
    }
}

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
    /// An environment that was pickled as version 0 keeps its 64-bit seeds.
    pub has_wide_seeds: bool,
}

impl<'py> View<'_, 'py> {
    pub fn observations(&self, codes: Vec<i8>) -> Boards<'py> {
        let stack = Array3::from_shape_vec((self.chosen.len(), self.shape.0, self.shape.1), codes);
        stack.expect("a code for each cell").into_pyarray(self.py)
    }

    pub fn masks(&self, codes: &[i8]) -> Bound<'py, PyArray2<i8>> {
        let masks = codes.iter().map(is_hidden).collect();
        let stack = Array2::from_shape_vec((self.chosen.len(), self.shape.0 * self.shape.1), masks);
        stack.expect("a flag for each cell").into_pyarray(self.py)
    }

    /// Adds the keys that every step has, and hands back the codes, which are no part of them.
    pub fn add_progress(&self, info: &Bound<PyDict>, boards: Snapshot) -> PyResult<Vec<i8>> {
        set!(self, info, "action_mask", self.masks(&boards.codes));
        set!(self, info, "safe_left", boards.safe_left.into_pyarray(self.py));
        Ok(boards.codes)
    }

    /// Adds the keys that only the last step of an episode has.
    pub fn add_outcomes(&self, info: &Bound<PyDict>, outcomes: &[Outcome]) -> PyResult<()> {
        match self.has_wide_seeds {
            true => set!(self, info, "seed", column(self.py, outcomes, |outcome| outcome.seed)),
            false => {
                set!(self, info, "seed", column(self.py, outcomes, |outcome| outcome.seed as i64))
            }
        }
        set!(self, info, "is_success", column(self.py, outcomes, |outcome| outcome.is_won));
        set!(self, info, "won", column(self.py, outcomes, |outcome| outcome.is_won));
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
        set!(self, info, "final_obs", self.observations(codes));
        set!(self, info, "final_info", last);
        Ok(())
    }
}

pub fn column<'py, T: Element>(
    py: Python<'py>,
    outcomes: &[Outcome],
    value: impl Fn(&Outcome) -> T,
) -> Column<'py, T> {
    PyArray1::from_iter(py, outcomes.iter().map(value))
}

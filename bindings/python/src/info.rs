//! The `info` of a vector environment.

use minewire::{Episode, Status};
use numpy::ndarray::{Array2, Array3};
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArray3};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::episode::{is_hidden, observation, shape};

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

/// Makes arrays from the chosen episodes of a batch. The arrays have zeros for the other episodes.
pub struct View<'a, 'py> {
    pub py: Python<'py>,
    pub episodes: &'a [Episode],
    pub chosen: &'a [bool],
    /// In version 0 seeds are strings and final observations are objects. Later versions use numbers.
    pub version: u8,
}

impl<'py> View<'_, 'py> {
    pub fn observations(&self) -> Boards<'py> {
        let (height, width) = shape(&self.episodes[0]);
        let stack = Array3::from_shape_vec((self.chosen.len(), height, width), self.codes());
        stack.expect("a code for each cell").into_pyarray(self.py)
    }

    pub fn masks(&self) -> Bound<'py, PyArray2<i8>> {
        let masks = self.codes().into_iter().map(|code| is_hidden(&code)).collect();
        let shape = (self.chosen.len(), self.episodes[0].observation().len());
        Array2::from_shape_vec(shape, masks).expect("a flag for each cell").into_pyarray(self.py)
    }

    /// Adds the keys that every step has.
    pub fn add_progress(&self, info: &Bound<PyDict>) -> PyResult<()> {
        set!(self, info, "action_mask", self.masks());
        set!(self, info, "safe_left", self.column(|episode| episode.game().safe_left() as i64));
        Ok(())
    }

    /// Adds the keys that only the last step of an episode has.
    pub fn add_outcomes(&self, info: &Bound<PyDict>) -> PyResult<()> {
        let won = || self.column(|episode| episode.game().status() == Status::Won);
        if self.version == 0 {
            let text =
                |episode: &Episode| PyString::new(self.py, &episode.seed().to_string()).into_any();
            set!(self, info, "seed", self.objects(text));
        } else {
            set!(self, info, "seed", self.column(|episode| episode.seed() as i64));
            set!(self, info, "is_success", won());
        }
        set!(self, info, "won", won());
        Ok(())
    }

    /// Adds the last observation and info of episodes that are reset in the same step that ends them.
    pub fn add_finals(&self, info: &Bound<PyDict>) -> PyResult<()> {
        let last = PyDict::new(self.py);
        self.add_progress(&last)?;
        self.add_outcomes(&last)?;
        let boards = match self.version {
            0 => self.objects(|episode| observation(self.py, episode).into_any()).into_any(),
            _ => self.observations().into_any(),
        };
        set!(self, info, "final_obs", boards);
        set!(self, info, "final_info", last);
        Ok(())
    }

    fn each(&self) -> impl Iterator<Item = Option<&Episode>> {
        let pairs = self.episodes.iter().zip(self.chosen);
        pairs.map(|(episode, &is_chosen)| is_chosen.then_some(episode))
    }

    fn codes(&self) -> Vec<i8> {
        let area = self.episodes[0].observation().len();
        let mut cells = Vec::with_capacity(self.chosen.len() * area);
        for episode in self.each() {
            match episode {
                Some(episode) => cells.extend_from_slice(episode.observation()),
                None => cells.resize(cells.len() + area, 0),
            }
        }
        cells
    }

    fn column<T: Element + Default>(&self, value: impl Fn(&Episode) -> T) -> Column<'py, T> {
        let values = self.each().map(|episode| episode.map(&value).unwrap_or_default());
        PyArray1::from_iter(self.py, values)
    }

    fn objects(&self, value: impl Fn(&Episode) -> Bound<'py, PyAny>) -> Column<'py, Py<PyAny>> {
        let objects = self.each().map(|episode| match episode {
            Some(episode) => value(episode).unbind(),
            None => self.py.None(),
        });
        PyArray1::from_iter(self.py, objects)
    }
}

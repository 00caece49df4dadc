//! One episode at a time, for `MinesweeperEnv`.

use minewire::{Picture, Status};
use numpy::ndarray::{Array2, ArrayView2};
use numpy::{IntoPyArray, PyArray1, PyArray2, ToPyArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::refused;

/// The board and its rules as written for `new`, then the limits on no-ops and on steps.
pub type Rules = (String, Option<usize>, Option<usize>);
/// An episode's seed and its actions so far, from which it can be played again.
pub type History = (u64, Vec<usize>);

/// The observation, the action mask and the number of safe cells left.
type Observed<'py> = (Bound<'py, PyArray2<i8>>, Bound<'py, PyArray1<i8>>, usize);

#[pyclass]
pub struct Episode(minewire::Episode);

pub fn create((words, max_noops, max_steps): &Rules) -> PyResult<minewire::Episode> {
    let mut episode = words.parse().and_then(minewire::Episode::new).map_err(refused)?;
    if let Some(most) = *max_noops {
        episode = episode.max_noops(most);
    }
    Ok(episode.max_steps(max_steps.unwrap_or(usize::MAX)))
}

/// `None` before the first reset.
pub fn history(episode: &minewire::Episode) -> Option<History> {
    let has_begun = episode.is_running() || !episode.actions().is_empty();
    has_begun.then(|| (episode.seed(), episode.actions().into()))
}

pub fn replay(episode: &mut minewire::Episode, (seed, actions): &History) -> PyResult<()> {
    episode.reset(|| *seed).map_err(refused)?;
    actions.iter().try_for_each(|&action| episode.step(action).map(drop)).map_err(refused)
}

/// The height and the width.
pub fn shape(episode: &minewire::Episode) -> (usize, usize) {
    let setup = episode.game().setup();
    (setup.height(), setup.width())
}

pub fn observation<'py>(py: Python<'py>, episode: &minewire::Episode) -> Bound<'py, PyArray2<i8>> {
    let board = ArrayView2::from_shape(shape(episode), episode.observation());
    board.expect("a code for each cell").to_pyarray(py)
}

pub fn is_hidden(code: &i8) -> i8 {
    i8::from(*code < 0)
}

#[pymethods]
impl Episode {
    #[new]
    fn new(rules: Rules) -> PyResult<Self> {
        create(&rules).map(Self)
    }

    /// Calls `next_seed` until it gets a game that needs a move, and starts that game.
    fn reset(&mut self, next_seed: Bound<PyAny>) -> PyResult<()> {
        // `draw` cannot return an error, so an exception from Python is kept and raised afterwards.
        let mut failure = None;
        let draw = || {
            next_seed.call0().and_then(|seed| seed.extract()).unwrap_or_else(|error| {
                failure = Some(error);
                0
            })
        };
        let dealt = self.0.reset(draw).map_err(refused);
        failure.map_or(dealt, Err)
    }

    /// The reward, and whether it terminated and was truncated. `None` if it is not running.
    fn step(&mut self, action: i128) -> PyResult<Option<(f64, bool, bool)>> {
        let cells = self.0.observation().len();
        let Some(action) = usize::try_from(action).ok().filter(|&action| action < cells) else {
            let message = format!("an action is 0 to {}, not {action}", cells - 1);
            return Err(PyValueError::new_err(message));
        };
        if !self.0.is_running() {
            return Ok(None);
        }
        let step = self.0.step(action).map_err(refused)?;
        Ok(Some((step.reward(), step.is_terminated(), step.is_truncated())))
    }

    fn observe<'py>(&self, py: Python<'py>) -> Observed<'py> {
        let mask: Vec<_> = self.0.observation().iter().map(is_hidden).collect();
        (observation(py, &self.0), PyArray1::from_slice(py, &mask), self.0.game().safe_left())
    }

    /// Its seed, and whether it is won.
    fn outcome(&self) -> (u64, bool) {
        (self.0.seed(), self.0.game().status() == Status::Won)
    }

    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let odds = py.detach(|| self.0.probabilities()).map_err(refused)?;
        let grid = Array2::from_shape_vec(shape(&self.0), odds);
        Ok(grid.expect("a number for each cell").into_pyarray(py))
    }

    fn render(&self) -> PyResult<String> {
        self.0.game().render(Picture::Text).map_err(refused)
    }

    fn history(&self) -> Option<History> {
        history(&self.0)
    }

    fn replay(&mut self, history: History) -> PyResult<()> {
        replay(&mut self.0, &history)
    }
}

//! Many episodes that take their steps together, for `MinesweeperVectorEnv`.

use minewire::{Episode, Picture, Step};
use numpy::ndarray::Array3;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::episode::{self, History, Rules};
use crate::errors::refused;
use crate::info::{Boards, Column, View};
use crate::parallel;
use crate::seeds::{Origin, Seeds};

/// This is the same limit that the engine has for all its games together.
const MAX_CELLS: usize = 1 << 28;

/// Observations, rewards, terminations, truncations and info.
type Results<'py> =
    (Boards<'py>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Bound<'py, PyDict>);

#[pyclass]
pub struct Batch {
    episodes: Vec<Episode>,
    seeds: Vec<Seeds>,
    /// `true` for each episode, to make a `View` of the whole batch.
    everyone: Vec<bool>,
    version: u8,
    /// How many low bits of each random number to drop, to make a seed.
    seed_shift: u32,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(rules: Rules, count: usize, version: u8, seed_shift: u32) -> PyResult<Self> {
        let episode = episode::create(&rules)?;
        if count.saturating_mul(episode.observation().len().max(64)) > MAX_CELLS {
            return Err(PyValueError::new_err(format!("a batch holds at most {MAX_CELLS} cells")));
        }
        // These seeds are placeholders until Python calls `seed`.
        let seeds = (0..count).map(|_| Seeds::new((0, 1, 0))).collect();
        let (episodes, everyone) = (vec![episode; count], vec![true; count]);
        Ok(Self { episodes, seeds, everyone, version, seed_shift })
    }

    fn seed(&mut self, env: usize, origin: Origin) {
        self.seeds[env] = Seeds::new(origin);
    }

    fn reset(&mut self, py: Python, chosen: Vec<bool>) -> PyResult<()> {
        let mut envs = (0..chosen.len()).filter(|&env| chosen[env]);
        py.detach(|| envs.try_for_each(|env| self.reset_one(env))).map_err(refused)
    }

    /// An episode that ends is reset at once if `same_step`, and else by the next step.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
        same_step: bool,
    ) -> PyResult<Results<'py>> {
        let (py, actions) = (actions.py(), actions.to_vec()?);
        let (count, cells) = (self.episodes.len(), self.episodes[0].observation().len() as i64);
        if actions.len() != count || !actions.iter().all(|action| (0..cells).contains(action)) {
            let message = format!("give {count} actions, each 0 to {}", cells - 1);
            return Err(PyValueError::new_err(message));
        }
        let steps = py.detach(|| self.advance(&actions)).map_err(refused)?;
        let ended: Vec<_> =
            steps.iter().map(|step| step.is_terminated() | step.is_truncated()).collect();
        let info = PyDict::new(py);
        if same_step && ended.contains(&true) {
            self.view(py, &ended).add_finals(&info)?;
            self.reset(py, ended)?;
        } else if ended.contains(&true) {
            self.view(py, &ended).add_outcomes(&info)?;
        }
        let all = self.view(py, &self.everyone);
        all.add_progress(&info)?;
        let rewards = PyArray1::from_iter(py, steps.iter().map(|step| step.reward()));
        let terminated = PyArray1::from_iter(py, steps.iter().map(|step| step.is_terminated()));
        let truncated = PyArray1::from_iter(py, steps.iter().map(|step| step.is_truncated()));
        Ok((all.observations(), rewards, terminated, truncated, info))
    }

    fn observations<'py>(&self, py: Python<'py>) -> Boards<'py> {
        self.view(py, &self.everyone).observations()
    }

    fn masks<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i8>> {
        self.view(py, &self.everyone).masks()
    }

    fn info<'py>(&self, py: Python<'py>, chosen: Vec<bool>) -> PyResult<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        self.view(py, &chosen).add_progress(&info)?;
        Ok(info)
    }

    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<f64>>> {
        let odds = py.detach(|| parallel::map(&self.episodes, Episode::probabilities));
        let odds = odds.into_iter().collect::<Result<Vec<_>, _>>().map_err(refused)?;
        let (height, width) = episode::shape(&self.episodes[0]);
        let stack = Array3::from_shape_vec((odds.len(), height, width), odds.concat());
        Ok(stack.expect("a number for each cell").into_pyarray(py))
    }

    fn render(&self) -> PyResult<Vec<String>> {
        let render = |episode: &Episode| episode.game().render(Picture::Text).map_err(refused);
        self.episodes.iter().map(render).collect()
    }

    fn histories(&self) -> Vec<(Origin, Option<History>)> {
        let origins = self.seeds.iter().map(Seeds::origin);
        origins.zip(self.episodes.iter().map(episode::history)).collect()
    }

    fn replay(&mut self, env: usize, history: History) -> PyResult<()> {
        episode::replay(&mut self.episodes[env], &history)
    }
}

impl Batch {
    fn view<'a, 'py>(&'a self, py: Python<'py>, chosen: &'a [bool]) -> View<'a, 'py> {
        View { py, episodes: &self.episodes, chosen, version: self.version }
    }

    fn advance(&mut self, actions: &[i64]) -> Result<Vec<Step>, minewire::Error> {
        let mut steps = vec![Step::default(); actions.len()];
        for (env, &action) in actions.iter().enumerate() {
            match self.episodes[env].is_running() {
                true => steps[env] = self.episodes[env].step(action as usize)?,
                false => self.reset_one(env)?,
            }
        }
        Ok(steps)
    }

    fn reset_one(&mut self, env: usize) -> Result<(), minewire::Error> {
        self.episodes[env].reset(|| self.seeds[env].next() >> self.seed_shift)
    }
}

//! Many episodes that take their steps together, for `MinesweeperVectorEnv`.

use minewire::{Episode, Picture};
use numpy::ndarray::Array3;
use numpy::{IntoPyArray, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::episode::{self, History, Rules};
use crate::errors::refused;
use crate::info::{Boards, Column, View, column};
use crate::parallel::{self, Crew};
use crate::seeds::{Origin, Seeds};
use crate::shard::{Outcome, Shard};
use crate::snapshot::Snapshot;

/// This is the same limit that the engine has for all its games together.
const MAX_CELLS: usize = 1 << 28;
/// Stepping fewer environments than this takes less time than handing them to another thread.
const ENVS_PER_THREAD: usize = 1024;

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
    seed_shift: u32,
    crew: Crew,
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
        let seeds = (0..count).map(|_| Seeds::new((0, 1, 0), seed_shift)).collect();
        let (episodes, everyone) = (vec![episode; count], vec![true; count]);
        let crew = Crew::new(count / ENVS_PER_THREAD);
        Ok(Self { episodes, seeds, everyone, version, seed_shift, crew })
    }

    fn seed(&mut self, env: usize, origin: Origin) {
        self.seeds[env] = Seeds::new(origin, self.seed_shift);
    }

    fn reset(&mut self, py: Python, chosen: Vec<bool>) -> PyResult<()> {
        let mut envs = (0..chosen.len()).filter(|&env| chosen[env]);
        let reset = |env: usize| self.episodes[env].reset(|| self.seeds[env].next());
        py.detach(|| envs.try_for_each(reset)).map_err(refused)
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
        let (outcomes, boards, final_boards) =
            py.detach(|| self.advance(&actions, same_step)).map_err(refused)?;
        let ended: Vec<_> = outcomes.iter().map(Outcome::has_ended).collect();
        let info = PyDict::new(py);
        if ended.contains(&true) {
            match final_boards {
                Some(boards) => self.view(py, &ended).add_finals(&info, &outcomes, boards)?,
                None => self.view(py, &ended).add_outcomes(&info, &outcomes)?,
            }
        }
        let all = self.view(py, &self.everyone);
        let observations = all.observations(all.add_progress(&info, boards)?);
        let rewards = column(py, &outcomes, |outcome| outcome.reward);
        let terminated = column(py, &outcomes, |outcome| outcome.is_terminated);
        let truncated = column(py, &outcomes, |outcome| outcome.is_truncated);
        Ok((observations, rewards, terminated, truncated, info))
    }

    fn observations<'py>(&self, py: Python<'py>) -> Boards<'py> {
        self.view(py, &self.everyone).observations(Snapshot::of(&self.episodes, |_| true).codes)
    }

    fn masks<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i8>> {
        self.view(py, &self.everyone).masks(Snapshot::of(&self.episodes, |_| true).masks)
    }

    fn info<'py>(&self, py: Python<'py>, chosen: Vec<bool>) -> PyResult<Bound<'py, PyDict>> {
        let (info, boards) = (PyDict::new(py), Snapshot::of(&self.episodes, |env| chosen[env]));
        self.view(py, &chosen).add_progress(&info, boards)?;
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
    fn view<'a, 'py>(&self, py: Python<'py>, chosen: &'a [bool]) -> View<'a, 'py> {
        View { py, shape: episode::shape(&self.episodes[0]), chosen, version: self.version }
    }

    /// Returns the outcomes, the boards, and if `same_step` the last boards of the episodes that ended.
    fn advance(
        &mut self,
        actions: &[i64],
        same_step: bool,
    ) -> Result<(Vec<Outcome>, Snapshot, Option<Snapshot>), minewire::Error> {
        let mut outcomes = vec![Outcome::default(); actions.len()];
        let mut boards = Snapshot::blank(&self.episodes);
        let mut final_boards = same_step.then(|| Snapshot::blank(&self.episodes));

        let envs = actions.len().div_ceil(self.crew.size());
        let inputs = self.episodes.chunks_mut(envs).zip(self.seeds.chunks_mut(envs));
        let inputs = inputs.zip(actions.chunks(envs));
        let outputs = outcomes.chunks_mut(envs).zip(boards.parts(envs));
        let mut final_parts = final_boards.iter_mut().flat_map(|boards| boards.parts(envs));
        let shards =
            inputs.zip(outputs).map(move |(((episodes, seeds), actions), (outcomes, boards))| {
                Shard {
                    episodes,
                    seeds,
                    actions,
                    outcomes,
                    boards,
                    final_boards: final_parts.next(),
                }
            });
        self.crew.run(shards.collect(), Shard::step)?;
        Ok((outcomes, boards, final_boards))
    }
}

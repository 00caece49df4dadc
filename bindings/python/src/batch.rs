//! Many episodes that take their steps together, for `MinesweeperVectorEnv`.

use minewire::{Episode, Picture, Status};
use numpy::ndarray::Array3;
use numpy::{IntoPyArray, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::episode::{self, History, Rules};
use crate::info::{Boards, Column, Outcome, Part, Snapshot, View, column};
use crate::{refused, threads};

/// This is the same limit that the engine has for all its games together.
const MAX_CELLS: usize = 1 << 28;
/// Stepping fewer environments than this takes less time than handing them to another thread.
const ENVS_PER_THREAD: usize = 1024;

/// Observations, rewards, terminations, truncations and info.
type Results<'py> =
    (Boards<'py>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Bound<'py, PyDict>);

/// Where NumPy's `PCG64` began (its state and increment), and how many numbers it has given since.
type Origin = (u128, u128, u64);

#[pyclass]
pub struct Batch {
    episodes: Vec<Episode>,
    seeds: Vec<Seeds>,
    /// `true` for each episode, to make a `View` of the whole batch.
    everyone: Vec<bool>,
    seed_shift: u32,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(rules: Rules, count: usize, seed_shift: u32) -> PyResult<Self> {
        let episode = episode::create(&rules)?;
        let cells = count.saturating_mul(episode.observation().len().max(64));
        if cells > MAX_CELLS {
            return Err(PyValueError::new_err(format!("a batch holds at most {MAX_CELLS} cells")));
        }
        // Once glibc has freed a block this large, it stops giving each step's arrays back to the system.
        drop(std::hint::black_box(Vec::<u8>::with_capacity((4 * cells).min(30 << 20))));
        // These seeds are placeholders until Python calls `seed`.
        let seeds = (0..count).map(|_| Seeds::new((0, 1, 0), seed_shift)).collect();
        Ok(Self { episodes: vec![episode; count], seeds, everyone: vec![true; count], seed_shift })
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
        let rewards = column(py, &outcomes, |outcome| outcome.step.reward());
        let terminated = column(py, &outcomes, |outcome| outcome.step.is_terminated());
        let truncated = column(py, &outcomes, |outcome| outcome.step.is_truncated());
        Ok((observations, rewards, terminated, truncated, info))
    }

    fn observations<'py>(&self, py: Python<'py>) -> Boards<'py> {
        self.view(py, &self.everyone).observations(self.codes())
    }

    fn masks<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i8>> {
        self.view(py, &self.everyone).masks(&self.codes())
    }

    fn info<'py>(&self, py: Python<'py>, chosen: Vec<bool>) -> PyResult<Bound<'py, PyDict>> {
        let (info, boards) = (PyDict::new(py), Snapshot::of(&self.episodes, &chosen));
        self.view(py, &chosen).add_progress(&info, boards)?;
        Ok(info)
    }

    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<f64>>> {
        let episodes = self.episodes.iter().collect();
        let odds = py.detach(|| threads::map(episodes, Episode::probabilities));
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
        let origins = self.seeds.iter().map(|seeds| seeds.origin);
        origins.zip(self.episodes.iter().map(episode::history)).collect()
    }

    fn replay(&mut self, env: usize, history: History) -> PyResult<()> {
        episode::replay(&mut self.episodes[env], &history)
    }
}

impl Batch {
    fn view<'a, 'py>(&self, py: Python<'py>, chosen: &'a [bool]) -> View<'a, 'py> {
        let shape = episode::shape(&self.episodes[0]);
        View { py, shape, chosen, has_wide_seeds: self.seed_shift == 0 }
    }

    fn codes(&self) -> Vec<i8> {
        self.episodes.iter().map(Episode::observation).collect::<Vec<_>>().concat()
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

        let envs = actions.len().div_ceil((actions.len() / ENVS_PER_THREAD).max(1));
        let inputs = self.episodes.chunks_mut(envs).zip(self.seeds.chunks_mut(envs));
        let inputs = inputs.zip(actions.chunks(envs));
        let outputs = outcomes.chunks_mut(envs).zip(boards.parts(envs));
        let mut final_parts = final_boards.iter_mut().flat_map(|boards| boards.parts(envs));
        let shards =
            inputs.zip(outputs).map(move |(((episodes, seeds), actions), (outcomes, boards))| {
                let final_boards = final_parts.next();
                Shard { episodes, seeds, actions, outcomes, boards, final_boards }
            });
        threads::map(shards.collect(), Shard::step).into_iter().collect::<Result<(), _>>()?;
        Ok((outcomes, boards, final_boards))
    }
}

/// One thread's share of a step. Environments are independent, so the sharing changes nothing.
struct Shard<'a> {
    episodes: &'a mut [Episode],
    seeds: &'a mut [Seeds],
    actions: &'a [i64],
    outcomes: &'a mut [Outcome],
    boards: Part<'a>,
    /// If this is given, an episode that ends leaves its last board here, and is reset at once.
    final_boards: Option<Part<'a>>,
}

impl Shard<'_> {
    fn step(mut self) -> Result<(), minewire::Error> {
        for (env, episode) in self.episodes.iter_mut().enumerate() {
            let (seeds, outcome) = (&mut self.seeds[env], &mut self.outcomes[env]);
            if episode.is_running() {
                outcome.step = episode.step(self.actions[env] as usize)?;
            } else {
                episode.reset(|| seeds.next())?;
            }
            if outcome.has_ended() {
                outcome.seed = episode.seed();
                outcome.is_won = episode.game().status() == Status::Won;
                if let Some(final_boards) = &mut self.final_boards {
                    final_boards.record(env, episode);
                    episode.reset(|| seeds.next())?;
                }
            }
            self.boards.record(env, episode);
        }
        Ok(())
    }
}

/// Gives the same numbers as NumPy's `random_raw`, so that a batch plays the same episodes as single
/// environments do.
struct Seeds {
    generator: Pcg64,
    origin: Origin,
    /// How many low bits of each number are dropped, to make a seed.
    shift: u32,
}

impl Seeds {
    fn new(origin @ (state, increment, drawn): Origin, shift: u32) -> Self {
        // `Pcg64::new` adds the increment and takes one step, and both must be undone.
        let mut generator = Pcg64::new(state.wrapping_sub(increment), increment >> 1);
        generator.advance(u128::from(drawn).wrapping_sub(1));
        Self { generator, origin, shift }
    }

    fn next(&mut self) -> u64 {
        let (_, _, drawn) = &mut self.origin;
        *drawn += 1;
        self.generator.next_u64() >> self.shift
    }
}

//! Many episodes in step, for `MinesweeperVectorEnv`.

use minewire::{Episode, Picture, Status, Step};
use numpy::ndarray::{Array2, Array3};
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::episode::{self, History, Rules, is_hidden};
use crate::errors::refused;
use crate::parallel;
use crate::seeds::{Origin, Seeds};

/// As many as the engine holds over all its games.
const MAX_CELLS: usize = 1 << 28;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Sight<'py> = (Bound<'py, PyArray3<i8>>, Bound<'py, PyArray2<i8>>, Column<'py, i64>);

#[pyclass]
pub struct Batch {
    envs: Vec<Env>,
    /// How many low bits of each random number to drop, to make a seed.
    seed_shift: u32,
}

struct Env {
    episode: Episode,
    seeds: Seeds,
}

impl Env {
    fn reset(&mut self, shift: u32) -> Result<(), minewire::Error> {
        self.episode.reset(|| self.seeds.next() >> shift)
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(rules: Rules, count: usize, seed_shift: u32) -> PyResult<Self> {
        let episode = episode::create(&rules)?;
        if count.saturating_mul(episode.observation().len().max(64)) > MAX_CELLS {
            return Err(PyValueError::new_err(format!("a batch holds at most {MAX_CELLS} cells")));
        }
        let env = |_| Env { episode: episode.clone(), seeds: Seeds::new((0, 1, 0)) };
        Ok(Self { envs: (0..count).map(env).collect(), seed_shift })
    }

    fn seed(&mut self, env: usize, origin: Origin) {
        self.envs[env].seeds = Seeds::new(origin);
    }

    fn reset(&mut self, py: Python, chosen: PyReadonlyArray1<bool>) -> PyResult<()> {
        let (chosen, shift) = (chosen.to_vec()?, self.seed_shift);
        let mut envs = self.envs.iter_mut().zip(chosen).filter(|(_, is_chosen)| *is_chosen);
        py.detach(move || envs.try_for_each(|(env, _)| env.reset(shift))).map_err(refused)
    }

    /// The rewards, and which episodes terminated and were truncated. One that had ended is reset.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<(Column<'py, f64>, Column<'py, bool>, Column<'py, bool>)> {
        let (py, actions, shift) = (actions.py(), actions.to_vec()?, self.seed_shift);
        let (count, cells) = (self.envs.len(), self.envs[0].episode.observation().len() as i64);
        if actions.len() != count || !actions.iter().all(|action| (0..cells).contains(action)) {
            return Err(PyValueError::new_err(format!(
                "give {count} actions, each 0 to {}",
                cells - 1
            )));
        }
        let mut steps = vec![Step::default(); count];
        let mut work = self.envs.iter_mut().zip(actions).zip(&mut steps);
        let advance =
            |((env, action), step): ((&mut Env, i64), &mut Step)| match env.episode.is_running() {
                true => env.episode.step(action as usize).map(|made| *step = made),
                false => env.reset(shift),
            };
        py.detach(move || work.try_for_each(advance)).map_err(refused)?;
        Ok((
            column(py, &steps, |step| step.reward()),
            column(py, &steps, |step| step.is_terminated()),
            column(py, &steps, |step| step.is_truncated()),
        ))
    }

    /// The observations, the action masks and the safe cells left.
    fn observe<'py>(&self, py: Python<'py>) -> Sight<'py> {
        let (count, (height, width)) = (self.envs.len(), episode::shape(&self.envs[0].episode));
        let mut codes = Vec::with_capacity(count * height * width);
        self.envs.iter().for_each(|env| codes.extend_from_slice(env.episode.observation()));
        let masks =
            Array2::from_shape_vec((count, height * width), codes.iter().map(is_hidden).collect());
        let boards = Array3::from_shape_vec((count, height, width), codes);
        let (boards, masks) = boards.ok().zip(masks.ok()).expect("a code for each cell");
        (
            boards.into_pyarray(py),
            masks.into_pyarray(py),
            column(py, &self.envs, |env| env.episode.game().safe_left() as i64),
        )
    }

    /// The seed of each episode that has ended, with 0 for the others, and which are won.
    fn outcomes<'py>(&self, py: Python<'py>) -> (Column<'py, u64>, Column<'py, bool>) {
        let seeds =
            column(
                py,
                &self.envs,
                |env| if env.episode.is_running() { 0 } else { env.episode.seed() },
            );
        (seeds, column(py, &self.envs, |env| env.episode.game().status() == Status::Won))
    }

    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<f64>>> {
        let work = || parallel::map(&self.envs, |env| env.episode.probabilities());
        let odds = py.detach(work).into_iter().collect::<Result<Vec<_>, _>>().map_err(refused)?;
        let (height, width) = episode::shape(&self.envs[0].episode);
        let stack = Array3::from_shape_vec((odds.len(), height, width), odds.concat());
        Ok(stack.expect("a number for each cell").into_pyarray(py))
    }

    fn render(&self) -> PyResult<Vec<String>> {
        self.envs
            .iter()
            .map(|env| env.episode.game().render(Picture::Text).map_err(refused))
            .collect()
    }

    fn histories(&self) -> Vec<(Origin, Option<History>)> {
        self.envs.iter().map(|env| (env.seeds.origin(), episode::history(&env.episode))).collect()
    }

    fn replay(&mut self, env: usize, history: History) -> PyResult<()> {
        episode::replay(&mut self.envs[env].episode, &history)
    }
}

fn column<'py, T, E: Element>(
    py: Python<'py>,
    items: &[T],
    value: impl Fn(&T) -> E,
) -> Column<'py, E> {
    PyArray1::from_slice(py, &items.iter().map(value).collect::<Vec<_>>())
}

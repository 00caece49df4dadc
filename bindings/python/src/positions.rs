//! Questions about observations. Each takes a batch of them, and works on all cores.

use minewire::__bindings::reply::Reply;
use minewire::{Analysis, Effort, Position};
use numpy::ndarray::ArrayView2;
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods, ToPyArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::refused;
use crate::{parallel, replies};

type Objects<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

/// One observation or a stack of them, in C order.
type Boards<'py> = PyReadonlyArrayDyn<'py, i8>;

#[pyfunction]
pub fn analyze<'py>(boards: Boards<'py>, mines: usize) -> Objects<'py> {
    let (py, shape) = (boards.py(), shape(&boards)?);
    let analyses = ask(&boards, mines, Position::analyze)?;
    analyses.iter().map(|analysis| with_array(py, analysis, shape)).collect()
}

/// The same for one `int8` observation of at most `most_cells`, which the solver answers so quickly
/// that checks in Python would show. It gives `None` for anything else, and for any error.
#[pyfunction]
pub fn quick_analyze<'py>(
    board: &Bound<'py, PyAny>,
    mines: &Bound<'py, PyAny>,
    most_cells: usize,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let analyze = || {
        let array = board.cast::<PyArray2<i8>>().ok()?;
        let &[height, width] = array.shape() else { return None };
        if !array.is_c_contiguous() || width * height > most_cells {
            return None;
        }
        let (mines, codes) = (mines.extract::<u32>().ok()?, array.to_vec().ok()?);
        let position = Position::from_observation(width, height, mines as usize, &codes).ok()?;
        Some((board.py().detach(|| position.analyze().ok())?, (height, width)))
    };
    analyze().map(|(analysis, shape)| with_array(board.py(), &analysis, shape)).transpose()
}

/// The reply, with its probabilities as an array.
fn with_array<'py>(
    py: Python<'py>,
    analysis: &Analysis,
    shape: (usize, usize),
) -> PyResult<Bound<'py, PyAny>> {
    let odds = ArrayView2::from_shape(shape, analysis.probabilities());
    let odds = odds.expect("a number for each cell").to_pyarray(py).into_any();
    replies::analysis(analysis.is_exact(), &analysis.safe(), &analysis.mined(), odds)
}

#[pyfunction]
pub fn hint<'py>(boards: Boards<'py>, mines: usize, effort: &str) -> Objects<'py> {
    let effort: Effort = effort.parse().map_err(refused)?;
    let hints = ask(&boards, mines, |position| position.hint_with(effort))?;
    let replies = hints.into_iter().map(|hint| Reply::Hint(hint.into()));
    replies.map(|reply| replies::to_python(boards.py(), reply)).collect()
}

#[pyfunction]
pub fn evaluate<'py>(
    boards: Boards<'py>,
    mines: usize,
    cells: Vec<(usize, usize)>,
    effort: &str,
) -> Objects<'py> {
    let effort: Effort = effort.parse().map_err(refused)?;
    let evaluations = ask(&boards, mines, |position| position.evaluate(&cells, effort))?;
    let replies = evaluations.into_iter().map(|found| Reply::Evaluation(found.into()));
    replies.map(|reply| replies::to_python(boards.py(), reply)).collect()
}

/// The height and the width.
fn shape(boards: &Boards) -> PyResult<(usize, usize)> {
    match *boards.shape() {
        [height, width] | [_, height, width] if height * width > 0 => Ok((height, width)),
        _ => Err(PyValueError::new_err(
            "an observation has the shape (height, width), and a batch (count, height, width)",
        )),
    }
}

fn ask<T: Send>(
    boards: &Boards,
    mines: usize,
    question: impl Fn(&Position) -> Result<T, minewire::Error> + Sync,
) -> PyResult<Vec<T>> {
    let (height, width) = shape(boards)?;
    // The cells are copied while the GIL is held, so that no other thread can be writing to them.
    let read = |codes| Position::from_observation(width, height, mines, codes);
    let positions = boards.as_slice()?.chunks(width * height).map(read);
    let positions: Vec<_> = positions.collect::<Result<_, _>>().map_err(refused)?;
    let answers = boards.py().detach(|| parallel::map(&positions, &question));
    answers.into_iter().map(|answer| answer.map_err(refused)).collect()
}

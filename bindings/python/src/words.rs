//! Python values as a command, or as its words. No value can become two words, or two lines.

use minewire::__bindings::reply::View;
use minewire::__bindings::{Command, Keyword, Question};
use minewire::{Action, Effort};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::CommandError;

/// The options that take `True` or `False`.
const SWITCHES: [&str; 8] =
    ["cascade", "noguess", "fair", "guess", "odds", "zini", "explain", "flags"];

/// A command that needs no parser, since it has no option but `view`, and only ordinary numbers.
#[inline]
pub fn plain(
    name: &str,
    numbers: Option<&Bound<PyTuple>>,
    view: Option<&Bound<PyAny>>,
    options: Option<&Bound<PyDict>>,
) -> Option<Command<'static>> {
    if options.is_some_and(|options| options.iter().any(|(_, value)| !value.is_none())) {
        return None;
    }
    let view = view.map_or(Some(None), |view| View::from_word(view.extract().ok()?).map(Some))?;
    let number =
        |index| numbers?.get_borrowed_item(index).ok()?.extract::<u16>().ok().map(usize::from);
    let ask = |question| Command::Ask { question, position: None };
    Some(match (name, numbers.map_or(0, |numbers| numbers.len())) {
        (_, 2) => {
            let cells = (number(0)?, number(1)?).into();
            Command::Act { action: Action::from_word(name)?, cells, ruling: None, view }
        }
        ("hint", 0) => ask(Question::Hint { effort: Effort::default() }),
        ("analyze", 0) => ask(Question::Analyze { has_odds: view != Some(View::None) }),
        ("show", 0) => Command::Show { view },
        ("undo", 0) => Command::Undo { moves: 1, view },
        _ => return None,
    })
}

/// The text of a command. `tag` is its ` game=NAME`, or `None` if that game is closed. An option
/// whose value is `None` is left out. It takes no `**options`, since those would make every call slower.
#[pyfunction]
#[pyo3(signature = (command, tag, numbers=None, view=None, options=None))]
pub fn line(
    command: &str,
    tag: Option<&str>,
    numbers: Option<&Bound<PyTuple>>,
    view: Option<&Bound<PyAny>>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<String> {
    let mut line = String::with_capacity(command.len() + 100);
    line += command;
    for number in numbers.into_iter().flat_map(|numbers| numbers.iter_borrowed()) {
        line.push(' ');
        push_number(&mut line, &number)?;
    }
    for (key, value) in options.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        push_option(&mut line, key.extract()?, &value)?;
    }
    view.map(|view| push_option(&mut line, "view", view)).transpose()?;
    let reason = "the game is closed, or a newer one has replaced it";
    Ok(line + tag.ok_or_else(|| CommandError::new_err(("no_game", reason)))?)
}

pub fn push_option(line: &mut String, key: &str, value: &Bound<PyAny>) -> PyResult<()> {
    line.extend([" ", key, "="]);
    if let Ok(text) = value.cast::<PyString>() {
        let word = text.to_str()?;
        // A fold has no early exit, so the compiler vectorises it. A position is a long word.
        let breaks = |found, byte| found | matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | 0);
        if word.is_empty() || word.bytes().fold(false, breaks) {
            return Err(PyValueError::new_err(format!("{key} must be one word, not {value:?}")));
        }
        *line += word;
    } else if SWITCHES.contains(&key) && (value.eq(true)? || value.eq(false)?) {
        // NumPy's booleans are no `bool`, but they are equal to one.
        *line += if value.is_truthy()? { "on" } else { "off" };
    } else if value.is_instance_of::<PyTuple>() {
        let message = format!("{key} must be a word or a whole number, not {value:?}");
        return Err(PyTypeError::new_err(message));
    } else {
        push_number(line, value)?;
    }
    Ok(())
}

fn push_number(line: &mut String, value: &Bound<PyAny>) -> PyResult<()> {
    match value.extract::<i64>() {
        Ok(number) => *line += itoa::Buffer::new().format(number),
        // It is either huge, or no whole number at all.
        Err(_) => {
            let huge = value.py().import("operator")?.call_method1("index", (value,))?;
            *line += huge.str()?.to_str()?;
        }
    }
    Ok(())
}

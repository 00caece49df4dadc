//! The line protocol, with no pipe.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use minewire::__bindings::reply::Reply;
use minewire::__bindings::{Command, Line, Notation, Question, Request, Tags, encode};
use minewire::{Action, Cause, Effort, Fair, Game, Language, NoGuess, Position, Setup, Status};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyTuple};

use crate::puzzles::notation_named;
use crate::replies::Builder;
use crate::threads::{self, Running, interruptibly};
use crate::{EngineError, refused, words};

/// On a board with more cells than this, any command may take long enough to hold up Ctrl-C.
const LARGE_CELLS: usize = 1 << 16;
/// On a board with more cells than this, playing or reviewing a whole game may take seconds.
const WHOLE_GAME_CELLS: usize = 1 << 10;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// Threads may share it. It fails as a pipe would: once closed or interrupted, it raises `EngineError`.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Engine {
    shared: Arc<Shared>,
    builder: Builder,
}

#[derive(Default)]
struct Shared {
    engine: Mutex<minewire::Engine>,
    /// It is outside the lock, which a long command may be holding.
    is_closed: AtomicBool,
}

/// How long a command may take, which decides how it is run.
enum Cost {
    /// Less time than letting go of the GIL would take.
    Instant,
    Short,
    /// Long enough that Ctrl-C must be able to end the wait.
    Long,
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// The reply to a command, as an object. The arguments are those of `line`.
    #[pyo3(signature = (command, tag, numbers=None, view=None, options=None))]
    fn send<'py>(
        &self,
        py: Python<'py>,
        command: &str,
        tag: Option<&str>,
        numbers: Option<&Bound<PyTuple>>,
        view: Option<&Bound<PyAny>>,
        options: Option<&Bound<PyDict>>,
    ) -> Object<'py> {
        let game = tag.and_then(|tag| tag.strip_prefix(" game="));
        let plain = words::plain(command, numbers, view, options).filter(|_| game.is_some());
        let reply = match plain
            .and_then(|command| self.run_here(py, &Request { command, game, notation: None }))
        {
            Some(reply) => reply,
            None => self.reply(py, &words::line(command, tag, numbers, view, options)?, None),
        };
        self.builder.build(py, reply?, false)
    }

    /// The answer to a question about one observation, or a list of answers about a stack of them.
    fn send_about<'py>(
        &self,
        boards: PyReadonlyArrayDyn<'py, i8>,
        command: &str,
        mines: &Bound<PyAny>,
        options: Option<&Bound<PyDict>>,
    ) -> Object<'py> {
        let py = boards.py();
        self.shared.check_open()?;
        // A line is parsed with a stand-in for the position, whose mine count is then kept.
        let line = || {
            let mut line = words::line(command, Some(" position=."), None, None, options)?;
            words::push_option(&mut line, "mines", mines).map(|()| line)
        };
        let text;
        let (question, mines, notation) =
            match (words::plain(command, None, None, options), mines.extract()) {
                (Some(Command::Ask { question, .. }), Ok(mines)) => {
                    (question, mines, Notation::default())
                }
                _ => {
                    text = line()?;
                    question_in(&text)?
                }
            };
        let (&[height @ 1..=usize::MAX, width @ 1..=usize::MAX]
        | &[_, height @ 1..=usize::MAX, width @ 1..=usize::MAX]) = boards.shape()
        else {
            return Err(PyValueError::new_err("an observation has 2 dimensions, and a batch 3"));
        };
        let codes = boards.as_slice()?;
        // The cells are copied while the GIL is held, so that no other thread can be writing to them.
        let read = |codes| Position::from_observation(width, height, mines, codes).map_err(refused);
        if boards.ndim() == 2 && codes.len() <= LARGE_CELLS && !is_deep(&question) {
            let position = read(codes)?;
            let reply = py.detach(|| question.about(&position, None, notation));
            return self.builder.build(py, reply.map_err(refused)?, true);
        }
        let positions = codes.chunks(width * height).map(read).collect::<PyResult<_>>()?;
        let line = line()?;
        let replies = interruptibly(py, move || -> PyResult<_> {
            let (question, ..) = question_in(&line)?;
            Ok(threads::map(positions, |position| question.about(&position, None, notation)))
        })??;
        let build = |reply: Result<_, _>| self.builder.build(py, reply.map_err(refused)?, true);
        let answers =
            PyList::new(py, replies.into_iter().map(build).collect::<PyResult<Vec<_>>>()?)?;
        if boards.ndim() == 2 { answers.get_item(0) } else { Ok(answers.into_any()) }
    }

    /// One line's reply as text for a person, in the notation `a1` or `row_col`.
    fn text(&self, py: Python, line: &str, notation: &str) -> PyResult<String> {
        let notation = notation_named(notation);
        let reply = Ok(self.reply(py, line, Some(notation))?);
        let as_text = |engine: &mut minewire::Engine| {
            let request = parse(engine, line, None)?;
            Ok(engine.as_text(Some(&request), &reply, Language::English, notation))
        };
        py.detach(|| self.shared.with(as_text))
    }

    /// The same as JSON, in which only the sentences follow the notation.
    fn json<'py>(&self, py: Python<'py>, line: &str, notation: &str) -> Object<'py> {
        let (reply, mut json) = (self.reply(py, line, Some(notation_named(notation)))?, Vec::new());
        encode(&Ok(reply), Tags::default(), &mut json);
        Ok(PyBytes::new(py, &json).into_any())
    }

    /// Each line's reply, as bytes.
    fn ask_many(&self, py: Python, lines: Vec<Vec<u8>>) -> PyResult<Vec<Vec<u8>>> {
        self.in_thread(py, move |engine| {
            let reply = |line| match engine.has_quit() {
                true => Err(closed()),
                false => Ok(engine.reply(line).ok_or_else(blank)?.into_bytes()),
            };
            lines.into_iter().map(reply).collect()
        })
    }

    fn close(&self) {
        self.shared.is_closed.store(true, Relaxed);
        if let Ok(mut engine) = self.shared.engine.try_lock() {
            *engine = minewire::Engine::new();
        }
    }
}

impl Engine {
    fn reply(&self, py: Python, text: &str, notation: Option<Notation>) -> PyResult<Reply> {
        self.shared.check_open()?;
        let request =
            self.shared.engine.try_lock().ok().map(|engine| parse(&engine, text, notation));
        request.transpose()?.and_then(|request| self.run_here(py, &request)).unwrap_or_else(|| {
            let text = text.to_owned();
            self.in_thread(py, move |engine| {
                engine.run(&parse(engine, &text, notation)?).map_err(refused)
            })
        })
    }

    /// `None` if the command may take long, or if another thread is using the engine.
    #[inline(always)]
    fn run_here(&self, py: Python, request: &Request) -> Option<PyResult<Reply>> {
        // If the lock is free and the GIL is kept, no other thread can fork meanwhile.
        let mut engine = self.shared.engine.try_lock().ok()?;
        match cost(request, engine.game(request.name()).ok()) {
            Cost::Instant => {
                Some(self.shared.check_open().and_then(|()| engine.run(request).map_err(refused)))
            }
            Cost::Short => {
                drop(engine);
                Some(py.detach(|| self.shared.with(|engine| engine.run(request).map_err(refused))))
            }
            Cost::Long => None,
        }
    }

    fn in_thread<T: Send + 'static>(
        &self,
        py: Python,
        job: impl FnOnce(&mut minewire::Engine) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        self.shared.check_open()?;
        let shared = self.shared.clone();
        // After Ctrl-C the engine is still busy with the job.
        interruptibly(py, move || shared.with(job)).inspect_err(|_| self.close())?
    }
}

impl Shared {
    fn check_open(&self) -> PyResult<()> {
        if self.is_closed.load(Relaxed) { Err(closed()) } else { Ok(()) }
    }

    /// The caller must not hold the GIL.
    fn with<T>(&self, job: impl FnOnce(&mut minewire::Engine) -> PyResult<T>) -> PyResult<T> {
        let _running = Running::begin();
        let mut engine = self.engine.lock().map_err(|_| closed())?;
        self.check_open()?;
        let result = job(&mut engine);
        if engine.has_quit() {
            self.is_closed.store(true, Relaxed);
        }
        result
    }
}

fn parse<'a>(
    engine: &minewire::Engine,
    text: &'a str,
    notation: Option<Notation>,
) -> PyResult<Request<'a>> {
    let request = engine.parse(&Line::read(text.as_bytes()).ok_or_else(blank)?).map_err(refused)?;
    Ok(Request { notation: notation.or(request.notation), ..request })
}

/// The question in a line about a position, that position's mine count, and the reply's notation.
fn question_in(text: &str) -> PyResult<(Question<'_>, usize, Notation)> {
    let Request { command, notation, .. } = parse(&minewire::Engine::new(), text, None)?;
    let Command::Ask { question, position: Some(position) } = command else { unreachable!() };
    Ok((question, position.mines(), notation.unwrap_or_default()))
}

#[inline(always)]
fn cost(request: &Request, game: Option<&Game>) -> Cost {
    let plain = |width, height| Setup::new(width, height, 0);
    let setup = match (&request.command, game) {
        (Command::New { setup, .. }, _) => *setup,
        (Command::Load { layout, .. }, _) => plain(layout.width(), layout.height()),
        (Command::Ask { position: Some(shown), .. }, _) => plain(shown.width(), shown.height()),
        (_, Some(game)) => game.setup(),
        (_, None) => return Cost::Short,
    };
    let (cells, rules) = (setup.width() * setup.height(), setup.rules());
    // The first click of a no-guess game is a search for its board.
    let searches = rules.noguess() != NoGuess::Off;
    let is_ready = || game.is_some_and(|game| game.status() == Status::Ready);
    match &request.command {
        _ if cells > LARGE_CELLS => Cost::Long,
        Command::New { .. } if searches && rules.start().is_some() => Cost::Long,
        Command::Act { action: Action::Reveal, .. } | Command::Auto { .. }
            if searches && is_ready() =>
        {
            Cost::Long
        }
        Command::Auto { effort: Some(Effort::Deep), .. }
        | Command::Review { effort: Effort::Deep, .. } => Cost::Long,
        Command::Auto { .. } | Command::Review { .. } if cells > WHOLE_GAME_CELLS => Cost::Long,
        Command::Ask { question, .. } if is_deep(question) => Cost::Long,
        Command::Act { .. } | Command::New { .. } if rules.fair() == Fair::Off => Cost::Instant,
        Command::Show { .. } | Command::Undo { .. } | Command::Close => Cost::Instant,
        _ => Cost::Short,
    }
}

fn is_deep(question: &Question) -> bool {
    matches!(
        question,
        Question::Hint { effort: Effort::Deep } | Question::Evaluate { effort: Effort::Deep, .. }
    )
}

/// The game in a text, as the lines that `save` would give.
#[pyfunction]
pub fn clean_script(py: Python, text: String) -> PyResult<Vec<String>> {
    let lines = interruptibly(py, move || minewire::__bindings::clean_script(&text))?;
    lines.map_err(|error| match error.cause() {
        Some(Cause::NotASave) => PyValueError::new_err(error.to_string()),
        _ => refused(error),
    })
}

fn blank() -> PyErr {
    EngineError::new_err("a blank line gets no reply")
}

fn closed() -> PyErr {
    EngineError::new_err("the engine is closed")
}

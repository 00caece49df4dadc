//! What all replay formats have in common: a board, and what the mouse did over it.

use std::fmt::Display;

use crate::board::{Cell, Layout, Size};
use crate::error::{Error, Result, error, refuse};

/// Even hours of the fastest play have far fewer events than this.
const MAX_EVENTS: usize = 1 << 22;

/// The classic clock stops at 999 seconds. A game that gets this close may have been cut off by it.
const NEAR_CLOCK_LIMIT_MS: i64 = 997_000;

pub struct Recording {
    pub layout: Layout,
    /// The side of a cell, in pixels.
    pub cell_size: i64,
    pub question_marks: bool,
    /// Whether a plain left click on an open cell chords.
    pub left_click_chords: bool,
    pub mode: Mode,
    pub events: Vec<Event>,
    pub ending: Ending,
    /// Where in the file the events end, such as "offset 512".
    pub end: String,
}

/// What the file says of how the game ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Won,
    Lost,
    WonOrLost,
    /// The game may have been given up.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Standard,
    KnownBoard,
    Cheat,
    NoGuess,
    /// A click on a cell that is not proved safe adds a mine there, which the file then has too.
    GuessesLose,
    MinesMove,
    /// A name that we do not know, such as that of a way to pick easy boards.
    Unknown,
    /// A mode, by its name, in which clicks do other things.
    OtherRules(&'static str),
}

#[derive(Clone, Copy)]
pub struct Event {
    pub ms: i64,
    pub input: Input,
    /// `None` off the board.
    pub cell: Option<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Down(Button),
    Up(Button),
    /// The button goes down if it is up, and up if it is down.
    Flip(Button),
    /// The right button goes down if the left is held, and else the left.
    OtherDown,
    ShiftLeftDown,
    /// A flag that was placed before the recording began.
    EarlyFlag,
    SwitchQuestionMarks,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

impl Input {
    /// The codes that EVF and RMV share. Code 1 moves the mouse, which never matters.
    pub fn from_code(code: u8) -> Option<Self> {
        use Button::{Left, Middle, Right};
        Some(match code {
            2 => Self::Down(Left),
            3 => Self::Up(Left),
            4 => Self::Down(Right),
            5 => Self::Up(Right),
            6 => Self::Down(Middle),
            7 => Self::Up(Middle),
            8 => Self::EarlyFlag,
            9 => Self::OtherDown,
            10 => Self::Flip(Left),
            11 => Self::Flip(Right),
            12 => Self::Flip(Middle),
            _ => return None,
        })
    }
}

impl Mode {
    /// Whether the file's mines may differ from those that the game began with.
    pub fn changes_the_board(self) -> bool {
        matches!(self, Self::GuessesLose | Self::MinesMove)
    }

    /// The codes that EVF and RMV share. 3 is a custom density, and 4 starts with an opening.
    pub fn from_code(code: usize) -> Self {
        match code {
            0 | 3 | 4 => Self::Standard,
            1 => Self::KnownBoard,
            2 => Self::Cheat,
            5 => Self::NoGuess,
            6 => Self::GuessesLose,
            7..=10 => Self::MinesMove,
            11..=16 => Self::OtherRules("recursive chords or flags"),
            _ => Self::OtherRules("an unknown mode"),
        }
    }
}

impl Recording {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            cell_size: 16,
            question_marks: false,
            left_click_chords: false,
            mode: Mode::Standard,
            events: Vec::new(),
            ending: Ending::WonOrLost,
            end: String::new(),
        }
    }

    /// Adds an input at a pixel, which counts from the board's top left corner.
    pub fn push(&mut self, ms: i64, input: Input, (x, y): (i64, i64)) -> Result<()> {
        if self.events.len() == MAX_EVENTS {
            refuse!(LimitExceeded, "it has more than {MAX_EVENTS} presses and releases");
        }
        let index = |pixel: i64| usize::try_from(pixel.checked_div_euclid(self.cell_size)?).ok();
        let cell = index(x).zip(index(y)).and_then(|(x, y)| self.layout.size().cell_at(x, y));
        self.events.push(Event { ms, input, cell });
        Ok(())
    }

    /// Checks the mines against the 3BV that the file states at `offset`. A 0 means that it is unknown.
    pub fn check_bbbv(&self, stated: usize, offset: usize) -> Result<()> {
        let found = self.layout.bbbv();
        if stated != found && stated != 0 && !self.mode.changes_the_board() {
            let cause = format!("it says 3BV {stated}, but its board has {found}");
            return Err(damaged(offset, cause));
        }
        Ok(())
    }

    /// Notes where in the file the events end, and at what time.
    pub fn close(&mut self, place: String, last_ms: i64) {
        self.end = place;
        if self.ending != Ending::Won && last_ms >= NEAR_CLOCK_LIMIT_MS {
            self.ending = Ending::Unknown;
        }
    }
}

/// Formats differ in whether a mine has its column or its row first, and whether they count from 0 or 1.
type ToColumnAndRow = fn([u8; 2]) -> [u8; 2];

#[derive(Clone)]
pub struct Bytes<'a> {
    rest: &'a [u8],
    /// The offset in the file at which `rest` ends.
    end: usize,
}

pub fn damaged(offset: usize, cause: impl Display) -> Error {
    error!("it is damaged at offset {offset}: {cause}")
}

impl<'a> Bytes<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { rest: file, end: file.len() }
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            let end = self.end;
            refuse!("it is cut short or damaged: the data runs out at offset {end}");
        };
        self.rest = rest;
        Ok(taken)
    }

    /// The next `length` bytes, to be read on their own.
    pub fn section(&mut self, length: usize) -> Result<Self> {
        Ok(Self { rest: self.take(length)?, end: self.offset() })
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    /// An unsigned big-endian number of `N` bytes, which is at most 4.
    pub fn number<const N: usize>(&mut self) -> Result<usize> {
        Ok(self.array::<N>()?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// A signed big-endian number of two bytes.
    pub fn signed(&mut self) -> Result<i64> {
        self.array().map(|pair| i16::from_be_bytes(pair).into())
    }

    /// A length of `N` bytes, and then that many bytes.
    pub fn counted<const N: usize>(&mut self) -> Result<&'a [u8]> {
        let length = self.number::<N>()?;
        self.take(length)
    }

    /// Skips strings that each end with a zero byte.
    pub fn skip_strings(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            while self.byte()? != 0 {}
        }
        Ok(())
    }

    /// Checks a width and a height that were just read.
    pub fn size(&self, width: usize, height: usize) -> Result<Size> {
        Size::new(width, height).map_err(|cause| damaged(self.offset(), cause))
    }

    /// A list of mines, with two bytes for each.
    pub fn mines(&mut self, size: Size, count: usize, xy: ToColumnAndRow) -> Result<Layout> {
        let mut layout = Layout::empty(size);
        for _ in 0..count {
            let (offset, [x, y]) = (self.offset(), xy(self.array()?));
            match size.cell_at(x.into(), y.into()) {
                Some(cell) if !layout.has_mine(cell) => layout.toggle(cell),
                _ => return Err(damaged(offset, "a mine is repeated, or off the board")),
            }
        }
        Ok(layout)
    }

    /// A width, a height, a count and a list of mines.
    pub fn board(&mut self, xy: ToColumnAndRow) -> Result<Layout> {
        let (width, height) = (self.number::<1>()?, self.number::<1>()?);
        let (size, count) = (self.size(width, height)?, self.number::<2>()?);
        self.mines(size, count, xy)
    }
}

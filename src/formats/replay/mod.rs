//! Games that people played, as their programs recorded them.
//!
//! Each format is read to a `Recording`, and `mouse` plays any of those by one set of rules.

mod avf;
mod evf;
mod mouse;
mod mvf;
mod rawvf;
mod recording;
mod rmv;

use self::recording::{Mode, Recording};
use super::{FileKind, Format, check_length, decode};
use crate::board::Layout;
use crate::bot::Effort;
use crate::error::{Result, refuse};
use crate::game::{Game, Status};
use crate::review::Review;

/// A game that a person played, from an AVF, EVF, MVF, RMV or RAWVF file.
///
/// ```
/// use minewire::{Replay, Status};
///
/// let replay = Replay::read(b"Width: 3\n0*0\n0 lc (0 0)\n0 lr (0 0)\n1 lc (40 0)\n1.5 lr (40 0)")?;
/// assert_eq!(replay.game().status(), Status::Won);
/// assert_eq!((replay.time_ms(), replay.clicks().left()), (1500, 2));
/// # Ok::<(), minewire::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    pub(super) game: Game,
    pub(super) times_ms: Vec<u64>,
    pub(super) clicks: Clicks,
    pub(super) mode: Mode,
}

/// A replay's clicks. Those that changed nothing count too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Clicks {
    pub(super) left: usize,
    pub(super) right: usize,
    pub(super) double: usize,
}

impl Replay {
    /// The game as it ended. Its [`history`](Game::history) has the moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// When each of those moves was made, from the one that opened the first cell.
    pub fn move_times_ms(&self) -> &[u64] {
        &self.times_ms
    }

    /// The time from the first open cell to the last move.
    pub fn time_ms(&self) -> u64 {
        self.times_ms.last().copied().unwrap_or(0)
    }

    /// How many clicks there were of each kind.
    pub fn clicks(&self) -> Clicks {
        self.clicks
    }

    /// Why the odds in a review mean little, if the game's mode makes it so.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.mode {
            Mode::Standard | Mode::OtherRules(_) => None,
            Mode::KnownBoard => Some("The player knew this board, so the odds mean little."),
            Mode::Cheat => Some("This game was played in cheat mode, so the odds mean little."),
            Mode::NoGuess => {
                Some("This board was made to need no guess, which the odds do not allow for.")
            }
            Mode::GuessesLose => Some(
                "In this game's mode every guess loses, because it adds a mine to the cell. The numbers around that mine are one higher than the player saw.",
            ),
            Mode::Unknown => {
                Some("This game's mode is not a known one, so the odds may not apply.")
            }
            Mode::MinesMove => {
                Some("In this game's mode the mines move during play, so the odds mean little.")
            }
        }
    }

    /// Like [`Game::review`], but the first click takes no risk, as in the programs that record.
    pub fn review(&self, effort: Effort) -> Result<Review> {
        let mut review = self.game.review(effort)?;
        let layout = self.game.layout()?;
        if self.game.trail().first().is_some_and(|&cell| !layout.has_mine(cell)) {
            review.excuse_first_click();
        }
        if self.mode == Mode::GuessesLose && self.game.status() == Status::Lost {
            review.blame_last_move_on_guessing();
        }
        Ok(review)
    }
}

impl Clicks {
    /// Clicks that open a cell.
    pub fn left(self) -> usize {
        self.left
    }

    /// Clicks that mark a cell.
    pub fn right(self) -> usize {
        self.right
    }

    /// Chords, whether by both buttons, by the middle one, or with Shift.
    pub fn double(self) -> usize {
        self.double
    }

    /// All three kinds together.
    pub fn total(self) -> usize {
        self.left + self.right + self.double
    }
}

impl Replay {
    /// Whether a file looks like a replay, though perhaps a damaged one.
    pub fn recognise(bytes: &[u8]) -> bool {
        matches!(FileKind::of(bytes), Ok(FileKind::Replay(_)))
    }

    /// Reads a replay and plays it. Fails, and says where, if it is cut short or damaged.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        check_length(bytes)?;
        let FileKind::Replay(format) = FileKind::of(bytes)? else {
            refuse!(
                BadArgument / NotAReplay,
                "it is not a replay in the format avf, evf, mvf, rmv or rawvf"
            );
        };
        Self::read_as(bytes, format)
    }

    pub(crate) fn read_as(bytes: &[u8], format: Format) -> Result<Self> {
        read_recording(bytes, format)
            .and_then(mouse::play)
            .map_err(|error| error.within(format_args!("as {format}")))
    }
}

pub fn detect(bytes: &[u8]) -> Option<Format> {
    if rmv::has_signature(bytes) {
        return Some(Format::Rmv);
    } else if mvf::has_signature(bytes) {
        return Some(Format::Mvf);
    }
    // The other formats have no signature. If a file resembles two, the one that can read it is chosen.
    let mut likely = Vec::from_iter(avf::resembles(bytes).then_some(Format::Avf));
    likely.extend(evf::resembles(bytes).then_some(Format::Evf));
    likely.extend(mvf::resembles(bytes).then_some(Format::Mvf));
    match likely[..] {
        [] => rawvf::recognise(&decode(bytes)).then_some(Format::Rawvf),
        [only] => Some(only),
        [first, ..] => {
            likely.into_iter().find(|&format| read_recording(bytes, format).is_ok()).or(Some(first))
        }
    }
}

/// The board alone. A binary replay is played too, as that is the best test of whether it is whole.
pub fn read_layout(bytes: &[u8], format: Format) -> Result<Layout> {
    if format == Format::Rawvf {
        return rawvf::read_layout(&decode(bytes));
    }
    let checked = read_recording(bytes, format).and_then(|recording| match recording.mode {
        Mode::OtherRules(_) => Ok(recording.layout),
        _ => mouse::play(recording)?.game.layout().cloned(),
    });
    checked.map_err(|error| error.within(format_args!("as {format}")))
}

fn read_recording(bytes: &[u8], format: Format) -> Result<Recording> {
    match format {
        Format::Avf => avf::read(bytes),
        Format::Evf => evf::read(bytes),
        Format::Mvf => mvf::read(bytes),
        Format::Rmv => rmv::read(bytes),
        Format::Rawvf => rawvf::read(&decode(bytes)),
        _ => refuse!("it has no moves"),
    }
}

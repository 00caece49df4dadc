//! Turns presses and releases into moves, by the rules that the classic programs share.

use std::collections::BTreeSet;

use super::recording::{Button, Ending, Event, Input, Mode, Recording};
use super::{Clicks, Replay};
use crate::board::{Cell, FLAG, HIDDEN};
use crate::error::{Result, refuse};
use crate::game::{Action, Game, Status};

/// A player may click a few more times after the game ends. More presses mean a damaged file.
const MOST_LATE_PRESSES: usize = 8;

pub fn play(recording: Recording) -> Result<Replay> {
    let Recording { layout, question_marks, left_click_chords, mode, events, ending, end, .. } =
        recording;
    if let Mode::OtherRules(name) = mode {
        refuse!("its game has other rules ({name}), so only its board can be read");
    }
    let mut mouse = Mouse {
        game: Game::load(layout)?,
        question_marks,
        left_click_chords,
        questioned: BTreeSet::new(),
        held: [false; 3],
        shift: false,
        left_is_used: false,
        right_is_uncounted: false,
        clicks: Clicks::default(),
    };
    let (mut times_ms, mut started) = (Vec::new(), None);
    let mut events = events.into_iter();
    for Event { ms, input, cell } in events.by_ref() {
        mouse.handle(input, cell)?;
        if mouse.game.status() == Status::Ready {
            mouse.forget_early_clicks();
            times_ms.truncate(mouse.game.moves());
        }
        if mouse.game.moves() > times_ms.len() {
            if mouse.game.status() != Status::Ready {
                started.get_or_insert(ms);
            }
            let since_start = started.map_or(0, |start| u64::try_from(ms - start).unwrap_or(0));
            times_ms.push(since_start.max(times_ms.last().copied().unwrap_or(0)));
        }
        if mouse.game.is_over() {
            break;
        }
    }
    if events.filter(|event| matches!(event.input, Input::Down(_))).count() > MOST_LATE_PRESSES {
        let (status, moves) = (mouse.game.status(), mouse.game.moves());
        refuse!(
            "it is damaged before {end}: the game is {status} at move {moves}, but the clicks go on"
        );
    }
    check_ending(mouse.game.status(), ending, &end)?;
    Ok(Replay { game: mouse.game, times_ms, clicks: mouse.clicks, mode })
}

fn check_ending(status: Status, stated: Ending, end: &str) -> Result<()> {
    match (status, stated) {
        (_, Ending::Unknown) | (Status::Won | Status::Lost, Ending::WonOrLost) => Ok(()),
        (Status::Won, Ending::Won) | (Status::Lost, Ending::Lost) => Ok(()),
        (Status::Won | Status::Lost, _) => refuse!(
            "it is damaged before {end}: it says that the game was not {status}, but by its events it was"
        ),
        _ => refuse!("it is cut short or damaged: its events end at {end}, before the game does"),
    }
}

struct Mouse {
    game: Game,
    question_marks: bool,
    left_click_chords: bool,
    /// The cells with a question mark. To the game they are plain hidden cells.
    questioned: BTreeSet<Cell>,
    /// Whether each `Button` is down.
    held: [bool; 3],
    /// The left button went down with Shift, so its release chords.
    shift: bool,
    /// A chord has used up the left press, so its release does nothing.
    left_is_used: bool,
    /// The right press did nothing, and has yet to be counted.
    right_is_uncounted: bool,
    clicks: Clicks,
}

impl Mouse {
    fn handle(&mut self, input: Input, cell: Option<Cell>) -> Result<()> {
        match input {
            Input::Down(button) => self.press(button, cell)?,
            Input::Up(button) => self.release(button, cell)?,
            Input::Flip(button) if self.is_held(button) => self.release(button, cell)?,
            Input::Flip(button) => self.press(button, cell)?,
            Input::OtherDown if self.is_held(Button::Left) => self.press(Button::Right, cell)?,
            Input::OtherDown => self.press(Button::Left, cell)?,
            Input::ShiftLeftDown => {
                self.press(Button::Left, cell)?;
                self.shift = true;
            }
            Input::EarlyFlag => {
                self.clicks.right += 1;
                self.act(Action::Flag, cell)?;
            }
            Input::SwitchQuestionMarks => self.question_marks = !self.question_marks,
        }
        Ok(())
    }

    /// Before the first cell is open, only the clicks that leave a mark on the board count.
    fn forget_early_clicks(&mut self) {
        (self.clicks.left, self.clicks.double, self.right_is_uncounted) = (0, 0, false);
        // With question marks on, a player may clear a cell only in order to flag it again.
        let is_done_marking = !self.question_marks || self.is_held(Button::Left);
        if is_done_marking && self.game.flags() == 0 && self.questioned.is_empty() {
            self.clicks.right = 0;
            self.game.rewind(0);
        }
    }

    fn is_held(&self, button: Button) -> bool {
        self.held[button as usize]
    }

    /// A flag goes on at the press.
    fn press(&mut self, button: Button, cell: Option<Cell>) -> Result<()> {
        self.held[button as usize] = true;
        let is_hidden = |&cell: &Cell| matches!(self.game.position().symbol(cell), HIDDEN | FLAG);
        match (button, cell.filter(is_hidden)) {
            (Button::Left, _) => (self.left_is_used, self.shift) = (false, false),
            (Button::Middle, _) => {}
            (Button::Right, _) if self.is_held(Button::Left) => {}
            (Button::Right, Some(cell)) => self.step_mark(cell)?,
            (Button::Right, None) => self.right_is_uncounted = true,
        }
        Ok(())
    }

    /// A reveal or a chord happens at the release.
    fn release(&mut self, button: Button, cell: Option<Cell>) -> Result<()> {
        if !self.is_held(button) {
            return Ok(());
        }
        self.held[button as usize] = false;
        let is_open = cell.is_some_and(|cell| self.game.position().number(cell).is_some());
        match button {
            Button::Left if self.is_held(Button::Right) || self.shift => {
                (self.right_is_uncounted, self.shift) = (false, false);
                self.chord(cell)
            }
            Button::Left if self.left_is_used => Ok(()),
            Button::Left if self.left_click_chords && is_open => self.chord(cell),
            Button::Left => {
                self.clicks.left += 1;
                self.act(Action::Reveal, cell)
            }
            Button::Right if self.is_held(Button::Left) => {
                (self.left_is_used, self.right_is_uncounted) = (true, false);
                self.chord(cell)
            }
            Button::Right => {
                self.clicks.right += usize::from(self.right_is_uncounted);
                self.right_is_uncounted = false;
                Ok(())
            }
            Button::Middle => self.chord(cell),
        }
    }

    /// From no mark to a flag, then to a question mark if those are on, and then to no mark.
    fn step_mark(&mut self, cell: Cell) -> Result<()> {
        self.clicks.right += 1;
        if self.game.position().symbol(cell) == FLAG {
            if self.question_marks {
                self.questioned.insert(cell);
            }
            self.act(Action::Unflag, Some(cell))
        } else if self.questioned.remove(&cell) {
            Ok(())
        } else {
            self.act(Action::Flag, Some(cell))
        }
    }

    fn chord(&mut self, cell: Option<Cell>) -> Result<()> {
        self.clicks.double += 1;
        self.act(Action::Chord, cell)
    }

    /// Off the board a click is counted, and does nothing.
    fn act(&mut self, action: Action, cell: Option<Cell>) -> Result<()> {
        cell.map_or(Ok(()), |cell| self.game.act(action, cell).map(drop))
    }
}

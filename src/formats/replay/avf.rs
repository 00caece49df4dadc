//! Minesweeper Arbiter's replays.

use super::recording::{Button, Bytes, Input, Recording, damaged};
use crate::board::{Layout, Size};
use crate::error::Result;

const LEVEL_OFFSET: usize = 5;
const QUESTION_MARKS_ON: u8 = 17;
const CHECKSUM_BYTES: usize = 17;

/// The first byte is the minor version, or 0 from FreeSweeper.
pub fn resembles(file: &[u8]) -> bool {
    matches!(file, [0 | 30..=60, _, _, _, _, 3..=6, ..])
}

pub fn read(file: &[u8]) -> Result<Recording> {
    let mut bytes = Bytes::new(file);
    bytes.take(LEVEL_OFFSET)?;
    let mut recording = Recording::new(board(&mut bytes)?);

    // The summary starts like `[0|`. A `[` alone is not enough, as one can come earlier by chance.
    let [marks, length, ..] =
        skip_to(&mut bytes, |next| matches!(next, [_, _, b'[', b'0'..=b'3', b'|']))?;
    recording.question_marks = marks == QUESTION_MARKS_ON;
    bytes.take(2)?;
    let (offset, summary) = (bytes.offset(), bytes.take(length.into())?);
    let Some(bbbv) = bbbv_in(summary) else {
        return Err(damaged(offset, "the summary has no 3BV"));
    };
    recording.check_bbbv(bbbv, offset)?;

    // Skip the check digits, which are all 3 or more. The first event has its clock at 1 second.
    skip_to(&mut bytes, |next| matches!(next, [_, 0 | 1, 1]))?;
    read_events(&mut bytes, &mut recording)?;
    skip_to(&mut bytes, |next| next == b"cs=")?;
    bytes.take(b"cs=".len() + CHECKSUM_BYTES)?;
    Ok(recording)
}

fn board(bytes: &mut Bytes) -> Result<Layout> {
    let (width, height, mines) = match bytes.byte()? {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (30, 16, 99),
        6 => (bytes.number::<1>()? + 1, bytes.number::<1>()? + 1, bytes.number::<2>()?),
        level => return Err(damaged(LEVEL_OFFSET, format!("{level} is not a known level"))),
    };
    bytes.mines(Size::new(width, height)?, mines, |[y, x]| [x.wrapping_sub(1), y.wrapping_sub(1)])
}

/// Skips ahead to the first `N` bytes that pass a test. It returns them, and leaves them unread.
fn skip_to<const N: usize>(bytes: &mut Bytes, test: fn(&[u8; N]) -> bool) -> Result<[u8; N]> {
    loop {
        let next = bytes.clone().array()?;
        if test(&next) {
            return Ok(next);
        }
        bytes.byte()?;
    }
}

/// A summary ends `B<3BV>T<time>]`.
fn bbbv_in(summary: &[u8]) -> Option<usize> {
    let score = summary.strip_suffix(b"]")?.rsplit(|&byte| byte == b'B').next()?;
    str::from_utf8(score).ok()?.split_once('T')?.0.parse().ok()
}

fn read_events(bytes: &mut Bytes, recording: &mut Recording) -> Result<()> {
    let join = |high, low| i64::from(u16::from_be_bytes([high, low]));
    let mut ms = 0;
    loop {
        let offset = bytes.offset();
        let [code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low] =
            bytes.array()?;
        let seconds = join(seconds_high, seconds_low);
        if seconds == 0 {
            recording.close(format!("offset {offset}"), ms);
            return Ok(());
        }
        ms = 1000 * (seconds - 1) + 10 * i64::from(hundredths);
        let input = match code {
            1 => continue,
            3 => Input::Down(Button::Left),
            5 | 21 => Input::Up(Button::Left),
            9 => Input::Down(Button::Right),
            17 | 145 => Input::Up(Button::Right),
            33 => Input::Down(Button::Middle),
            65 | 193 => Input::Up(Button::Middle),
            11 => Input::ShiftLeftDown,
            _ => return Err(damaged(offset, format!("{code} is not a known event"))),
        };
        recording.push(ms, input, (join(x_high, x_low), join(y_high, y_low)))?;
    }
}

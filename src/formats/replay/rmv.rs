//! Viennasweeper's replays.

use super::recording::{Button, Bytes, Ending, Input, Mode, Recording, damaged};
use crate::error::{Result, refuse};

const SIGNATURE: &[u8] = b"*rmv";
/// Version 1 measures from the corner of the window, and the board starts here.
const BOARD_IN_WINDOW: (i64, i64) = (12, 56);

pub fn has_signature(file: &[u8]) -> bool {
    file.starts_with(SIGNATURE)
}

pub fn read(file: &[u8]) -> Result<Recording> {
    let mut bytes = Bytes::new(file);
    if bytes.take(SIGNATURE.len())? != SIGNATURE {
        return Err(damaged(0, "it does not start with *rmv"));
    }
    let version = bytes.number::<2>()?;
    let Sections { mut board, mut flags, mut properties, mut events } = sections(bytes, version)?;

    let _date = board.take(4)?;
    let mut recording = Recording::new(board.board(|xy| xy)?);
    let [question_marks, _no_flags, mode, _level] = properties.array()?;
    recording.question_marks = question_marks != 0;
    recording.mode = Mode::from_code(mode.into());
    if version == 2 {
        let offset = properties.offset();
        recording.check_bbbv(u16::from_le_bytes(properties.array()?).into(), offset)?;
        recording.cell_size = properties.byte()?.into();
    }
    let early_flags = if flags.rest().is_empty() { 0 } else { flags.number::<2>()? };
    for _ in 0..early_flags {
        let [x, y] = flags.array()?.map(|index| i64::from(index) * recording.cell_size);
        recording.push(0, Input::EarlyFlag, (x, y))?;
    }
    // The recording begins after the first press.
    recording.push(0, Input::Down(Button::Left), (0, 0))?;
    read_events(&mut events, version, &mut recording)?;
    Ok(recording)
}

/// The sections that matter. Another holds the player's tournament token, which is never read.
struct Sections<'a> {
    board: Bytes<'a>,
    flags: Bytes<'a>,
    properties: Bytes<'a>,
    events: Bytes<'a>,
}

fn sections(mut bytes: Bytes, version: usize) -> Result<Sections> {
    if !matches!(version, 1 | 2) {
        refuse!("its version is {version}, and only 1 and 2 are known");
    }
    let _program_id = bytes.take(if version == 2 { 2 } else { 0 })?;
    // The file's size is not checked, because version 2 gets it wrong.
    let _file_size = bytes.take(4)?;
    let mut length = || bytes.number::<2>();
    let result_text = if version == 1 { length()? } else { 0 };
    let (program, player, board, flags, properties) =
        (length()?, length()?, length()?, length()?, length()?);
    let extensions = if version == 2 { length()? } else { 0 };
    let (events, checksum) = (bytes.number::<4>()?, bytes.number::<2>()?);

    bytes.take(result_text + program + player)?;
    let (board, flags) = (bytes.section(board)?, bytes.section(flags)?);
    let properties = bytes.section(properties)?;
    bytes.take(extensions)?;
    let events = bytes.section(events)?;
    bytes.take(checksum)?;
    Ok(Sections { board, flags, properties, events })
}

fn read_events(bytes: &mut Bytes, version: usize, recording: &mut Recording) -> Result<()> {
    let (left, top) = if version == 1 { BOARD_IN_WINDOW } else { (0, 0) };
    loop {
        match (bytes.offset(), bytes.byte()?) {
            (_, 0) if version == 1 => drop(bytes.take(4)?),
            (_, code @ 1..=7) => {
                let (ms, _held) = (bytes.number::<3>()?, bytes.byte()?);
                let pixel = (bytes.signed()? - left, bytes.signed()? - top);
                if let Some(input) = Input::from_code(code) {
                    recording.push(ms as i64, input, pixel)?;
                }
            }
            // A cell's new look, or a short move. Clicks state their own time and place.
            (_, 9..=14 | 18..=28) => drop(bytes.take(2)?),
            (offset, code @ 15..=17) => {
                recording.end = format!("offset {offset}");
                recording.ending = match code {
                    15 => Ending::Lost,
                    16 => Ending::Won,
                    _ => Ending::Unknown,
                };
                return Ok(());
            }
            (offset, code) => return Err(damaged(offset, format!("{code} is not a known event"))),
        }
    }
}

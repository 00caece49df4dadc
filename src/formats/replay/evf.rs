//! Metasweeper's replays.

use super::recording::{Bytes, Ending, Input, Mode, Recording, damaged};
use crate::board::{Layout, Size};
use crate::error::{Result, refuse};

const LATEST_VERSION: u8 = 4;
const COMPLETED: u8 = 0x80;
const CONVERTED: u8 = 0x08;

struct Header {
    version: u8,
    summary: u8,
    size: Size,
    mines: usize,
    cell_size: u8,
    mode: usize,
    bbbv: usize,
    bbbv_offset: usize,
}

/// There is no signature, so this checks that the numbers in the header are plausible.
pub fn resembles(file: &[u8]) -> bool {
    header(&mut Bytes::new(file)).is_ok_and(|header| {
        let area = header.size.area();
        header.mines < area && header.bbbv <= area && header.cell_size >= 5 && header.mode < 256
    })
}

pub fn read(file: &[u8]) -> Result<Recording> {
    let mut bytes = Bytes::new(file);
    let header = header(&mut bytes)?;
    skip_names(&mut bytes, &header)?;
    let mut recording = Recording::new(board(&mut bytes, &header)?);
    recording.cell_size = header.cell_size.into();
    recording.mode = Mode::from_code(header.mode);
    recording.ending = if header.summary & COMPLETED == 0 { Ending::Unknown } else { Ending::Won };
    recording.check_bbbv(header.bbbv, header.bbbv_offset)?;
    // Programs disagree on what the bit for question marks means, so they are assumed to be off.
    match header.version {
        LATEST_VERSION => read_relative_events(&mut bytes, &mut recording)?,
        _ => read_absolute_events(&mut bytes, &mut recording)?,
    }
    Ok(recording)
}

fn header(bytes: &mut Bytes) -> Result<Header> {
    let [version, summary] = bytes.array()?;
    if version > LATEST_VERSION {
        refuse!("its version is {version}, and the latest known is {LATEST_VERSION}");
    }
    let _settings = bytes.take(if version >= 3 { 1 } else { 0 })?;
    let (height, width) = (bytes.number::<1>()?, bytes.number::<1>()?);
    let (size, mines) = (bytes.size(width, height)?, bytes.number::<2>()?);
    let (cell_size, mode) = (bytes.byte()?, bytes.number::<2>()?);
    let (bbbv_offset, bbbv) = (bytes.offset(), bytes.number::<2>()?);
    Ok(Header { version, summary, size, mines, cell_size, mode, bbbv, bbbv_offset })
}

/// Skips the time, the dates, and all that names a program, a player or a device.
fn skip_names(bytes: &mut Bytes, header: &Header) -> Result<()> {
    if header.version < LATEST_VERSION {
        let _time = bytes.take(3)?;
        return bytes.skip_strings(if header.version < 2 { 7 } else { 8 });
    }
    let (time, country, dates) = (4, 2, 16);
    bytes.take(time + country + dates)?;
    bytes.skip_strings(if header.summary & CONVERTED == 0 { 4 } else { 6 })?;
    bytes.counted::<2>().map(drop)
}

fn board(bytes: &mut Bytes, &Header { size, mines, .. }: &Header) -> Result<Layout> {
    let offset = bytes.offset();
    let layout = Layout::from_bitmap(size, bytes.take(size.area().div_ceil(8))?);
    match layout.mines() {
        found if found == mines => Ok(layout),
        found => Err(damaged(offset, format!("it says {mines} mines, but its board has {found}"))),
    }
}

fn read_absolute_events(bytes: &mut Bytes, recording: &mut Recording) -> Result<()> {
    loop {
        match (bytes.offset(), bytes.byte()?) {
            (offset, code @ (0 | 255)) => {
                recording.end = format!("offset {offset}");
                let _checksum = bytes.take(if code == 0 { 32 } else { 0 })?;
                return check_end(bytes, offset);
            }
            (_, code @ 1..=12) => {
                let (ms, x, y) = (bytes.number::<3>()?, bytes.number::<2>()?, bytes.number::<2>()?);
                if let Some(input) = Input::from_code(code) {
                    recording.push(ms as i64, input, (x as i64, y as i64))?;
                }
            }
            (offset, code) => return Err(damaged(offset, format!("{code} is not a known event"))),
        }
    }
}

fn read_relative_events(bytes: &mut Bytes, recording: &mut Recording) -> Result<()> {
    let metrics = bytes.number::<2>()?;
    bytes.skip_strings(metrics)?;
    let (mut ms, mut x, mut y) = (0, 0, 0);
    loop {
        let (offset, code) = (bytes.offset(), bytes.byte()?);
        if code == 0 {
            recording.end = format!("offset {offset}");
            let _checksum = bytes.counted::<2>()?;
            return check_end(bytes, offset);
        }
        ms += if code == 255 { bytes.number::<2>()? } else { bytes.number::<1>()? } as i64;
        match code {
            1..=12 => {
                (x, y) = (x + bytes.signed()?, y + bytes.signed()?);
                if let Some(input) = Input::from_code(code) {
                    recording.push(ms, input, (x, y))?;
                }
            }
            // A change of state, or a pause.
            81..=83 | 99 | 255 => {}
            // A cell's new look.
            100..=121 => drop(bytes.take(2)?),
            // A metric's index, and its number or text.
            200 => drop(bytes.take(2 + 8)?),
            201 => bytes.take(2).and_then(|_| bytes.skip_strings(1))?,
            _ => return Err(damaged(offset, format!("{code} is not a known event"))),
        }
    }
}

/// Damage can turn an event's code into the end mark. The later events are then left over.
fn check_end(bytes: &Bytes, offset: usize) -> Result<()> {
    match bytes.rest().len() {
        0..8 => Ok(()),
        left => Err(damaged(offset, format!("the events end, but {left} more bytes follow"))),
    }
}

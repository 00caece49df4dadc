//! Minesweeper Clone's replays, which hold samples of the mouse's state in place of events.

use super::recording::{Button, Bytes, Input, Mode, Recording, damaged};
use crate::error::{Result, refuse};

const SIGNATURE: &[u8] = b"\x11Minesweeper Clone";
/// Where the signature has the last digit of the release's year.
const YEAR_OFFSET: usize = 27;
const CHECKSUM_BYTES: usize = 32;
const OLD_CHECKSUM_BYTES: usize = 22;
const BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::Middle];

#[derive(Clone, Copy, Default)]
struct Sample {
    ms: i64,
    /// In the order of `BUTTONS`.
    held: [bool; 3],
    pixel: (i64, i64),
}

pub fn has_signature(file: &[u8]) -> bool {
    file.starts_with(SIGNATURE)
}

/// Up to 0.96 a file starts with its board, which has a standard size. A modified 0.97 starts with
/// two zeros, and has a month at offset 7, a level at 14 and a mode at 15.
pub fn resembles(file: &[u8]) -> bool {
    match *file {
        [8, 8, 0, mines, ..] | [16, 16, 0, mines, ..] | [30, 16, 0, mines, ..] => {
            file.len() > 4 + 2 * usize::from(mines) + 8
        }
        [0, 0, _, _, _, _, _, 1..=12, _, _, _, _, _, _, 1..=5, 1..=4, ..] => true,
        _ => false,
    }
}

pub fn read(file: &[u8]) -> Result<Recording> {
    let (start, is_097) = match file.get(YEAR_OFFSET) {
        _ if file.starts_with(&[0, 0]) => (7, true),
        _ if !has_signature(file) => return read_without_signature(file),
        Some(b'5' | b'8') | None => (74, true),
        Some(b'6' | b'7') => (71, false),
        Some(_) => refuse!("offset {YEAR_OFFSET} names an unknown Minesweeper Clone"),
    };
    let mut bytes = Bytes::new(file);
    let (date, level, time) = (7, 1, 3);
    bytes.take(start + date + level)?;
    let mode = bytes.byte()?;
    bytes.take(time)?;
    let (offset, figures) = (bytes.offset(), if is_097 { bytes.array()? } else { [0; 10] });
    let question_marks = bytes.byte()? != 0;

    let mut recording = Recording::new(bytes.board(|xy| xy.map(|index| index.wrapping_sub(1)))?);
    recording.question_marks = question_marks;
    recording.mode = match mode {
        3 => Mode::KnownBoard,
        4 => Mode::Cheat,
        _ => Mode::Standard,
    };
    recording.check_bbbv(u16::from_be_bytes([figures[0], figures[1]]).into(), offset)?;

    let _name = bytes.counted::<1>()?;
    let length = if is_097 { 5 } else { 6 };
    let order = bit_order(bytes.number::<2>()? as f64, length);
    let count = bytes.number::<3>()?;
    let samples = bytes.take(count * length)?.chunks(length).map(|stored| {
        let bit = |&at: &usize| i64::from(stored[at / 8] >> (at % 8) & 1);
        unpack(order.iter().rev().fold(0, |plain, at| plain << 1 | bit(at)), is_097)
    });
    add_events(samples, bytes.offset(), &mut recording)?;
    bytes.take(CHECKSUM_BYTES)?;
    Ok(recording)
}

/// A sample's bits are stored shuffled. The key gives each place a decimal digit, and sorting the
/// places by those digits gives the place of each bit, from the lowest.
fn bit_order(key: f64, sample_bytes: usize) -> Vec<usize> {
    let mut digits = Vec::new();
    for number in scramblers(key) {
        digits.extend(format!("{:08}", number.round()).bytes().take(8));
    }
    let mut order: Vec<_> = (0..8 * sample_bytes).collect();
    order.sort_by_key(|&at| digits[at]);
    order
}

fn scramblers(key: f64) -> [f64; 6] {
    let (a, b) = (key.sqrt(), (key + 1000.0).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    [(c + 1000.0).cos(), b.sqrt().sin(), c.cos(), (a.sqrt() + 1000.0).sin(), d.cos(), d.sin()]
        .map(|wave| wave.abs() * 1e8)
}

/// From the lowest bit: the right, middle and left buttons, y, x and the time.
fn unpack(plain: i64, is_097: bool) -> Sample {
    let field = |lowest: u32, bits: u32| plain >> lowest & ((1 << bits) - 1);
    let held = [2, 0, 1].map(|bit| field(bit, 1) == 1);
    let (pixel, ms) = match is_097 {
        true => ((field(12, 9), field(3, 9)), 10 * field(21, 7) + 1000 * field(28, 10)),
        false => ((field(14, 11) - 32, field(3, 11) - 32), field(25, 22)),
    };
    Sample { ms, held, pixel }
}

/// Up to 0.96 there is no count of samples. They end at the trailer, or at stray bytes before it.
fn read_without_signature(file: &[u8]) -> Result<Recording> {
    let mut bytes = Bytes::new(file);
    let mut recording = Recording::new(bytes.board(|xy| xy)?);
    let [question_marks, _] = bytes.array()?;
    recording.question_marks = question_marks != 0;

    let body = bytes.take(bytes.rest().len().saturating_sub(trailer_bytes(file)))?;
    let offset = bytes.offset();
    let game_ms = 1000 * bytes.number::<2>()? as i64 + 10 * i64::from(bytes.byte()?);
    // In a file that is cut short, samples stand where the name should.
    let name = &bytes.rest()[..bytes.rest().len().saturating_sub(OLD_CHECKSUM_BYTES)];
    if name.iter().any(u8::is_ascii_control) {
        refuse!("it is cut short or damaged: there is no trailer at offset {offset}");
    }
    let mut samples: Vec<Sample> = Vec::new();
    for &[seconds, hundredths, buttons, x_high, x_low, y_high, y_low, _] in body.as_chunks().0 {
        let ms = 1000 * i64::from(seconds) + 10 * i64::from(hundredths);
        if ms > game_ms || samples.last().is_some_and(|last| ms < last.ms) {
            break;
        }
        let [x, y] = [[x_high, x_low], [y_high, y_low]].map(|pair| i16::from_be_bytes(pair).into());
        samples.push(Sample { ms, held: [1, 4, 2].map(|bit| buttons & bit != 0), pixel: (x, y) });
    }
    let Some(&last) = samples.last() else {
        return Err(damaged(offset, "the game's time does not fit its samples"));
    };
    // The release that ended the game was never sampled.
    samples.push(Sample { held: [false; 3], ms: game_ms, ..last });
    add_events(samples.into_iter(), offset, &mut recording)?;
    Ok(recording)
}

/// The trailer is the time, the player's name and a checksum. Before version 0.8 the checksum is
/// 10 digits, and before 0.76 there is no name.
fn trailer_bytes(file: &[u8]) -> usize {
    let (time, name) = (3, 100);
    match file.split_last_chunk::<10>() {
        Some((before, checksum)) if checksum.iter().all(u8::is_ascii_digit) => {
            let has_name = before.ends_with(b"   ");
            time + checksum.len() + if has_name { name } else { 0 }
        }
        _ => time + name + OLD_CHECKSUM_BYTES,
    }
}

fn add_events(
    samples: impl Iterator<Item = Sample>,
    end: usize,
    recording: &mut Recording,
) -> Result<()> {
    let mut before = Sample::default();
    for sample in samples {
        for is_press in [true, false] {
            for (index, button) in BUTTONS.into_iter().enumerate() {
                if sample.held[index] == is_press && before.held[index] != is_press {
                    let input = if is_press { Input::Down(button) } else { Input::Up(button) };
                    recording.push(sample.ms, input, sample.pixel)?;
                }
            }
        }
        before = sample;
    }
    recording.close(format!("offset {end}"), before.ms);
    Ok(())
}

/// Sine and cosine differ between platforms by about 1e-8 here, which must not change the rounding.
#[test]
fn no_key_is_near_a_rounding_edge() {
    let numbers = (0..=u16::MAX).flat_map(|key| scramblers(key.into()));
    assert!(numbers.map(|number| (number.fract() - 0.5).abs()).all(|margin| margin > 1e-7));
}

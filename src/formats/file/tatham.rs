//! The game ids of Simon Tatham's Mines, such as `5x3:4,0,md644`: a size, a first click and a bitmap.

use percent_encoding::percent_decode_str;
use sha1::{Digest, Sha1};

use crate::board::{Layout, Size};
use crate::error::{Result, error, excerpt, refuse};
use crate::formats::lines;
use crate::notation::Point;

const NO_BOARD_YET: &str = "make the first click, and then copy the id from Game, Specific";

pub fn recognise(text: &str) -> bool {
    saved(text, "SAVEFILE").is_some() || ids(text).next().is_some()
}

/// The board in an id or in a saved game, and its first click.
pub fn read(text: &str) -> Result<(Layout, Option<Point>)> {
    let id = find_id(text)?;
    let Some((parameters, description)) = id.split_once(':') else {
        refuse!("it is a random seed of Simon Tatham's Mines, not a board: {NO_BOARD_YET}");
    };
    let Some((width, height)) = sides(parameters) else {
        refuse!("'{}' is not a size, such as 9x9", excerpt(parameters));
    };
    let size = Size::new(width, height)?;
    if description.starts_with('r') {
        refuse!("this game of Simon Tatham's Mines has no board yet: {NO_BOARD_YET}");
    }
    let (start, bitmap) = split_start(description)?;
    let mut bytes = from_hex(bitmap.strip_prefix(['m', 'u']).unwrap_or(bitmap), size)?;
    if bitmap.starts_with('m') {
        mask_back_half(&mut bytes, size);
        mask_front_half(&mut bytes);
    }
    Ok((Layout::from_bitmap(size, &bytes), start))
}

/// The bitmap is masked (scrambled) as the game does it, so that a player cannot read the mines from it.
pub fn write(layout: &Layout, start: Option<Point>) -> String {
    let size = layout.size();
    let mut bytes = vec![0; size.area().div_ceil(8)];
    for (at, cell) in size.cells().enumerate() {
        bytes[at / 8] |= u8::from(layout.has_mine(cell)) << (7 - at % 8);
    }
    mask_front_half(&mut bytes);
    mask_back_half(&mut bytes, size);
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let start = start.map_or(String::new(), |(x, y)| format!("{x},{y},"));
    format!("{size}n{}:{start}m{}", layout.mines(), &hex[..size.area().div_ceil(4)])
}

fn find_id(text: &str) -> Result<String> {
    // `PARAMS` is the size of the next game, if the player has changed it since this one began.
    let parameters = saved(text, "CPARAMS").or(saved(text, "PARAMS"));
    if let (Some(parameters), Some(description)) = (parameters, saved(text, "DESC")) {
        return Ok(format!("{parameters}:{description}"));
    }
    match ids(text).take(2).collect::<Vec<_>>()[..] {
        [id] => Ok(percent_decode_str(id).decode_utf8_lossy().into()),
        [] => refuse!("there is no game id, such as 5x3:4,0,md644"),
        _ => refuse!("it holds more than one game id: give one"),
    }
}

/// The lines that are an id or a seed, alone or at the end of a link to the game's page.
fn ids(text: &str) -> impl Iterator<Item = &str> {
    let lines = lines(text).map(|(_, line)| line.trim().trim_matches('"'));
    lines
        .map(|line| line.split_once("mines.html#").map_or(line, |(_, id)| id))
        .filter(|id| is_id(id))
}

fn is_id(id: &str) -> bool {
    let Some((parameters, rest)) = id.split_once([':', '#', '%']) else { return false };
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == ',' || c == '%';
    let is_well_formed =
        sides(parameters).is_some() && rest.len() > 1 && rest.chars().all(is_allowed);
    // A row of a grid, such as `1:010` or `1#10`, is well formed too, so an id must show more.
    let has_two_sides = parameters.len() > 2 && parameters.contains('x');
    is_well_formed
        && (has_two_sides || rest.contains(',') || id.contains(":m") || id.contains(":u"))
}

/// A saved game's lines are `KEY     :LENGTH:VALUE`.
fn saved<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    lines(text).find_map(|(_, line)| {
        Some(line.strip_prefix(key)?.trim().strip_prefix(':')?.split_once(':')?.1)
    })
}

/// `WxH`, or `W` for a square. A mine count and options may follow, but the bitmap makes them needless.
fn sides(parameters: &str) -> Option<(usize, usize)> {
    let size = parameters.split(['n', 'a', 'X']).next()?;
    let (width, height) = size.split_once('x').unwrap_or((size, size));
    Some((width.parse().ok()?, height.parse().ok()?))
}

fn split_start(description: &str) -> Result<(Option<Point>, &str)> {
    let Some((click, bitmap)) = description.rsplit_once(',') else {
        return Ok((None, description));
    };
    match click.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok())) {
        None => refuse!("'{}' is not a first click, such as 4,0", excerpt(click)),
        Some(start) => Ok((Some(start), bitmap)),
    }
}

fn from_hex(hex: &str, size: Size) -> Result<Vec<u8>> {
    let (found, needed) = (hex.chars().count(), size.area().div_ceil(4));
    if found != needed {
        refuse!("the id has {found} hex digits, but {size} takes {needed}");
    }
    let mut bytes = vec![0; needed.div_ceil(2)];
    for (at, c) in hex.chars().enumerate() {
        let digit = c.to_digit(16).ok_or_else(|| error!("{c:?} in the id is not a hex digit"))?;
        bytes[at / 2] |= if at % 2 == 0 { digit << 4 } else { digit } as u8;
    }
    Ok(bytes)
}

// Each half of the bitmap is masked by the other. Masking it again takes the mask off.

fn mask_front_half(bytes: &mut [u8]) {
    let (front, back) = bytes.split_at_mut(bytes.len() / 2);
    mask(front, back);
}

fn mask_back_half(bytes: &mut [u8], size: Size) {
    let spare_bits = 8 * bytes.len() - size.area();
    let (front, back) = bytes.split_at_mut(bytes.len() / 2);
    mask(back, front);
    back[back.len() - 1] &= 0xff << spare_bits;
}

/// The mask is the hashes of the key followed by "0", by "1", and so on.
fn mask(bytes: &mut [u8], key: &[u8]) {
    let keyed = Sha1::new_with_prefix(key);
    let stream =
        (0_u32..).flat_map(|block| keyed.clone().chain_update(block.to_string()).finalize());
    for (byte, mask) in bytes.iter_mut().zip(stream) {
        *byte ^= mask;
    }
}

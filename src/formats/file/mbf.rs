//! The Minesweeper Board Format: width, height, a 16-bit mine count, and an x and a y for each mine.

use crate::board::{Layout, Size};
use crate::error::{Result, refuse};
use crate::formats::grid::body;

pub fn read(bytes: &[u8]) -> Result<Layout> {
    let length = bytes.len();
    let [width, height, high, low, places @ ..] = bytes else {
        refuse!("read as mbf, it is cut short: it has {length} bytes, and the header alone has 4");
    };
    let mines = usize::from(u16::from_be_bytes([*high, *low]));
    let needed = 4 + 2 * mines;
    if length != needed {
        refuse!("read as mbf, its {mines} mines need {needed} bytes, but it has {length}");
    }
    let size = Size::new(usize::from(*width), usize::from(*height))?;
    let mut layout = Layout::empty(size);
    for (index, &[x, y]) in (1..).zip(places.as_chunks().0) {
        match size.checked_cell(x.into(), y.into()) {
            Ok(cell) if !layout.has_mine(cell) => layout.toggle(cell),
            Ok(_) => refuse!("mine {index} at ({x}, {y}) is a duplicate"),
            Err(off_the_board) => refuse!(OutOfBounds, "mine {index}: {off_the_board}"),
        }
    }
    Ok(layout)
}

pub fn write(layout: &Layout) -> Result<Vec<u8>> {
    let size = layout.size();
    let (Ok(width), Ok(height)) = (u8::try_from(size.width()), u8::try_from(size.height())) else {
        refuse!(LimitExceeded, "mbf holds boards up to 255x255, and this is {size}");
    };
    let mut bytes = vec![width, height];
    bytes.extend((layout.mines() as u16).to_be_bytes());
    for (x, y) in layout.mined() {
        bytes.extend([x as u8, y as u8]);
    }
    Ok(bytes)
}

pub fn read_hex(text: &str) -> Result<Layout> {
    let mut digits = Vec::new();
    for (line, text) in body(text) {
        for c in text.chars().filter(|c| !c.is_whitespace()) {
            match c.to_digit(16) {
                Some(digit) => digits.push(digit as u8),
                None => refuse!("line {line}: {c:?} is not a hex digit"),
            }
        }
    }
    let (pairs, []) = digits.as_chunks() else {
        refuse!("read as mbf-hex, it ends in half a byte: it has {} digits", digits.len());
    };
    read(&pairs.iter().map(|[high, low]| high << 4 | low).collect::<Vec<_>>())
}

pub fn write_hex(layout: &Layout) -> Result<String> {
    Ok(write(layout)?.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" "))
}

/// Whether a broken file was more likely meant as hex than as a grid of digits.
pub fn resembles_hex(text: &str) -> bool {
    let mut words = body(text).flat_map(|(_, line)| line.split_whitespace());
    let all_hex = words.clone().flat_map(str::chars).all(|c| c.is_ascii_hexdigit());
    all_hex && (words.clone().count() == 1 || words.next().is_some_and(|word| word.len() == 2))
}

//! A board or a position as rows of cells, however it was printed.
//!
//! `page` finds the lines that may be rows, and `cells` finds the cells in them by their place.
//! `meaning` tries each way to give the marks their roles. Where the place is in doubt, as with a
//! first line that may be the size, each choice is read. Exactly one reading must remain.

mod cells;
mod meaning;
mod page;

use self::cells::Cells;
use self::meaning::Reading;
use self::page::Page;
use super::BoardFile;
use crate::error::{Cause, Result, refuse};

pub use meaning::{Marks, Mines};
pub use page::body;

#[derive(Clone, Default)]
pub struct Options {
    /// It is given for a position, and not for a board.
    pub mines: Option<Mines>,
    pub marks: Marks,
    /// Whether a doubt is settled in favour of the usual reading.
    pub settles_doubts: bool,
}

/// How much a choice of cells looks like a whole grid. If none can be read, the error that is shown
/// is that of the likeliest choice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Unlikely,
    Possible,
    Likely,
    FitsItsSizeLine,
    /// It is surely a grid, but its cells can be found in two ways.
    Ambiguous,
}

pub fn read(text: &str, options: &Options) -> Result<BoardFile> {
    let page = Page::new(text, &options.marks)?;
    let (mut readings, mut faults) = (Vec::new(), Vec::new());
    for (size_line, lines) in page.bodies()? {
        let choices = Cells::find(lines, &page, options).unwrap_or_else(|fault| {
            let likeness = match &size_line {
                _ if fault.cause() == Some(Cause::AmbiguousGrid) => Likeness::Ambiguous,
                Some(line) if line.numbers.len() > 1 => Likeness::Likely,
                Some(_) => Likeness::Unlikely,
                None => Likeness::Possible,
            };
            faults.push((likeness, fault));
            Vec::new()
        });
        for cells in choices {
            let likeness = match &size_line {
                Some(line) if line.fits(cells.size) => Likeness::FitsItsSizeLine,
                Some(_) => Likeness::Possible,
                None if cells.marks[..cells.size.width()].contains(&' ') => Likeness::Unlikely,
                None => Likeness::Likely,
            };
            match cells.read(options, size_line.as_ref()) {
                Ok(found) => readings.extend(found),
                Err(fault) => faults.push((likeness, fault)),
            }
        }
    }
    match faults.into_iter().rev().max_by_key(|&(likeness, _)| likeness) {
        Some((_, fault)) if readings.is_empty() => Err(fault),
        _ => choose(readings, options),
    }
}

fn choose(mut readings: Vec<Reading>, options: &Options) -> Result<BoardFile> {
    let uses =
        |reading: &Reading, marks: &str| marks.chars().any(|mark| reading.marks.states(mark));
    if let Some(usual) =
        readings.iter().find(|reading| options.settles_doubts && !uses(reading, " "))
    {
        return Ok(usual.file.clone());
    }
    // Each number has been checked alone, which is enough if there is only the usual reading.
    if readings.len() > 1 || readings[0].marks.has_unusual_zero() {
        let first = readings[0].solve(options);
        readings.retain(|reading| reading.solve(options).is_ok());
        first.or_else(|fault| if readings.is_empty() { Err(fault) } else { Ok(()) })?;
    }
    let rank = |reading: &Reading| (reading.is_doubtful, reading.oddness);
    let best = readings.iter().map(rank).min();
    readings.retain(|reading| Some(rank(reading)) == best);
    if readings.iter().all(|other| !other.is_doubtful && other.file == readings[0].file) {
        return Ok(readings.swap_remove(0).file);
    } else if let (None, Some(line)) =
        (readings[0].size_line, readings[readings.len() - 1].size_line)
    {
        refuse!(BadArgument / AmbiguousGrid, "line {line} could be the size, or a row: delete it");
    }
    let reason = readings.iter().find_map(|reading| reading.question.as_deref());
    let reason = reason.unwrap_or("its marks can be read in more than one way");
    let mut choices: Vec<_> =
        readings.iter().map(|reading| format!("--marks '{}'", reading.marks)).collect();
    choices.dedup();
    refuse!(BadArgument / AmbiguousGrid, "{reason}. To read it, add {}", choices.join(" or "))
}

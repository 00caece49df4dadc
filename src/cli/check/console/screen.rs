//! Finds the grids in what a console game prints. It reads no words, so any language works.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::board::{Layout, Position, Size, Tile};

/// A grid has at least this many rows and columns.
const LEAST_SIDE: usize = 5;
/// Marks that are more often part of a frame than hidden cells. The first are the least likely cells.
const FRAME_MARKS: &str = "|│+[-";
/// Marks of flags and mines. Any other mark that is not a digit is taken to be a 0.
const UNOPENED_MARKS: &str = "*#@$!?9BFMPXfx雷💣💥🚩";
/// Stands for a cell that looks as it did in the first grid.
const UNCHANGED: char = '\0';

/// The first grid of a game, in which every cell is hidden. Later grids differ from it only in their cells.
pub struct Frame {
    pub size: Size,
    /// Each row, and the column of its first cell.
    rows: Vec<(Vec<char>, usize)>,
    /// The distance from one row to the next, and from one cell to the next.
    row_step: usize,
    step: usize,
}

/// A grid that was printed.
pub struct Printed {
    pub lines: Range<usize>,
    size: Size,
    marks: Vec<char>,
}

/// One character for each column of the terminal.
fn columns(line: &str) -> Vec<char> {
    line.chars().flat_map(|c| [c, ' '].into_iter().take(c.width().unwrap_or(0))).collect()
}

fn is_unopened(mark: char) -> bool {
    mark == UNCHANGED || UNOPENED_MARKS.contains(mark)
}

/// The first place of `mark`, its step and its count, if it repeats at an even step.
fn repeats(line: &[char], mark: char) -> Option<(usize, usize, usize)> {
    let places = Vec::from_iter((0..line.len()).filter(|&place| line[place] == mark));
    let step = places.get(1)? - places[0];
    let is_even = places.windows(2).all(|pair| pair[1] - pair[0] == step);
    let is_rule = step == 1 && "-=_".contains(mark);
    // There is a bar on each side of every cell.
    let count = places.len() - usize::from("|│".contains(mark));
    (is_even && !is_rule && count >= LEAST_SIDE).then_some((places[0], step, count))
}

impl Frame {
    /// The most likely grid: evenly spaced lines, in which one mark repeats at an even step.
    pub fn find(lines: &[String]) -> Option<Self> {
        let lines = Vec::from_iter(lines.iter().map(|line| columns(line)));
        let mut found = Vec::new();
        for (top, line) in lines.iter().enumerate() {
            for (place, &mark) in line.iter().enumerate() {
                let is_box = ('\u{2500}'..'\u{2580}').contains(&mark) && mark != '│';
                if line[..place].contains(&mark) || is_box || " ]0123456789".contains(mark) {
                    continue;
                }
                let Some((_, step, width)) = repeats(line, mark) else { continue };
                let row = |line: &Vec<char>| {
                    let run = repeats(line, mark).filter(|run| (run.1, run.2) == (step, width))?;
                    Some((line.clone(), run.0))
                };
                for row_step in 1..=3 {
                    let rows = Vec::from_iter(lines[top..].iter().step_by(row_step).map_while(row));
                    let size = Size::new(width, rows.len()).ok()?;
                    let rank = (FRAME_MARKS.find(mark).unwrap_or(usize::MAX), size.area());
                    found.push((rank, Self { size, rows, row_step, step }));
                }
            }
        }
        found.retain(|(_, frame)| frame.size.height() >= LEAST_SIDE);
        found.into_iter().max_by_key(|&(rank, _)| rank).map(|(_, frame)| frame)
    }

    /// Every grid in these lines.
    pub fn grids(&self, lines: &[String]) -> Vec<Printed> {
        let (mut grids, mut top) = (Vec::new(), 0);
        let height = (self.rows.len() - 1) * self.row_step + 1;
        while let Some(window) = lines.get(top..top + height) {
            let rows = window.iter().step_by(self.row_step).zip(&self.rows);
            let rows = rows.map(|(line, (first, left))| self.marks(&columns(line), first, *left));
            if let Some(rows) = rows.collect::<Option<Vec<_>>>() {
                let lines = top..top + height;
                grids.push(Printed { lines, size: self.size, marks: rows.concat() });
                top += height - 1;
            }
            top += 1;
        }
        grids
    }

    /// A row's marks. A cell's mark is the one character in which it differs from the `first` row.
    fn marks(&self, line: &[char], first: &[char], left: usize) -> Option<Vec<char>> {
        let at = |line: &[char], place: usize| line.get(place).copied().unwrap_or(' ');
        let has_label = first[..left].iter().any(|&c| c != ' ');
        let last_cell = left + (self.size.width() - 1) * self.step;
        if (0..left).any(|x| at(line, x) != first[x]) || !has_label && line.len() <= last_cell {
            return None;
        }
        let mark = |start: usize| {
            let places = (start..start + self.step).filter(|&x| at(line, x) != at(first, x));
            let changes = String::from_iter(places.map(|x| at(line, x)));
            match Vec::from_iter(changes.trim().chars())[..] {
                [] => Some(if changes.is_empty() { UNCHANGED } else { ' ' }),
                [mark] => Some(mark),
                _ => None,
            }
        };
        let marks: Vec<_> =
            (left..=last_cell).step_by(self.step).map(mark).collect::<Option<_>>()?;
        // A sentence may happen to fit the cells, but it has many kinds of character.
        let mut odd =
            marks.iter().filter(|&&mark| !is_unopened(mark) && !" 012345678".contains(mark));
        let zero = odd.next();
        odd.all(|mark| Some(mark) == zero).then_some(marks)
    }
}

impl Printed {
    pub fn is_all_hidden(&self) -> bool {
        self.marks.iter().all(|&mark| mark == UNCHANGED)
    }

    /// The tutorials keep their mines as 1s and their safe cells as 0s, and print them like that.
    pub fn is_binary(&self) -> bool {
        self.marks.iter().all(|&mark| mark == '0' || mark == '1') && self.marks.contains(&'1')
    }

    fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.marks.iter().map(|&mark| match is_unopened(mark) {
            true => Tile::Hidden,
            false => Tile::Open(mark.to_digit(10).unwrap_or(0) as u8),
        })
    }

    /// What the player sees now, if this grid is `before` with more cells open.
    pub fn position_after(&self, before: &Position) -> Option<Position> {
        let after = Position::from_tiles(before.width(), before.height(), 0, self.tiles()).ok()?;
        let is_kept = |(old, new)| old == Tile::Hidden || new != Tile::Hidden;
        let follows = before.tiles().zip(after.tiles()).all(is_kept) && after != *before;
        (follows && self.tiles().any(|tile| tile == Tile::Hidden)).then_some(after)
    }

    /// The mines, if this grid surely shows them all. `hit` is the cell that was just tried.
    pub fn layout(&self, seen: &Position, hit: (usize, usize)) -> Option<Layout> {
        let hit_mark = self.marks[hit.1 * self.size.width() + hit.0];
        let is_mine = |mark: char| match hit_mark {
            _ if self.is_binary() => mark == '1',
            // The mines look like hidden cells, and every safe cell has been opened.
            UNCHANGED => mark == UNCHANGED,
            _ => UNOPENED_MARKS.contains(mark) && UNOPENED_MARKS.contains(hit_mark),
        };
        let marked = self.size.cells().zip(&self.marks).filter(|&(_, &mark)| is_mine(mark));
        let mines = Vec::from_iter(marked.map(|(cell, _)| self.size.xy(cell)));
        let shows_all = self.is_binary()
            || mines.len() > 1 && (hit_mark != UNCHANGED || !self.tiles().eq(seen.tiles()));
        // Until a cell is open, nothing shows which mark is the safe one.
        let is_sure =
            seen.tiles().any(|tile| tile != Tile::Hidden) || self.is_binary() && hit_mark == '1';
        let fits = is_sure && mines.iter().all(|&(x, y)| seen.number_at(x, y).is_none());
        Layout::from_mines(seen.width(), seen.height(), mines).ok().filter(|_| shows_all && fits)
    }
}

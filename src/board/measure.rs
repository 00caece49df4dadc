//! How much work a layout is: openings, islands and 3BV.

use super::{Cell, Grid, Layout, Position, Size};

impl Layout {
    /// The 3BV: the fewest clicks that win, without flags or chords.
    pub fn bbbv(&self) -> usize {
        let zeros = self.zeros();
        let lone: u32 = self.lone_numbers(&zeros).as_slice().iter().map(|&is| u32::from(is)).sum();
        lone as usize + count_groups(self.size(), zeros, |_| true)
    }

    /// The number of connected groups of zeros.
    pub fn openings(&self) -> usize {
        count_groups(self.size(), self.zeros(), |_| true)
    }

    /// The number of connected groups of the numbers that touch no zero.
    pub fn islands(&self) -> usize {
        count_groups(self.size(), self.lone_numbers(&self.zeros()), |_| true)
    }

    /// The part of the 3BV that is open in `position`.
    pub(crate) fn solved_bbbv(&self, position: &Position) -> usize {
        let is_open = |cell| position.number(cell).is_some();
        let zeros = self.zeros();
        let lone_numbers = self.lone_numbers(&zeros);
        let lone = self.size().cells().filter(|&cell| lone_numbers[cell] && is_open(cell)).count();
        lone + count_groups(self.size(), zeros, is_open)
    }

    pub(super) fn zeros(&self) -> Grid<bool> {
        self.select(|numbers, at| numbers[at] == 0)
    }

    /// The *lone* numbers: those that touch no zero, so that each takes a click of its own.
    pub(super) fn lone_numbers(&self, zeros: &Grid<bool>) -> Grid<bool> {
        let (first, len) = self.size().span();
        let around = self.size().neighbours(first).map(|next| zeros.run(next, len));
        let touches_zero = |at: usize| around.iter().fold(false, |any, zeros| any | zeros[at]);
        self.select(|numbers, at| (1..=8).contains(&numbers[at]) & !touches_zero(at))
    }

    /// The cells that pass a test. One loop from the first cell to the last can be vectorised. It
    /// also tests the wall between the rows, so that is cleared afterwards.
    fn select(&self, test: impl Fn(&[u8], usize) -> bool) -> Grid<bool> {
        let (size, (first, len)) = (self.size(), self.size().span());
        let (mut chosen, numbers) = (Grid::filled(size, false), self.numbers().run(first, len));
        for (at, cell) in chosen.run_mut(first, len).iter_mut().enumerate() {
            *cell = test(numbers, at);
        }
        (1..size.height()).for_each(|y| chosen.run_mut(size.cell(0, y).plus(-2), 2).fill(false));
        chosen
    }
}

/// Counts the 8-connected groups of `members` in which every cell is `wanted`.
fn count_groups(size: Size, mut members: Grid<bool>, wanted: impl Fn(Cell) -> bool) -> usize {
    let (mut groups, mut searched) = (0, 0);
    let mut pending = Vec::with_capacity(128);
    while let Some(found) = first_true(&members.as_slice()[searched..]) {
        searched += found;
        let mut whole = true;
        members[Cell::from_index(searched)] = false;
        pending.push(Cell::from_index(searched));
        while let Some(cell) = pending.pop() {
            whole &= wanted(cell);
            // A branch on each neighbour would often be mispredicted. So every neighbour is written
            // to the next free place, and that place moves on only if the neighbour is a member.
            let (mut joined, mut count) = ([cell; 8], 0);
            for next in size.neighbours(cell) {
                joined[count % 8] = next;
                count += usize::from(std::mem::take(&mut members[next]));
            }
            pending.extend(joined);
            pending.truncate(pending.len() - 8 + count);
        }
        groups += usize::from(whole);
    }
    groups
}

/// The index of the first `true`. It tests eight flags at a time, as the bytes of a word.
fn first_true(flags: &[bool]) -> Option<usize> {
    let (chunks, rest) = flags.as_chunks::<8>();
    let mut words = chunks.iter().map(|chunk| u64::from_le_bytes(chunk.map(u8::from))).enumerate();
    match words.find(|&(_, word)| word != 0) {
        Some((chunk, word)) => Some(8 * chunk + word.trailing_zeros() as usize / 8),
        None => rest.iter().position(|&flag| flag).map(|at| 8 * chunks.len() + at),
    }
}

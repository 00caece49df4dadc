//! How much work a layout is: openings, islands and 3BV.

use super::{Cell, Grid, Layout, Position, Size};

impl Layout {
    /// The 3BV: the fewest clicks that win, without flags or chords.
    pub fn bbbv(&self) -> usize {
        let zeros = self.zeros();
        let lone_numbers = self.lone_numbers(&zeros);
        let rows = (0..self.height()).map(|y| lone_numbers.row(self.size(), y));
        let lone: usize = rows.map(|row| row.iter().filter(|&&lone| lone).count()).sum();
        lone + count_groups(self.size(), zeros, |_| true)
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

    fn zeros(&self) -> Grid<bool> {
        let mut zeros = Grid::filled(self.size(), false);
        for y in 0..self.height() {
            for (zero, &number) in zeros.row_mut(self.size(), y).iter_mut().zip(self.numbers(y)) {
                *zero = number == 0;
            }
        }
        zeros
    }

    /// The numbers that touch no zero. Whole rows at a time, which the compiler vectorises.
    fn lone_numbers(&self, zeros: &Grid<bool>) -> Grid<bool> {
        let size = self.size();
        let mut lone = Grid::filled(size, false);
        for y in 0..size.height() {
            let around = size.neighbours(size.cell(0, y)).map(|at| zeros.run(at, size.width()));
            let (row, numbers) = (lone.row_mut(size, y), self.numbers(y));
            for x in 0..size.width() {
                let touches_zero = around.iter().fold(false, |any, zeros| any | zeros[x]);
                row[x] = (1..=8).contains(&numbers[x]) & !touches_zero;
            }
        }
        lone
    }
}

/// Counts the 8-connected groups of `members` in which every cell is `wanted`.
fn count_groups(size: Size, mut members: Grid<bool>, wanted: impl Fn(Cell) -> bool) -> usize {
    let mut groups = 0;
    let mut pending = Vec::with_capacity(64);
    for y in 0..size.height() {
        while let Some(x) = members.row(size, y).iter().position(|&member| member) {
            let mut whole = true;
            members[size.cell(x, y)] = false;
            pending.push(size.cell(x, y));
            while let Some(cell) = pending.pop() {
                whole &= wanted(cell);
                for next in size.neighbours(cell) {
                    if std::mem::take(&mut members[next]) {
                        pending.push(next);
                    }
                }
            }
            groups += usize::from(whole);
        }
    }
    groups
}

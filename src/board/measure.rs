//! How much work a layout is: its openings, islands, 3BV and ZiNi.

use super::{Cell, CellSet, Grid, Layout, Position, Size};
use crate::error::Result;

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

impl Layout {
    /// The clicks of a player who knows the mines, and always makes the chord that saves the most.
    /// It is at most the 3BV. Fails if the layout has more than 2^20 cells.
    pub fn zini(&self) -> Result<usize> {
        self.size().check_solver_limit("zini")?;
        // Other programs go column by column, and the order changes the result. On the board's mirror
        // image that is row by row, which is the order in memory.
        let mines = self.mined().into_iter().map(|(x, y)| (y, x));
        let mirrored = Self::from_mines(self.height(), self.width(), mines)?;
        let (mut player, mut cells) = (Player::new(&mirrored), mirrored.size().cells());
        loop {
            if let Some(cell) = player.best_chord() {
                player.chord(cell);
            } else if let Some(cell) = cells.find(|&cell| player.needs_a_click(cell)) {
                player.clicks += 1;
                player.open(cell);
            } else {
                return Ok(player.clicks);
            }
        }
    }
}

/// A chord's *premium* is the clicks that it saves. It opens at most nine cells, so that is 0 to 8.
const PREMIUMS: usize = 9;

#[derive(Clone)]
struct Queue {
    cells: CellSet,
    len: usize,
    /// None of the cells comes before this.
    floor: Cell,
}

struct Player<'a> {
    layout: &'a Layout,
    size: Size,
    is_safe: Grid<bool>,
    /// Whether a cell is a number that touches no 0.
    is_lone: Grid<bool>,
    /// Neither open nor flagged.
    is_hidden: Grid<bool>,
    /// The 3BV that a chord on a cell would solve, minus the clicks that it takes.
    premium: Grid<i8>,
    /// The cells with each premium from 0 up.
    queues: Vec<Queue>,
    /// Each call of `opening` is a flood fill with a serial number. This is the last to reach a cell.
    flooded_by: Grid<u32>,
    floods: u32,
    clicks: usize,
}

impl<'a> Player<'a> {
    fn new(layout: &'a Layout) -> Self {
        let (size, zeros) = (layout.size(), layout.zeros());
        let no_cells = Queue { cells: CellSet::new(size), len: 0, floor: Cell::default() };
        let mut player = Self {
            layout,
            size,
            is_safe: Grid::filled(size, false),
            is_lone: layout.lone_numbers(&zeros),
            is_hidden: Grid::walled(size, true, false),
            // It takes a click to open and one to chord, and then one for each flag.
            premium: Grid::filled(size, -2),
            queues: vec![no_cells; PREMIUMS],
            flooded_by: Grid::filled(size, 0),
            floods: 0,
            clicks: 0,
        };
        for cell in size.cells().filter(|&cell| !layout.has_mine(cell)) {
            let block = size.neighbours(cell).into_iter().chain([cell]);
            let lone = block.filter(|&next| player.is_lone[next]).count() as i8;
            player.is_safe[cell] = true;
            player.add(cell, lone - layout.number(cell) as i8);
        }
        for cell in size.cells() {
            if zeros[cell] && player.flooded_by[cell] == 0 {
                player.opening(cell).into_iter().for_each(|member| player.add(member, 1));
            }
        }
        player
    }

    fn best_chord(&mut self) -> Option<Cell> {
        let queue = self.queues.iter_mut().rfind(|queue| queue.len > 0)?;
        queue.floor = queue.cells.iter_from(queue.floor).next()?;
        Some(queue.floor)
    }

    fn needs_a_click(&self, cell: Cell) -> bool {
        self.is_hidden[cell] && (self.is_lone[cell] || self.is_zero(cell))
    }

    fn is_zero(&self, cell: Cell) -> bool {
        self.is_safe[cell] && self.layout.number(cell) == 0
    }

    fn chord(&mut self, cell: Cell) {
        self.clicks += 1 + usize::from(self.is_hidden[cell]);
        self.open(cell);
        for next in self.size.neighbours(cell) {
            if self.is_safe[next] {
                self.open(next);
            } else if self.is_hidden[next] {
                self.is_hidden[next] = false;
                self.clicks += 1;
                self.add_around(next, 1);
            }
        }
    }

    fn open(&mut self, cell: Cell) {
        if !self.is_hidden[cell] {
            return;
        }
        if self.is_zero(cell) {
            for member in self.opening(cell) {
                let was_hidden = std::mem::take(&mut self.is_hidden[member]);
                self.add(member, i8::from(was_hidden) - 1);
            }
            return;
        }
        self.is_hidden[cell] = false;
        if self.is_lone[cell] {
            self.add_around(cell, -1);
        } else {
            self.add(cell, 1);
        }
    }

    /// The 0s that are joined to `zero`, and the numbers around them, each once.
    fn opening(&mut self, zero: Cell) -> Vec<Cell> {
        self.floods += 1;
        self.flooded_by[zero] = self.floods;
        let (mut members, mut pending) = (Vec::new(), vec![zero]);
        while let Some(cell) = pending.pop() {
            members.push(cell);
            if self.is_zero(cell) {
                for next in self.size.neighbours(cell) {
                    if self.is_safe[next] && self.flooded_by[next] != self.floods {
                        self.flooded_by[next] = self.floods;
                        pending.push(next);
                    }
                }
            }
        }
        members
    }

    fn add_around(&mut self, cell: Cell, gain: i8) {
        self.size.neighbours(cell).into_iter().for_each(|next| self.add(next, gain));
    }

    fn add(&mut self, cell: Cell, gain: i8) {
        if !self.is_safe[cell] {
            return;
        }
        if let Ok(premium) = usize::try_from(self.premium[cell]) {
            self.queues[premium].cells.set(cell, false);
            self.queues[premium].len -= 1;
        }
        self.premium[cell] += gain;
        if let Ok(premium) = usize::try_from(self.premium[cell]) {
            let queue = &mut self.queues[premium];
            queue.cells.set(cell, true);
            queue.floor = if queue.len == 0 { cell } else { queue.floor.min(cell) };
            queue.len += 1;
        }
    }
}

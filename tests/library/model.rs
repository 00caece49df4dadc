//! The rules as plainly as they can be written: recursion for the cascade, and copies for undo.

use crate::{neighbours, rows};

#[derive(Clone, PartialEq)]
struct Marks {
    open: Vec<bool>,
    flag: Vec<bool>,
}

pub struct Model {
    width: usize,
    mines: Vec<bool>,
    cascade: bool,
    now: Marks,
    past: Vec<Marks>,
}

impl Model {
    pub fn new(width: usize, mines: &[bool], cascade: bool) -> Self {
        let now = Marks { open: vec![false; mines.len()], flag: vec![false; mines.len()] };
        Self { width, mines: mines.into(), cascade, now, past: Vec::new() }
    }

    pub fn act(&mut self, action: &str, cells: &[(usize, usize)]) -> Result<(), &'static str> {
        if cells.iter().any(|&(x, y)| x >= self.width || y * self.width >= self.mines.len()) {
            return Err("out_of_bounds");
        } else if self.is_over() {
            return Err("game_over");
        }
        for &(x, y) in cells {
            let (cell, before) = (y * self.width + x, self.now.clone());
            let flags = self.around(cell).filter(|&next| before.flag[next]).count();
            match action {
                _ if self.is_over() => {}
                "reveal" => self.open(cell),
                "flag" | "unflag" => self.now.flag[cell] = action == "flag" && !before.open[cell],
                _ if before.open[cell] && flags == self.number(cell) => {
                    self.around(cell).for_each(|next| self.open(next))
                }
                _ => {}
            }
            if self.now != before {
                self.past.push(before);
            }
        }
        Ok(())
    }

    pub fn undo(&mut self, moves: usize) -> Result<(), &'static str> {
        if moves > self.moves() {
            return Err("nothing_to_undo");
        }
        (0..moves).for_each(|_| self.now = self.past.pop().unwrap());
        Ok(())
    }

    pub fn moves(&self) -> usize {
        self.past.len()
    }

    pub fn flags(&self) -> usize {
        self.now.flag.iter().filter(|&&flag| flag).count()
    }

    pub fn safe_left(&self) -> usize {
        (0..self.mines.len()).filter(|&cell| !self.mines[cell] && !self.now.open[cell]).count()
    }

    pub fn status(&self) -> &'static str {
        match self.safe_left() {
            _ if (0..self.mines.len()).any(|cell| self.mines[cell] && self.now.open[cell]) => {
                "lost"
            }
            0 => "won",
            _ if self.now.open.contains(&true) => "playing",
            _ => "ready",
        }
    }

    pub fn board(&self) -> Vec<String> {
        let symbol =
            |cell: usize| match (self.now.open[cell], self.now.flag[cell], self.mines[cell]) {
                (true, _, true) => 'X',
                (true, _, false) => char::from(b'0' + self.number(cell) as u8),
                (false, true, false) if self.is_over() => 'W',
                (false, true, _) => 'F',
                (false, false, true) if self.is_over() => 'M',
                (false, false, _) => '.',
            };
        rows(self.width, (0..self.mines.len()).map(symbol))
    }

    fn is_over(&self) -> bool {
        ["won", "lost"].contains(&self.status())
    }

    fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        neighbours(self.width, self.mines.len() / self.width, cell)
    }

    fn number(&self, cell: usize) -> usize {
        self.around(cell).filter(|&next| self.mines[next]).count()
    }

    fn open(&mut self, cell: usize) {
        if !self.now.open[cell] && !self.now.flag[cell] {
            self.now.open[cell] = true;
            if self.cascade && !self.mines[cell] && self.number(cell) == 0 {
                self.around(cell).for_each(|next| self.open(next));
            }
        }
    }
}

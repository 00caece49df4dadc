//! Finds 50/50s in a layout by their shape, without playing it.
//!
//! In each shape, the mines could trade places with the safe cells, and no other cell's number would
//! change. No logic can tell those two layouts apart, so the board needs a guess.
//!
//! ```text
//! x . . x      x . . x     The mines are either the cells marked `a` or those marked `b`.
//! x a b x      . a b .     A cell marked `.` touches as many of one kind as of the other.
//! x . . x      . b a .     A cell marked `x` does not, so it must be a mine or wall.
//!              x . . x
//! ```

use crate::board::{Cell, Grid, Layout};
use crate::vector;

const SAFE: u8 = 0;
const MINE: u8 = 1;
const WALL: u8 = 2;

/// A column and a row in one of the drawings above.
type Spot = (usize, usize);

struct Shape {
    /// Each is an `a` and a `b`, so it holds exactly one mine.
    pairs: &'static [[Spot; 2]],
    /// The cells marked `x`. The last is the bottom right corner.
    blind: &'static [Spot],
}

const TWINS: Shape =
    Shape { pairs: &[[(1, 1), (2, 1)]], blind: &[(0, 0), (0, 1), (0, 2), (3, 0), (3, 1), (3, 2)] };
const SQUARE: Shape = Shape {
    pairs: &[[(1, 1), (2, 1)], [(1, 1), (1, 2)], [(2, 2), (1, 2)]],
    blind: &[(0, 0), (3, 0), (0, 3), (3, 3)],
};

/// Whether the layout has one of the shapes, other than one that the first click would settle.
pub fn has_fifty_fifty(layout: &Layout, click: Cell) -> bool {
    vector::run(
        #[inline(always)]
        || {
            let size = layout.size();
            let mut cells = Grid::filled(size, WALL);
            for y in 0..size.height() {
                let row = cells.row_mut(size, y);
                for (cell, is_mine) in row.iter_mut().zip(layout.mines_in_row(y)) {
                    *cell = if is_mine { MINE } else { SAFE };
                }
            }
            let (as_drawn, upright) = ((1, size.stride()), (size.stride(), 1));
            TWINS.is_in(cells.as_slice(), as_drawn, click)
                || TWINS.is_in(cells.as_slice(), upright, click)
                || SQUARE.is_in(cells.as_slice(), as_drawn, click)
        },
    )
}

impl Shape {
    /// `steps` are the distances in `cells` from one column of the drawing to the next, and from one
    /// row to the next. The loops have no branches, so the compiler vectorises them.
    #[inline(always)]
    fn is_in(&self, cells: &[u8], steps: (usize, usize), click: Cell) -> bool {
        let offset = |(column, row): Spot| column * steps.0 + row * steps.1;
        let Some(places) = cells.len().checked_sub(offset(self.blind[self.blind.len() - 1])) else {
            return false;
        };
        // For each place that the drawing's top left corner could have, whether the shape fits there.
        let mut fits = vec![true; places];
        for &[a, b] in self.pairs {
            let pairs = cells[offset(a)..].iter().zip(&cells[offset(b)..]);
            for (fits, (a, b)) in fits.iter_mut().zip(pairs) {
                *fits &= a + b == MINE;
            }
        }
        for &x in self.blind {
            for (fits, &x) in fits.iter_mut().zip(&cells[offset(x)..]) {
                *fits &= x != SAFE;
            }
        }
        for &spot in self.pairs.as_flattened() {
            if let Some(fits) = fits.get_mut(click.index().wrapping_sub(offset(spot))) {
                *fits = false;
            }
        }
        fits.iter().fold(false, |any, &fits| any | fits)
    }
}

#[test]
fn the_solver_never_wins_a_board_that_has_one() {
    use super::grade::{Play, SolverPlay};
    use super::setup::Setup;
    use crate::solver::{Budget, Logic, Progress};

    let mut found = 0;
    for seed in 0..4000 {
        let (width, height) = (1 + seed % 7, 2 + seed / 7 % 5);
        let (x, y) = (seed / 35 % width, seed / 11 % height);
        let setup = Setup::new(width, height, width * height / 4).start(x, y);
        let layout = setup.deal(&seed.to_string()).unwrap();
        let click = layout.size().cell(x, y);
        if has_fifty_fifty(&layout, click) {
            found += 1;
            let (mut play, mut budget) = (SolverPlay::new(&layout, click), Budget::ANALYSIS);
            loop {
                assert!(!play.wins(&layout, Logic::TwoNumbers, &mut budget), "{layout} {x},{y}");
                if let Ok(Progress::Stuck(_)) = play.known.prove_by_counting(&mut budget) {
                    break;
                }
            }
        }
    }
    assert!(found > 500, "{found}");
}

#[test]
fn it_finds_each_shape_unless_the_click_is_in_it() {
    for rows in ["M.M../..M../.....", "M..../.M.../..M.."] {
        let layout: Layout = rows.parse().unwrap();
        assert!(has_fifty_fifty(&layout, layout.size().cell(4, 2)), "{rows}");
        assert!(!has_fifty_fifty(&layout, layout.size().cell(1, 0)), "{rows}");
    }
}

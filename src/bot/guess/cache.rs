//! An opening book that writes itself. A third of all look-ahead is spent on a few hundred positions.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::board::Cell;
use crate::bot::network::Networks;
use crate::bot::strategy::Strategy;
use crate::solver::{Fact, Knowledge, SMALL_BOARD_CELLS};

/// Positions with more cells proved than this seldom come again.
const MOST_PROVED: usize = 24;
/// About 5 MB.
const MOST_ENTRIES: usize = 1 << 14;

/// All that a look-ahead depends on, so that the book changes no move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// Each proved cell, with its fact and the mines that it lacks.
    proved: Vec<(Cell, u8, i8)>,
    board: (usize, usize, isize),
    strategy: (*const Networks, usize, [u32; 2], u64, bool),
}

thread_local! {
    static BOOK: RefCell<BTreeMap<Key, Cell>> = const { RefCell::new(BTreeMap::new()) };
}

impl Key {
    /// `None` if the position is not worth keeping.
    pub fn of(known: &Knowledge, strategy: &Strategy) -> Option<Self> {
        let size = known.size();
        if size.area() - known.unknown() > MOST_PROVED || size.area() > SMALL_BOARD_CELLS {
            return None;
        }
        let proved = size.cells().filter(|&cell| known.fact(cell) != Fact::Unknown);
        let Strategy {
            candidates, margin, close_call, look_ahead_steps, takes_forced_guesses, ..
        } = *strategy;
        Some(Self {
            proved: proved.map(|cell| (cell, known.fact(cell) as u8, known.need(cell))).collect(),
            board: (size.width(), size.height(), known.mines_left()),
            strategy: (
                strategy.networks(),
                candidates,
                [margin, close_call].map(f32::to_bits),
                look_ahead_steps,
                takes_forced_guesses,
            ),
        })
    }

    /// The guess that was made here before, or else the one that `think` gives.
    pub fn guess(self, think: impl FnOnce() -> Cell) -> Cell {
        BOOK.with_borrow(|book| book.get(&self).copied()).unwrap_or_else(|| {
            let guess = think();
            BOOK.with_borrow_mut(|book| {
                if book.len() == MOST_ENTRIES {
                    book.clear();
                }
                book.insert(self, guess);
            });
            guess
        })
    }
}

#[test]
fn neither_the_book_nor_the_vector_instructions_change_a_bit() {
    use crate::deal::Setup;
    use crate::game::Game;
    use crate::vector::BASELINE_ONLY;

    let play = |is_plain: bool| {
        BASELINE_ONLY.set(is_plain);
        let mut seen = String::new();
        for seed in 0..60 {
            let setup = [Setup::EXPERT, Setup::new(9, 7, 14)][seed % 2];
            let mut game = Game::new(setup, &seed.to_string()).unwrap();
            while game.auto().is_ok() && !game.is_over() {
                if is_plain {
                    BOOK.take();
                }
                let (hint, odds) = (game.hint().unwrap(), game.position().analyze().unwrap());
                // A rating's value is the network's output, to its last bit.
                seen += &format!("{hint:?}{odds:?}{:?}", game.evaluate(&[], Default::default()));
                game.reveal(hint.x, hint.y).unwrap();
            }
        }
        seen
    };
    assert!(play(true) == play(false));
}

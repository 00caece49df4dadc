//! Remembers the guesses in early positions. A third of all look-ahead is spent on a few hundred.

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

/// Everything that a look-ahead depends on, so that the cache never changes a move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// Each proved cell, with its fact and the mines that it lacks.
    proved: Vec<(Cell, u8, i8)>,
    board: (usize, usize, isize),
    strategy: (*const Networks, usize, [u32; 2], u64, bool),
}

thread_local! {
    static CACHE: RefCell<BTreeMap<Key, Cell>> = const { RefCell::new(BTreeMap::new()) };
}

impl Key {
    /// `None` if the position is not worth keeping.
    pub fn of(known: &Knowledge, strategy: &Strategy) -> Option<Self> {
        let size = known.size();
        if size.area() - known.unknown() > MOST_PROVED || size.area() > SMALL_BOARD_CELLS {
            return None;
        }
        let proved = size.cells().filter(|&cell| known.fact(cell) != Fact::Unknown);
        Some(Self {
            proved: proved.map(|cell| (cell, known.fact(cell) as u8, known.need(cell))).collect(),
            board: (size.width(), size.height(), known.mines_left()),
            strategy: (
                strategy.networks(),
                strategy.candidates,
                [strategy.margin, strategy.close_call].map(f32::to_bits),
                strategy.look_ahead_steps,
                strategy.takes_forced_guesses,
            ),
        })
    }
}

pub fn get(key: &Key) -> Option<Cell> {
    CACHE.with_borrow(|cache| cache.get(key).copied())
}

pub fn insert(key: Key, guess: Cell) {
    CACHE.with_borrow_mut(|cache| {
        if cache.len() == MOST_ENTRIES {
            cache.clear();
        }
        cache.insert(key, guess);
    });
}

#[test]
fn neither_the_cache_nor_the_vector_instructions_change_a_bit() {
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
                    CACHE.take();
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

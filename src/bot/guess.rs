//! Which cell to open when none is safe: a forced 50/50, the result of an exact search, or else the
//! best by a look-ahead.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::endgame::{Endgame, forced};
use super::look_ahead::{LookAhead, SHORTLIST, best, contenders};
use super::network::{Networks, Survey};
use super::strategy::Strategy;
use crate::board::{Cell, Grid};
use crate::keyword::keywords;
use crate::solver::{Budget, Count, Fact, Knowledge, SMALL_BOARD_CELLS};

keywords! {
    /// Why a move is the best.
    pub enum Reason {
        /// It is the first click.
        Opening = "opening",
        /// It is proved safe.
        Safe = "safe",
        /// It is a 50/50 that nothing can resolve, so waiting gains nothing.
        Forced = "forced",
        /// An exact search of its part of the board found none better.
        Endgame = "endgame",
        /// Its safety, and the positions that it could lead to, are worth the most.
        LookAhead = "look_ahead",
        /// The position is too hard to count, and it seems the safest.
        Estimate = "estimate",
    }
}

/// Answers questions about one counted position, and keeps its work for later questions.
pub struct Guesser<'a> {
    pub strategy: &'a Strategy,
    pub count: &'a Count,
    pub known: &'a mut Knowledge,
    endgame: Endgame,
    looks: Vec<LookAhead<'a>>,
    /// Rating other moves has its own budget, so that it cannot change the choice.
    choosing_budget: Budget,
    rating_budget: Budget,
}

impl<'a> Guesser<'a> {
    /// `count` must be that of `known`, which must have nothing left to prove.
    pub fn new(strategy: &'a Strategy, count: &'a Count, known: &'a mut Knowledge) -> Self {
        let endgame = Endgame::new(count, known, strategy);
        let choosing_budget = Budget::new(strategy.look_ahead_steps);
        let (looks, rating_budget) = (Vec::new(), choosing_budget);
        Self { strategy, count, known, endgame, looks, choosing_budget, rating_budget }
    }

    /// The best guess that can be found without playouts. No hidden cell may be proved safe.
    pub fn guess(&mut self) -> (Cell, Reason) {
        self.perfect_guess().unwrap_or_else(|| self.look_ahead())
    }

    /// Like `guess`, but it may answer from the cache, which leaves no look-aheads to rate moves by.
    pub fn quick_guess(&mut self) -> Cell {
        if let Some((cell, _)) = self.perfect_guess() {
            return cell;
        }
        let Some(key) = CacheKey::of(self.known, self.strategy) else {
            return self.look_ahead().0;
        };
        if let Some(cell) = CACHE.with_borrow(|cache| cache.get(&key).copied()) {
            return cell;
        }
        let (cell, _) = self.look_ahead();
        CACHE.with_borrow_mut(|cache| {
            if cache.len() == MOST_ENTRIES {
                cache.clear();
            }
            cache.insert(key, cell);
        });
        cell
    }

    /// A guess that is provably as good as any: one of two twins, or the best in a region.
    pub fn perfect_guess(&mut self) -> Option<(Cell, Reason)> {
        if let Some((twin, _)) = forced::twins(self.count, self.known).next() {
            return Some((twin, Reason::Forced));
        }
        let cell = self.endgame.best_guess(self.known)?;
        let is_forced = forced::is_in_chain(self.known, cell);
        Some((cell, if is_forced { Reason::Forced } else { Reason::Endgame }))
    }

    /// Guesses that are each as good as any, and stay so whichever of them are made first.
    pub fn independent_guesses(&mut self) -> Vec<Cell> {
        let twins: Vec<_> = forced::twins(self.count, self.known).map(|(twin, _)| twin).collect();
        if twins.is_empty() { self.endgame.closed_guesses(self.known) } else { twins }
    }

    /// Whether a guess provably gives nothing away.
    pub fn is_perfect(&mut self, cell: Cell) -> bool {
        self.known.is_unknown(cell)
            && (forced::is_twin(self.count, self.known, cell)
                || self.share_kept(&[cell]) == Some(1.0))
    }

    /// Whether a cell is in a 50/50 that nothing can resolve.
    pub fn is_forced(&self, cell: Cell) -> bool {
        self.known.is_unknown(cell)
            && (forced::is_twin(self.count, self.known, cell)
                || forced::is_in_chain(self.known, cell))
    }

    /// The chance of winning with perfect play, if the position can be solved.
    pub fn win_chance(&mut self) -> Option<f64> {
        self.endgame.win_chance(self.known)
    }

    /// The same, without trying a position that has too many layouts as a whole.
    pub fn win_chance_if_small(&mut self) -> Option<f64> {
        if self.endgame.is_small { self.win_chance() } else { None }
    }

    /// The share of that chance that is kept by opening `cells`, if their regions can be solved.
    pub fn share_kept(&mut self, cells: &[Cell]) -> Option<f64> {
        self.endgame.share_kept(cells, self.known)
    }

    /// The cells that are worth a look: the safe ones, or if there are none the policy's favourites.
    pub fn candidates(&mut self) -> Vec<Cell> {
        let most = self.strategy.candidates;
        let mut cells: Vec<_> = self.known.hidden_safe().take(most).collect();
        if cells.is_empty() {
            let policy = &self.strategy.networks().policy;
            let favourites = Survey::new(self.count, self.known).favourites(policy, SHORTLIST);
            cells.extend(favourites.iter().take(most).map(|favourite| favourite.cell));
        }
        cells
    }

    /// Looks at every number that a cell could show, unless the budget runs out.
    pub fn finish_look(&mut self, cell: Cell) -> Option<&LookAhead<'a>> {
        let at = self.looks.iter().position(|look| look.cell == cell).unwrap_or_else(|| {
            self.looks.push(LookAhead::new(cell, self.count, self.known));
            self.looks.len() - 1
        });
        self.looks[at].finish(self.strategy.networks(), self.known, &mut self.rating_budget)
    }

    /// The live candidate with the highest score.
    pub fn best_scored(&mut self) -> Option<Cell> {
        let mut scores = Vec::new();
        for cell in self.candidates() {
            let look = self.finish_look(cell).filter(|look| look.numbers > 1);
            scores.extend(look.map(|look| (look.score, cell)));
        }
        scores.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    }

    pub fn steps_taken(&self) -> u64 {
        let left = self.choosing_budget.left() + self.rating_budget.left();
        2 * self.strategy.look_ahead_steps - left + self.endgame.steps_taken()
    }

    fn look_ahead(&mut self) -> (Cell, Reason) {
        let Self { strategy, count, .. } = *self;
        let chain = forced::chain(self.known);
        let cells = match chain {
            Some(sides) => sides.to_vec(),
            None => contenders(strategy, count, self.known),
        };
        self.looks = cells.iter().map(|&cell| LookAhead::new(cell, count, self.known)).collect();
        let best = match cells[..] {
            [only] => Some(only),
            _ => best(&mut self.looks, strategy, self.known, &mut self.choosing_budget),
        };
        match (chain, best) {
            (Some([side, _]), _) => (best.unwrap_or(side), Reason::Forced),
            (None, Some(best)) => (best, Reason::LookAhead),
            (None, None) => {
                (safest_first(&count.probabilities(self.known), self.known)[0], Reason::LookAhead)
            }
        }
    }
}

/// The unknown cells, from the least likely to be a mine.
pub fn safest_first(risk: &Grid<f64>, known: &Knowledge) -> Vec<Cell> {
    let mut cells: Vec<_> = known.unknown_cells().collect();
    cells.sort_by(|&a, &b| risk[a].total_cmp(&risk[b]));
    cells
}

/// Positions with more cells proved than this seldom come again.
const MOST_PROVED: usize = 24;
/// About 5 MB.
const MOST_ENTRIES: usize = 1 << 14;

/// Everything that a look-ahead depends on, so that the cache never changes a move.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct CacheKey {
    /// Each proved cell, with its fact and the mines that it lacks.
    proved: Vec<(Cell, u8, i8)>,
    board: (usize, usize, isize),
    strategy: (*const Networks, usize, [u32; 2], u64),
}

thread_local! {
    /// The guesses in early positions. A third of all look-ahead is spent on a few hundred.
    static CACHE: RefCell<BTreeMap<CacheKey, Cell>> = const { RefCell::new(BTreeMap::new()) };
}

impl CacheKey {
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
            ),
        })
    }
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

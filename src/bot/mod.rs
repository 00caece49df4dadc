//! Which cell to open in a [`Position`].

mod endgame;
mod features;
#[cfg(any(feature = "dev", all(feature = "cli", test)))]
pub mod fit;
mod forced;
mod guess;
mod hint;
mod network;
mod region;
mod score;
mod survey;
mod weights;

pub use guess::Strategy;
pub use hint::{Hint, HintKind};

use self::guess::safest_first;
use crate::board::{Cell, Position, Size};
use crate::deal::First;
use crate::error::Result;
use crate::game::{Action, Game, Status};
use crate::solver::{Conclusion, Fact, Knowledge, Logic, Reasoner};

/// The best first click. A corner is the likeliest cell to be a 0. When a 0 is promised, a cell a
/// little way in opens more, and still reaches the corner, where guesses are otherwise common.
pub fn opening(size: Size, first: First) -> Cell {
    let inset = match first {
        First::Zero if size.area() > 256 => 3,
        First::Zero => 2,
        First::Safe | First::Any => 0,
    };
    size.cell(inset.min((size.width() - 1) / 2), inset.min((size.height() - 1) / 2))
}

/// Chooses moves from what is on the board. It is never shown the mines.
struct Player {
    known: Knowledge,
    /// `None` for a player that stops rather than guess.
    strategy: Option<&'static Strategy>,
    reasoner: Reasoner,
    /// Guesses taken from one estimate, the safest last.
    hunches: Vec<Cell>,
    estimates: u32,
}

impl Player {
    fn new(position: &Position, strategy: Option<&'static Strategy>) -> Self {
        Self {
            known: Knowledge::of(position),
            strategy,
            reasoner: Reasoner::FOR_GAME,
            hunches: Vec::new(),
            estimates: 0,
        }
    }

    /// A safe cell if there is one, else a guess.
    fn choose(&mut self) -> Option<Cell> {
        let cheap = self.known.take_safe(Logic::TwoNumbers).or_else(|| self.take_hunch());
        cheap.or_else(|| self.ponder())
    }

    fn ponder(&mut self) -> Option<Cell> {
        const POSSIBLE: &str = "a game's position is possible";
        match self.reasoner.find_safe(&mut self.known).expect(POSSIBLE) {
            Conclusion::Safe => self.known.take_safe(Logic::TwoNumbers),
            Conclusion::Stuck(count) => Some(self.strategy?.guess(&count, &mut self.known)),
            Conclusion::TooHard(unfinished) => {
                self.strategy?;
                // An estimate is slow, so each serves twice as many guesses as the last.
                let risk = unfinished.estimate(&self.known).expect(POSSIBLE);
                self.hunches = safest_first(&risk, &self.known);
                self.hunches.truncate(1 << self.estimates.min(20));
                self.hunches.reverse();
                self.estimates += 1;
                self.take_hunch()
            }
        }
    }

    fn take_hunch(&mut self) -> Option<Cell> {
        std::iter::from_fn(|| self.hunches.pop())
            .find(|&cell| self.known.fact(cell) == Fact::Unknown)
    }
}

impl Game {
    /// Opens provably safe cells, a protected first click included, until none is left. It takes
    /// flags off where it must.
    ///
    /// Fails if the game is over, or if the board has more than 2^20 cells.
    pub fn auto(&mut self) -> Result<()> {
        self.play(None)
    }

    /// Like [`auto`](Self::auto), but guesses when it must, and so plays to the end.
    pub fn auto_guess(&mut self) -> Result<()> {
        self.play(Some(&Strategy::STRONG))
    }

    pub(crate) fn play(&mut self, strategy: Option<&'static Strategy>) -> Result<()> {
        self.size().check_solver_limit("the solver")?;
        self.check_in_play()?;
        let first = self.config().first;
        if self.status() == Status::Ready && (first != First::Any || strategy.is_some()) {
            self.force_open(opening(self.size(), first))?;
        }
        if self.is_over() {
            return Ok(());
        }
        let mut player = Player::new(self.position(), strategy);
        while !self.is_over()
            && let Some(cell) = player.choose()
        {
            let seen = self.trail().len();
            self.force_open(cell)?;
            player.known.observe(self.position(), &self.trail()[seen..]);
        }
        Ok(())
    }

    /// Opens a cell even if it has a flag, which stays if the mines cannot be laid.
    fn force_open(&mut self, cell: Cell) -> Result<()> {
        let moves = self.moves();
        self.act(Action::Unflag, cell)?;
        self.act(Action::Reveal, cell).inspect_err(|_| self.rewind(moves))?;
        Ok(())
    }
}

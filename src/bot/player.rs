//! A player that follows a game, so that each move only needs work on what has changed.

use super::guess::{Guesser, safest_first};
use super::opening::Opening;
use super::rating::choose_guess;
use super::strategy::{Effort, Strategy};
use crate::board::{Cell, FLAG};
use crate::deal::First;
use crate::error::Result;
use crate::game::{Action, Game, RevisionId, Status};
use crate::notation::Point;
use crate::solver::{Conclusion, Knowledge, Logic, Reasoner, SMALL_BOARD_CELLS};

/// Chooses the moves of a game, from what is on the board. It never looks at the mines.
///
/// It keeps what it has worked out, so a whole game costs far less than a [`hint`](Game::hint) for
/// each move. Anyone may make the moves. After an undo, or on another game, it starts afresh.
///
/// ```
/// use minewire::{Effort, Game, Player, Setup};
///
/// let (mut game, mut player) = (Game::new(Setup::EXPERT, "seed")?, Player::new(Effort::Fast));
/// while !game.is_over() {
///     let (x, y) = player.choose(&game)?;
///     game.reveal(x, y)?;
/// }
/// # Ok::<(), minewire::Error>(())
/// ```
#[derive(Clone)]
pub struct Player {
    strategy: Strategy,
    memory: Option<GameKnowledge>,
}

#[derive(Clone)]
struct GameKnowledge {
    revision: RevisionId,
    /// How much of the game's trail is in `known`.
    seen: usize,
    known: Knowledge,
    reasoner: Reasoner,
    /// Guesses taken from one count or one estimate. They are taken from the end.
    queued_guesses: Vec<Cell>,
    /// How many times the position was too hard to count.
    estimates: u32,
}

impl Player {
    /// A player that has seen no game.
    pub fn new(effort: Effort) -> Self {
        Self::with_strategy(effort.into())
    }

    pub(crate) fn with_strategy(strategy: Strategy) -> Self {
        Self { strategy, memory: None }
    }

    /// The cell to open next, as `(x, y)`: a safe one if there is any, and else the best guess.
    /// Flags are ignored, so it may have one.
    ///
    /// Fails if the game is over, or if the board has more than 2^20 cells.
    pub fn choose(&mut self, game: &Game) -> Result<Point> {
        let cell = self.next_cell(game, true)?.expect("a game in play has a cell to guess");
        Ok(game.size().xy(cell))
    }

    /// Like [`choose`](Self::choose), but `None` unless a cell is provably safe.
    pub fn safe_cell(&mut self, game: &Game) -> Result<Option<Point>> {
        Ok(self.next_cell(game, false)?.map(|cell| game.size().xy(cell)))
    }

    pub(crate) fn next_cell(&mut self, game: &Game, may_guess: bool) -> Result<Option<Cell>> {
        game.size().check_solver_limit("the solver")?;
        game.check_in_play()?;
        let first = game.rules().first;
        let is_untouched = game.status() == Status::Ready && game.known_mines().is_empty();
        if is_untouched && (first != First::Any || may_guess) {
            return Ok(Some(Opening::new(game.position(), first).best(&self.strategy).0));
        }
        self.memory.take_if(|memory| memory.revision != game.revision());
        let memory = self.memory.get_or_insert_with(|| GameKnowledge::of(game));
        memory.known.observe(game.position(), &game.trail()[memory.seen..]);
        memory.seen = game.trail().len();
        if game.is_fair() {
            // A guess that was queued may have become needless.
            memory.queued_guesses.clear();
        }
        let estimates = memory.estimates;
        let cell = memory.choose(may_guess.then_some(&self.strategy));
        if game.is_fair() && memory.estimates > estimates {
            // The rule goes by a fresh analysis, which may find a safe cell that we have not.
            let hint = game.hint_with(Effort::Fast)?;
            return Ok(Some(game.size().cell(hint.x, hint.y)));
        }
        Ok(cell)
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}

impl GameKnowledge {
    fn of(game: &Game) -> Self {
        Self {
            revision: game.revision(),
            seen: game.trail().len(),
            known: Knowledge::of(game.position()),
            reasoner: Reasoner::FOR_GAME,
            queued_guesses: Vec::new(),
            estimates: 0,
        }
    }

    /// A safe cell if there is one, else a guess if there is a strategy to make it with.
    #[inline]
    fn choose(&mut self, strategy: Option<&Strategy>) -> Option<Cell> {
        const POSSIBLE: &str = "a game's position is possible";
        if let Some(cell) = self.known.next_safe(Logic::TwoNumbers) {
            return Some(cell);
        }
        if strategy.is_some()
            && let Some(cell) = self.next_queued_guess()
        {
            return Some(cell);
        }
        match self.reasoner.find_safe(&mut self.known).expect(POSSIBLE) {
            Conclusion::Safe => self.known.next_safe(Logic::TwoNumbers),
            Conclusion::Stuck(count) => {
                let is_large = self.known.size().area() > SMALL_BOARD_CELLS;
                let mut guesser = Guesser::new(strategy?, &count, &mut self.known);
                // A count for each of a large board's 50/50s would take time quadratic in its size.
                self.queued_guesses =
                    if is_large { guesser.independent_guesses() } else { Vec::new() };
                self.queued_guesses.last().copied().or_else(|| Some(choose_guess(&mut guesser)))
            }
            Conclusion::TooHard(_) if strategy.is_none() => None,
            Conclusion::TooHard(unfinished) => {
                // An estimate is slow, so each serves twice as many guesses as the last.
                let risk = unfinished.estimate(&self.known).expect(POSSIBLE);
                self.queued_guesses = safest_first(&risk, &self.known);
                self.queued_guesses.truncate(1 << self.estimates.min(20));
                self.queued_guesses.reverse();
                self.estimates += 1;
                self.next_queued_guess()
            }
        }
    }

    fn next_queued_guess(&mut self) -> Option<Cell> {
        while !self.known.is_unknown(*self.queued_guesses.last()?) {
            self.queued_guesses.pop();
        }
        self.queued_guesses.last().copied()
    }
}

impl Game {
    /// Opens provably safe cells, a protected first click included, until none is left. It takes
    /// flags off where it must.
    ///
    /// Fails if the game is over, or if the board has more than 2^20 cells.
    pub fn auto(&mut self) -> Result<()> {
        self.play_with(&mut Player::new(Effort::default()), false)
    }

    /// Like [`auto`](Self::auto), but guesses when it must, and so plays to the end.
    pub fn auto_guess(&mut self) -> Result<()> {
        self.auto_guess_with(Effort::default())
    }

    /// Like [`auto_guess`](Self::auto_guess), thinking as hard as `effort` says.
    pub fn auto_guess_with(&mut self, effort: Effort) -> Result<()> {
        self.play_with(&mut Player::new(effort), true)
    }

    pub(crate) fn play_with(&mut self, player: &mut Player, may_guess: bool) -> Result<()> {
        while let Some(cell) = player.next_cell(self, may_guess)? {
            let moves = self.moves();
            if self.position().symbol(cell) == FLAG {
                self.act(Action::Unflag, cell)?;
            }
            let is_safe =
                player.memory.as_ref().is_some_and(|memory| !memory.known.is_unknown(cell));
            let opened = if is_safe {
                self.act_without_mover(Action::Reveal, cell)
            } else {
                self.act(Action::Reveal, cell)
            };
            // If the mines cannot be laid, the flag is put back.
            opened.inspect_err(|_| self.rewind(moves))?;
            if self.is_over() {
                break;
            }
        }
        Ok(())
    }
}

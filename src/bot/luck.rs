//! Measuring a player's luck, and taking it out.
//!
//! Without luck, a guess never loses the game. If it is a mine, the layout is resampled so that it is
//! safe. The score is the product of the guesses' chances of being safe. Its mean is the true win rate.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use super::look_ahead::LookAhead;
use super::network::Networks;
use super::playout::resample;
use crate::board::{Cell, Layout, MAX_SOLVER_CELLS};
use crate::deal::{Config, First, NoGuess};
use crate::error::Result;
use crate::game::{Game, MineMover, Status};
use crate::rng::Stream;
use crate::solver::{Budget, Count, Fact, Knowledge, Logic};

/// Resampling takes two counts for each cell of the frontier. If those have more edges than this in
/// all, or one takes more steps than this, the move is played with ordinary luck.
const MOST_RESAMPLING_EDGES: usize = 4_000_000;
const COUNT_BUDGET: Budget = Budget::new(4_000_000);
/// A larger board gets no control variate. It is too slow, and the network was fitted to smaller boards.
const MOST_VARIATE_CELLS: usize = 2500;
/// How many safe cells after a guess add to the control variate. With more, the time would be better
/// spent on more games.
const FOLLOWED_CELLS: usize = 4;
/// Once a game's score is below this, its control variate is too small to repay the time.
const LEAST_VARIATE_SCORE: f64 = 0.25;

/// Follows a game's guesses.
pub struct Luck(Arc<Mutex<Scorer>>);

/// A game's result, and how its guesses turned out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// With luck, this is 1 for a win.
    pub chance: f64,
    /// How much better than expected the guesses' numbers turned out. Its mean is exactly 0, so
    /// subtracting a multiple of it from the scores keeps their mean and can reduce their variance.
    pub control_variate: f64,
    /// The [`exposure`] of its guesses, and the number that were mines. Their means are equal.
    pub risk_survived: f64,
    pub mines_guessed: u32,
}

struct Scorer {
    moves_mines: bool,
    /// Whether the solver's risks are no longer exact, or are too slow to find.
    has_stopped: bool,
    known: Knowledge,
    /// How much of the game's trail is in `known`.
    seen: usize,
    /// The seed for resampling. All players of a board share it, so that their mines move alike.
    salt: u64,
    score: Score,
}

impl Luck {
    /// Starts a game, with or without luck.
    pub fn deal(mut config: Config, seed: &str, has_luck: bool) -> Result<(Game, Option<Self>)> {
        // No-guess layouts are not equally likely, so the solver's probabilities are wrong for them.
        if config.rules.noguess != NoGuess::Off || config.size.area() > MAX_SOLVER_CELLS {
            return Ok((Game::seeded(config, seed)?, None));
        }
        let mut scorer = Scorer {
            moves_mines: !has_luck,
            has_stopped: false,
            known: Knowledge::new(config.size, config.mines),
            seen: 0,
            salt: Stream::new(&format!("luck {seed}")).bits(),
            score: Score { chance: 1.0, ..Score::default() },
        };
        // An unprotected start is a guess too, so without luck its mine must move before it opens.
        let start = config.start().filter(|_| !has_luck && config.rules.first == First::Any);
        config.rules.start.take_if(|_| start.is_some());
        let mut game = Game::seeded(config, seed)?;
        if let Some(start) = start {
            if let Some(layout) = scorer.before_opening(&game, &[start]) {
                game.swap_layout(layout);
            }
            game = game.starting_at(start);
        }
        let scorer = Arc::new(Mutex::new(scorer));
        game.mover = Some(scorer.clone());
        Ok((game, Some(Self(scorer))))
    }

    /// A game that was not won scores 0.
    pub fn score(luck: Option<&Self>, game: &Game) -> Score {
        let plain = Score { chance: 1.0, ..Score::default() };
        let score = luck.map_or(plain, |luck| luck.0.lock().expect("no mover panics").score);
        Score { chance: f64::from(game.status() == Status::Won) * score.chance, ..score }
    }
}

impl MineMover for Scorer {
    /// Takes the cells one after another. Whether it gives up on a cell must depend only on
    /// what the player can see, or the mean score would be biased.
    fn before_opening(&mut self, game: &Game, cells: &[Cell]) -> Option<Layout> {
        self.known.observe(game.position(), &game.trail()[self.seen..]);
        self.seen = game.trail().len();
        let mut layout = Cow::Borrowed(game.layout().ok()?);
        for &cell in cells {
            let is_safe = self.known.fact(cell) == Fact::Safe;
            if !is_safe && !self.guess(&mut layout, cell, cells.len() == 1, game.is_fair()) {
                break;
            }
        }
        if let Cow::Owned(moved) = layout { Some(moved) } else { None }
    }
}

/// A guess is like a stretch of time in which mines come at random, at a rate of one for each unit.
/// A safe guess lasts to the end. For a mine, this is the mean time at which it comes.
fn exposure(risk: f64, is_mine: bool) -> f64 {
    let whole = -(-risk).ln_1p();
    if is_mine { 1.0 - whole * (1.0 - risk) / risk } else { whole }
}

impl Scorer {
    /// Scores a cell that may be a mine. Returns whether it is now known to be safe.
    fn guess(
        &mut self,
        layout: &mut Cow<Layout>,
        cell: Cell,
        is_alone: bool,
        is_fair: bool,
    ) -> bool {
        if self.has_stopped {
            return false;
        }
        let known = &mut self.known;
        known.deduce(Logic::TwoNumbers);
        if !known.is_unknown(cell) {
            return known.fact(cell) == Fact::Safe;
        }
        known.forget_opened();
        let mut budget = COUNT_BUDGET;
        let Ok(count) = known.count(&mut budget) else {
            self.has_stopped = !self.moves_mines;
            return false;
        };
        let risk = count.probability(cell);
        if risk == 0.0 {
            count.prove(known);
            return true;
        }
        // The fair rule moves mines for a forced guess, and the layouts are then not equally likely.
        self.has_stopped =
            is_fair && known.hidden_safe().next().is_none() && count.least_probability() > 0.0;
        if risk == 1.0 || self.has_stopped {
            return false;
        }
        self.score.mines_guessed += u32::from(layout.has_mine(cell));
        self.score.risk_survived += exposure(risk, layout.has_mine(cell));
        if !self.moves_mines && !layout.has_mine(cell) {
            known.prove(cell, false);
            return true;
        }
        let frontier = known.unknown() - count.interior();
        if !self.moves_mines || frontier * count.edges() > MOST_RESAMPLING_EDGES {
            return false;
        }
        if layout.has_mine(cell) {
            let Some(resampled) = resample(layout, known, cell, self.salt) else { return false };
            *layout = Cow::Owned(resampled);
        }
        self.score.chance *= 1.0 - risk;
        let has_stake = self.score.chance >= LEAST_VARIATE_SCORE;
        if is_alone && has_stake && known.size().area() <= MOST_VARIATE_CELLS {
            let variate = control_variate(layout, cell, &count, known);
            self.score.control_variate += self.score.chance * variate;
        }
        known.prove(cell, false);
        true
    }
}

/// The luck in the number that a guess shows, and in those of the next few cells that it proves safe.
fn control_variate(layout: &Layout, guess: Cell, count: &Count, known: &mut Knowledge) -> f64 {
    let mut total = luck_of_number(layout, guess, count, known);
    known.suppose(|known| {
        let mut last = guess;
        for _ in 0..FOLLOWED_CELLS {
            known.open(last, layout.number(last));
            let Some((next, count)) = one_of_few_safe_cells(known) else { break };
            total += luck_of_number(layout, next, &count, known);
            last = next;
        }
    });
    total
}

/// The next safe cell and the count. `None` if many are safe, since one number then matters little.
fn one_of_few_safe_cells(known: &mut Knowledge) -> Option<(Cell, Count)> {
    let has_few = |known: &Knowledge| known.hidden_safe().count() <= FOLLOWED_CELLS;
    known.deduce(Logic::OneNumber);
    if !has_few(known) {
        return None;
    }
    let mut budget = COUNT_BUDGET;
    let count = known.count(&mut budget).ok()?;
    count.prove(known);
    let next = known.hidden_safe().next()?;
    has_few(known).then_some((next, count))
}

/// The value of the number that a safe cell shows, minus the mean value of all that it could show.
fn luck_of_number(layout: &Layout, cell: Cell, count: &Count, known: &mut Knowledge) -> f64 {
    let (mut look, mut budget) = (LookAhead::new(cell, count, known), COUNT_BUDGET);
    let (mut shown, mut mean) = (0.0, 0.0);
    for outcome in &look.outcomes(known, &mut budget).unwrap_or_default() {
        let value = f64::from(Networks::built_in().value.apply(&outcome.features).min(1.0));
        mean += value * f64::from(outcome.chance / look.safety);
        // The last outcome stands for the rare numbers above it too.
        if outcome.number <= layout.number(cell) {
            shown = value;
        }
    }
    shown - mean
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::{FLAG, HIDDEN};
    use crate::bot::playout::mean_and_margin;
    use crate::deal::Setup;
    use crate::game::{Action, LoadOptions};

    /// Its next action, from what it can see. Each opens the corner first.
    type Bot = fn(&Game) -> (Action, Cell);

    fn first_hidden(game: &Game) -> Option<Cell> {
        game.size().cells().find(|&cell| game.position().symbol(cell) == HIDDEN)
    }

    fn careful(game: &Game) -> (Action, Cell) {
        let analysis = game.position().analyze().unwrap();
        let risks = game.size().cells().filter_map(|cell| Some((analysis.at(cell)?, cell)));
        (Action::Reveal, risks.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1)
    }

    fn reckless(game: &Game) -> (Action, Cell) {
        (Action::Reveal, first_hidden(game).unwrap())
    }

    /// Flags the last cells around the first click, rightly or not, chords, and then takes care.
    fn chorder(game: &Game) -> (Action, Cell) {
        let (size, position) = (game.size(), game.position());
        let around = size.neighbours(size.cell(0, 0));
        let with = |symbol| around.into_iter().rfind(|&cell| position.symbol(cell) == symbol);
        match (position.number(size.cell(0, 0)), with(HIDDEN), with(FLAG)) {
            (None, ..) => reckless(game),
            (Some(number), Some(cell), _) if game.moves() < 4 && game.flags() < number.into() => {
                (Action::Flag, cell)
            }
            _ if game.can_chord(size.cell(0, 0)) => (Action::Chord, size.cell(0, 0)),
            (_, _, Some(flag)) => (Action::Unflag, flag),
            _ => careful(game),
        }
    }

    fn play(bot: Bot, mut game: Game, luck: Option<Luck>) -> Score {
        while !game.is_over() {
            let (action, cell) = bot(&game);
            assert!(game.act(action, cell).unwrap());
        }
        Luck::score(luck.as_ref(), &game)
    }

    #[test]
    fn the_mean_score_is_the_share_of_all_layouts_that_a_bot_wins() {
        const GAMES: usize = 6000;
        let board = Setup::new(4, 3, 2);
        let setups = [
            board,
            Setup::new(4, 3, 3).first(First::Zero),
            board.first(First::Any),
            board.first(First::Any).start(0, 0),
            board.cascade(false),
        ];
        for setup in setups {
            let deal = |seed: usize| setup.start(0, 0).deal(&seed.to_string()).unwrap().to_string();
            let layouts: BTreeSet<_> = (0..3000).map(deal).collect();
            let mut options = LoadOptions::default().cascade(setup.rules().cascade());
            if let Some((x, y)) = setup.rules().start() {
                options = options.start(x, y);
            }
            let load = |layout: &str| Game::load_with(layout.parse().unwrap(), options.clone());
            let (config, mut was_resampled) = (setup.check().unwrap(), false);
            for bot in [careful, reckless, chorder] {
                let wins = layouts.iter().map(|layout| play(bot, load(layout).unwrap(), None));
                let exact = wins.map(|score| score.chance).sum::<f64>() / layouts.len() as f64;
                let mut scores = Vec::new();
                for seed in 0..GAMES {
                    let (game, luck) = Luck::deal(config, &seed.to_string(), false).unwrap();
                    scores.push(play(bot, game, luck));
                }
                let assert_mean = |of: fn(&Score) -> f64, expected: f64| {
                    let (mean, margin) = mean_and_margin(scores.iter().map(of));
                    // This allows 3.5 standard errors.
                    let is_close = (mean - expected).abs() <= 1e-9 + 3.5 / 1.96 * margin;
                    assert!(is_close, "{setup}: {mean}, not {expected}");
                };
                assert_mean(|score| score.chance, exact);
                assert_mean(|score| score.control_variate, 0.0);
                was_resampled |= scores.iter().any(|score| score.chance.fract() > 0.0);
            }
            assert!(was_resampled, "{setup}");
        }
    }
}

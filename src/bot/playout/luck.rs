//! Games with the luck taken out.
//!
//! No guess kills: where it would, the game goes on in a layout in which it is safe. The score is the
//! product of the guesses' chances, whose mean is the player's true win rate.

use super::resample::resample;
use crate::board::{Cell, HIDDEN, Layout};
use crate::bot::guess::LookAhead;
use crate::bot::network::Networks;
use crate::deal::{Config, First, NoGuess};
use crate::error::Result;
use crate::game::{Action, Game, Status};
use crate::rng::Stream;
use crate::solver::{Budget, Count, Fact, Knowledge, Logic};

/// Sparing a guess takes two counts for each cell of the frontier. Past this many edges in them all,
/// or this many steps in one, a move is played as it falls.
const MOST_RESAMPLING_EDGES: usize = 4_000_000;
const COUNT_BUDGET: Budget = Budget::new(4_000_000);
/// On a larger board no control variate is measured: it costs too much, and the network has not seen the like.
const MOST_VARIATE_CELLS: usize = 2500;
/// How many safe cells after a guess are in its control variate. More take out luck no faster than they cost time.
const FOLLOWED_CELLS: usize = 4;
/// A game whose score has sunk below this has too little at stake to be worth the time.
const LEAST_VARIATE_SCORE: f64 = 0.25;

/// How a game treats a guess that is a mine.
#[derive(Clone, Default)]
pub enum Luck {
    #[default]
    On,
    Off(Box<Scorer>),
}

/// A game's result without luck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub chance: f64,
    /// How much better than expected the guesses' numbers turned out. Its mean is exactly 0, so any
    /// multiple of it can be taken from the scores, to take that luck out too: a control variate.
    pub control_variate: f64,
}

#[derive(Clone)]
pub struct Scorer {
    known: Knowledge,
    /// How much of the game's trail is in `known`.
    seen: usize,
    /// It is the same for every player of a board, so that they are spared alike.
    salt: u64,
    score: Score,
}

impl Luck {
    /// Starts a game, with or without luck.
    pub fn deal(config: Config, seed: &str, has_luck: bool) -> Result<(Game, Self)> {
        // Its layouts are not equally likely, so the solver's odds are not the true ones.
        if has_luck || config.noguess != NoGuess::Off {
            return Ok((Game::seeded(config, seed)?, Self::On));
        }
        let mut scorer = Box::new(Scorer {
            known: Knowledge::new(config.size, config.mines),
            seen: 0,
            salt: Stream::new(&format!("luck {seed}")).bits(),
            score: Score { chance: 1.0, control_variate: 0.0 },
        });
        let game = match config.start.filter(|_| config.first == First::Any) {
            Some(start) => {
                let mut game = Game::seeded(Config { start: None, ..config }, seed)?;
                scorer.make_all_safe(&mut game, &[start]);
                game.starting_at(start)
            }
            None => Game::seeded(config, seed)?,
        };
        Ok((game, Self::Off(scorer)))
    }

    /// Makes a move in the game that this was dealt with.
    pub fn act(&mut self, game: &mut Game, action: Action, cell: Cell) -> Result<bool> {
        if let Self::Off(scorer) = self
            && !game.is_over()
            && !game.is_protected()
        {
            let opened = match action {
                Action::Reveal => vec![cell],
                Action::Chord if game.can_chord(cell) => game.size().neighbours(cell).into(),
                _ => Vec::new(),
            };
            let hidden: Vec<_> =
                opened.into_iter().filter(|&cell| game.position().symbol(cell) == HIDDEN).collect();
            scorer.make_all_safe(game, &hidden);
        }
        game.act(action, cell)
    }

    /// A game that was not won scores 0.
    pub fn score(&self, game: &Game) -> Score {
        let won = f64::from(game.status() == Status::Won);
        match self {
            Self::On => Score { chance: won, control_variate: 0.0 },
            Self::Off(scorer) => Score { chance: won * scorer.score.chance, ..scorer.score },
        }
    }
}

impl std::fmt::Debug for Luck {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(if matches!(self, Self::On) { "On" } else { "Off" })
    }
}

impl Scorer {
    /// Makes cells that are about to be opened safe, each given that those before it are. Whether it
    /// gives up on one depends only on what the player can see, which keeps the mean true.
    fn make_all_safe(&mut self, game: &mut Game, cells: &[Cell]) {
        self.known.observe(game.position(), &game.trail()[self.seen..]);
        self.seen = game.trail().len();
        for &cell in cells {
            if self.known.fact(cell) != Fact::Safe
                && self.make_safe(game, cell, cells.len() == 1).is_none()
            {
                return;
            }
        }
    }

    /// `None` if the cell is a certain mine, or has to be played as it falls.
    fn make_safe(&mut self, game: &mut Game, cell: Cell, is_alone: bool) -> Option<()> {
        let known = &mut self.known;
        known.deduce(Logic::TwoNumbers);
        if !known.is_unknown(cell) {
            return (known.fact(cell) == Fact::Safe).then_some(());
        }
        known.forget_opened();
        let count = known.count(&mut { COUNT_BUDGET }).ok()?;
        let risk = count.probability(cell);
        if risk == 0.0 {
            count.prove(known);
            return Some(());
        }
        let frontier = known.unknown() - count.interior();
        if risk == 1.0 || frontier * count.edges() > MOST_RESAMPLING_EDGES {
            return None;
        }
        let layout = game.layout().expect("an unprotected click has its mines laid");
        if layout.has_mine(cell) {
            game.swap_layout(resample(layout, known, cell, self.salt)?);
        }
        self.score.chance *= 1.0 - risk;
        let has_stake = self.score.chance >= LEAST_VARIATE_SCORE;
        if is_alone && has_stake && known.size().area() <= MOST_VARIATE_CELLS {
            let layout = game.layout().expect("they still are");
            self.score.control_variate +=
                self.score.chance * control_variate(layout, cell, &count, known);
        }
        known.prove(cell, false);
        Some(())
    }
}

/// The luck in the number that a guess shows, and in those of the next few cells that it proves safe.
fn control_variate(layout: &Layout, guess: Cell, count: &Count, known: &mut Knowledge) -> f64 {
    let mut total = surprise(layout, guess, count, known);
    known.suppose(|known| {
        let mut last = guess;
        for _ in 0..FOLLOWED_CELLS {
            known.open(last, layout.number(last));
            let Some((next, count)) = one_of_few_safe_cells(known) else { break };
            total += surprise(layout, next, &count, known);
            last = next;
        }
    });
    total
}

/// Once many cells are safe, the game goes on whatever the next one shows.
fn one_of_few_safe_cells(known: &mut Knowledge) -> Option<(Cell, Count)> {
    let has_few = |known: &Knowledge| known.hidden_safe().count() <= FOLLOWED_CELLS;
    known.deduce(Logic::OneNumber);
    let count = has_few(known).then(|| known.count(&mut { COUNT_BUDGET }))?.ok()?;
    count.prove(known);
    Some((known.hidden_safe().next().filter(|_| has_few(known))?, count))
}

/// The value of the number that a safe cell shows, less the mean value of all that it could.
fn surprise(layout: &Layout, cell: Cell, count: &Count, known: &mut Knowledge) -> f64 {
    let (mut look, mut budget) = (LookAhead::new(cell, count, known), COUNT_BUDGET);
    let (mut shown, mut mean) = (0.0, 0.0);
    loop {
        match look.next_outcome(known, &mut budget) {
            Ok(Some(outcome)) => {
                let value = f64::from(Networks::built_in().value.apply(&outcome.features).min(1.0));
                mean += value * f64::from(outcome.chance / look.safety);
                // The last outcome stands for the rare numbers above it too.
                if outcome.number <= layout.number(cell) {
                    shown = value;
                }
            }
            Ok(None) => return shown - mean,
            Err(_) => return 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::FLAG;
    use crate::deal::Setup;
    use crate::game::LoadOptions;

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
        let with = |symbol| {
            size.neighbours(size.cell(0, 0))
                .into_iter()
                .rfind(|&cell| position.symbol(cell) == symbol)
        };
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

    fn play(bot: Bot, mut game: Game, mut luck: Luck) -> Score {
        while !game.is_over() {
            let (action, cell) = bot(&game);
            assert!(luck.act(&mut game, action, cell).unwrap());
        }
        luck.score(&game)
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
            let mut was_resampled = false;
            for bot in [careful, reckless, chorder] {
                let wins = layouts.iter().map(|layout| {
                    let options = LoadOptions::default().cascade(setup.rules().cascade());
                    let options =
                        setup.rules().start().map_or(options.clone(), |(x, y)| options.start(x, y));
                    play(bot, Game::load_with(layout.parse().unwrap(), options).unwrap(), Luck::On)
                        .chance
                });
                let exact = wins.sum::<f64>() / layouts.len() as f64;
                let scores: Vec<_> = (0..GAMES)
                    .map(|seed| {
                        let (game, luck) =
                            Luck::deal(setup.check().unwrap(), &seed.to_string(), false).unwrap();
                        play(bot, game, luck)
                    })
                    .collect();
                let assert_mean = |of: fn(&Score) -> f64, expected: f64| {
                    let mean = scores.iter().map(of).sum::<f64>() / GAMES as f64;
                    let squares: f64 = scores.iter().map(|score| (of(score) - mean).powi(2)).sum();
                    assert!(
                        (mean - expected).abs() <= 1e-9 + 3.5 * squares.sqrt() / GAMES as f64,
                        "{setup}: {mean}, not {expected}"
                    );
                };
                assert_mean(|score| score.chance, exact);
                assert_mean(|score| score.control_variate, 0.0);
                was_resampled |= scores.iter().any(|score| score.chance.fract() > 0.0);
            }
            assert!(was_resampled, "{setup}");
        }
    }
}

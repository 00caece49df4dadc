//! Self-play, in which several guesses in each position are played out on the same layout.

use crate::board::{Cell, Layout};
use crate::bot::eval::{FEATURES, Network, Survey};
use crate::bot::{Guesser, LookAhead, Playouts, Strategy, advance, opening};
use crate::deal::{First, Setup};
use crate::rng::Stream;
use crate::solver::{Budget, Knowledge};

/// A playout looks ahead only until it has proved this many cells. Later slips are common to its rivals.
const CAREFUL_CELLS: usize = 16;

/// How many guesses are compared, how many of the most promising are always among them, and how
/// many the rest are drawn from.
const RIVALS: usize = 6;
const FAVOURITES: usize = 3;
const SHORTLIST: usize = 24;

/// The guesses that were tried in one position.
pub type Sample = Vec<Trial>;

pub struct Trial {
    /// What the guess could show.
    pub outcomes: Box<[Example]>,
    /// Which of those it did show, and how the playout went from there.
    pub shown: usize,
    pub result: f32,
}

/// One outcome of a guess, as it is kept for training.
pub struct Example {
    /// Given that the guess is safe.
    pub chance: f32,
    /// In 255ths, since there are tens of millions.
    pub features: [u8; FEATURES],
}

/// It is not `FAST`, so that tuning that changes no weight.
pub fn player(network: &'static Network) -> Strategy {
    Strategy {
        takes_forced_guesses: true,
        candidates: 3,
        optimism: 1.0,
        network: Some(network),
        endgame_layouts: 100,
        endgame_steps: 100_000,
        ..Strategy::FAST
    }
}

pub fn self_play(player: &Strategy, seed: &str) -> Vec<Sample> {
    let mut stream = Stream::new(&format!("choices {seed}"));
    let (layout, mut known) = begin(seed, &mut stream);
    let mut samples = Vec::new();
    while let Ok(Some(count)) = advance(&layout, &mut known) {
        let mut guesser = Guesser::new(player, &count, &mut known);
        let (guess, _) = guesser.perfect_guess().unwrap_or_else(|| {
            let known = &mut *guesser.known;
            // The first few positions recur so often that most of them can be passed over.
            let proved = known.size().area() - known.unknown();
            if stream.below(20) < proved * proved {
                let survey = Survey::new(&count, known);
                let rivals = pick_rivals(&survey, &mut stream);
                let looks: Vec<_> =
                    rivals.iter().map(|&cell| LookAhead::new(cell, &count, known)).collect();
                let mut playouts = Playouts::new(player, stream.below(u32::MAX as usize) as u64)
                    .careless_below(known.unknown().saturating_sub(CAREFUL_CELLS));
                let trials =
                    looks.into_iter().map(|look| try_out(look, &mut playouts, &layout, known));
                samples.extend(trials.collect::<Option<Sample>>());
            }
            guesser.guess()
        });
        if layout.has_mine(guess) {
            break;
        }
        known.prove(guess, false);
    }
    samples
}

/// Mostly expert, with enough other boards that none is a surprise.
fn begin(seed: &str, stream: &mut Stream) -> (Layout, Knowledge) {
    let setup = match stream.below(20) {
        0..=11 => Setup::EXPERT,
        12..=13 => Setup::INTERMEDIATE,
        14..=18 => Setup::BEGINNER,
        _ => {
            let (width, height) = (5 + stream.below(28), 5 + stream.below(28));
            Setup::new(width, height, width * height * (8 + stream.below(18)) / 100)
        }
    };
    let first = if stream.below(5) == 0 { First::Zero } else { First::Safe };
    let size = setup.check_size().expect("the sizes are small");
    let click = opening(size, first);
    let (x, y) = size.xy(click);
    let layout = setup.first(first).start(x, y).deal(seed).expect("the mines fit");
    let mut known = Knowledge::new(size, layout.mines());
    known.prove(click, false);
    (layout, known)
}

fn pick_rivals(survey: &Survey, stream: &mut Stream) -> Vec<Cell> {
    let mut rivals = survey.candidates(SHORTLIST);
    while rivals.len() > RIVALS {
        // The later of two draws, so that promising cells stay more often.
        let others = rivals.len() - FAVOURITES;
        rivals.remove(FAVOURITES + stream.below(others).max(stream.below(others)));
    }
    rivals
}

/// `None` if an outcome is too hard to count.
fn try_out(
    mut guess: LookAhead,
    playouts: &mut Playouts,
    layout: &Layout,
    known: &mut Knowledge,
) -> Option<Trial> {
    let (real_number, result) = playouts.after(guess.cell, layout, known).ok()?;
    let (mut outcomes, mut shown, mut budget) = (Vec::new(), 0, Budget::ANALYSIS);
    while let Some(outcome) = guess.next_outcome(known, &mut budget).ok()? {
        // The last outcome stands for the rare numbers above it too.
        if outcome.number <= real_number {
            shown = outcomes.len();
        }
        let features = outcome.features.map(|feature| (feature * 255.0 + 0.5) as u8);
        outcomes.push(Example { chance: outcome.chance / guess.safety, features });
    }
    Some(Trial { outcomes: outcomes.into(), shown, result: result as f32 })
}

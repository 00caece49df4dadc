//! Self-play, in which several guesses in each position are played out on the same layout.

use std::ops::ControlFlow;

use super::playout::{PLAYER, Playouts, advance};
use crate::board::Layout;
use crate::bot::features::FEATURES;
use crate::bot::network::Network;
use crate::bot::opening;
use crate::bot::score::Candidate;
use crate::bot::survey::Survey;
use crate::deal::{First, Setup};
use crate::rng::Stream;
use crate::solver::{Budget, Knowledge};

/// How many guesses are compared, how many of the most promising are always among them, and how
/// many the rest are drawn from.
const RIVALS: usize = 6;
const FAVOURITES: usize = 3;
const SHORTLIST: usize = 24;

/// The guesses that were tried in one position.
pub type Sample = Vec<Trial>;

pub struct Trial {
    /// What the guess could show.
    pub outcomes: Box<[Outcome]>,
    /// Which of those it did show, and how the playout went from there.
    pub shown: usize,
    pub result: f32,
}

pub struct Outcome {
    /// Given that the guess is safe.
    pub chance: f32,
    /// In 255ths, since there are tens of millions.
    pub features: [u8; FEATURES],
}

pub fn self_play(network: &Network, seed: &str) -> Vec<Sample> {
    let mut stream = Stream::new(&format!("choices {seed}"));
    let (layout, mut known) = begin(seed, &mut stream);
    let mut samples = Vec::new();
    while let Some(count) = &advance(&layout, &mut known) {
        let guess = PLAYER.perfect_guess(count, &known).unwrap_or_else(|| {
            // The first few positions recur so often that most of them can be passed over.
            let proved = known.size().area() - known.unknown();
            if stream.below(20) < proved * proved {
                let rivals = pick_rivals(&Survey::new(count, &known), &mut stream);
                let salt = stream.below(u32::MAX as usize) as u64;
                let mut playouts = Playouts::new(network, &known, salt);
                let try_out = |rival| try_out(rival, &mut playouts, &layout, &mut known);
                samples.extend(rivals.into_iter().map(try_out).collect::<Option<Sample>>());
            }
            PLAYER.guess_with(network, count, &mut known)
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

fn pick_rivals(survey: &Survey, stream: &mut Stream) -> Vec<Candidate> {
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
    guess: Candidate,
    playouts: &mut Playouts,
    layout: &Layout,
    known: &mut Knowledge,
) -> Option<Trial> {
    let (real_number, result) = playouts.after(guess.cell, layout, known);
    let (mut outcomes, mut shown) = (Vec::new(), 0);
    guess.outcomes(known, &mut { Budget::ANALYSIS }, |number, chance, features| {
        // The last outcome stands for the rare numbers above it too.
        shown = if number <= real_number { outcomes.len() } else { shown };
        let features = features.map(|feature| (feature * 255.0 + 0.5) as u8);
        outcomes.push(Outcome { chance: chance / guess.safety, features });
        ControlFlow::Continue(())
    })?;
    Some(Trial { outcomes: outcomes.into(), shown, result })
}

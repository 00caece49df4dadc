//! Games that supply the positions to learn from.

use crate::board::{Cell, Layout};
use crate::bot::{Guesser, Strategy, opening, play_through};
use crate::deal::{First, Setup};
use crate::rng::Stream;
use crate::solver::{Count, Knowledge};

/// A position of a game in which no guess is provably best.
pub struct Dilemma<'a> {
    pub player: &'a Strategy,
    pub layout: &'a Layout,
    pub count: &'a Count,
    pub known: &'a mut Knowledge,
    /// Random numbers for the lesson that studies it.
    pub stream: &'a mut Stream,
}

/// Plays one game, and gathers what `study` makes of its dilemmas.
pub fn self_play<T>(player: &Strategy, seed: &str, study: impl Fn(Dilemma) -> Option<T>) -> Vec<T> {
    let mut stream = Stream::new(&format!("choices {seed}"));
    let (layout, click) = begin(seed, &mut stream);
    let mut findings = Vec::new();
    play_through(&layout, click, |count, known| {
        let mut guesser = Guesser::new(player, count, known);
        if let Some((cell, _)) = guesser.perfect_guess() {
            return cell;
        }
        let known = &mut *guesser.known;
        // The first few positions recur so often that most of them can be passed over.
        let proved = known.size().area() - known.unknown();
        if stream.below(60) < proved * proved {
            let (layout, stream) = (&layout, &mut stream);
            findings.extend(study(Dilemma { player, layout, count, known, stream }));
        }
        guesser.guess().0
    });
    findings
}

/// A layout and its first click. Most are expert, and the rest teach the networks other boards.
fn begin(seed: &str, stream: &mut Stream) -> (Layout, Cell) {
    let setup = match stream.below(20) {
        0..=11 => Setup::EXPERT,
        12..=13 => Setup::INTERMEDIATE,
        14..=17 => Setup::BEGINNER,
        _ => {
            let (width, height) = (5 + stream.below(28), 5 + stream.below(28));
            Setup::new(width, height, width * height * (8 + stream.below(21)) / 100)
        }
    };
    let first = if stream.below(5) == 0 { First::Zero } else { First::Safe };
    let size = setup.check_size().expect("the sizes are small");
    let click = opening(size, first);
    let (x, y) = size.xy(click);
    (setup.first(first).start(x, y).deal(seed).expect("the mines fit"), click)
}

//! Fits the networks to self-play, starting from nothing. The same games give the same weights.
//!
//! `lessons` turns the games' positions into samples, and gradient `descent` fits a network to them.

mod descent;
mod lessons;
mod scaling;

use rayon::prelude::*;

use self::descent::{Descent, Loss};
use self::lessons::Sample;
use crate::board::{Cell, Layout};
use crate::bot::network::Networks;
use crate::bot::{Guesser, Strategy, opening, play_through};
use crate::deal::{First, Setup};
use crate::rng::Stream;
use crate::solver::{Count, Knowledge};

/// The error that rivals share is nearly all luck. Its small weight only keeps values near win chances.
const VALUE: Descent = Descent {
    loss: Loss::Ratios { common_weight: 0.0003 },
    epochs: 5,
    rate: 0.002,
    decay: 130_000.0,
};
/// These two learn from the value, which has no luck in it, and so need no decay.
const POLICY: Descent = Descent { loss: Loss::Choice, epochs: 16, rate: 0.01, decay: 0.0 };
const FORECAST: Descent = Descent { loss: Loss::Ratios { common_weight: 0.2 }, ..POLICY };

/// With fewer games, a network might get no sample at all.
const FEWEST_GAMES: usize = 30;

/// Fits in three rounds, each playing with the networks of the round before. The last plays `games`
/// for the value network. A `name` below is part of the seeds, so changing it changes the weights.
pub fn fit(games: usize, progress: impl Fn(&str)) -> Networks {
    let gather = |networks: &Networks, name: &str, games: usize, lesson: Lesson| {
        let (player, games) = (player(networks), games.max(FEWEST_GAMES));
        progress(&format!("playing {games} games for the {name}"));
        let play = |game| self_play(&player, &format!("fit:{name}:{games}:{game}"), lesson);
        (0..games).into_par_iter().flat_map_iter(play).collect::<Vec<_>>()
    };
    let (mut networks, mut playouts) = (Networks::flat(), Vec::new());
    for games in [games / 32, games / 8, games] {
        playouts.extend(gather(&networks, "worth", games, lessons::for_value));
        networks.value = VALUE.fit(&playouts);
        networks.policy = POLICY.fit(&gather(&networks, "policy", games / 8, lessons::for_policy));
    }
    drop(playouts);
    let samples = gather(&networks, "forecast", games / 4, lessons::for_forecast);
    Networks { forecast: FORECAST.fit(&samples), ..networks }
}

type Lesson = fn(Dilemma) -> Option<Sample>;

/// The player of the games. Its settings are written out so that tuning `FAST` changes no weight.
fn player(networks: &Networks) -> Strategy {
    Strategy {
        candidates: 3,
        margin: 0.025,
        close_call: 0.0,
        networks: Some(Box::leak(Box::new(networks.clone()))),
        endgame_layouts: 100,
        endgame_steps: 100_000,
        ..Strategy::FAST
    }
}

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

#[test]
fn the_weights_do_not_depend_on_the_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fit(100, |_| {}))
    });
    assert!(one == three && one != Networks::flat());
}

//! Fits the networks to self-play, starting from nothing. The same games give the same weights.

use rayon::prelude::*;

use super::descent::Descent;
use super::lessons;
use super::loss::Loss;
use super::sample::Sample;
use super::self_play::{Dilemma, self_play};
use crate::bot::Strategy;
use crate::bot::network::Networks;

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
        takes_forced_guesses: true,
        candidates: 3,
        margin: 0.025,
        close_call: 0.0,
        networks: Some(Box::leak(Box::new(networks.clone()))),
        endgame_layouts: 100,
        endgame_steps: 100_000,
        ..Strategy::FAST
    }
}

#[test]
fn the_weights_do_not_depend_on_the_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fit(100, |_| {}))
    });
    assert!(one == three && one != Networks::flat());
}

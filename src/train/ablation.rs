//! What each of the player's techniques is worth, when they are switched on one by one.

use std::time::Instant;

use rayon::prelude::*;

use super::statistics::points;
use crate::bot::{Playouts, Strategy, opening};
use crate::deal::{First, Setup};
use crate::rng::Stream;
use crate::solver::Knowledge;

fn players() -> [(&'static str, Strategy); 7] {
    let policy = Strategy { candidates: 1, ..Strategy::FAST };
    let endgames = Strategy { candidates: 0, ..policy };
    let forced = Strategy { endgame_layouts: 0, ..endgames };
    let one_look = Strategy { close_call: 0.0, ..Strategy::STRONG };
    [
        ("the safest cell", Strategy { takes_forced_guesses: false, ..forced }),
        ("50/50s taken at once", forced),
        ("closed regions and endgames up to 200 layouts", endgames),
        ("the policy's first choice", policy),
        ("a look-ahead at its closest rivals: `builtin:fast`", Strategy::FAST),
        ("more rivals, and larger endgames", one_look),
        ("a second look-ahead in close calls: `builtin:strong`", Strategy::STRONG),
    ]
}

/// The table in `docs/solver.md`, from classic expert games with the luck taken out.
pub fn ablation(games: usize, progress: impl Fn(&str)) -> String {
    let mut table =
        String::from("| player | win rate | paired gain, with its 95% interval | µs a game |\n");
    table += "|---|---|---|---|\n";
    let mut previous: Option<Vec<f64>> = None;
    for (name, strategy) in players() {
        progress(name);
        let start = Instant::now();
        let scores: Vec<_> = (0..games).into_par_iter().map(|game| play(&strategy, game)).collect();
        let seconds = start.elapsed().as_secs_f64() * rayon::current_num_threads() as f64;
        let gain = previous.map_or(String::new(), |previous| {
            points(scores.iter().zip(&previous).map(|(now, before)| now - before))
        });
        let rate = 100.0 * scores.iter().sum::<f64>() / games as f64;
        let micros = 1e6 * seconds / games as f64;
        table += &format!("| {name} | {rate:.2}% | {gain} | {micros:.0} |\n");
        previous = Some(scores);
    }
    table
}

fn play(strategy: &Strategy, game: usize) -> f64 {
    let (seed, setup) = (format!("ablation:{game}"), Setup::EXPERT.start(0, 0));
    let layout = setup.deal(&seed).expect("the mines fit");
    let mut known = Knowledge::new(layout.size(), layout.mines());
    let mut playouts = Playouts::new(strategy, Stream::new(&format!("salt {seed}")).bits());
    playouts.after(opening(layout.size(), First::Safe), &layout, &mut known).unwrap_or(0.0)
}

#[test]
fn the_techniques_together_beat_the_safest_cell() {
    let (players, games) = (players(), 600);
    let gain = |game| play(&players[4].1, game) - play(&players[0].1, game);
    let gains: Vec<_> = (0..games).map(gain).collect();
    let (mean, margin) = crate::bot::mean_and_margin(gains.into_iter());
    assert!(mean > margin, "{mean} ± {margin}");
}

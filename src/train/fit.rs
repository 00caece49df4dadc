//! Fits the network to self-play, starting from nothing. The same games give the same weights.

use rayon::prelude::*;

use super::{descent, samples};
use crate::bot::eval::Network;

/// The last round plays `games`, and two short ones come first to give it a good player.
pub fn fit(games: usize, progress: impl Fn(usize)) -> Network {
    let mut network = Network::FLAT;
    let mut samples = Vec::new();
    let rounds = [(games / 32, 6), (games / 8, 4), (games, 4)];
    for (round, (games, epochs)) in rounds.into_iter().enumerate() {
        progress(games);
        let player = samples::player(Box::leak(Box::new(network)));
        let play = |game| samples::self_play(&player, &format!("fit:{round}:{game}"));
        samples.par_extend((0..games).into_par_iter().flat_map_iter(play));
        network = descent::train(&samples, epochs);
    }
    network
}

#[test]
fn the_weights_do_not_depend_on_the_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fit(160, |_| {}))
    });
    assert!(one == three && one != Network::FLAT);
}

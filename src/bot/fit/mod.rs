//! Fits the network to self-play, starting from nothing. The same games give the same weights.

mod playout;
mod samples;
mod spare;
mod train;

use rayon::prelude::*;

use super::network::{Network, UNITS};

/// Returns the text of `weights.rs`. The last round plays `games`, and two short ones come first
/// to give it a good player.
pub fn fit(games: usize, progress: impl Fn(usize)) -> String {
    let mut network = Network { weights: train::ZEROS };
    let mut samples = Vec::new();
    let rounds = [(games / 32, 6), (games / 8, 4), (games, 4)];
    for (round, (games, epochs)) in rounds.into_iter().enumerate() {
        progress(games);
        let play = |game| samples::self_play(&network, &format!("fit:{round}:{game}"));
        samples.par_extend((0..games).into_par_iter().flat_map_iter(play));
        network = train::train(&samples, epochs);
    }
    source(&network, games)
}

fn source(network: &Network, games: usize) -> String {
    let row = |row: &[f32; UNITS]| {
        format!("    [{}],\n", row.map(|weight| format!("{weight:.5}")).join(", "))
    };
    format!(
        "//! Made by `cargo run --release --features dev -- fit {games}`.\n\n\
         use super::network::Network;\n\n\
         #[rustfmt::skip]\n\
         #[allow(clippy::approx_constant, clippy::excessive_precision)]\n\
         pub static NETWORK: Network = Network {{ weights: [\n{}] }};\n",
        network.weights.iter().map(row).collect::<String>()
    )
}

#[test]
fn the_weights_do_not_depend_on_the_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fit(160, |_| {}))
    });
    assert!(one == three && !one.contains("NaN"));
}

//! A seed's stream of draws. `docs/engines.md` fixes every step, so no library's sampler is used: those
//! change their values between versions.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::board::{Cell, Size};
use crate::error::{Result, error};

#[derive(Clone, Debug)]
pub struct Stream(Pcg64);

impl Stream {
    pub fn new(seed: &str) -> Self {
        let mut state = fnv1a(seed.as_bytes());
        let [a, b, c, d] = [(); 4].map(|()| u128::from(splitmix64(&mut state)));
        Self(Pcg64::new(a << 64 | b, c << 64 | d))
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        scale(self.bits(), bound)
    }

    /// A number that is at least 0 and less than 1. No board depends on it, so `rand` may make it.
    pub fn fraction(&mut self) -> f64 {
        rand::RngExt::random(&mut self.0)
    }

    /// The Fisher-Yates shuffle, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn cell(&mut self, size: Size) -> Cell {
        let draw = self.bits();
        // Scaling the same draw by the height gives the row without a division.
        let y = scale(draw, size.height());
        size.cell(scale(draw, size.area()) - y * size.width(), y)
    }
}

/// Maps a 64-bit draw to a number below `bound`, as `draw / 2^64 * bound` rounded down.
fn scale(draw: u64, bound: usize) -> usize {
    ((u128::from(draw) * bound as u128) >> 64) as usize
}

/// The standard 64-bit FNV-1a hash.
pub fn fnv1a(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// The next value of the standard SplitMix64 generator.
pub fn splitmix64(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// The seed of a series' game, counted from 1: `S`, `S:2` and on, or without a `first` a fresh one.
pub fn nth_seed(first: Option<&str>, game: u64) -> Result<String> {
    match first {
        Some(seed) if game == 1 => Ok(seed.into()),
        Some(seed) => Ok(format!("{seed}:{game}")),
        None => fresh_seed(),
    }
}

pub fn fresh_seed() -> Result<String> {
    let bits = system_entropy()
        .map_err(|cause| error!("give a seed, since none can be picked at random here: {cause}"));
    Ok(bits?.to_string())
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn system_entropy() -> Result<u64, rand::rngs::SysError> {
    rand::TryRng::try_next_u64(&mut rand::rngs::SysRng)
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn system_entropy() -> Result<u64, &'static str> {
    Err("the program that runs the engine gave it no source of random numbers")
}

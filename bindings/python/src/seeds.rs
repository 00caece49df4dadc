//! The seeds of an environment's episodes.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// Where NumPy's `PCG64` began (its state and increment), and how many numbers it has given since.
pub type Origin = (u128, u128, u64);

/// Gives the same numbers as NumPy's `random_raw`, so that a batch plays the same episodes as single
/// environments do.
pub struct Seeds {
    generator: Pcg64,
    origin: Origin,
    /// How many low bits of each number are dropped, to make a seed.
    shift: u32,
}

impl Seeds {
    pub fn new(origin @ (state, increment, drawn): Origin, shift: u32) -> Self {
        // `Pcg64::new` adds the increment and takes one step, and both must be undone.
        let mut generator = Pcg64::new(state.wrapping_sub(increment), increment >> 1);
        generator.advance(u128::from(drawn).wrapping_sub(1));
        Self { generator, origin, shift }
    }

    pub fn next(&mut self) -> u64 {
        let (_, _, drawn) = &mut self.origin;
        *drawn += 1;
        self.generator.next_u64() >> self.shift
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }
}

//! Vector instructions, chosen for the processor at run time.
//!
//! A *kernel* is a loop that is compiled once for each instruction set. It adds in a fixed order and
//! never fuses a multiplication with an addition, so every processor gives exactly the same result.

use pulp::Arch;

/// A sum of `f32` is kept in this many parts, which is as many as the widest vector has.
pub const LANES: usize = 8;

/// The best instructions that this processor has.
#[inline(always)]
pub fn best() -> Arch {
    #[cfg(test)]
    if BASELINE_ONLY.get() {
        return Arch::Scalar;
    }
    Arch::new()
}

/// Runs a kernel that the compiler can vectorise. It and all that it calls must be `#[inline(always)]`.
// Without the `FnOnce` bound a closure may be called through a shim, which has only baseline instructions.
#[inline(always)]
pub fn run<T>(kernel: impl FnOnce() -> T) -> T {
    best().dispatch(kernel)
}

/// The lowest bit of each byte, for code that uses a `u64` as a vector of eight bytes.
pub const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Packs the lowest bit of each byte into one byte. The multiplication adds eight shifted copies of
/// the word, and copy `n` puts the bit of byte `n` at bit `56 + n`.
pub fn gather_low_bits(bytes: u64) -> u8 {
    ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The positions of the bits that are set, lowest first.
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1); // Clears the lowest bit that is set.
        lowest
    })
}

/// Calls `visit` with the index of each value that is `wanted`, in order. A branch on each value
/// would often be mispredicted, so a chunk's matches become bits first.
pub fn for_each_match<T: PartialEq>(values: &[T], wanted: T, mut visit: impl FnMut(usize)) {
    const CHUNK: usize = 32;
    run(
        #[inline(always)]
        || {
            for (chunk, values) in values.chunks(CHUNK).enumerate() {
                let matches = values.iter().map(|value| u32::from(*value == wanted));
                let bits = matches.enumerate().fold(0, |bits, (at, bit)| bits | bit << at);
                ones(bits).for_each(|at| visit(chunk * CHUNK + at));
            }
        },
    );
}

#[cfg(test)]
thread_local! {
    /// Makes this thread use only the instructions that every processor of its kind has.
    pub static BASELINE_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

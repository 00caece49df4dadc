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

#[cfg(test)]
thread_local! {
    /// Makes this thread use only the instructions that every processor of its kind has.
    pub static BASELINE_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

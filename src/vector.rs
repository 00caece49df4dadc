//! Vector instructions, chosen for the processor at run time.
//!
//! A kernel is compiled once for each instruction set. It adds in a fixed order and never fuses a
//! multiplication with an addition, so each of them gives the same bits.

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

#[cfg(test)]
thread_local! {
    /// Makes this thread use only the instructions that every processor of its kind has.
    pub static BASELINE_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

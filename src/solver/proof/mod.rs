//! Why a cell is certain. The numbers that a proof uses are its *clues*.
//!
//! A hint only lists its clues. `clues` makes that list, from the `short` proofs if there is one.
//!
//! An explanation is a `chain` of small steps. Each `step` adds to the `facts`. Most steps are a
//! `balance` between one or two numbers, and `derive` finds the shortest chain of those. Where that
//! gets stuck, `hard` finds a step with more numbers. It and `clues` both rely on the `prover`.

mod balance;
mod chain;
mod clues;
mod derive;
mod facts;
mod hard;
mod prover;
mod short;
mod step;

pub use balance::Balance;
pub use chain::{chain, refute};
pub use clues::Proof;
pub use facts::Facts;
pub use prover::Claim;
pub use short::ShortProofs;
pub use step::{Argument, Step};

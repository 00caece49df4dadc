//! What can still be said of a position that is too hard to count.
//!
//! `window` counts small parts of the board on their own, which proves some cells. `odds` uses the
//! same parts to estimate the other cells' probabilities. Both add methods to the solver's types.

mod odds;
mod window;

//! Seeds for players who give none.

use crate::error::{Result, error};

/// The seed of a series' game, counted from 1: `S`, `S:2` and on, or without a `first` a fresh one.
pub fn nth_seed(first: Option<&str>, game: u64) -> Result<String> {
    match first {
        Some(seed) if game == 1 => Ok(seed.into()),
        Some(seed) => Ok(format!("{seed}:{game}")),
        None => fresh_seed(),
    }
}

pub fn fresh_seed() -> Result<String> {
    let bits = system_entropy().map_err(|cause| {
        error!(BadArgument, "give a seed, since none can be picked at random here: {cause}")
    });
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

//! Seeds for players who give none.

use crate::error::{Result, error};

pub fn fresh_seed() -> Result<String> {
    let bits = system_entropy().map_err(|cause| {
        error!(BadArgument, "give a seed, since none can be picked at random here: {cause}")
    });
    Ok(bits?.to_string())
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn system_entropy() -> Result<u64, getrandom::Error> {
    getrandom::u64()
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn system_entropy() -> Result<u64, &'static str> {
    Err("the host has supplied no entropy")
}

//! Settings of a built-in bot, as in `builtin:strong weights=new.txt candidates=8`.
//!
//! They change whenever the player's code does, so only a `dev` build accepts them.

use anyhow::{Context, Result, bail, ensure};

use crate::bot::Strategy;
use crate::bot::network::Networks;
use crate::process::split_command;

pub fn apply(mut strategy: Strategy, settings: &str) -> Result<Strategy> {
    for setting in split_command(settings)? {
        ensure!(cfg!(feature = "dev"), "settings need a build with --features dev");
        set(&mut strategy, &setting).with_context(|| setting)?;
    }
    Ok(strategy)
}

fn set(strategy: &mut Strategy, setting: &str) -> Result<()> {
    match setting.split_once('=') {
        Some(("candidates", value)) => strategy.candidates = value.parse()?,
        Some(("margin", value)) => strategy.margin = value.parse()?,
        Some(("close_call", value)) => strategy.close_call = value.parse()?,
        Some(("endgame_layouts", value)) => strategy.endgame_layouts = value.parse()?,
        Some(("endgame_steps", value)) => strategy.endgame_steps = value.parse()?,
        Some(("weights", path)) => {
            let networks = Networks::parse(&std::fs::read_to_string(path)?)?;
            strategy.networks = Some(Box::leak(Box::new(networks)));
        }
        _ => bail!(
            "use weights=FILE, candidates=, margin=, close_call=, endgame_layouts= or endgame_steps="
        ),
    }
    Ok(())
}

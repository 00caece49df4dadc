//! `minewire train`: work on the player itself.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::console::warn;
use crate::bot::network::Networks;
use crate::{files, train};

#[derive(clap::Subcommand)]
pub enum Job {
    /// Fit the networks to self-play, and print their weights
    Fit {
        /// How many games the last round plays
        #[arg(value_parser = clap::value_parser!(u32).range(1000..))]
        games: u32,
    },
    /// Rewrite a weights file for this build's features, with zeros for new ones
    Adapt { file: PathBuf },
}

pub fn run(job: &Job) -> Result<()> {
    let text = match *job {
        Job::Fit { games } => {
            let networks = train::fit(games as usize, |step| warn(step));
            format!("# Made by `minewire train fit {games}`.\n{networks}")
        }
        Job::Adapt { ref file } => {
            return adapt(file).with_context(|| format!("cannot adapt {}", file.display()));
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn adapt(file: &Path) -> Result<()> {
    let old = std::fs::read_to_string(file)?;
    let (networks, gone) = Networks::adapt(&old)?;
    for name in gone {
        warn(format_args!("{name} is no longer a feature, so the networks will play differently"));
    }
    let comments: String =
        old.split_inclusive('\n').take_while(|line| line.starts_with('#')).collect();
    files::replace(file, std::fs::File::open(file)?, false, |_, mut fresh| {
        Ok(write!(fresh, "{comments}{networks}")?)
    })?;
    Ok(())
}

//! Options that several subcommands share.

use std::num::NonZero;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::arena::Seeds;
use crate::deal::Setup;
use crate::protocol::LIMITS;

/// Which boards to make, and on how many cores.
#[derive(clap::Args)]
pub struct Boards {
    /// The words of `new`, less the seed, such as 'expert first=zero'
    #[arg(long)]
    pub game: Setup,
    /// The seeds from A up to, but not including, B
    #[arg(long, value_name = "A..B", value_parser = seed_range)]
    seeds: Range<u64>,
    /// Use the seeds SALT:A, SALT:A+1 and so on
    #[arg(long, value_parser = salt)]
    salt: Option<String>,
    /// How many boards to work on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Boards {
    pub fn seeds(&self) -> Seeds {
        Seeds { range: self.seeds.clone(), salt: self.salt.clone() }
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZero::get),
            usize::from,
        )
    }
}

fn seed_range(text: &str) -> Result<Range<u64>> {
    let ends =
        text.split_once("..").and_then(|(start, end)| start.parse().ok().zip(end.parse().ok()));
    let (start, end) = ends.context("write two whole numbers, such as 0..1000")?;
    ensure!(start < end, "the range is empty: it stops before its second number");
    Ok(start..end)
}

/// A seed that the protocol's `new` would take too.
pub fn seed(text: &str) -> Result<String> {
    word(text, LIMITS.word_bytes)
}

fn salt(text: &str) -> Result<String> {
    word(text, LIMITS.word_bytes - format!(":{}", u64::MAX).len())
}

fn word(text: &str, most_bytes: usize) -> Result<String> {
    ensure!(!text.is_empty() && !text.contains([' ', '\t', '\r', '\n']), "it must be one word");
    ensure!(text.len() <= most_bytes, "it may have at most {most_bytes} bytes");
    Ok(text.into())
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    Ok(Duration::from_secs_f64(seconds.context("give seconds, from 0.001 to 1000000")?))
}

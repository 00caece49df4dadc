//! Options that several subcommands share.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZero;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use crate::arena::Seeds;
use crate::deal::Setup;
use crate::error::{Cause, Error};
use crate::formats::{MAX_FILE_BYTES, check_length};
use crate::keyword::{Keyword, one_of};
use crate::protocol::{Access, LIMITS, Permissions};

/// Which boards to make, and on how many cores.
#[derive(clap::Args)]
pub struct Boards {
    /// The board and its rules, written as for `new` but without a seed, such as 'expert first=zero'
    #[arg(long)]
    pub game: Setup,
    /// The seeds from A up to, but not including, B
    #[arg(long, value_name = "A..B", value_parser = seed_range)]
    seeds: Range<u64>,
    /// Get a fresh set of boards, by putting this word before each seed: 7 becomes SALT:7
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
        jobs_or_cores(self.jobs)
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

/// The value of `--jobs`, or else one for each core.
pub fn jobs_or_cores(jobs: Option<u16>) -> usize {
    jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
}

pub fn thread_pool(jobs: usize) -> Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(jobs)
        .build()
        .context("cannot start the worker threads")
}

pub fn on_or_off(word: &str) -> Result<bool> {
    bool::from_word(word).context("use on or off")
}

/// The help text of `--allow`. `most` is the highest access that the option can grant.
pub fn allow_help(most: Access) -> String {
    format!(
        "Let the player also use any of these, separated by commas: {}",
        one_of(Permissions::grantable(most))
    )
}

/// A file to read, or `-` for standard input.
#[derive(Clone)]
pub struct Source(PathBuf);

impl From<std::ffi::OsString> for Source {
    fn from(path: std::ffi::OsString) -> Self {
        Self(path.into())
    }
}

impl Source {
    /// Reads and parses the file. Any error begins with the name of the file.
    pub fn read<T>(&self, parse: impl FnOnce(&[u8]) -> crate::error::Result<T>) -> Result<T> {
        let read = || {
            let source: Box<dyn Read> = match self.is_standard_input() {
                true => Box::new(io::stdin()),
                false => Box::new(File::open(&self.0)?),
            };
            let mut bytes = Vec::new();
            source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            check_length(&bytes)?;
            parse(&bytes).map_err(with_advice)
        };
        read().with_context(|| self.to_string())
    }

    /// The file's name, without its folder.
    pub fn name(&self) -> String {
        let name = self.0.file_name().filter(|_| !self.is_standard_input());
        name.map_or_else(|| self.to_string(), |name| name.to_string_lossy().into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    fn is_standard_input(&self) -> bool {
        self.0.as_os_str() == "-"
    }
}

/// Adds a line that says which option would help.
fn with_advice(error: Error) -> anyhow::Error {
    let Some(cause) = error.cause() else { return error.into() };
    let advice = match cause {
        Cause::NeedsMineCount => "If this is a game in progress, give --mines N.",
        Cause::AmbiguousGrid => "To take the usual reading, add --from grid.",
        Cause::AmbiguousFormat => "Say which with --from.",
        Cause::NotAReplay | Cause::NotASave => {
            "If it is a board, 'minewire convert FILE' reads it."
        }
        Cause::SeededSave => "'minewire review' reads such a file, and 'peek' gives its mines.",
        Cause::ResultsFile => "'minewire report' reads it.",
    };
    anyhow!("{error}\n  {advice}")
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_standard_input() {
            f.write_str("standard input")
        } else {
            self.0.display().fmt(f)
        }
    }
}

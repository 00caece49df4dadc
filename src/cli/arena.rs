//! `minewire arena` and `minewire report`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::options::{self, Boards};
use super::{progress_bar, warn};
use crate::arena::{Match, Report, ResultsFile, Tally, Watcher, merge};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// A command line, or builtin:random, builtin:simple, builtin:fast or builtin:strong
    #[arg(long = "bot", value_name = "BOT", required = true, num_args = 1..)]
    bots: Vec<String>,
    /// How long a bot may be silent before it forfeits the game
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds)]
    timeout: Duration,
    /// Append each game to FILE, and skip the games that it already has
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Compare each move with the exact odds
    #[arg(long)]
    review: bool,
    /// Keep lost games in DIR, as transcripts
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct ReportArguments {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Results files from `minewire arena --results`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { boards, bots, timeout, results, review, transcripts, json } = arguments;
    let config = boards.game.check()?;
    if review {
        config.size.check_solver_limit("--review")?;
    }
    let contest = Match { config, seeds: boards.seeds(), bots, timeout, review, transcripts };
    let jobs = contest.seat(boards.jobs())?;
    if let Some(folder) = &contest.transcripts {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
    }
    let header = contest.header();
    let mut tally = Tally::new(&header);
    let file = results
        .map(|path| ResultsFile::resume(&path, &header, &contest.seeds.range, &mut tally))
        .transpose()?;

    let bar = progress_bar(contest.seeds.len().saturating_mul(header.bots.len() as u64));
    let kept = tally.bots.iter().map(|score| score.games).sum();
    if kept > 0 {
        warn(format_args!("the results file has {kept} of the games, which are not played again"));
    }
    bar.set_position(kept);
    bar.reset_eta();
    let console = Console { bar, bots: &header.bots, warned: Mutex::default() };
    contest.run(jobs, &mut tally, file, &console)?;
    console.bar.finish_and_clear();
    print(&tally, json)
}

pub fn report(arguments: &ReportArguments) -> Result<()> {
    let mut tally = None;
    for path in &arguments.files {
        let merged = File::open(path).map_err(Into::into).and_then(|file| merge(file, &mut tally));
        if merged.with_context(|| format!("cannot merge {}", path.display()))? {
            warn(format_args!("{}: the last line is cut short, and is left out", path.display()));
        }
    }
    print(&tally.context("no results")?, arguments.json)
}

fn print(tally: &Tally, json: bool) -> Result<()> {
    if tally.releases.len() > 1 {
        warn(format_args!(
            "the games are from releases {:?}, whose built-in bots may differ",
            tally.releases
        ));
    }
    let report = Report::new(tally);
    let text = if json { serde_json::to_string(&report)? + "\n" } else { report.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

struct Console<'a> {
    bar: ProgressBar,
    bots: &'a [String],
    warned: Mutex<BTreeSet<(usize, &'static str)>>,
}

impl Watcher for Console<'_> {
    fn played(&self, games: usize) {
        self.bar.inc(games as u64);
    }

    /// Once for each bot and cause.
    fn warn(&self, bot: usize, cause: &'static str, advice: &str) {
        if self.warned.lock().is_ok_and(|mut warned| warned.insert((bot, cause))) {
            self.bar.suspend(|| warn(format_args!("{} {advice}", self.bots[bot])));
        }
    }
}

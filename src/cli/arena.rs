//! `minewire arena` and `minewire report`.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};

use super::console::warn;
use super::options::{self, Boards};
use super::progress::Progress;
use crate::arena::{self, Books, Match, Report, ResultsFile, Resume, Tally, Transcripts, merge};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// A command line, or builtin:random, builtin:simple, builtin:fast, builtin:strong or builtin:deep
    #[arg(long = "bot", value_name = "BOT", required = true, num_args = 1..)]
    bots: Vec<String>,
    /// How long a bot may be silent before it forfeits the game
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds)]
    timeout: Duration,
    /// Append each game to FILE, and skip the games that it already has
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Play the games that FILE has as forfeits again
    #[arg(long, requires = "results")]
    replay_forfeits: bool,
    /// Go on with FILE even though a bot's files have changed
    #[arg(long, requires = "results")]
    mix_versions: bool,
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

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { boards, bots, timeout, review, replay_forfeits, mix_versions, .. } = arguments;
    let config = boards.game.check()?;
    if review {
        config.size.check_solver_limit("--review")?;
    }
    let contest = Match { config, seeds: boards.seeds(), bots, timeout, review };
    // Before any bot starts, and can write to a file that its command names.
    let header = contest.header();
    let seats = contest.first_seats()?;

    let mut tally = Tally::new(&header);
    let resume = Resume { seeds: contest.seeds.range.clone(), replay_forfeits, mix_versions };
    let open = |path: PathBuf| ResultsFile::open(&path, &header, &resume, &mut tally);
    let file = arguments.results.map(open).transpose()?;
    let kept = tally.bots.iter().map(|score| score.games).sum();
    if kept > 0 {
        warn(format_args!("the results file has {kept} of the games, which are not played again"));
    }
    let open = |folder: PathBuf| Transcripts::open(&folder, &contest, &tally);
    let (transcripts, cleared) = arguments.transcripts.map(open).transpose()?.unzip();
    if let Some(cleared @ 1..) = cleared {
        warn(format_args!("removed {cleared} transcripts of an earlier run"));
    }

    let games = contest.seeds.len().saturating_mul(header.bots.len() as u64);
    let can_resume = file.as_ref().is_some_and(ResultsFile::can_resume);
    let progress = Progress::new(&header.bots, kept..games, can_resume);
    let (jobs, books) = ((seats, boards.jobs()), Books { tally: &mut tally, file });
    progress.watch(|| arena::run(&contest, jobs, books, transcripts.as_ref(), &progress))?;

    let mut status = ExitCode::SUCCESS;
    let files_now = contest.header().files;
    for ((score, before), now) in tally.bots.iter_mut().zip(&header.files).zip(&files_now) {
        if let Some(file) = before.changed_in(now) {
            warn(format_args!("{file} changed while {} was playing", score.name));
        }
        score.unplayed = contest.seeds.len() - score.games;
        if score.unplayed > 0 {
            warn(format_args!("no job could start {} for {} boards", score.name, score.unplayed));
            status = ExitCode::FAILURE;
        }
    }
    print(&tally, arguments.json).map(|()| status)
}

pub fn report(arguments: &ReportArguments) -> Result<()> {
    let mut tally = None;
    for path in &arguments.files {
        let merged = File::open(path).map_err(Into::into).and_then(|file| merge(file, &mut tally));
        if merged.with_context(|| format!("cannot merge {}", path.display()))? {
            warn(format_args!("{}: the last line is cut short, and is left out", path.display()));
        }
    }
    print(&tally.context("no file has a whole header")?, arguments.json)
}

fn print(tally: &Tally, json: bool) -> Result<()> {
    if tally.releases.len() > 1 {
        warn(format_args!(
            "the games are from releases {:?}, whose built-in bots may differ",
            tally.releases
        ));
    }
    for score in &tally.bots {
        if let Some(file) = &score.changed_file {
            warn(format_args!("the games of {} are from several versions of {file}", score.name));
        }
    }
    let report = Report::new(tally);
    let text = if json { serde_json::to_string(&report)? + "\n" } else { report.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

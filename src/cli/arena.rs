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
use crate::arena::{
    self, CountedTwice, Entrant, Hypotheses, Match, Merger, Report, ResultWriter, ResultsFile,
    Resume, Tally, Transcripts,
};
use crate::protocol::{Access, Permissions, grant};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// A command line, or builtin:random, builtin:simple, builtin:fast, builtin:strong or builtin:deep. NAME=BOT names it
    #[arg(long = "bot", value_name = "BOT", required = true, num_args = 1..)]
    bots: Vec<Entrant>,
    /// With off, no guess kills, and a game scores the product of its guesses' chances
    #[arg(long, value_name = "on|off", default_value = "on", value_parser = options::on_or_off, action = clap::ArgAction::Set)]
    luck: bool,
    /// Stop once it is decided whether the first of two bots leads by LOW or by HIGH points
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Hypotheses>,
    #[arg(long, value_name = "WORDS", help = options::allow_help(Access::Help), value_parser = |words: &str| grant(words, Access::Help))]
    allow: Option<Permissions>,
    /// Keep each bot's standard error in DIR
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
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
    /// Judge every move, and say why each bot loses
    #[arg(long)]
    review: bool,
    /// Keep lost games in DIR, as transcripts
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
    /// Keep won games there too
    #[arg(long, requires = "transcripts")]
    keep_wins: bool,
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
    let Arguments { boards, bots, timeout, sprt, review, log, keep_wins, .. } = arguments;
    let (config, seeds) = (boards.game.check()?, boards.seeds());
    let (has_luck, permissions) = (arguments.luck, arguments.allow.unwrap_or_default());
    let contest = Match { config, seeds, bots, timeout, permissions, has_luck, sprt, review, log };
    contest.check()?;
    // The header hashes the bots' files, so it is made before a bot starts and could change them.
    let header = contest.header();
    let instances = contest.first_instances()?;

    let mut tally = Tally::new(&header);
    let mut file = None;
    if let Some(path) = &arguments.results {
        let Arguments { replay_forfeits, mix_versions, .. } = arguments;
        let resume = Resume { seeds: contest.seeds.range.clone(), replay_forfeits, mix_versions };
        let opened = ResultsFile::open(path, &header, &resume, &mut tally);
        file = Some(opened.with_context(|| format!("cannot use {}", path.display()))?);
    }
    let kept = tally.games();
    if kept > 0 {
        warn(format_args!("the results file has {kept} of the games, which are not played again"));
    }
    let in_folder = |folder| Transcripts { folder, keep_wins, contest: &contest, header: &header };
    let transcripts = arguments.transcripts.as_deref().map(in_folder);
    if let Some(transcripts) = &transcripts
        && let removed @ 1.. = transcripts.prepare(&tally)?
    {
        warn(format_args!("removed {removed} transcripts of games that are played again"));
    }

    let games = contest.seeds.len().saturating_mul(header.bots.len() as u64);
    let saved = file.as_ref().and_then(|file| file.saved.clone());
    let progress = Progress::new(&header.bots, kept..games, saved);
    let (jobs, writer) = (boards.jobs(), ResultWriter::new(&mut tally, file));
    let play = || arena::run(&contest, instances, jobs, writer, transcripts.as_ref(), &progress);
    progress.watch(play)?;

    let mut status = ExitCode::SUCCESS;
    let is_decided = tally.sequential_test().is_some_and(|test| test.verdict.is_some());
    let files_now = contest.header().files;
    for ((totals, before), now) in tally.bots.iter_mut().zip(&header.files).zip(&files_now) {
        let name = &totals.name;
        if let Some(file) = before.changed_in(now) {
            warn(format_args!("{file} changed while {name} was playing"));
        }
        totals.unplayed = if is_decided { 0 } else { contest.seeds.len() - totals.games };
        if totals.unplayed > 0 {
            warn(format_args!("no job could start {name} for {} boards", totals.unplayed));
            status = ExitCode::FAILURE;
        }
    }
    print(&tally, arguments.json)?;
    Ok(status)
}

pub fn report(arguments: &ReportArguments) -> Result<()> {
    // One bot on the same board twice is a mistake, unless it is two versions to be compared.
    let tally = match merge(&arguments.files, false) {
        Err(error) if error.is::<CountedTwice>() => merge(&arguments.files, true).or(Err(error)),
        merged => merged,
    };
    print(&tally?, arguments.json)
}

fn merge(files: &[PathBuf], splits_versions: bool) -> Result<Tally> {
    let mut merger = Merger { tally: None, splits_versions };
    for path in files {
        let merged = File::open(path).map_err(Into::into).and_then(|file| merger.add(file));
        let is_truncated = merged.with_context(|| format!("cannot merge {}", path.display()))?;
        if is_truncated {
            warn(format_args!("{}: the last line is cut short, and is left out", path.display()));
        }
    }
    merger.tally.context("no file has a whole header")
}

fn print(tally: &Tally, json: bool) -> Result<()> {
    let Tally { releases, bots, .. } = tally;
    if releases.len() > 1 {
        warn(format_args!(
            "the games are from releases {releases:?}, whose built-in bots may differ"
        ));
    }
    for bot in bots {
        if let Some(file) = &bot.changed_file {
            warn(format_args!("the games of {} are from several versions of {file}", bot.name));
        }
    }
    let report = Report::new(tally);
    let text = if json { serde_json::to_string(&report)? + "\n" } else { report.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

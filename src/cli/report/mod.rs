//! `minewire report`: the arena's results as text, JSON, CSV or a `site`.

mod site;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::console::warn;
use crate::arena::{CountedTwice, Merger, Report, Standings, Tally};
use crate::error::printable;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the report as JSON
    #[arg(long, conflicts_with_all = ["csv", "html"])]
    json: bool,
    /// Print a ranked table for a spreadsheet. The results may be for different levels, such as beginner and expert
    #[arg(long)]
    csv: bool,
    /// Write a leaderboard and a page for each bot to DIR. The results may be for different levels, such as beginner and expert
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    /// Results files from `minewire arena --results`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // One bot on the same board twice is a mistake, unless it is two versions to be compared.
    let levels = match merge(&arguments.files, false) {
        Err(error) if error.is::<CountedTwice>() => merge(&arguments.files, true).or(Err(error)),
        merged => merged,
    }?;
    levels.iter().for_each(warn_of_mixtures);
    if !arguments.csv && arguments.html.is_none() {
        if let [first, second, ..] = &levels[..] {
            bail!(
                "cannot merge the game '{}': its rules are not '{}'. To rank bots over several levels, use --csv or --html",
                second.header.game,
                first.header.game
            );
        }
        return print(&levels[0], arguments.json);
    }
    let standings = Standings::new(&levels);
    if let Some(folder) = &arguments.html {
        let index = site::write(&standings, folder)?;
        warn(format_args!("the leaderboard is {}", index.display()));
    }
    if arguments.csv {
        io::stdout().write_all(printable(&spreadsheet(&standings)?).as_bytes())?;
    }
    Ok(())
}

fn merge(files: &[PathBuf], splits_versions: bool) -> Result<Vec<Tally>> {
    let mut merger = Merger { levels: Vec::new(), splits_versions };
    for path in files {
        let merged = File::open(path).map_err(Into::into).and_then(|file| merger.add(file));
        let is_truncated = merged.with_context(|| format!("cannot merge {}", path.display()))?;
        if is_truncated {
            warn(format_args!("{}: the last line is cut short, and is left out", path.display()));
        }
    }
    ensure!(!merger.levels.is_empty(), "no file has a complete header line");
    Ok(merger.levels)
}

pub fn warn_of_mixtures(Tally { releases, bots, .. }: &Tally) {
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
}

pub fn print(tally: &Tally, json: bool) -> Result<()> {
    let report = Report::new(tally);
    let text = if json { report.into_json()? + "\n" } else { report.to_string() };
    Ok(io::stdout().write_all(printable(&text).as_bytes())?)
}

#[derive(Serialize)]
struct Row {
    overall_rank: Option<usize>,
    bot: String,
    overall_win_rate: f64,
    game: String,
    rank: Option<usize>,
    games: u64,
    wins: u64,
    win_rate: Option<f64>,
    interval_low: Option<f64>,
    interval_high: Option<f64>,
    forfeits: u64,
    gave_up: u64,
    mean_seconds: Option<f64>,
    slowest_seconds: Option<f64>,
    problem: Option<String>,
}

/// The standings as CSV, with a row for each bot on each level.
fn spreadsheet(standings: &Standings) -> Result<String> {
    // Some spreadsheets also split at semicolons, which only quotes prevent.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    for overall in &standings.overall {
        for level in &standings.levels {
            let Some(bot) = level.bot(overall.name) else { continue };
            let if_played = |rate: f64| (bot.games > 0).then(|| rounded(rate));
            writer.serialize(Row {
                overall_rank: overall.rank,
                bot: as_text(bot.name),
                overall_win_rate: rounded(overall.win_rate),
                game: as_text(level.game),
                rank: bot.rank,
                games: bot.games,
                wins: bot.wins,
                win_rate: if_played(bot.win_rate),
                interval_low: if_played(bot.interval[0]),
                interval_high: if_played(bot.interval[1]),
                forfeits: bot.forfeits,
                gave_up: bot.gave_up,
                mean_seconds: bot.mean_seconds.map(rounded),
                slowest_seconds: bot.slowest_seconds.map(rounded),
                problem: bot.absence(),
            })?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

/// A spreadsheet would run text that begins like a formula. An apostrophe before it prevents that.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into() }
}

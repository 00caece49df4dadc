//! `minewire report`: the arena's results as text, JSON, a `spreadsheet` or a `site`.

mod site;
mod spreadsheet;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::console::warn;
use crate::arena::{CountedTwice, Merger, Report, Standings, Tally};
use crate::error::printable;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the report as JSON
    #[arg(long, conflicts_with_all = ["csv", "gradebook", "html"])]
    json: bool,
    /// Print a ranked table for a spreadsheet. The results may be for different levels, such as beginner and expert
    #[arg(long)]
    csv: bool,
    /// Print CSV with one row for each bot, which a grade book can import
    #[arg(long, conflicts_with = "csv")]
    gradebook: bool,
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
    if !arguments.csv && !arguments.gradebook && arguments.html.is_none() {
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
    if arguments.csv || arguments.gradebook {
        let table = spreadsheet::write(&standings, arguments.gradebook)?;
        io::stdout().write_all(printable(&table).as_bytes())?;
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
    merger.levels.iter_mut().for_each(Tally::count_missed_boards);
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

//! The standings as CSV.

use anyhow::Result;
use serde::Serialize;

use crate::arena::{Overall, Report, Standings};

/// A bot on one level.
#[derive(Serialize)]
struct Row<'a> {
    overall_rank: Option<usize>,
    bot: String,
    overall_win_rate: Option<f64>,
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
    problem: String,
    forfeit_cause: Option<&'a str>,
}

pub fn write(standings: &Standings, has_row_for_each_bot: bool) -> Result<String> {
    // Excel reads a file as UTF-8 only after a byte-order mark.
    let start = Vec::from("\u{feff}");
    // Some spreadsheets also split at semicolons, which only quotes prevent.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(start);
    let Standings { levels, overall } = standings;
    if has_row_for_each_bot {
        let names = Vec::from_iter(levels.iter().map(|level| level.name()));
        writer.serialize(("bot", "rank", "win_rate", names, "forfeits", "problem"))?;
        for bot in overall {
            let rate = |level: &Report| level.bot(bot.name)?.grade().map(rounded);
            let rates = Vec::from_iter(levels.iter().map(rate));
            let (rank, problem) = (bot.rank.map(|rank| rank.first), standings.problems(bot.name));
            let row = (as_text(bot.name), rank, grade(bot), rates, bot.forfeits, problem);
            writer.serialize(row)?;
        }
    } else {
        for bot in overall {
            for row in levels.iter().filter_map(|level| row(bot, level)) {
                writer.serialize(row)?;
            }
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn row<'a>(overall: &Overall, level: &'a Report) -> Option<Row<'a>> {
    let bot = level.bot(overall.name)?;
    let if_ranked = |rate: f64| bot.rank.map(|_| rounded(rate));
    Some(Row {
        overall_rank: overall.rank.map(|rank| rank.first),
        bot: as_text(bot.name),
        overall_win_rate: grade(overall),
        game: level.name(),
        rank: bot.rank.map(|rank| rank.first),
        games: bot.games,
        wins: bot.wins,
        win_rate: if_ranked(bot.win_rate),
        interval_low: if_ranked(bot.interval[0]),
        interval_high: if_ranked(bot.interval[1]),
        forfeits: bot.forfeits,
        gave_up: bot.gave_up,
        mean_seconds: bot.mean_seconds.map(rounded),
        slowest_seconds: bot.slowest_seconds.map(rounded),
        problem: bot.problems().join(" "),
        forfeit_cause: bot.forfeit_causes().first().map(|&(cause, _)| cause),
    })
}

/// A bot that is too lucky has none, so that no grade book takes its win rate for one.
fn grade(bot: &Overall) -> Option<f64> {
    (!bot.too_lucky).then(|| rounded(bot.win_rate))
}

fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

/// An apostrophe keeps a spreadsheet from running text as a formula. A tab, which does not show, keeps
/// it from turning a name such as `007123` or `3-14` into a number or a date.
fn as_text(text: &str) -> String {
    let is_plain_number = text.parse::<u32>().is_ok_and(|number| number.to_string() == text);
    match text.trim_start().chars().next() {
        Some('=' | '+' | '-' | '@') => format!("'{text}"),
        Some('0'..='9') if !is_plain_number => format!("\t{text}"),
        _ => text.into(),
    }
}

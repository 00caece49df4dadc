//! The standings as CSV, with a row for each bot on each level.

use anyhow::Result;
use serde::Serialize;

use crate::arena::Standings;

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

pub fn of(standings: &Standings) -> Result<String> {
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

//! The parts that the site's pages share. Every function here that takes `text` escapes it.

use html_escape::encode_quoted_attribute;

use crate::arena::{Bot, Report, time_text};
use crate::deal::Setup;
use crate::protocol::PRESETS;

/// The titles of the cells that [`counts`] gives.
pub const COUNT_TITLES: [&str; 5] = ["Games", "Forfeits", "Gave up", "Time a game", "Slowest"];

/// The result is safe both between tags and inside a quoted attribute.
pub fn escape(text: &str) -> String {
    encode_quoted_attribute(text).into()
}

pub fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escape(text))
}

/// A whole page that needs no other file.
pub fn page(title_text: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="minewire">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
<h1>{title}</h1>
{body}</html>
"#,
        title = escape(title_text),
        style = include_str!("site.css")
    )
}

/// Each row is HTML.
pub fn table(title_texts: &[&str], rows: impl Iterator<Item = String>) -> String {
    let titles: String = title_texts.iter().map(|title| element("th", title)).collect();
    let rows: String = rows.map(|row| format!("<tr>{row}</tr>\n")).collect();
    format!("<div class=\"wide\"><table>\n<tr>{titles}</tr>\n{rows}</table></div>\n")
}

pub fn cells(texts: &[String]) -> String {
    texts.iter().map(|text| element("td", text)).collect()
}

pub fn counts(bot: &Bot) -> String {
    let [games, forfeits, gave_up] = [bot.games, bot.forfeits, bot.gave_up].map(|n| n.to_string());
    cells(&[games, forfeits, gave_up, time_text(bot.mean_seconds), time_text(bot.slowest_seconds)])
}

/// Such as "expert", or "20x20 with 50 mines first=zero".
pub fn level_name(level: &Report) -> String {
    let [width, height, mines] = level.size();
    let plain = Setup::new(width, height, mines);
    let size = match PRESETS.iter().find(|(_, preset)| *preset == plain) {
        Some((name, _)) => name.to_string(),
        None => format!("{width}x{height} with {mines} mines"),
    };
    // Only the rules that differ from the usual ones are named.
    let usual = plain.to_string();
    let is_unusual =
        |rule: &&str| rule.contains('=') && !usual.split(' ').any(|word| word == *rule);
    level.game.split(' ').filter(is_unusual).fold(size, |name, rule| format!("{name} {rule}"))
}

/// The boards and the options of a level, as a paragraph.
pub fn conditions(level: &Report) -> String {
    let mut text = format!("Rules: {}. Seeds: {}", level.game, level.seeds.join(", "));
    text.extend(level.salt.map(|salt| format!(", with salt {salt}")));
    text.extend(level.game_time.map(|seconds| format!(". Time for each game: {seconds} s")));
    if !level.allow.is_empty() {
        text += &format!(". Allowed: {}", level.allow.join(", "));
    }
    format!("<p class=\"note\">{}. Luck: {}.</p>\n", escape(&text), level.luck)
}

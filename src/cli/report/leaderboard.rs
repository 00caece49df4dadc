//! The site's first page: a ranked table for each level, and one over all of them.

use std::collections::BTreeMap;

use super::html::{self, COUNT_TITLES, cells, element, escape};
use crate::arena::{Overall, Report, Standings, interval_text, neighbours, rate_text};

const RATE_TITLES: [&str; 5] = ["Rank", "Bot", "Win rate", "95% interval", "0% to 100%"];

/// `links` has the path of each bot's page.
pub fn draw(standings: &Standings, links: &BTreeMap<&str, String>) -> String {
    let mut body = element(
        "p",
        "The dot is a bot's win rate in these games. The bar is its 95% interval: the range in which \
         its true win rate is likely to lie. Each name leads to that bot's own page.",
    );
    if standings.levels.len() > 1 {
        body += &overall_table(standings, links);
    }
    for level in &standings.levels {
        body += &level_table(level, links);
    }
    html::page("Leaderboard", &body)
}

fn overall_table(standings: &Standings, links: &BTreeMap<&str, String>) -> String {
    let names: Vec<_> = standings.levels.iter().map(html::level_name).collect();
    let titles: Vec<_> = RATE_TITLES.into_iter().chain(names.iter().map(String::as_str)).collect();
    let row = |&Overall { name, rank, win_rate, interval }| {
        let on_level = |level: &Report| {
            let played = level.bot(name).filter(|bot| bot.games > 0);
            played.map_or("-".into(), |bot| rate_text(bot.win_rate))
        };
        let rest = match rank {
            Some(_) => {
                let rates: Vec<_> = standings.levels.iter().map(on_level).collect();
                rate_cells(win_rate, interval) + &cells(&rates)
            }
            None => remark("played no game"),
        };
        name_cells(rank, name, &links[name]) + &rest
    };
    let note = "The mean of a bot's win rates on the levels. A level without games counts as 0%.";
    format!("<h2>Overall</h2>\n<p class=\"note\">{note}</p>\n")
        + &html::table(&titles, standings.overall.iter().map(row))
}

fn level_table(level: &Report, links: &BTreeMap<&str, String>) -> String {
    let bots = level.ranked();
    let rows = bots.iter().map(|bot| {
        let rest = match bot.games {
            0 => remark(&bot.absence().unwrap_or_default()),
            _ => rate_cells(bot.win_rate, bot.interval) + &html::counts(bot),
        };
        name_cells(bot.rank, bot.name, &links[bot.name]) + &rest
    });
    let mut section = element("h2", &html::level_name(level)) + &html::conditions(level);
    section += &html::table(&[RATE_TITLES, COUNT_TITLES].concat(), rows);
    let pairs: String =
        neighbours(&bots).iter().map(|pair| element("li", &pair.sentence())).collect();
    if !pairs.is_empty() {
        section += &format!(
            "<details><summary>Which neighbours differ</summary><ul>{pairs}</ul></details>\n"
        );
    }
    section
}

fn name_cells(rank: Option<usize>, name: &str, link: &str) -> String {
    let rank = rank.map_or("-".into(), |rank| rank.to_string());
    format!("<td>{rank}</td><td class=\"name\"><a href=\"{link}\">{}</a></td>", escape(name))
}

fn rate_cells(rate: f64, interval: [f64; 2]) -> String {
    let [rate_at, low, high] =
        [rate, interval[0], interval[1]].map(|at| format!("{:.1}%", 100.0 * at));
    let plot = format!(
        r#"<td><svg aria-hidden="true"><line class="axis" x2="100%" y1="50%" y2="50%"/><line x1="{low}" x2="{high}" y1="50%" y2="50%"/><circle cx="{rate_at}" cy="50%" r="4"/></svg></td>"#
    );
    cells(&[rate_text(rate), interval_text(interval)]) + &plot
}

/// A cell that fills the rest of its row.
fn remark(text: &str) -> String {
    format!("<td class=\"remark\" colspan=\"99\">{}</td>", escape(text))
}

//! A bot's own page. It names no other bot and needs no other file, so it can be sent to its author.

use std::collections::BTreeMap;

use anyhow::Result;

use super::html::{self, COUNT_TITLES, cells, element, escape};
use crate::arena::{Bot, Overall, Report, Standings, interval_text, rate_text, seed_word};
use crate::bot::Effort;
use crate::cli::review::{headline, page};
use crate::explain::{Wording, summary};
use crate::game::Game;
use crate::review::{Review, Verdict};

const LOSSES_SHOWN: usize = 3;

pub fn draw(overall: &Overall, standings: &Standings) -> Result<String> {
    let on_level = |level| Some((level, Report::bot(level, overall.name)?));
    let entries: Vec<_> = standings.levels.iter().filter_map(on_level).collect();
    let mut body = String::new();
    if let Some(rank) = overall.rank {
        let (count, rate) = (standings.overall.len(), rate_text(overall.win_rate));
        body += &element("p", &format!("Rank {rank} of {count}, with a mean win rate of {rate}."));
        let titles = [&["Level", "Rank", "Win rate", "95% interval"][..], &COUNT_TITLES].concat();
        let rows = entries.iter().filter_map(|(level, bot)| {
            let (name, rank) = (html::level_name(level), bot.rank?.to_string());
            let rates = [name, rank, rate_text(bot.win_rate), interval_text(bot.interval)];
            Some(cells(&rates) + &html::counts(bot))
        });
        body += &html::table(&titles, rows);
    }
    for (level, bot) in entries {
        body += &(element("h2", &html::level_name(level)) + &html::conditions(level));
        body += &problems(bot, level.salt);
        if let Some(review) = &bot.review {
            body += &element("p", &review.sentences().join(" "));
        }
        body += &losses(bot, level.salt)?;
    }
    Ok(html::page(overall.name, &body))
}

/// Failed starts, forfeits, games given up and refused commands, with the first examples of each.
fn problems(bot: &Bot, salt: Option<&str>) -> String {
    let mut section = String::new();
    section.extend(bot.absence().map(|absence| element("p", &format!("The bot {absence}"))));
    let details = bot.failure.map(|failure| failure.details());
    section.extend(details.filter(|text| !text.is_empty()).map(|text| element("pre", &text)));
    if bot.forfeits > 0 {
        section += &element("p", &format!("Forfeits: {}.", bot.forfeits_text()));
    }
    for examples in bot.totals.examples.evidence.values() {
        for (index, (&seed, evidence)) in examples.iter().enumerate() {
            let title = evidence.headline(&seed_word(salt, seed));
            section += &fold(&title, &element("pre", &evidence.details()), index == 0);
        }
    }
    section
}

struct Loss {
    seed: u64,
    game: Game,
    review: Review,
    /// Of the move that lost the game.
    verdict: Verdict,
}

fn losses(bot: &Bot, salt: Option<&str>) -> Result<String> {
    let mut section = String::new();
    for (index, Loss { seed, game, review, .. }) in most_instructive(bot).iter().enumerate() {
        let name = format!("seed {}", seed_word(salt, *seed));
        let viewer = escape(&page::draw(&name, &headline(game), "", game, review)?);
        let frame = format!("<iframe title=\"{}\" srcdoc=\"{viewer}\"></iframe>", escape(&name));
        let title = format!("Lost on {name}. {}", summary(game, review, Wording::default()));
        section += &fold(&title, &frame, index == 0);
    }
    Ok(section)
}

/// A mistake teaches more than bad luck does, a new kind of loss more than a repeat, and a short game
/// more than a long one.
fn most_instructive(bot: &Bot) -> Vec<Loss> {
    let mut scripts: BTreeMap<_, _> = bot.totals.examples.losses.iter().collect();
    scripts.extend(bot.totals.reviews.worst_games.iter().map(|bad| (&bad.seed, &bad.replay)));
    let reviewed = |(&seed, script): (&u64, &Vec<String>)| {
        let game = Game::restore(script.join("\n")).ok()?;
        let review = game.review(Effort::Strong).ok()?;
        let verdict = review.fatal_move(game.status())?.verdict();
        Some(Loss { seed, game, review, verdict })
    };
    let mut losses: Vec<_> = scripts.into_iter().filter_map(reviewed).collect();
    losses.sort_by_key(|loss| loss.game.moves());
    let (mut ordered, mut repeats): (Vec<Loss>, _) = (Vec::new(), Vec::new());
    for loss in losses {
        let is_repeat = ordered.iter().any(|earlier| earlier.verdict == loss.verdict);
        if is_repeat { repeats.push(loss) } else { ordered.push(loss) }
    }
    ordered.extend(repeats);
    ordered.sort_by_key(|loss| !loss.verdict.is_mistake());
    ordered.truncate(LOSSES_SHOWN);
    ordered
}

/// A part of the page that opens with a click on its title.
fn fold(title_text: &str, content: &str, is_open: bool) -> String {
    let open = if is_open { " open" } else { "" };
    format!("<details{open}>{}{content}</details>\n", element("summary", title_text))
}

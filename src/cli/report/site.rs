//! The files of `report --html`: `index.html`, and a page for each bot in `bots`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use askama::Template;
use rayon::prelude::*;

use crate::arena::{
    Bot, Overall, Rank, Standings, interval_text, neighbours, rate_text, time_text,
};
use crate::bot::Effort;
use crate::cli::console::warn;
use crate::cli::review::{headline, page};
use crate::explain::{Wording, summary};
use crate::files::PAGE;
use crate::game::Game;
use crate::review::{Review, Verdict};

const LOSSES_SHOWN: usize = 3;
/// In characters, so that a file's name stays under 255 bytes.
const LONGEST_NAME: usize = 60;

#[derive(Template)]
#[template(path = "leaderboard.html", config = "src/cli/askama.toml")]
struct Leaderboard<'a> {
    standings: &'a Standings<'a>,
    /// The path of each bot's page.
    links: &'a BTreeMap<&'a str, String>,
}

/// It names no other bot and needs no other file, so it can be sent to its author.
#[derive(Template)]
#[template(path = "bot.html", config = "src/cli/askama.toml")]
struct BotPage<'a> {
    standings: &'a Standings<'a>,
    overall: &'a Overall<'a>,
}

/// Returns the path of the leaderboard.
pub fn write(standings: &Standings, folder: &Path) -> Result<PathBuf> {
    let links = links(standings.overall.iter().map(|bot| bot.name).collect());
    let index = folder.join("index.html");
    PAGE.check(&index, &[])?;
    links.values().try_for_each(|link| PAGE.check(&folder.join(link), &[]))?;
    fs::create_dir_all(folder.join("bots"))
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    standings.overall.par_iter().try_for_each(|bot| {
        let page = BotPage { standings, overall: bot }.render()?;
        PAGE.write(&folder.join(&links[bot.name]), page.as_bytes()).map(drop)
    })?;
    // They may hold old grades, but they are not ours to delete.
    for entry in folder.join("bots").read_dir()? {
        let link = format!("bots/{}", entry?.file_name().display());
        if link.ends_with(".html") && !links.values().any(|ours| *ours == link) {
            warn(format_args!("{} is not part of this report", folder.join(link).display()));
        }
    }
    PAGE.write(&index, Leaderboard { standings, links: &links }.render()?.as_bytes())?;
    Ok(index)
}

/// The path of each bot's page, which is never that of another bot's name. Characters that some
/// file system refuses are written as in a URL.
fn links(names: BTreeSet<&str>) -> BTreeMap<&str, String> {
    let (mut links, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for (index, name) in names.into_iter().enumerate() {
        let escape = |c: char| match c.is_ascii_control() || r#"<>:"/\|?*%"#.contains(c) {
            true => format!("%{:02X}", c as u8),
            false => c.into(),
        };
        let mut stem: String = name.chars().take(LONGEST_NAME).map(escape).collect();
        // Some file systems ignore case.
        if !taken.insert(stem.to_lowercase()) || name.chars().count() > LONGEST_NAME {
            stem += &format!("%-{index}");
        }
        links.insert(name, format!("bots/{stem}.html"));
    }
    links
}

struct Loss {
    seed: u64,
    game: Game,
    review: Review,
    /// Of the move that lost the game.
    verdict: Verdict,
}

impl Loss {
    fn summary(&self) -> String {
        summary(&self.game, &self.review, Wording::default())
    }

    fn viewer(&self, name: &str) -> Result<String> {
        let wording = Wording::default();
        page::draw(name, &headline(&self.game, wording), "", &self.game, &self.review, wording)
    }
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

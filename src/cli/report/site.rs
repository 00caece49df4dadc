//! The files of `report --html`: `index.html`, and a page for each bot in `bots`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::{bot_page, leaderboard};
use crate::arena::Standings;
use crate::cli::console::warn;
use crate::files::PAGE;

/// Returns the path of the leaderboard.
pub fn write(standings: &Standings, folder: &Path) -> Result<PathBuf> {
    let links = links(standings.overall.iter().map(|bot| bot.name).collect());
    let index = folder.join("index.html");
    PAGE.check(&index, &[])?;
    links.values().try_for_each(|link| PAGE.check(&folder.join(link), &[]))?;
    fs::create_dir_all(folder.join("bots"))
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    standings.overall.par_iter().try_for_each(|bot| {
        let page = bot_page::draw(bot, standings)?;
        PAGE.write(&folder.join(&links[bot.name]), page.as_bytes()).map(drop)
    })?;
    // They may hold old grades, but they are not ours to delete.
    for entry in folder.join("bots").read_dir()? {
        let link = format!("bots/{}", entry?.file_name().display());
        if link.ends_with(".html") && !links.values().any(|ours| *ours == link) {
            warn(format_args!("{} is not part of this report", folder.join(link).display()));
        }
    }
    PAGE.write(&index, leaderboard::draw(standings, &links).as_bytes())?;
    Ok(index)
}

/// The path of each bot's page. Its name is safe in a link and on any file system, even one that
/// ignores case.
fn links(names: BTreeSet<&str>) -> BTreeMap<&str, String> {
    let (mut links, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for name in names {
        let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
        let stem: String = name.chars().take(50).map(safe).collect();
        let (mut unique, mut copies) = (stem.clone(), 1);
        while !taken.insert(unique.to_lowercase()) {
            copies += 1;
            unique = format!("{stem}-{copies}");
        }
        links.insert(name, format!("bots/{unique}.html"));
    }
    links
}

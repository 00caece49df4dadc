//! A tournament over one or more levels, such as beginner, intermediate and expert.

use std::collections::BTreeSet;

use super::figures::{Bot, Report, rank_among};
use crate::arena::results::Tally;

pub struct Standings<'a> {
    /// The smallest board first.
    pub levels: Vec<Report<'a>>,
    /// The best bot first, and those with no games last.
    pub overall: Vec<Overall<'a>>,
}

pub struct Overall<'a> {
    pub name: &'a str,
    pub rank: Option<usize>,
    /// The mean of its win rates. A level on which it has no games counts as 0.
    pub win_rate: f64,
    pub interval: [f64; 2],
}

impl<'a> Standings<'a> {
    pub fn new(tallies: &'a [Tally]) -> Self {
        let mut levels: Vec<_> = tallies.iter().map(Report::new).collect();
        levels.sort_by_key(|level| {
            let [width, height, mines] = level.size();
            (width.saturating_mul(height), mines)
        });
        let names: BTreeSet<_> =
            levels.iter().flat_map(|level| &level.bots).map(|bot| bot.name).collect();
        let mut overall: Vec<_> =
            names.into_iter().map(|name| Overall::new(name, &levels)).collect();
        let rates: Vec<_> = overall.iter().map(|bot| bot.win_rate).collect();
        for bot in &mut overall {
            let has_played = games_of(bot.name, &levels).next().is_some();
            bot.rank = has_played.then(|| rank_among(bot.win_rate, &rates));
        }
        overall.sort_by_key(|bot| bot.rank.unwrap_or(usize::MAX));
        Self { levels, overall }
    }
}

/// A bot's figures on each level on which it has games.
fn games_of<'a>(name: &str, levels: &'a [Report]) -> impl Iterator<Item = &'a Bot<'a>> {
    levels.iter().filter_map(move |level| level.bot(name)).filter(|bot| bot.games > 0)
}

impl<'a> Overall<'a> {
    fn new(name: &'a str, levels: &[Report]) -> Self {
        // The levels are independent, so the squares of their margins add up.
        let (mut sum, mut below, mut above) = (0.0, 0.0_f64, 0.0_f64);
        for Bot { win_rate, interval: [low, high], .. } in games_of(name, levels) {
            sum += win_rate;
            below = below.hypot(win_rate - low);
            above = above.hypot(high - win_rate);
        }
        let count = levels.len() as f64;
        let interval = [(sum - below) / count, (sum + above) / count];
        Self { name, rank: None, win_rate: sum / count, interval }
    }
}

impl<'a> Report<'a> {
    pub fn bot(&self, name: &str) -> Option<&Bot<'a>> {
        self.bots.iter().find(|bot| bot.name == name)
    }

    /// The width, the height and the number of mines, with which the rules begin.
    pub fn size(&self) -> [usize; 3] {
        let mut words = self.game.split(' ');
        std::array::from_fn(|_| words.next().and_then(|word| word.parse().ok()).unwrap_or(0))
    }
}

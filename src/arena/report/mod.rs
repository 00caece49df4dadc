//! What a match showed, on one level or over several. It serialises as the JSON report.

mod text;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::results::{
    BadGame, BadMove, BotTally, Evidence, MILLION, ReviewSummary, Tally, is_zero,
};
use super::statistics::{Moments, Sprt, is_too_lucky, more_games_to_show, wilson};
use crate::deal::Setup;
use crate::protocol::PRESETS;

pub use text::{interval_text, rate_text, time_text};

#[derive(Serialize)]
pub struct Report<'a> {
    /// In the order in which they were entered.
    pub bots: Vec<Bot<'a>>,
    /// There are many, so they are worked out only for JSON.
    pairs: Vec<Pair<'a>>,
    pub game: &'a str,
    pub salt: Option<&'a str>,
    pub seeds: Vec<String>,
    /// `on` or `off`.
    pub luck: &'static str,
    pub allow: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_time: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sprt: Option<Sprt>,
}

#[derive(Serialize)]
pub struct Bot<'a> {
    #[serde(skip)]
    pub totals: &'a BotTally,
    pub name: &'a str,
    /// A bot that has no games, or is too lucky, has none.
    pub rank: Option<Rank>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub too_lucky: bool,
    pub games: u64,
    /// With luck off, this is the win rate times the number of games.
    pub wins: u64,
    pub forfeits: u64,
    pub forfeits_by_cause: &'a BTreeMap<String, u64>,
    pub gave_up: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
    moves: u128,
    /// Measured in the processor time of the bot and the referee together.
    pub games_per_second: f64,
    /// The bot's own time, as `--game-time` counts it.
    pub mean_seconds: Option<f64>,
    pub slowest_seconds: Option<f64>,
    #[serde(skip_serializing_if = "is_zero")]
    pub unplayed: u64,
    /// Why it has unplayed boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<&'a Evidence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<ReviewReport<'a>>,
}

/// Why a bot loses.
#[derive(Serialize)]
pub struct ReviewReport<'a> {
    pub games: u64,
    pub guesses: u64,
    pub needless_guesses: u64,
    pub extra_risk: f64,
    pub worst: &'a [BadGame],
    #[serde(skip_serializing_if = "is_zero")]
    pub unjudged: u64,
    /// The unit of these three maps is one game.
    pub losses_by_verdict: BTreeMap<&'a str, f64>,
    pub losses_by_stage: BTreeMap<&'a str, f64>,
    pub given_away_by_stage: BTreeMap<&'a str, f64>,
    pub costliest: &'a [BadMove],
}

#[derive(Serialize)]
pub struct Pair<'a> {
    pub first: &'a str,
    pub second: &'a str,
    pub games: u64,
    /// The boards that only this bot won. With luck off, the sum of its leads where it was ahead.
    pub only_first: u64,
    pub only_second: u64,
    pub difference: f64,
    pub interval: [f64; 2],
    /// `None` if the interval includes 0.
    pub better: Option<&'a str>,
    /// If neither is better, about how many more games would show a difference of this size.
    pub more_games_needed: Option<u64>,
}

impl<'a> Report<'a> {
    pub fn new(tally: &'a Tally) -> Self {
        let (header, has_luck) = (&tally.header, tally.header.has_luck());
        let mut bots: Vec<_> = tally.bots.iter().map(|totals| Bot::new(totals, has_luck)).collect();
        let ranks = Rank::all(bots.iter().map(|bot| bot.grade()).collect());
        bots.iter_mut().zip(ranks).for_each(|(bot, rank)| bot.rank = rank);
        Self {
            bots,
            pairs: Vec::new(),
            game: &header.game,
            salt: header.salt.as_deref(),
            seeds: tally.seed_ranges().iter().map(|range| format!("{range:?}")).collect(),
            luck: if has_luck { "on" } else { "off" },
            allow: &header.allow,
            game_time: header.game_time,
            sprt: tally.sequential_test(),
        }
    }

    pub fn into_json(mut self) -> serde_json::Result<String> {
        let played: Vec<_> = self.bots.iter().filter(|bot| bot.rank.is_some()).collect();
        for (index, first) in played.iter().enumerate() {
            self.pairs.extend(played[index + 1..].iter().map(|second| Pair::new(first, second)));
        }
        serde_json::to_string(&self)
    }

    /// The best bot first, and those with no rank last.
    pub fn ranked(&self) -> Vec<&Bot<'a>> {
        let mut bots: Vec<_> = self.bots.iter().collect();
        bots.sort_by_key(|bot| Rank::order(bot.rank));
        bots
    }
}

/// The places, from 1, of the bots that have one win rate. In JSON it is the first of them.
#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
pub struct Rank {
    pub first: usize,
    #[serde(skip)]
    pub last: usize,
}

impl Rank {
    fn all(rates: Vec<Option<f64>>) -> Vec<Option<Self>> {
        let rank = |rate: f64| Self {
            first: 1 + rates.iter().flatten().filter(|&&other| other > rate).count(),
            last: rates.iter().flatten().filter(|&&other| other >= rate).count(),
        };
        rates.iter().map(|rate| rate.map(rank)).collect()
    }

    fn order(rank: Option<Self>) -> usize {
        rank.map_or(usize::MAX, |rank| rank.first)
    }

    /// Such as "3", or "2-5" for a shared rank.
    pub fn text(rank: &Option<Self>) -> String {
        match *rank {
            None => "-".into(),
            Some(Self { first, last }) if first == last => first.to_string(),
            Some(Self { first, last }) => format!("{first}-{last}"),
        }
    }
}

/// Compares each of these bots with the next, if both have a rank.
pub fn neighbours<'a>(bots: &[&Bot<'a>]) -> Vec<Pair<'a>> {
    let played = bots.windows(2).filter(|pair| pair.iter().all(|bot| bot.rank.is_some()));
    played.map(|pair| Pair::new(pair[0], pair[1])).collect()
}

impl<'a> Bot<'a> {
    /// Its win rate, if that earns a rank.
    pub fn grade(&self) -> Option<f64> {
        (self.games > 0 && !self.too_lucky).then_some(self.win_rate)
    }

    fn new(totals: &'a BotTally, has_luck: bool) -> Self {
        let BotTally { games, wins, times, .. } = *totals;
        let seconds = |nanoseconds: f64| (times.games > 0).then_some(nanoseconds / 1e9);
        let (win_rate, interval) = if has_luck {
            (wins as f64 / games.max(1) as f64, wilson(wins, games))
        } else {
            // The boards that no bot played have no scores, but a bot may have lost them.
            let lost_alone = if totals.missed > 0 { totals.unplayed() } else { 0 };
            let (scores, share) = (totals.scores(), 1.0 - lost_alone as f64 / games.max(1) as f64);
            (share * scores.mean.clamp(0.0, 1.0), scores.rate_interval().map(|end| share * end))
        };
        Self {
            totals,
            name: &totals.name,
            rank: None,
            too_lucky: is_too_lucky(
                totals.risk_survived_ppm as f64 / MILLION,
                totals.mines_guessed,
            ),
            games,
            wins: (win_rate * games as f64).round() as u64,
            forfeits: totals.forfeits.values().sum(),
            forfeits_by_cause: &totals.forfeits,
            gave_up: totals.gave_up,
            win_rate,
            interval,
            moves: totals.moves,
            games_per_second: (games - totals.missed) as f64 * 1e9
                / totals.nanoseconds.max(1) as f64,
            mean_seconds: seconds(times.total as f64 / times.games as f64),
            slowest_seconds: seconds(times.slowest as f64),
            unplayed: totals.missed.max(totals.unplayed()),
            failure: totals.failure(),
            review: (totals.reviews.games > 0).then(|| ReviewReport::new(&totals.reviews)),
        }
    }
}

impl<'a> ReviewReport<'a> {
    fn new(summary: &'a ReviewSummary) -> Self {
        let total = &summary.total;
        let in_games = |sums: &'a BTreeMap<String, u64>| -> BTreeMap<_, _> {
            sums.iter().map(|(key, &sum)| (key.as_str(), sum as f64 / MILLION)).collect()
        };
        // The cost of each move is an estimate, and their sum can come to more games than were lost.
        let losses_by_stage = in_games(&total.losses_by_stage_ppm);
        let mut given_away_by_stage = in_games(&total.given_away_ppm);
        let scale =
            losses_by_stage.values().sum::<f64>() / given_away_by_stage.values().sum::<f64>();
        for games in given_away_by_stage.values_mut() {
            *games *= scale.min(1.0);
        }
        Self {
            games: summary.games,
            guesses: total.guesses,
            needless_guesses: total.needless_guesses,
            extra_risk: total.extra_risk_ppm as f64 / MILLION,
            worst: &summary.worst_games,
            unjudged: total.unjudged,
            losses_by_verdict: in_games(&total.losses_by_verdict_ppm),
            losses_by_stage,
            given_away_by_stage,
            costliest: &summary.costliest_moves,
        }
    }
}

impl<'a> Pair<'a> {
    fn new(first: &Bot<'a>, second: &Bot<'a>) -> Self {
        let mut moments = Moments::default();
        let (mut first_ahead, mut second_ahead) = (0.0, 0.0);
        for (ours, theirs) in first.totals.paired_results(second.totals) {
            moments.add(ours, theirs);
            let lead = f64::from(ours.score - theirs.score);
            first_ahead += f64::max(lead, 0.0);
            second_ahead += f64::max(-lead, 0.0);
        }
        let (games, lead) = (moments.games, moments.lead());
        let [low, high] = lead.lead_interval();
        let (better, more_games_needed) = if low > 0.0 {
            (Some(first.name), None)
        } else if high < 0.0 {
            (Some(second.name), None)
        } else {
            (None, more_games_to_show(lead.mean, lead.lead_variance(), games))
        };
        Self {
            first: first.name,
            second: second.name,
            games,
            only_first: first_ahead.round() as u64,
            only_second: second_ahead.round() as u64,
            difference: lead.mean,
            interval: [low, high],
            better,
            more_games_needed,
        }
    }
}

pub struct Standings<'a> {
    /// The smallest board first.
    pub levels: Vec<Report<'a>>,
    /// The best bot first, and those with no rank last.
    pub overall: Vec<Overall<'a>>,
}

pub struct Overall<'a> {
    pub name: &'a str,
    pub rank: Option<Rank>,
    pub too_lucky: bool,
    pub forfeits: u64,
    /// The mean of its win rates. A level on which it has no games counts as 0.
    pub win_rate: f64,
    pub interval: [f64; 2],
}

impl<'a> Standings<'a> {
    /// The gravest problem of a bot on each level that has one, with the level's name.
    pub fn problems(&self, name: &str) -> String {
        let problem = |level: &Report| {
            Some(format!("{}: {}", level.name(), level.bot(name)?.problems().first()?))
        };
        Vec::from_iter(self.levels.iter().filter_map(problem)).join(" ")
    }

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
        let has_played = |bot: &Overall| games_of(bot.name, &levels).next().is_some();
        let grade = |bot: &Overall| (has_played(bot) && !bot.too_lucky).then_some(bot.win_rate);
        let ranks = Rank::all(overall.iter().map(grade).collect());
        overall.iter_mut().zip(ranks).for_each(|(bot, rank)| bot.rank = rank);
        overall.sort_by_key(|bot| Rank::order(bot.rank));
        Self { levels, overall }
    }
}

/// A bot's figures on each level on which it has games.
fn games_of<'a>(name: &str, levels: &'a [Report]) -> impl Iterator<Item = &'a Bot<'a>> {
    levels.iter().filter_map(move |level| level.played_by(name))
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
        let too_lucky = games_of(name, levels).any(|bot| bot.too_lucky);
        let forfeits = games_of(name, levels).map(|bot| bot.forfeits).sum();
        Self { name, rank: None, too_lucky, forfeits, win_rate: sum / count, interval }
    }
}

impl<'a> Report<'a> {
    pub fn bot(&self, name: &str) -> Option<&Bot<'a>> {
        self.bots.iter().find(|bot| bot.name == name)
    }

    pub fn played_by(&self, name: &str) -> Option<&Bot<'a>> {
        self.bot(name).filter(|bot| bot.games > 0)
    }

    /// Such as "expert", or "20x20 with 50 mines first=zero".
    pub fn name(&self) -> String {
        let [width, height, mines] = self.size();
        let plain = Setup::new(width, height, mines);
        let size = match PRESETS.iter().find(|(_, preset)| *preset == plain) {
            Some((name, _)) => name.to_string(),
            None => format!("{width}x{height} with {mines} mines"),
        };
        // Only the rules that differ from the usual ones are named.
        let usual = plain.to_string();
        let is_unusual =
            |rule: &&str| rule.contains('=') && !usual.split(' ').any(|word| word == *rule);
        self.game.split(' ').filter(is_unusual).fold(size, |name, rule| format!("{name} {rule}"))
    }

    /// The width, the height and the number of mines, with which the rules begin.
    pub fn size(&self) -> [usize; 3] {
        let mut words = self.game.split(' ');
        std::array::from_fn(|_| words.next().and_then(|word| word.parse().ok()).unwrap_or(0))
    }
}

//! What a match showed, as JSON and as a table.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::review::{RISK_UNITS, is_zero};
use super::statistics::{paired, wilson};
use super::tally::{Score, Tally};
use crate::process::cpu_time;
use crate::protocol::condense;

#[derive(Serialize)]
pub struct Report<'a> {
    bots: Vec<Bot<'a>>,
    pairs: Vec<Pair<'a>>,
    game: &'a str,
    salt: Option<&'a str>,
    seeds: Vec<String>,
}

#[derive(Serialize)]
struct Bot<'a> {
    name: &'a str,
    games: u64,
    wins: u64,
    forfeits: u64,
    forfeits_by_cause: &'a BTreeMap<String, u64>,
    win_rate: f64,
    interval: [f64; 2],
    moves: u128,
    /// By processor time, the bot's and the referee's.
    games_per_second: f64,
    #[serde(skip_serializing_if = "is_zero")]
    unplayed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Review<'a>>,
}

#[derive(Serialize)]
struct Review<'a> {
    games: u64,
    guesses: u64,
    needless_guesses: u64,
    extra_risk: f64,
    worst: Vec<BadGame<'a>>,
    #[serde(skip_serializing_if = "is_zero")]
    unjudged: u64,
}

#[derive(Serialize)]
struct BadGame<'a> {
    seed: u64,
    needless_guesses: u64,
    extra_risk: f64,
    replay: &'a [String],
}

#[derive(Serialize)]
struct Pair<'a> {
    first: &'a str,
    second: &'a str,
    games: u64,
    only_first: u64,
    only_second: u64,
    difference: f64,
    interval: [f64; 2],
    /// `None` if the interval includes 0.
    better: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub fn new(tally: &'a Tally) -> Self {
        let bots = &tally.bots;
        let pairs = (0..bots.len())
            .flat_map(|a| (a + 1..bots.len()).map(move |b| Pair::new(&bots[a], &bots[b])));
        Self {
            bots: bots.iter().map(Bot::new).collect(),
            pairs: pairs.collect(),
            game: &tally.header.game,
            salt: tally.header.salt.as_deref(),
            seeds: tally.seed_ranges().iter().map(|range| format!("{range:?}")).collect(),
        }
    }
}

impl<'a> Bot<'a> {
    fn new(score: &'a Score) -> Self {
        let worst = score.worst.iter().map(|(seed, review)| BadGame {
            seed: *seed,
            needless_guesses: review.needless_guesses,
            extra_risk: review.extra_risk_ppm as f64 / RISK_UNITS,
            replay: &review.replay,
        });
        Self {
            name: &score.name,
            games: score.games,
            wins: score.wins,
            forfeits: score.forfeits.values().sum(),
            forfeits_by_cause: &score.forfeits,
            win_rate: score.wins as f64 / score.games.max(1) as f64,
            interval: wilson(score.wins, score.games),
            moves: score.moves,
            games_per_second: score.games as f64 * 1e9 / score.nanoseconds.max(1) as f64,
            unplayed: score.unplayed,
            review: (score.reviewed > 0).then(|| Review {
                games: score.reviewed,
                guesses: score.review.guesses,
                needless_guesses: score.review.needless_guesses,
                extra_risk: score.review.extra_risk_ppm as f64 / RISK_UNITS,
                worst: worst.collect(),
                unjudged: score.review.unjudged,
            }),
        }
    }
}

impl<'a> Pair<'a> {
    fn new(first: &'a Score, second: &'a Score) -> Self {
        let [games, only_first, only_second] = first.against(second);
        let (first, second) = (first.name.as_str(), second.name.as_str());
        let interval @ [low, high] = paired(only_first, only_second, games);
        let difference = (only_first as f64 - only_second as f64) / games.max(1) as f64;
        let better = (low > 0.0).then_some(first).or((high < 0.0).then_some(second));
        Self { first, second, games, only_first, only_second, difference, interval, better }
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "Game:  {}", self.game)?;
        let salt = self.salt.map_or(String::new(), |salt| format!(" with salt {salt}"));
        writeln!(f, "Seeds: {}{salt}\n", self.seeds.join(", "))?;
        let width =
            self.bots.iter().map(|bot| bot.name.chars().count()).fold(3, usize::max).min(200);
        writeln!(
            f,
            "{:width$}      games       wins  win rate      95% interval  forfeits {:>15}",
            "bot",
            if cpu_time::IS_MEASURED { "games/s a core" } else { "games/s a job" }
        )?;
        for Bot { name, games, wins, forfeits, win_rate, interval, games_per_second, .. } in
            &self.bots
        {
            let [rate, low, high] =
                [*win_rate, interval[0], interval[1]].map(|share| 100.0 * share);
            let interval = format!("{low:.2} to {high:.2}");
            writeln!(
                f,
                "{name:width$} {games:>10} {wins:>10} {rate:>8.2}% {interval:>17} {forfeits:>9} {games_per_second:>15.1}"
            )?;
        }
        for bot in self.bots.iter().filter(|bot| bot.forfeits > 0) {
            let causes: Vec<_> = bot
                .forfeits_by_cause
                .iter()
                .map(|(cause, count)| format!("{count} {cause}"))
                .collect();
            writeln!(f, "\nForfeits of {}: {}", bot.name, causes.join(", "))?;
        }
        for Bot { name, unplayed, .. } in self.bots.iter().filter(|bot| bot.unplayed > 0) {
            writeln!(
                f,
                "\n{name} could not be started for {unplayed} boards, which are left out."
            )?;
        }
        self.pairs.iter().try_for_each(|pair| write!(f, "\n{pair}"))?;
        let mut reviews = self.bots.iter().filter_map(|bot| Some((bot.name, bot.review.as_ref()?)));
        reviews.try_for_each(|(name, review)| write!(f, "\nReview of {name}\n{review}"))
    }
}

impl Display for Pair<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { first, second, games, only_first, only_second, .. } = self;
        let [lead, low, high] =
            [self.difference, self.interval[0], self.interval[1]].map(|share| 100.0 * share);
        writeln!(f, "{first} against {second}, on {games} boards")?;
        writeln!(f, "  Only the first won {only_first}, and only the second {only_second}.")?;
        writeln!(f, "  Difference: {lead:+.2} points (95% interval {low:+.2} to {high:+.2}).")?;
        match self.better {
            Some(better) => writeln!(f, "  {better} is better."),
            None => writeln!(f, "  No difference is shown: more games would narrow the interval."),
        }
    }
}

impl Display for Review<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { games, guesses, needless_guesses, extra_risk, .. } = self;
        writeln!(
            f,
            "  {guesses} guesses in {games} games, {needless_guesses} of them while a cell was provably safe."
        )?;
        writeln!(
            f,
            "  Risk beyond the safest cell: {:.2} points a game.",
            100.0 * extra_risk / *games as f64
        )?;
        if self.unjudged > 0 {
            writeln!(
                f,
                "  {} moves are left out: their positions were too hard to count.",
                self.unjudged
            )?;
        }
        for BadGame { seed, extra_risk, replay, .. } in &self.worst {
            writeln!(
                f,
                "  Seed {seed} took {:.1} points of extra risk. To replay it:",
                100.0 * extra_risk
            )?;
            let lines = condense(replay);
            let quoted = shlex::try_join(lines.iter().map(String::as_str)).unwrap_or_default();
            writeln!(f, "    printf '%s\\n' {quoted} | minewire")?;
        }
        Ok(())
    }
}

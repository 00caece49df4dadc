//! A report for people.

use std::collections::BTreeMap;
use std::fmt::{Display, Formatter, Result};

use unicode_width::UnicodeWidthStr;

use super::{Bot, Pair, Rank, Report, ReviewReport, neighbours};
use crate::arena::results::{
    BadGame, BadMove, CostlyMove, MILLION, in_words, seed_word, with_full_stop,
};
use crate::arena::statistics::{Hypotheses, Side, Sprt};
use crate::board::Position;
use crate::explain::{Language, plural};
use crate::formats::{close_up, percent};
use crate::keyword::Keyword;
use crate::notation::Point;
use crate::process::cpu_time;
use crate::review::{Stage, Verdict};

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(f, "Game:  {}", self.game)?;
        let salt = self.salt.map_or(String::new(), |salt| format!(" with salt {salt}"));
        let seeds = if self.seeds.is_empty() { "none".into() } else { self.seeds.join(", ") };
        writeln!(f, "Seeds: {seeds}{salt}")?;
        if self.luck == "off" {
            writeln!(f, "Luck:  off")?;
        }
        if !self.allow.is_empty() {
            writeln!(f, "Allow: {}", self.allow.join(", "))?;
        }
        if let Some(seconds) = self.game_time {
            writeln!(f, "Time:  {seconds} s for each game")?;
        }
        // One or two bots keep their order, and get a fuller account.
        let is_ranked = self.bots.len() > 2;
        let bots = if is_ranked { self.ranked() } else { self.bots.iter().collect() };
        let played = Vec::from_iter(bots.iter().copied().filter(|bot| bot.games > 0));
        if !played.is_empty() {
            write_table(f, &played, is_ranked)?;
        }
        match &neighbours(&played)[..] {
            [] => {}
            [pair] if !is_ranked => self.write_pair(f, pair)?,
            pairs => {
                writeln!(f, "\nEach bot against the next, on the boards that both played:")?;
                pairs.iter().try_for_each(|pair| writeln!(f, "  {}", pair.sentence()))?;
            }
        }
        for bot in bots.iter().filter(|bot| !bot.problems().is_empty()) {
            writeln!(f, "\n{}: {}", bot.name, bot.problems().join(" "))?;
        }
        for bot in played {
            if let Some(review) = &bot.review {
                writeln!(f, "\nReview of {}", bot.name)?;
                review.sentences().iter().try_for_each(|sentence| writeln!(f, "  {sentence}"))?;
                if !is_ranked {
                    review.write_examples(f, self.salt)?;
                }
            }
        }
        Ok(())
    }
}

fn write_table(f: &mut Formatter, bots: &[&Bot], is_ranked: bool) -> Result {
    let speed = if cpu_time::IS_MEASURED { "games/s a core" } else { "games/s a job" };
    let titles =
        ["games", "wins", "win rate", "95% interval", "forfeits", "gave up", "time a game", speed];
    let mut rows = vec![("rank".to_string(), "bot", titles.map(String::from))];
    for bot in bots {
        let cells = [
            bot.games.to_string(),
            bot.wins.to_string(),
            rate_text(bot.win_rate),
            interval_text(bot.interval),
            bot.forfeits.to_string(),
            bot.gave_up.to_string(),
            time_text(bot.mean_seconds),
            format!("{:.1}", bot.games_per_second),
        ];
        rows.push((Rank::text(&bot.rank), bot.name, cells));
    }
    let longest_name = rows.iter().map(|(_, name, _)| name.width()).max();
    let name_width = longest_name.unwrap_or(0).min(200);
    // The speed in processor time helps to tune a bot, but in a ranking it is easily taken for the time.
    let columns = titles.len() - usize::from(is_ranked);
    writeln!(f)?;
    for (rank, name, cells) in &rows {
        if is_ranked {
            write!(f, "{rank:>4}  ")?;
        }
        write!(f, "{name}{}", " ".repeat(name_width.saturating_sub(name.width())))?;
        for (column, cell) in cells[..columns].iter().enumerate() {
            let width = rows.iter().map(|(.., cells)| cells[column].len()).max().unwrap_or(0);
            write!(f, "  {cell:>width$}")?;
        }
        writeln!(f)?;
    }
    Ok(())
}

pub fn rate_text(rate: f64) -> String {
    format!("{:.2}%", 100.0 * rate)
}

pub fn interval_text([low, high]: [f64; 2]) -> String {
    format!("{:.2} to {:.2}", 100.0 * low, 100.0 * high)
}

pub fn time_text(seconds: Option<f64>) -> String {
    match seconds {
        None => "-".into(),
        Some(seconds @ 1.0..) => format!("{seconds:.2} s"),
        Some(seconds) => format!("{:.2} ms", 1000.0 * seconds),
    }
}

impl Bot<'_> {
    /// A sentence or two for each thing that went wrong, the gravest first.
    pub fn problems(&self) -> Vec<String> {
        let mut problems = Vec::from_iter(self.too_lucky.then(|| self.accusation()));
        problems.extend(self.absence());
        for (cause, count) in self.forfeit_causes() {
            let games = plural(count as usize, "game, and so lost it", "games, and so lost them");
            problems.push(format!("It {cause} in {count} {games}."));
        }
        problems
    }

    /// The commonest first.
    pub fn forfeit_causes(&self) -> Vec<(&str, u64)> {
        let causes = self.forfeits_by_cause.iter().map(|(cause, &count)| (in_words(cause), count));
        let mut causes = Vec::from_iter(causes);
        causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        causes
    }

    fn accusation(&self) -> String {
        let (hit, due) =
            (self.totals.mines_guessed, self.totals.risk_survived_ppm as f64 / MILLION);
        format!(
            "It is too lucky to have a rank, and must have known where the mines were. \
             Mines hit by its guesses: {hit}. Such guesses hit about {due:.0} on average."
        )
    }

    /// Why it missed some boards or all of them.
    fn absence(&self) -> Option<String> {
        let what = match (self.unplayed, self.totals.missed) {
            _ if self.games == self.totals.missed => "It played no game".into(),
            (0, _) => return None,
            (boards, 0) => format!("It did not play {boards} of the boards, which are left out"),
            (boards, _) => format!("It did not play {boards} of the boards, and so lost them"),
        };
        let Some(failure) = self.failure else { return Some(what + ".") };
        // The last line of a crash most often names its cause.
        let last_words = failure.stderr.lines().last().map(|line| format!(" ({})", line.trim()));
        let (reason, last_words) = (&failure.reason, last_words.unwrap_or_default());
        Some(with_full_stop(&format!("{what}: {reason}{last_words}")))
    }
}

impl Pair<'_> {
    /// Whether the two differ, in one line.
    pub fn sentence(&self) -> String {
        let Self { first, second, .. } = self;
        let verdict = match self.better {
            _ if self.games == 0 => {
                return format!("{first} and {second} have no board in common.");
            }
            Some(better) if better == *first => format!("{first} is better than {second}"),
            Some(_) => format!("{first} is worse than {second}"),
            None => format!("{first} and {second} are too close to tell apart"),
        };
        format!("{verdict}: {}.", self.lead_text())
    }

    fn lead_text(&self) -> String {
        let (lead, [low, high]) = (100.0 * self.difference, self.interval.map(|end| 100.0 * end));
        format!("{lead:+.2} points (95% interval {low:+.2} to {high:+.2})")
    }
}

impl Report<'_> {
    fn write_pair(&self, f: &mut Formatter, pair: &Pair) -> Result {
        let Pair { first, second, games, only_first, only_second, .. } = pair;
        if *games == 0 {
            return writeln!(f, "\n{}", pair.sentence());
        }
        writeln!(f, "\n{first} against {second}, on {games} boards")?;
        if self.luck == "on" {
            writeln!(f, "  Only the first won {only_first}, and only the second {only_second}.")?;
        }
        writeln!(f, "  Difference: {}.", pair.lead_text())?;
        if let Some(test) = &self.sprt {
            return writeln!(f, "  The sequential test {}.", describe_test(test, first));
        }
        if let Some(better) = pair.better {
            return writeln!(f, "  {better} is better.");
        }
        write!(f, "  No difference is shown.")?;
        if let Some(more) = pair.more_games_needed {
            let shortcut = if self.luck == "on" { ", or far fewer with --luck off" } else { "" };
            write!(f, " One of this size needs about {more} more games{shortcut}.")?;
        }
        writeln!(f)
    }
}

fn describe_test(test: &Sprt, first: &str) -> String {
    let (Hypotheses { low, high }, games) = (test.hypotheses, test.games);
    let points = |lead: f64| format!("{lead} point{}", if lead.abs() == 1.0 { "" } else { "s" });
    let verdict = match test.verdict {
        Some(Side::High) if low == 0.0 => "is better".into(),
        Some(Side::High) => format!("leads by more than {}", points(low)),
        Some(Side::Low) if high == 0.0 => "is worse".into(),
        Some(Side::Low) => format!("does not lead by {}", points(high)),
        None => return format!("is undecided after {games} boards ({test}): give it more seeds"),
    };
    format!("decided after {games} boards: {first} {verdict}")
}

impl ReviewReport<'_> {
    pub fn sentences(&self) -> Vec<String> {
        let Self { games, guesses, needless_guesses, unjudged, .. } = *self;
        let mut sentences = vec![format!(
            "Games: {games}. Guesses: {guesses}. Guesses while a cell was provably safe: {needless_guesses}."
        )];
        if !self.losses_by_verdict.is_empty() {
            let lost = self.losses_by_verdict.values().sum::<f64>().round();
            let verdicts = list::<Verdict>(&self.losses_by_verdict, lost, "");
            sentences.push(format!("Games lost: {lost}. By the move that lost them: {verdicts}."));
            let stages = list::<Stage>(&self.losses_by_stage, lost, "");
            sentences.push(format!("By the stage of the game: {stages}."));
        }
        // Its total is too rough an estimate to state, unless there are very many games.
        if !self.given_away_by_stage.is_empty() {
            let stages = list::<Stage>(&self.given_away_by_stage, 100.0, "%");
            sentences.push(format!("Where better moves would help most: {stages}."));
        }
        if unjudged > 0 {
            sentences.push(format!("Moves that were too hard to judge: {unjudged}."));
        }
        sentences
    }

    /// The costliest moves, each with its explanation.
    pub(super) fn write_examples(&self, f: &mut Formatter, salt: Option<&str>) -> Result {
        for BadMove { seed, costly } in self.costliest {
            write_move(f, &seed_word(salt, *seed), costly)?;
        }
        // Results file 1 need not have verdicts on moves, and then the worst games are shown.
        if self.losses_by_verdict.is_empty() {
            for BadGame { seed, replay, .. } in self.worst {
                let seed = seed_word(salt, *seed);
                let quoted = shlex::try_join(replay.iter().map(String::as_str)).unwrap_or_default();
                writeln!(f, "  Seed {seed} took more risk than it had to. To replay it:")?;
                writeln!(f, "    printf '%s\\n' {quoted} | minewire")?;
            }
        }
        Ok(())
    }
}

/// Such as "good guess 31, needless guess 4". The amounts are scaled and rounded so that they add up to `total`.
fn list<K: Keyword>(amounts: &BTreeMap<&str, f64>, total: f64, unit: &str) -> String {
    let scale = total / amounts.values().sum::<f64>();
    let (mut parts, mut sum) = (Vec::new(), 0.0_f64);
    for key in K::ALL.iter().map(|variant| variant.word()).chain(["other"]) {
        let before = sum.round();
        sum += scale * amounts.get(key).unwrap_or(&0.0);
        let name = match key {
            "other" => "no move (such as a forfeit)",
            "forced" => "unavoidable 50/50",
            _ => key,
        };
        if let amount @ 1.0.. = sum.round() - before {
            parts.push(format!("{} {amount}{unit}", name.replace('_', " ")));
        }
    }
    parts.join(", ")
}

fn write_move(f: &mut Formatter, seed: &str, costly: &CostlyMove) -> Result {
    let CostlyMove { number, action, x, y, verdict, best, .. } = costly;
    let (kind, share) = (verdict.replace('_', " "), percent(costly.share_lost));
    write!(f, "\n  Seed {seed}, move {number}: {action} {x} {y} was a {kind}, ")?;
    writeln!(f, "and gave away {share} of the chance of winning. A better move was {best:?}.")?;
    // A needless guess is explained by the safe cell, and a chord's own cell is already open.
    let is_own_reason = action == "reveal" && verdict != Verdict::NeedlessGuess.word();
    let cell = if is_own_reason { (*x, *y) } else { *best };
    let why = explain(costly, cell).unwrap_or_else(|error| error.to_string());
    why.lines().try_for_each(|line| writeln!(f, "    {line}"))
}

/// The part of the board that matters, and then a line for each step of the explanation.
fn explain(costly: &CostlyMove, cell: Point) -> crate::error::Result<String> {
    let position = Position::parse(&costly.position, costly.mines)?;
    let explanation = position.explain(Some(cell), Language::English)?;
    let (mut marked, mut lines) = (vec![(costly.x, costly.y), costly.best], Vec::new());
    for step in explanation.steps() {
        marked.extend(step.clues());
        lines.push(step.text());
    }
    if lines.is_empty() {
        lines.push(explanation.text());
    }
    Ok(format!("{}\n{}", close_up(&position, cell, &marked), lines.join("\n")))
}

//! A report for people.

use std::fmt::{Display, Formatter, Result};

use super::figures::{Bot, Pair, Report, neighbours};
use crate::arena::results::with_full_stop;
use crate::arena::statistics::{Hypotheses, Side, Sprt};
use crate::process::cpu_time;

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
        let (played, absent): (Vec<&Bot>, Vec<&Bot>) = bots.iter().partition(|bot| bot.games > 0);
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
        let problems: Vec<_> = played.iter().chain(&absent).flat_map(|bot| problems(bot)).collect();
        if !problems.is_empty() {
            writeln!(f, "\n{}", problems.join("\n"))?;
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
        rows.push((bot.rank.unwrap_or_default().to_string(), bot.name, cells));
    }
    let longest_name = rows.iter().map(|(_, name, _)| name.chars().count()).max();
    let name_width = longest_name.unwrap_or(0).min(200);
    // The speed in processor time helps to tune a bot, but in a ranking it is easily taken for the time.
    let columns = titles.len() - usize::from(is_ranked);
    writeln!(f)?;
    for (rank, name, cells) in &rows {
        if is_ranked {
            write!(f, "{rank:>4}  ")?;
        }
        write!(f, "{name:name_width$}")?;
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

/// A line for a bot's forfeits, and one for the boards that it did not play.
fn problems(bot: &Bot) -> Vec<String> {
    let (name, mut lines) = (bot.name, Vec::new());
    if bot.forfeits > 0 {
        lines.push(format!("Forfeits of {name}: {}", bot.forfeits_text()));
    }
    lines.extend(bot.absence().map(|absence| format!("{name} {absence}")));
    lines
}

impl Bot<'_> {
    pub fn forfeits_text(&self) -> String {
        let describe = |(cause, count)| format!("{count} {cause}");
        self.forfeits_by_cause.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    /// Why it missed some boards or all of them, in words that can follow its name.
    pub fn absence(&self) -> Option<String> {
        let Some(failure) = self.failure else {
            return (self.games == 0).then(|| "played no game.".into());
        };
        let what = match self.games {
            0 => "never played".into(),
            _ => format!("could not be started for {} boards, which are left out", self.unplayed),
        };
        // The last line of a crash most often names its cause.
        let last_words = failure.stderr.lines().last().map(|line| format!(" ({})", line.trim()));
        Some(with_full_stop(&format!(
            "{what}: {}{}",
            failure.reason,
            last_words.unwrap_or_default()
        )))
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

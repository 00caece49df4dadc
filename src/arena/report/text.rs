//! A report for people.

use std::fmt::{Display, Formatter, Result};

use super::figures::{Bot, Pair, Report, ReviewReport};
use crate::arena::results::{BadGame, BadMove, CostlyMove};
use crate::arena::statistics::{Hypotheses, Side, Sprt};
use crate::board::Position;
use crate::explain::Language;
use crate::formats::{excerpt, percent};
use crate::keyword::Keyword;
use crate::process::cpu_time;
use crate::review::{Stage, Verdict};

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(f, "Game:  {}", self.game)?;
        let salt = self.salt.map_or(String::new(), |salt| format!(" with salt {salt}"));
        writeln!(f, "Seeds: {}{salt}", self.seeds.join(", "))?;
        if self.luck == "off" {
            writeln!(f, "Luck:  off")?;
        }
        if !self.allow.is_empty() {
            writeln!(f, "Allow: {}", self.allow.join(", "))?;
        }
        self.write_table(f)?;
        for pair in &self.pairs {
            self.write_pair(f, pair)?;
        }
        for bot in &self.bots {
            if let Some(review) = &bot.review {
                write!(f, "\nReview of {}\n{review}", bot.name)?;
            }
        }
        Ok(())
    }
}

impl Report<'_> {
    fn write_table(&self, f: &mut Formatter) -> Result {
        let longest_name = self.bots.iter().map(|bot| bot.name.chars().count()).max();
        let width = longest_name.unwrap_or(0).clamp(3, 200);
        let speed = if cpu_time::IS_MEASURED { "games/s a core" } else { "games/s a job" };
        let titles = "games       wins  win rate      95% interval  forfeits";
        writeln!(f, "\n{:width$}      {titles} {speed:>15}", "bot")?;
        for bot in &self.bots {
            let Bot { name, games, wins, forfeits, games_per_second, .. } = bot;
            let (rate, [low, high]) = (100.0 * bot.win_rate, bot.interval.map(|end| 100.0 * end));
            let (rate, interval) = match games {
                0 => ("-".into(), "-".into()),
                _ => (format!("{rate:.2}%"), format!("{low:.2} to {high:.2}")),
            };
            write!(f, "{name:width$} {games:>10} {wins:>10} {rate:>9} {interval:>17} ")?;
            writeln!(f, "{forfeits:>9} {games_per_second:>15.1}")?;
        }
        for Bot { name, forfeits_by_cause, unplayed, .. } in &self.bots {
            if !forfeits_by_cause.is_empty() {
                let describe = |(cause, count)| format!("{count} {cause}");
                let causes: Vec<_> = forfeits_by_cause.iter().map(describe).collect();
                writeln!(f, "\nForfeits of {name}: {}", causes.join(", "))?;
            }
            if *unplayed > 0 {
                writeln!(
                    f,
                    "\n{name} could not be started for {unplayed} boards, which are left out."
                )?;
            }
        }
        Ok(())
    }

    fn write_pair(&self, f: &mut Formatter, pair: &Pair) -> Result {
        let Pair { first, second, games, only_first, only_second, .. } = pair;
        let (lead, [low, high]) = (100.0 * pair.difference, pair.interval.map(|end| 100.0 * end));
        writeln!(f, "\n{first} against {second}, on {games} boards")?;
        if self.luck == "on" {
            writeln!(f, "  Only the first won {only_first}, and only the second {only_second}.")?;
        }
        writeln!(f, "  Difference: {lead:+.2} points (95% interval {low:+.2} to {high:+.2}).")?;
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

impl Display for ReviewReport<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Self { games, guesses, needless_guesses, extra_risk, unjudged, .. } = *self;
        let points = |sum: f64| 100.0 * sum / games as f64;
        write!(f, "  {guesses} guesses in {games} games, ")?;
        writeln!(f, "{needless_guesses} of them while a cell was provably safe.")?;
        writeln!(f, "  Risk beyond the safest cell: {:.2} points a game.", points(extra_risk))?;
        let (verdicts, stages) = (keys::<Verdict>(), keys::<Stage>());
        for (title, sums, keys) in [
            ("Points lost, by verdict", &self.losses_by_verdict, &verdicts),
            ("Points lost, by stage", &self.losses_by_stage, &stages),
            ("Points that better moves would have won", &self.given_away_by_stage, &stages),
        ] {
            if !sums.is_empty() {
                let describe = |key| Some(format!("{key} {:.1}", points(*sums.get(key)?)));
                let parts: Vec<_> = keys.iter().filter_map(describe).collect();
                let total = points(sums.values().sum());
                writeln!(f, "  {title}: {total:.1} ({})", parts.join(", "))?;
            }
        }
        if unjudged > 0 {
            let consequence = "are given the benefit of the doubt";
            writeln!(f, "  {unjudged} moves were too hard to count, and {consequence}.")?;
        }
        self.costliest.iter().try_for_each(|bad| bad.fmt(f))?;
        // A file from release 1.0 has no verdicts on moves, so its worst games are shown instead.
        if self.losses_by_verdict.is_empty() {
            self.worst.iter().try_for_each(|bad| bad.fmt(f))?;
        }
        Ok(())
    }
}

/// The keys of a map of losses, in the order in which they are printed.
fn keys<K: Keyword>() -> Vec<&'static str> {
    K::ALL.iter().map(|variant| variant.word()).chain(["other"]).collect()
}

impl Display for BadMove {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let CostlyMove { number, action, x, y, verdict, best, .. } = &self.costly;
        let share = percent(self.costly.share_lost);
        write!(f, "\n  Seed {}, move {number}: {action} {x} {y} was a {verdict}, ", self.seed)?;
        writeln!(f, "and gave away {share} of its chance. A better move was {best:?}.")?;
        // A needless guess is explained by the safe cell, and a chord's own cell is already open.
        let is_own_reason = action == "reveal" && verdict != Verdict::NeedlessGuess.word();
        let cell = if is_own_reason { (*x, *y) } else { *best };
        let why = explain(&self.costly, cell).unwrap_or_else(|error| error.to_string());
        why.lines().try_for_each(|line| writeln!(f, "    {line}"))
    }
}

/// The part of the board that matters, and then a line for each step of the explanation.
fn explain(costly: &CostlyMove, cell: (usize, usize)) -> crate::error::Result<String> {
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
    Ok(format!("{}\n{}", excerpt(&position, cell, &marked), lines.join("\n")))
}

impl Display for BadGame {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let (seed, points) = (self.seed, 100.0 * self.extra_risk);
        writeln!(f, "  Seed {seed} took {points:.1} points of extra risk. To replay it:")?;
        let quoted = shlex::try_join(self.replay.iter().map(String::as_str)).unwrap_or_default();
        writeln!(f, "    printf '%s\\n' {quoted} | minewire")
    }
}

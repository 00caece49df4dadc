//! A report for people.

use std::collections::BTreeMap;
use std::fmt::{Display, Formatter, Result};

use super::figures::{BadGame, BadMove, Bot, Diagnosis, Pair, Report};
use crate::arena::results::CostlyMove;
use crate::arena::statistics::{Hypotheses, Side, Sprt};
use crate::formats::percent;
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
        let mut reviews = self.bots.iter().filter_map(|bot| Some((bot.name, bot.review.as_ref()?)));
        reviews.try_for_each(|(name, review)| write!(f, "\nReview of {name}\n{review}"))
    }
}

impl Report<'_> {
    fn write_table(&self, f: &mut Formatter) -> Result {
        let width =
            self.bots.iter().map(|bot| bot.name.chars().count()).fold(3, usize::max).min(200);
        let speed = if cpu_time::IS_MEASURED { "games/s a core" } else { "games/s a job" };
        writeln!(
            f,
            "\n{:width$}      games       wins  win rate      95% interval  forfeits {speed:>15}",
            "bot"
        )?;
        for Bot { name, games, wins, forfeits, win_rate, interval, games_per_second, .. } in
            &self.bots
        {
            let [rate, low, high] =
                [*win_rate, interval[0], interval[1]].map(|share| 100.0 * share);
            let (rate, interval) = match games {
                0 => ("-".into(), "-".into()),
                _ => (format!("{rate:.2}%"), format!("{low:.2} to {high:.2}")),
            };
            write!(f, "{name:width$} {games:>10} {wins:>10} {rate:>9} {interval:>17} ")?;
            writeln!(f, "{forfeits:>9} {games_per_second:>15.1}")?;
        }
        for Bot { name, forfeits_by_cause, unplayed, .. } in &self.bots {
            if !forfeits_by_cause.is_empty() {
                let causes: Vec<_> = forfeits_by_cause
                    .iter()
                    .map(|(cause, count)| format!("{count} {cause}"))
                    .collect();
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
        let [lead, low, high] =
            [pair.difference, pair.interval[0], pair.interval[1]].map(|share| 100.0 * share);
        writeln!(f, "\n{first} against {second}, on {games} boards")?;
        if self.luck == "on" {
            writeln!(f, "  Only the first won {only_first}, and only the second {only_second}.")?;
        }
        writeln!(f, "  Difference: {lead:+.2} points (95% interval {low:+.2} to {high:+.2}).")?;
        let shortcut = if self.luck == "on" { ", or far fewer with --luck off" } else { "" };
        match (&self.sprt, pair.better, pair.more_games_needed) {
            (Some(test), ..) => write_test(f, test, first),
            (_, Some(better), _) => writeln!(f, "  {better} is better."),
            (_, _, Some(more)) => {
                writeln!(
                    f,
                    "  No difference is shown. One of this size needs about {more} more games{shortcut}."
                )
            }
            _ => writeln!(f, "  No difference is shown."),
        }
    }
}

fn write_test(f: &mut Formatter, test: &Sprt, first: &str) -> Result {
    let (Hypotheses { low, high }, games) = (test.hypotheses, test.games);
    let points = |lead: f64| format!("{lead} point{}", if lead.abs() == 1.0 { "" } else { "s" });
    let verdict = match test.verdict {
        Some(Side::High) if low == 0.0 => "is better".into(),
        Some(Side::High) => format!("leads by more than {}", points(low)),
        Some(Side::Low) if high == 0.0 => "is worse".into(),
        Some(Side::Low) => format!("does not lead by {}", points(high)),
        None => {
            return writeln!(
                f,
                "  The sequential test is undecided after {games} boards ({test}): give it more seeds."
            );
        }
    };
    writeln!(f, "  The sequential test decided after {games} boards: {first} {verdict}.")
}

impl Display for Diagnosis<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Self { games, guesses, needless_guesses, extra_risk, .. } = self;
        let points = |sum: f64| 100.0 * sum / *games as f64;
        let list = |sums: &BTreeMap<&str, f64>, order: Vec<&str>| {
            let present =
                order.into_iter().chain(["other"]).filter_map(|key| Some((key, sums.get(key)?)));
            let parts: Vec<_> =
                present.map(|(key, &sum)| format!("{key} {:.1}", points(sum))).collect();
            format!("{:.1} ({})", points(sums.values().sum()), parts.join(", "))
        };
        writeln!(
            f,
            "  {guesses} guesses in {games} games, {needless_guesses} of them while a cell was provably safe."
        )?;
        writeln!(f, "  Risk beyond the safest cell: {:.2} points a game.", points(*extra_risk))?;
        for (title, sums, order) in [
            ("Points lost, by verdict", &self.losses_by_verdict, words::<Verdict>()),
            ("Points lost, by stage", &self.losses_by_stage, words::<Stage>()),
            (
                "Points that better moves would have won",
                &self.given_away_by_stage,
                words::<Stage>(),
            ),
        ] {
            if !sums.is_empty() {
                writeln!(f, "  {title}: {}", list(sums, order))?;
            }
        }
        if self.unjudged > 0 {
            writeln!(
                f,
                "  {} moves were too hard to count, and are given the benefit of the doubt.",
                self.unjudged
            )?;
        }
        self.costliest.iter().try_for_each(|bad| bad.fmt(f))?;
        // A file from release 1.0 has only whole games.
        self.worst
            .iter()
            .filter(|_| self.losses_by_verdict.is_empty())
            .try_for_each(|bad| bad.fmt(f))
    }
}

fn words<K: Keyword>() -> Vec<&'static str> {
    K::ALL.iter().map(|variant| variant.word()).collect()
}

impl Display for BadMove<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let CostlyMove {
            number,
            action,
            x,
            y,
            verdict,
            best: (best_x, best_y),
            position,
            mines,
            ..
        } = self.costly;
        let (seed, share) = (self.seed, percent(self.costly.share_lost));
        writeln!(
            f,
            "  Seed {seed}, move {number}: {action} {x} {y} was a {verdict}, and gave away {share} of its chance. To see why:"
        )?;
        // A chord's own cell is open, and cannot be evaluated.
        let cells =
            if action == "reveal" { format!(" {x},{y} {best_x},{best_y}") } else { String::new() };
        write_command(f, &[format!("evaluate{cells} position={position} mines={mines}")])
    }
}

impl Display for BadGame<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(
            f,
            "  Seed {} took {:.1} points of extra risk. To replay it:",
            self.seed,
            100.0 * self.extra_risk
        )?;
        write_command(f, self.replay)
    }
}

fn write_command(f: &mut Formatter, lines: &[String]) -> Result {
    let quoted = shlex::try_join(lines.iter().map(String::as_str)).unwrap_or_default();
    writeln!(f, "    printf '%s\\n' {quoted} | minewire")
}

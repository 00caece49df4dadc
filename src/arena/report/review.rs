//! Why a bot loses, in sentences. Every amount in them is a number of games.

use std::collections::BTreeMap;
use std::fmt::{Formatter, Result};

use super::figures::ReviewReport;
use crate::arena::results::{BadGame, BadMove, CostlyMove, seed_word};
use crate::board::Position;
use crate::explain::Language;
use crate::formats::{close_up, percent};
use crate::keyword::Keyword;
use crate::review::{Stage, Verdict};

impl ReviewReport<'_> {
    pub fn sentences(&self) -> Vec<String> {
        let Self { games, guesses, needless_guesses, unjudged, .. } = *self;
        let mut sentences = vec![format!(
            "Games: {games}. Guesses: {guesses}. Guesses while a cell was provably safe: {needless_guesses}."
        )];
        let total = |sums: &BTreeMap<&str, f64>| sums.values().sum::<f64>().round();
        if !self.losses_by_verdict.is_empty() {
            let (lost, verdicts) = (total(&self.losses_by_verdict), &self.losses_by_verdict);
            sentences.push(format!("Games lost: {lost}."));
            sentences.push(format!("By the move that lost them: {}.", list::<Verdict>(verdicts)));
            sentences.push(format!("By stage: {}.", list::<Stage>(&self.losses_by_stage)));
        }
        if let saved @ 1.0.. = total(&self.given_away_by_stage) {
            let stages = list::<Stage>(&self.given_away_by_stage);
            sentences.push(format!("Better moves would have won about {saved} of them: {stages}."));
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
        // A file from release 1.0 has no verdicts on moves, so its worst games are shown instead.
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

/// Such as "good guess 31, needless guess 4". With luck off a guess loses a fraction of a game, so
/// the amounts are rounded.
fn list<K: Keyword>(games: &BTreeMap<&str, f64>) -> String {
    let mut parts = Vec::new();
    for key in K::ALL.iter().map(|variant| variant.word()).chain(["other"]) {
        if let Some(&amount) = games.get(key) {
            let amount = if amount < 0.5 { "under 1".into() } else { format!("{amount:.0}") };
            let name = if key == "other" { "no move (such as a forfeit)" } else { key };
            parts.push(format!("{} {amount}", name.replace('_', " ")));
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
    Ok(format!("{}\n{}", close_up(&position, cell, &marked), lines.join("\n")))
}

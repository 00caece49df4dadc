//! A reply as text for a person.

use super::reply::{Analysis, Judgement, Odds, Reply, Rows, State};
use crate::bot::{Hint, HintKind, Rating};
use crate::error::{Result, printable};
use crate::explain::Wording;
use crate::formats::{grid, percent};
use crate::game::{Stats, Status};
use crate::notation::{Notation, Point};
use crate::review::Verdict;

/// The text has no line feed at its end, and no control character but line feeds and tabs.
pub fn as_text(reply: &Result<Reply>, notation: Notation) -> String {
    let text = match reply {
        Ok(reply) => Writer(notation).reply(reply),
        Err(error) if error.to_string().ends_with('?') => format!("Error: {error}"),
        Err(error) => format!("Error: {error}."),
    };
    printable(&text)
}

struct Writer(Notation);

impl Writer {
    fn reply(&self, reply: &Reply) -> String {
        match reply {
            Reply::State(state) => self.state(state),
            Reply::Analysis(analysis) => self.analysis(analysis),
            Reply::Hint(hint) => self.hint(hint),
            Reply::Explanation(explanation) => explanation.text.clone(),
            Reply::Evaluation(evaluation) => {
                lines(evaluation.moves().iter().map(|rating| self.rating(rating)))
            }
            Reply::Samples(samples) => {
                samples.layouts.iter().map(|rows| self.grid(rows)).collect::<Vec<_>>().join("\n\n")
            }
            Reply::Review(review) => {
                let survival = percent(review.survival);
                let total = format!("The chance of living through every move was {survival}.");
                lines(
                    review.moves.iter().filter_map(|judged| self.judgement(judged)).chain([total]),
                )
            }
            Reply::Stats(stats) => describe_stats(stats),
            Reply::Layout(layout) => self.grid(&layout.layout),
            Reply::Script(script) => lines(script.script.lines().map(with_plain_seed)),
            Reply::Picture(picture) => picture.picture.clone(),
            Reply::Hello(hello) => {
                format!("{} {}, protocol {}.", hello.name, hello.version, hello.protocol)
            }
            Reply::Help(help) => help.text.clone(),
            Reply::Done(_) => "Done.".into(),
            Reply::Error(error) => error.message.clone(),
        }
    }

    fn state(&self, state: &State) -> String {
        let State { mines, flags, safe_left, .. } = state;
        let status = match state.status {
            Status::Ready => "Ready",
            Status::Playing => "Playing",
            Status::Won => "You won",
            Status::Lost => "You lost",
        };
        let mut summary =
            format!("{status}. Mines: {mines}. Flags: {flags}. Safe cells left: {safe_left}.");
        summary.extend(state.seed.iter().map(|seed| format!(" Seed: {seed}")));
        let changes =
            state.diff.iter().flatten().map(|&(x, y, symbol)| {
                format!("{} shows {symbol}", self.0.name((x.into(), y.into())))
            });
        lines(state.board.iter().map(|rows| self.grid(rows)).chain(changes).chain([summary]))
    }

    fn analysis(&self, analysis: &Analysis) -> String {
        let odds = analysis.probability.iter().map(|Odds(odds)| {
            let show = |x, y| odds.probability(x, y).map_or("-".into(), percent);
            grid(self.0, odds.size().spans(), "100%".len(), show)
        });
        let proved = format!(
            "Safe: {}.\nMines: {}.",
            self.cells(&analysis.safe),
            self.cells(&analysis.mined)
        );
        let doubt = (!analysis.exact).then(|| "The position is too hard to count exactly.".into());
        lines(odds.chain([proved]).chain(doubt))
    }

    fn hint(&self, hint: &Hint) -> String {
        let (cell, risk) = (self.0.name((hint.x, hint.y)), percent(hint.probability));
        let about = if hint.is_exact { "" } else { "about " };
        let advice = match hint.kind {
            HintKind::Safe => format!("{cell} is safe."),
            HintKind::Opening => format!("Start at {cell}. The risk is {risk}."),
            HintKind::Guess if hint.probability == 0.0 => {
                format!("You must guess, and in a fair game that never loses. Try {cell}.")
            }
            HintKind::Guess => {
                format!("You must guess. The best cell is {cell}, with a risk of {about}{risk}.")
            }
        };
        advice + if hint.is_flagged { " Take its flag off first." } else { "" }
    }

    fn rating(&self, rating: &Rating) -> String {
        let (cell, risk) = (self.0.name((rating.x, rating.y)), percent(rating.probability));
        let wins = rating.win_chance.map(|wins| format!(" Chance of winning: {}.", percent(wins)));
        let progress = percent(rating.progress);
        format!(
            "{cell}: Risk: {risk}. Chance of a safe next move: {progress}.{}",
            wins.unwrap_or_default()
        )
    }

    /// `None` for a move that needs no comment.
    fn judgement(&self, Judgement { judged, text, .. }: &Judgement) -> Option<String> {
        let (number, action, verdict) = (judged.number, judged.action, judged.verdict);
        let (cell, risk) = (self.0.name((judged.x, judged.y)), percent(judged.probability));
        let name = verdict.to_string().replace('_', " ");
        let mut brief =
            format!("Move {number}, {action} {cell}, was a {name}, with a risk of {risk}.");
        let better = judged.best.filter(|_| verdict.is_mistake());
        brief.extend(better.map(|best| format!(" A better move was {}.", self.0.name(best))));
        let took_a_risk = !matches!(verdict, Verdict::Opening | Verdict::Safe);
        took_a_risk.then(|| text.clone().unwrap_or(brief))
    }

    fn grid(&self, rows: &Rows) -> String {
        let rows: Vec<_> = rows.iter().collect();
        grid(self.0, [0..rows[0].len(), 0..rows.len()], 1, |x, y| rows[y][x..=x].into())
    }

    fn cells(&self, cells: &[Point]) -> String {
        let names = cells.iter().map(|&cell| self.0.name(cell)).collect();
        if cells.is_empty() { "none".into() } else { Wording::default().list(names) }
    }
}

fn describe_stats(stats: &Stats) -> String {
    let Stats { bbbv, solved_bbbv, openings, islands, .. } = stats;
    let mut text =
        format!("3BV: {bbbv}. Solved: {solved_bbbv}. Openings: {openings}. Islands: {islands}.");
    text.extend(stats.grade.map(|grade| format!(" Grade: {grade}.")));
    text.extend(stats.zini.map(|zini| format!(" ZiNi: {zini}.")));
    text
}

/// A line of a script that is [`printable`], and still means the same. Escaping a control character
/// in `seed=` would change the seed, but in `seed_json=` it does not.
pub fn with_plain_seed(line: &str) -> String {
    let word = |word: &str| match word.strip_prefix("seed=") {
        Some(seed) if seed.contains(char::is_control) => {
            format!("seed_json={}", serde_json::Value::from(seed))
        }
        _ => word.into(),
    };
    printable(&line.split(' ').map(word).collect::<Vec<_>>().join(" "))
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

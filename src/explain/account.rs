//! A review in a few lines: what decided the game, and whether that was a mistake or bad luck.

use super::cell::PROOF_BUDGET;
use super::wording::{Wording, plural, say};
use crate::formats::percent;
use crate::game::{Game, Status};
use crate::review::{Judgement, Review};

/// How many mistakes are spelled out, besides a fatal one.
const MISTAKES_SHOWN: usize = 5;

/// The summary, and then the costliest mistakes. Each step of a proof has a line of its own.
pub fn account(game: &Game, review: &Review, wording: Wording) -> Vec<String> {
    let (wording, mut budget) = (wording.for_game(game), PROOF_BUDGET);
    let mut lines_for = |judged: &Judgement, before: String| {
        let explanation = game.explain_move(judged, wording, &mut budget);
        let steps = explanation.steps.iter().map(|step| format!("    {}", step.text));
        [before + &explanation.verdict].into_iter().chain(steps).collect::<Vec<_>>()
    };
    let (fatal, mut lines) = (review.fatal_move(game.status()), Vec::new());
    if let Some(fatal) = fatal {
        lines.extend(lines_for(fatal, blame(fatal, wording) + &say!(wording, " ", "")));
    }
    lines.extend(total_risk(review, game.status(), wording));

    let mut mistakes: Vec<_> = review.mistakes().filter(|&judged| Some(judged) != fatal).collect();
    let count = mistakes.len();
    if count > 0 {
        let (were, s) = (plural(count, "was", "were"), plural(count, "", "s"));
        let count = wording.count(count as i32);
        lines.push(match fatal {
            Some(_) => {
                say!(wording, "There {were} {count} earlier mistake{s}:", "此前有 {count} 次失误：")
            }
            None => say!(wording, "There {were} {count} mistake{s}:", "共有 {count} 次失误："),
        });
    } else if review.mistakes().next().is_none() && review.moves().iter().all(Judgement::is_exact) {
        lines.push(match game.is_over() {
            true => say!(wording, "There were no mistakes.", "全程没有失误。"),
            false => say!(wording, "Up to there, no move was a mistake.", "到这里为止没有失误。"),
        });
    }
    keep_costliest(&mut mistakes, MISTAKES_SHOWN);
    for judged in mistakes {
        lines.extend(lines_for(judged, "  ".into()));
    }
    if let more @ 1.. = count.saturating_sub(MISTAKES_SHOWN) {
        lines.push(say!(
            wording,
            "  And {more} more, which cost less.",
            "  另有 {more} 次较小的失误。"
        ));
    }
    if fatal.is_some() || count > 0 {
        lines.push(wording.key());
    }
    lines
}

/// What decided the game, and how much risk it took in all.
pub fn summary(game: &Game, review: &Review, wording: Wording) -> String {
    let blame = review.fatal_move(game.status()).map(|fatal| blame(fatal, wording));
    wording.sentences(blame.into_iter().chain(total_risk(review, game.status(), wording)))
}

/// Keeps the moves that gave away the most, in the order in which they were made.
pub fn keep_costliest(moves: &mut Vec<&Judgement>, most: usize) {
    moves.sort_by(|a, b| b.share_lost.total_cmp(&a.share_lost));
    moves.truncate(most);
    moves.sort_by_key(|judged| judged.number());
}

fn blame(fatal: &Judgement, wording: Wording) -> String {
    if fatal.was_safest_but_poor() {
        say!(
            wording,
            "The game was lost on a guess that was not the best.",
            "这一局输在一次不是最佳的猜测。"
        )
    } else if fatal.verdict().is_mistake() {
        say!(wording, "A mistake lost the game.", "这一局输在失误。")
    } else if fatal.is_exact() {
        say!(wording, "Bad luck lost the game.", "这一局输在运气。")
    } else {
        say!(wording, "The last position was too hard to judge.", "最后的局面太复杂，无法评判。")
    }
}

/// `None` if the fatal move's own risk says it all.
fn total_risk(review: &Review, status: Status, wording: Wording) -> Option<String> {
    let count = review.moves().iter().filter(|judged| judged.probability() > 0.0).count();
    let survival = percent(review.survival());
    Some(match count {
        0 => say!(wording, "No move took a risk.", "没有一步需要冒险。"),
        _ if status == Status::Lost && (count == 1 || review.survival() == 0.0) => return None,
        1 => say!(
            wording,
            "One move took a risk, with a chance of {survival} of living through it.",
            "共有 1 步冒了险，平安的概率为 {survival}。"
        ),
        _ => say!(
            wording,
            "{count} moves took a risk, with a chance of {survival} of living through them all.",
            "共有 {count} 步冒了险，全部平安的概率为 {survival}。"
        ),
    })
}

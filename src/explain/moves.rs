//! The reasons behind a review's verdicts, and a summary of what decided the game.

use super::wording::{Wording, plural, say};
use super::{PROOF_BUDGET, ProofStep, prove};
use crate::board::{Cell, FLAG, HIDDEN, WRONG_FLAG};
use crate::formats::percent;
use crate::game::{Action, Game, Status};
use crate::notation::Point;
use crate::review::{Judgement, Review, Verdict};
use crate::solver::{Budget, Claim, Facts};

/// Why a move got its verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveExplanation {
    pub(crate) text: String,
    pub(crate) steps: Vec<ProofStep>,
    /// The start of `text`, without the proof.
    pub(crate) verdict: String,
}

impl MoveExplanation {
    /// What the move risked, what would have been better, and the proof if there is one.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Why the cell was a mine, or why another cell was safe. Empty if no proof is the reason.
    pub fn steps(&self) -> &[ProofStep] {
        &self.steps
    }
}

impl Game {
    /// Explains each move of this game's `review`, in the same order. A move that was the opening or
    /// was safe has no explanation.
    ///
    /// All the proofs share one budget, so a game with a great many mistakes has them only for its last.
    pub fn explain_moves(
        &self,
        review: &Review,
        wording: impl Into<Wording>,
    ) -> Vec<Option<MoveExplanation>> {
        let (wording, mut budget) =
            (wording.into().for_game(self), Budget::new(4 * PROOF_BUDGET.left()));
        let mut explanations = Vec::new();
        for judged in review.moves().iter().rev() {
            let is_ours = judged.number() <= self.moves();
            let took_a_risk = !matches!(judged.verdict(), Verdict::Opening | Verdict::Safe);
            explanations.push(
                (is_ours && took_a_risk).then(|| self.explain_move(judged, wording, &mut budget)),
            );
        }
        explanations.reverse();
        explanations
    }

    /// Why a move changes nothing.
    pub(crate) fn why_unchanged(&self, action: Action, (x, y): Point, wording: Wording) -> String {
        let name = wording.name((x, y));
        match (action, self.symbol(self.size().cell(x, y))) {
            (Action::Chord, _) => say!(
                wording,
                "A chord needs an open number with that many flags around it, and a cell left to open.",
                "翻开周围需要：已翻开的数字，周围有同样多的旗，并且还有格子可翻。"
            ),
            (Action::Reveal, FLAG) => {
                say!(wording, "{name} has a flag. Take it off first.", "{name} 插了旗，请先拔掉。")
            }
            (_, FLAG) => say!(wording, "{name} has a flag already.", "{name} 已经插了旗。"),
            (_, HIDDEN) => say!(wording, "{name} has no flag.", "{name} 没有插旗。"),
            _ => say!(wording, "{name} is already open.", "{name} 已经翻开了。"),
        }
    }

    pub(crate) fn explain_move(
        &self,
        judged: &Judgement,
        wording: Wording,
        budget: &mut Budget,
    ) -> MoveExplanation {
        let (size, mut sentences) = (self.size(), vec![verdict(judged, wording)]);
        let played = size.cell(judged.x(), judged.y());
        let mut wrong_flags = Vec::new();
        // A chord beside a wrong flag always loses, so it is the last move, and the board shows the flag.
        if judged.action() == Action::Chord && judged.number() == self.moves() {
            wrong_flags.extend(
                size.neighbours(played).into_iter().filter(|&cell| self.symbol(cell) == WRONG_FLAG),
            );
        }
        if !wrong_flags.is_empty() {
            let (flags, cells) = (wrong_flags.len(), wording.cells(size, &wrong_flags));
            let (s, was) = (plural(flags, "", "s"), plural(flags, "was", "were"));
            sentences.push(say!(
                wording,
                "The flag{s} at {cells} {was} wrong.",
                "{cells} 上的旗插错了。"
            ));
        }
        if let Some(loss) = judged.loss().filter(|_| judged.verdict().is_mistake()) {
            let points = percent(loss).replace('%', "");
            sentences.push(say!(
                wording,
                "The mistake cost {points} percentage points of the chance of winning.",
                "这次失误使胜率少了 {points} 个百分点。"
            ));
        }
        let proof = self.proof_for(judged, &wrong_flags, wording, budget);
        sentences.extend(proof.iter().map(|&(cell, is_mine, _)| {
            let name = wording.name(size.xy(cell));
            match is_mine {
                true => {
                    say!(wording, "Here is why {name} was a mine.", "下面说明 {name} 为什么是雷。")
                }
                false => {
                    say!(wording, "Here is why {name} was safe.", "下面说明 {name} 为什么安全。")
                }
            }
        }));
        let (verdict, steps) =
            (wording.sentences(sentences), proof.map_or(Vec::new(), |proof| proof.2));
        let texts = steps.iter().map(|step| step.text.clone());
        MoveExplanation {
            text: wording.sentences([verdict.clone()].into_iter().chain(texts)),
            steps,
            verdict,
        }
    }

    /// The proof that a blunder's cell was a mine, or that a needless guess had a safe cell to choose.
    /// It comes with the cell that it is about, and whether that is a mine.
    fn proof_for(
        &self,
        judged: &Judgement,
        wrong_flags: &[Cell],
        wording: Wording,
        budget: &mut Budget,
    ) -> Option<(Cell, bool, Vec<ProofStep>)> {
        let has_proof = matches!(judged.verdict(), Verdict::Blunder | Verdict::NeedlessGuess);
        let (x, y) = judged.best().filter(|_| has_proof)?;
        if !budget.afford(16 * self.size().area() as u64) {
            return None;
        }
        let position = self.position_before(judged.number());
        let (cell, is_mine) = match (judged.verdict(), judged.action()) {
            (Verdict::NeedlessGuess, _) => (self.size().cell(x, y), false),
            (_, Action::Reveal) => (self.size().cell(judged.x(), judged.y()), true),
            // A chord can be sure to lose even if no one of its cells is a provable mine.
            _ => {
                let opened = self.opened_by(judged.number()).into_iter();
                let opened = opened.map(|(x, y)| self.size().cell(x, y));
                let mines = opened.filter(|&cell| self.position().number(cell).is_none());
                let safe = wrong_flags.iter().map(|&cell| (cell, false));
                mines.map(|cell| (cell, true)).chain(safe).find(|&(cell, is_mine)| {
                    let claim = Claim { cell, is_mine, uses_count: true };
                    position.symbol(cell) != HIDDEN || Facts::new(&position).imply(claim, budget)
                })?
            }
        };
        // A mine that a given position showed needs no proof.
        let is_hidden = position.symbol(cell) == HIDDEN;
        let proof =
            |budget: &mut _| (cell, is_mine, prove(&position, cell, is_mine, wording, budget));
        is_hidden.then(|| budget.share(proof))
    }
}

/// What a move that took a risk did, and what would have been better.
pub fn verdict(judged: &Judgement, wording: Wording) -> String {
    let (number, played) = (judged.number(), (judged.x(), judged.y()));
    let (cell, risk) = (wording.name(played), percent(judged.probability()));
    let subject = match judged.action() {
        Action::Chord => {
            say!(wording, "Move {number}, a chord at {cell},", "第 {number} 步翻开 {cell} 的周围，")
        }
        _ => say!(wording, "Move {number}, at {cell},", "第 {number} 步翻开 {cell}，"),
    };
    let best = judged.best().filter(|&best| best != played).map(|best| wording.name(best));
    match (judged.verdict(), best) {
        (Verdict::Opening, _) => say!(
            wording,
            "{subject} was the first click, with a risk of {risk}.",
            "{subject}这是第一次点击，踩雷的概率为 {risk}。"
        ),
        (Verdict::Blunder, Some(best)) => say!(
            wording,
            "{subject} was sure to open a mine. A better move was {best}.",
            "{subject}这一步必定踩雷。更好的走法是翻开 {best}。"
        ),
        (Verdict::NeedlessGuess, Some(best)) if judged.probability() == 1.0 => say!(
            wording,
            "{subject} was a guess while {best} was provably safe. Under the strict rule that always loses.",
            "{subject}这是猜测，而 {best} 可以确定是安全的。在严格规则下这样必输。"
        ),
        (Verdict::GoodGuess, _) if judged.probability() == 0.0 => say!(
            wording,
            "{subject} was a forced guess, which is always safe in a fair game.",
            "{subject}这是不得不猜的一步，在公平规则下一定安全。"
        ),
        (Verdict::NeedlessGuess, Some(best)) => say!(
            wording,
            "{subject} took a risk of {risk} while {best} was provably safe.",
            "{subject}冒了 {risk} 的风险，而 {best} 可以确定是安全的。"
        ),
        (Verdict::NeedlessGuess, None) => say!(
            wording,
            "{subject} opened a cell that was not proved safe, which loses in this mode.",
            "{subject}那里不能确定安全，而在这种模式下猜测必输。"
        ),
        (Verdict::PoorGuess, Some(best)) => {
            let (least, is_safer) =
                (percent(judged.best_risk), judged.best_risk < judged.probability());
            let why = match judged.loss() {
                _ if is_safer && least != risk => say!(wording, "was safer", "更安全"),
                Some(_) => say!(wording, "would have won more often", "胜率更高"),
                None => say!(wording, "was likely to tell you more", "更可能给出有用的线索"),
            };
            say!(
                wording,
                "{subject} had a risk of {risk}. {best}, with a risk of {least}, {why}.",
                "{subject}踩雷的概率为 {risk}。{best} 的概率为 {least}，{why}。"
            )
        }
        _ if !judged.is_exact() => say!(
            wording,
            "{subject} had a risk of about {risk}.",
            "{subject}踩雷的概率约为 {risk}。"
        ),
        _ => say!(
            wording,
            "{subject} had a risk of {risk}, and no move was clearly better.",
            "{subject}踩雷的概率为 {risk}，当时没有明显更好的走法。"
        ),
    }
}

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

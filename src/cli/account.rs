//! A review in a few sentences: what decided the game, and whether that was a mistake or bad luck.

use crate::formats::percent;
use crate::game::{Action, Status};
use crate::review::{Judgement, Review, Verdict};

/// How many mistakes are spelled out, besides a fatal one.
const MISTAKES_SHOWN: usize = 5;

/// The sentences of an account, in one language.
pub struct Wording {
    reveal: fn(usize, &str) -> String,
    chord: fn(usize, &str) -> String,
    opening: fn(&str) -> String,
    good_guess: fn(&str) -> String,
    estimate: fn(&str) -> String,
    poor_guess: fn(&str, &str) -> String,
    /// For one that was as safe as any.
    idle_guess: fn(&str, &str) -> String,
    needless_guess: fn(&str, &str) -> String,
    fatal_guess: &'static str,
    blunder: fn(Option<&str>) -> String,
    wrong_flag: &'static str,
    loss: fn(&str) -> String,
    lost_by_mistake: &'static str,
    lost_by_idle_guess: &'static str,
    lost_by_luck: &'static str,
    lost_unjudged: &'static str,
    no_guesses: &'static str,
    guesses: fn(usize, &str) -> String,
    no_mistakes: &'static str,
    mistakes: fn(usize, bool) -> String,
    more: fn(usize) -> String,
}

pub struct Account<'a> {
    pub wording: &'a Wording,
    /// Names the cell in column `x` of row `y`.
    pub place: &'a dyn Fn((usize, usize)) -> String,
}

impl Account<'_> {
    pub fn of(&self, review: &Review, status: Status) -> Vec<String> {
        let (wording, mut lines) = (self.wording, self.summary(review, status));
        let fatal = review.fatal_move(status).map(Judgement::number);
        let mut mistakes: Vec<_> =
            review.mistakes().filter(|judged| Some(judged.number()) != fatal).collect();
        let count = mistakes.len();
        if count > 0 {
            lines.push((wording.mistakes)(count, fatal.is_some()));
        } else if review.mistakes().next().is_none()
            && review.moves().iter().all(Judgement::is_exact)
        {
            lines.push(wording.no_mistakes.into());
        }
        keep_costliest(&mut mistakes, MISTAKES_SHOWN);
        lines.extend(mistakes.iter().map(|judged| format!("  {}", self.sentence(judged))));
        lines.extend(
            (count > MISTAKES_SHOWN)
                .then(|| format!("  {}", (wording.more)(count - MISTAKES_SHOWN))),
        );
        lines
    }

    /// What decided the game, and how much risk it took in all.
    pub fn summary(&self, review: &Review, status: Status) -> Vec<String> {
        let wording = self.wording;
        let mut lines = Vec::new();
        if let Some(fatal) = review.fatal_move(status) {
            let blame = match fatal.verdict().is_mistake() {
                true if is_only_idle(fatal) => wording.lost_by_idle_guess,
                true => wording.lost_by_mistake,
                false if fatal.is_exact() => wording.lost_by_luck,
                false => wording.lost_unjudged,
            };
            lines.push(format!("{blame}{}", self.sentence(fatal)));
        }
        match review.moves().iter().filter(|judged| judged.probability() > 0.0).count() {
            0 => lines.push(wording.no_guesses.into()),
            // The fatal move's risk has said it all.
            guesses if status == Status::Lost && (guesses == 1 || review.survival() == 0.0) => {}
            guesses => lines.push((wording.guesses)(guesses, &percent(review.survival()))),
        }
        lines
    }

    /// What a move that took a risk did, and what would have been better.
    pub fn sentence(&self, judged: &Judgement) -> String {
        let (wording, cell) = (self.wording, (judged.x(), judged.y()));
        let subject = if judged.action() == Action::Chord { wording.chord } else { wording.reveal };
        let risk = percent(judged.probability());
        let best = judged.best().filter(|&best| best != cell).map(self.place);
        let mut sentence = subject(judged.number(), &(self.place)(cell));
        sentence += &match (judged.verdict(), best.as_deref()) {
            (Verdict::Blunder, best) => (wording.blunder)(best),
            (Verdict::NeedlessGuess, Some(best)) => (wording.needless_guess)(&risk, best),
            (Verdict::NeedlessGuess, None) => wording.fatal_guess.into(),
            (_, Some(best)) if is_only_idle(judged) => (wording.idle_guess)(&risk, best),
            (Verdict::PoorGuess, Some(best)) => (wording.poor_guess)(&risk, best),
            (Verdict::Opening, _) => (wording.opening)(&risk),
            _ if !judged.is_exact() => (wording.estimate)(&risk),
            _ => (wording.good_guess)(&risk),
        };
        if judged.action() == Action::Chord && judged.verdict() == Verdict::Blunder {
            sentence += wording.wrong_flag;
        }
        if let Some(loss) = judged.loss().filter(|_| judged.verdict().is_mistake()) {
            sentence += &(wording.loss)(percent(loss).trim_end_matches('%'));
        }
        sentence
    }
}

/// Whether it was a poor guess only for what it could show, since no cell was safer.
fn is_only_idle(judged: &Judgement) -> bool {
    judged.verdict() == Verdict::PoorGuess && judged.probability() <= judged.least_risk + 1e-9
}

/// Keeps the moves that gave away the most, in the order in which they were made.
pub fn keep_costliest(moves: &mut Vec<&Judgement>, most: usize) {
    moves.sort_by(|a, b| b.share_lost.total_cmp(&a.share_lost));
    moves.truncate(most);
    moves.sort_by_key(|judged| judged.number());
}

pub static ENGLISH: Wording = Wording {
    reveal: |number, cell| format!("Move {number}, at {cell}, "),
    chord: |number, cell| format!("Move {number}, a chord at {cell}, "),
    opening: |risk| format!("was the first click, with a risk of {risk}."),
    good_guess: |risk| format!("had a risk of {risk}, and no move was clearly better."),
    estimate: |risk| format!("had a risk of about {risk}."),
    poor_guess: |risk, best| {
        format!("had a risk of {risk}, and {best} was a clearly better guess.")
    },
    idle_guess: |risk, best| {
        format!("had a risk of {risk}, as low as any, though {best} would have told more.")
    },
    needless_guess: |risk, best| format!("took a risk of {risk} while {best} was provably safe."),
    blunder: |best| {
        let better = best.map_or(String::new(), |best| format!(" A better move was {best}."));
        format!("opened a provable mine.{better}")
    },
    wrong_flag: " A flag beside the chord was wrong.",
    loss: |points| {
        format!(" The mistake cost {points} percentage points of the chance of winning.")
    },
    lost_by_mistake: "A mistake lost the game. ",
    lost_by_idle_guess: "The game was lost on a guess that was not the best. ",
    fatal_guess: "opened a cell that was not proved safe, which loses in this mode.",
    lost_by_luck: "Bad luck lost the game. ",
    lost_unjudged: "The last position was too hard to judge. ",
    no_guesses: "No move took a risk.",
    guesses: |count, survival| match count {
        1 => format!("One move took a risk, with a chance of {survival} of living through it."),
        _ => format!(
            "{count} moves took a risk, with a chance of {survival} of living through them all."
        ),
    },
    no_mistakes: "There were no mistakes.",
    mistakes: |count, before_the_end| {
        let earlier = if before_the_end { "earlier " } else { "" };
        match count {
            1 => format!("There was one {earlier}mistake:"),
            _ => format!("There were {count} {earlier}mistakes:"),
        }
    },
    more: |count| format!("And {count} more, which cost less."),
};

pub static CHINESE: Wording = Wording {
    reveal: |number, cell| format!("第 {number} 步翻开{cell}，"),
    chord: |number, cell| format!("第 {number} 步翻开{cell}的周围，"),
    opening: |risk| format!("这是第一次点击，踩雷的概率为 {risk}。"),
    good_guess: |risk| format!("踩雷的概率为 {risk}，当时没有明显更好的走法。"),
    estimate: |risk| format!("踩雷的概率约为 {risk}。"),
    poor_guess: |risk, best| format!("踩雷的概率为 {risk}，而猜{best}明显更好。"),
    idle_guess: |risk, best| format!("踩雷的概率为 {risk}，已是最低，不过猜{best}能得到更多线索。"),
    needless_guess: |risk, best| format!("冒了 {risk} 的风险，而{best}可以确定是安全的。"),
    blunder: |best| {
        let better = best.map_or(String::new(), |best| format!("更好的走法是翻开{best}。"));
        format!("那里可以确定有雷。{better}")
    },
    wrong_flag: "周围有一面旗插错了。",
    loss: |points| format!("这次失误使胜率少了 {points} 个百分点。"),
    lost_by_mistake: "这一局输在失误。",
    lost_by_idle_guess: "这一局输在一次不是最佳的猜测。",
    fatal_guess: "那里不能确定安全，而在这种模式下猜测必输。",
    lost_by_luck: "这一局输在运气。",
    lost_unjudged: "最后的局面太复杂，无法评判。",
    no_guesses: "没有一步需要冒险。",
    guesses: |count, survival| format!("共有 {count} 步冒了险，全部平安的概率为 {survival}。"),
    no_mistakes: "全程没有失误。",
    mistakes: |count, before_the_end| {
        format!("{}有 {count} 次失误：", if before_the_end { "此前" } else { "共" })
    },
    more: |count| format!("另有 {count} 次较小的失误。"),
};

//! The sentences for a cell that is not certain: its risk, and how it compares with other cells.

use super::wording::{Wording, say};
use crate::board::Position;
use crate::bot::{Effort, Rating, Reason};
use crate::error::Result;
use crate::formats::percent;
use crate::solver::Analysis;

type Xy = (usize, usize);

pub fn explain(
    position: &Position,
    analysis: &Analysis,
    cell: Xy,
    wording: Wording,
) -> Result<Vec<String>> {
    let size = position.size();
    let risk_of = |(x, y)| analysis.probability(x, y).expect("the cell is hidden");
    let (name, risk) = (wording.name(cell), percent(risk_of(cell)));
    let mut sentences = vec![match analysis.is_exact() {
        true => say!(
            wording,
            "{name} is a guess: its chance of being a mine is {risk}.",
            "{name} 只能靠猜：它是雷的概率为 {risk}。"
        ),
        false => say!(
            wording,
            "This position is too hard to count, and no proof was found for {name}. Its chance of being a mine is about {risk}.",
            "这个局面太复杂，无法精确计算，也没有找到 {name} 的证明。它是雷的概率约为 {risk}。"
        ),
    }];
    let distance = |&(x, y): &Xy| size.squared_distance(size.cell(x, y), size.cell(cell.0, cell.1));
    if let Some(safe) = analysis.safe().into_iter().min_by_key(distance) {
        let safe = wording.name(safe);
        sentences.push(say!(
            wording,
            "There is no need to guess yet, because {safe} is provably safe.",
            "现在还不用猜，因为 {safe} 可以确定是安全的。"
        ));
    } else if analysis.is_exact() {
        sentences.push(say!(wording, "No cell is provably safe.", "没有能确定安全的格子。"));
        let evaluation = position.evaluate(&[], Effort::default())?;
        let best = evaluation.moves()[0];
        let (best_name, best_risk) = (wording.name(best.xy), percent(best.probability));
        let rival = if best.xy == cell {
            sentences.push(say!(wording, "This is the best guess.", "这是最好的猜法。"));
            // Only a cell that looks at least as safe raises the question of why this one is better.
            let others = size.cells().map(|other| size.xy(other)).filter(|&other| other != cell);
            let safest = others
                .filter_map(|(x, y)| Some((analysis.probability(x, y)?, (x, y))))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            safest
                .filter(|&(least, _)| least < best.probability || percent(least) == risk)
                .map(|(_, xy)| xy)
        } else {
            sentences.push(say!(
                wording,
                "The best guess is {best_name}, at {best_risk}.",
                "最好的猜法是 {best_name}，概率为 {best_risk}。"
            ));
            Some(cell).filter(|_| risk_of(cell) < best.probability || risk == best_risk)
        };
        let rival =
            rival.map(|rival| position.evaluate(&[rival], Effort::default())).transpose()?;
        sentences.extend(compare(
            best,
            evaluation.reason(),
            rival.map(|rival| rival.moves()[0]),
            wording,
        ));
    }
    Ok(sentences)
}

/// Why the best guess is chosen, and why over a rival that is at least as safe.
fn compare(best: Rating, reason: Reason, rival: Option<Rating>, wording: Wording) -> Vec<String> {
    let (ours, mut sentences) = (wording.name(best.xy), Vec::new());
    if reason == Reason::Forced {
        sentences.push(match (best.probability - 0.5).abs() < 1e-9 {
            true => say!(wording, "{ours} is in a 50/50 that no later number can settle, so waiting gains nothing.", "{ours} 处在一个二选一里，以后翻开的数字也帮不上忙，所以等待没有好处。"),
            false => say!(wording, "No later number can tell {ours} apart from a cell beside it, so waiting gains nothing.", "以后翻开的数字也无法区分 {ours} 和它旁边的一个格子，所以等待没有好处。"),
        });
    }
    let Some(rival) = rival else { return sentences };
    let (theirs, risk) = (wording.name(rival.xy), percent(rival.probability));
    let is_as_safe = risk == percent(best.probability);
    let rival_is = match is_as_safe {
        true => say!(wording, "{theirs} has the same risk", "{theirs} 的风险相同"),
        false => say!(wording, "{theirs} is safer, at {risk}", "{theirs} 更安全，概率为 {risk}"),
    };
    // A lead counts only if it shows in whole percentages.
    let lead =
        |a: f64, b: f64| Some((percent(a), percent(b))).filter(|(high, low)| a > b && high != low);
    let wins = best.win_chance().zip(rival.win_chance());
    sentences.push(if let Some((high, low)) = wins.and_then(|(a, b)| lead(a, b)) {
        say!(wording, "{rival_is}. But with best play {ours} wins {high} of games, and {theirs} only {low}.", "{rival_is}。但是按最佳走法，猜 {ours} 的胜率是 {high}，猜 {theirs} 只有 {low}。")
    } else if is_as_safe && (wins.is_some() || reason == Reason::Forced) {
        say!(wording, "{rival_is}, and is about as good.", "{rival_is}，两者差不多一样好。")
    } else if wins.is_some() {
        say!(wording, "{rival_is}. But it only puts off another guess, and wins no more games.", "{rival_is}。但是这样只是推迟了另一次猜测，胜率并不会更高。")
    } else if matches!(reason, Reason::Forced | Reason::Endgame) {
        say!(wording, "{rival_is}. But the guess at {ours} must be made in any case, and its number may help with the rest.", "{rival_is}。但是 {ours} 这里迟早要猜，而它的数字可能对别处有帮助。")
    } else if let Some((high, low)) = lead(best.progress, rival.progress) {
        say!(wording, "{rival_is}. But {ours} leads to a provably safe cell {high} of the time, and {theirs} only {low}.", "{rival_is}。但是猜 {ours} 有 {high} 的概率能推出安全的格子，猜 {theirs} 只有 {low}。")
    } else if is_as_safe && best.value <= 1.001 * rival.value {
        say!(wording, "{rival_is}, and is about as good.", "{rival_is}，两者差不多一样好。")
    } else {
        say!(wording, "{rival_is}. But {ours} is likely to leave easier guesses for later.", "{rival_is}。但是猜 {ours} 会让之后的局面更好猜。")
    });
    sentences
}

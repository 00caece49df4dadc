//! The sentences for a cell that is not certain: its risk, and how it compares with other cells.

use super::wording::{Wording, say};
use crate::board::Position;
use crate::bot::{Effort, Rating, Reason};
use crate::deal::Fair;
use crate::error::Result;
use crate::formats::percent;
use crate::game::Game;
use crate::notation::Point;
use crate::solver::{Analysis, Fact, Knowledge, Logic};

/// Returns the chance that opening the cell loses, which a game's rules may change, and the sentences.
pub fn explain(
    position: &Position,
    game: Option<&Game>,
    analysis: &Analysis,
    cell: Point,
    wording: Wording,
) -> Result<(f64, Vec<String>)> {
    let (name, fair) = (wording.name(cell), game.map_or(Fair::Off, |game| game.rules().fair));
    if game.is_some_and(Game::is_protected) {
        let sentence = say!(
            wording,
            "You can start at {name}, because the first cell that you open is never a mine.",
            "可以从 {name} 开始，因为第一个翻开的格子一定不是雷。"
        );
        return Ok((0.0, vec![sentence]));
    } else if fair != Fair::Off && analysis.is_exact() && analysis.safe().is_empty() {
        let sentence = say!(
            wording,
            "You can open {name}. No cell is certain to be safe, and in a fair game a forced guess never loses.",
            "可以翻开 {name}。没有能确定安全的格子，而在公平规则下，不得不猜时一定安全。"
        );
        return Ok((0.0, vec![sentence]));
    }
    let mut sentences = weigh(position, analysis, cell, wording)?;
    if fair == Fair::Strict && analysis.is_exact() {
        sentences.push(say!(
            wording,
            "Under the strict rule, a guess that is not needed always loses.",
            "在严格规则下，不必要的猜测必输。"
        ));
        return Ok((1.0, sentences));
    }
    Ok((analysis.probability(cell.0, cell.1).expect("the cell is hidden"), sentences))
}

fn weigh(
    position: &Position,
    analysis: &Analysis,
    cell: Point,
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
    let distance =
        |&(x, y): &Point| size.squared_distance(size.cell(x, y), size.cell(cell.0, cell.1));
    if let Some(safe) = analysis.safe().into_iter().min_by_key(distance) {
        let safe = wording.name(safe);
        sentences.push(say!(
            wording,
            "There is no need to guess yet, because {safe} is certain to be safe.",
            "现在还不用猜，因为 {safe} 可以确定是安全的。"
        ));
    } else if analysis.is_exact() {
        sentences.push(say!(wording, "No cell is certain to be safe.", "没有能确定安全的格子。"));
        let evaluation = position.evaluate(&[], Effort::default())?;
        let best = evaluation.moves()[0];
        let (best_name, best_risk) = (wording.name((best.x, best.y)), percent(best.probability));
        // The usual first click is chosen by a rule of thumb, so it need not be the best.
        if evaluation.reason() == Reason::Opening {
            sentences.push(say!(
                wording,
                "Every cell has the same risk. The usual first click is {best_name}.",
                "每个格子的风险都相同。通常从 {best_name} 开始。"
            ));
            return Ok(sentences);
        }
        let rival = if (best.x, best.y) == cell {
            sentences.push(say!(wording, "{name} is the best guess.", "{name} 是最好的猜法。"));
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
        if evaluation.reason() == Reason::Forced {
            sentences.push(unavoidable(position, analysis, (best.x, best.y), wording));
        }
        sentences.extend(
            rival.map(|rival| compare(best, evaluation.reason(), rival.moves()[0], wording)),
        );
    }
    Ok(sentences)
}

/// Why a guess is made now. It is called a 50/50 only if it is one.
fn unavoidable(position: &Position, analysis: &Analysis, xy: Point, wording: Wording) -> String {
    let (size, mut known, name) = (position.size(), Knowledge::of(position), wording.name(xy));
    let cell = size.cell(xy.0, xy.1);
    let is_even = |cell| analysis.at(cell).is_some_and(|risk| (risk - 0.5).abs() < 1e-9);
    known.prove(cell, false);
    known.deduce(Logic::TwoNumbers);
    let others = size.cells().filter(|&other| is_even(other) && known.fact(other) == Fact::Mine);
    match others.min_by_key(|&other| size.squared_distance(cell, other)).filter(|_| is_even(cell)) {
        Some(other) => {
            let other = wording.name(size.xy(other));
            say!(
                wording,
                "Either {name} or {other} is a mine, and no safe cell will ever tell you which. In a 50/50 like this, waiting does not help.",
                "{name} 和 {other} 里有一个是雷，而别的格子永远分不出是哪一个。遇到这种二选一，等待没有用。"
            )
        }
        None => say!(
            wording,
            "No safe cell will ever tell {name} apart from a cell near it, so waiting does not help.",
            "别的格子永远无法区分 {name} 和它附近的一个格子，所以等待没有用。"
        ),
    }
}

/// Why the best guess is chosen over a rival that is at least as safe.
fn compare(best: Rating, reason: Reason, rival: Rating, wording: Wording) -> String {
    let (ours, theirs) = (wording.name((best.x, best.y)), wording.name((rival.x, rival.y)));
    let risk = percent(rival.probability);
    let is_as_safe = risk == percent(best.probability);
    let rival_has = match is_as_safe {
        true => say!(wording, "{theirs} has the same risk", "{theirs} 的风险相同"),
        false => {
            say!(wording, "{theirs} has less risk, at {risk}", "{theirs} 的风险更小，是 {risk}")
        }
    };
    // A lead counts only if it shows in whole percentages.
    let lead =
        |a: f64, b: f64| Some((percent(a), percent(b))).filter(|(high, low)| a > b && high != low);
    let wins = best.win_chance().zip(rival.win_chance());
    let as_good =
        say!(wording, "{rival_has}, and is about as good.", "{rival_has}，两者差不多一样好。");
    let why = if let Some((high, low)) = wins.and_then(|(a, b)| lead(a, b)) {
        say!(
            wording,
            "if you open it and then play perfectly, you win {high} of the time. With {theirs} you win only {low}",
            "翻开它之后按最佳走法，胜率是 {high}，而 {theirs} 只有 {low}"
        )
    } else if is_as_safe && (wins.is_some() || reason == Reason::Forced) {
        return as_good;
    } else if wins.is_some() {
        return say!(
            wording,
            "{rival_has}. But it only puts off another guess, and wins no more games.",
            "{rival_has}。但是这样只是推迟了另一次猜测，胜率并不会更高。"
        );
    } else if matches!(reason, Reason::Forced | Reason::Endgame) {
        say!(
            wording,
            "you must guess there in any case, and its number may help with the rest",
            "这里迟早要猜，而它的数字可能对别处有帮助"
        )
    } else if let Some((high, low)) = lead(best.progress, rival.progress) {
        say!(
            wording,
            "{high} of the time it shows you a safe next move. {theirs} does so only {low} of the time",
            "它有 {high} 的概率让下一步不用再猜，而 {theirs} 只有 {low}"
        )
    } else if is_as_safe && best.value <= 1.001 * rival.value {
        return as_good;
    } else if best.value <= rival.value {
        return say!(wording, "{rival_has}.", "{rival_has}。");
    } else {
        say!(wording, "it is likely to leave easier guesses for later", "它会让之后的局面更好猜")
    };
    say!(
        wording,
        "{rival_has}. But {ours} is better: {why}.",
        "{rival_has}。但是 {ours} 更好：{why}。"
    )
}

//! A hint in words.

use super::phrases::Phrases;
use crate::bot::{Effort, Hint, HintKind, Reason};
use crate::error::Result;
use crate::formats::percent;
use crate::game::Game;

pub fn hint(game: &Game, phrases: &Phrases) -> Result<String> {
    let hint = game.hint()?;
    let cell = phrases.name((hint.x, hint.y));
    let clue = |&(x, y): &(usize, usize)| {
        (phrases.clue)(game.position().number_at(x, y).unwrap_or(0), &phrases.name((x, y)))
    };
    let mut lines = vec![match hint.kind {
        HintKind::Opening => (phrases.opening)(&cell),
        HintKind::Guess => (phrases.guess)(&cell, &percent(hint.probability)),
        HintKind::Safe => {
            let count = hint.needs_count.then(|| phrases.mine_count.into());
            let reasons: Vec<String> = hint.clues.iter().map(clue).chain(count).collect();
            (phrases.safe)(&cell, &reasons)
        }
    }];
    if hint.kind == HintKind::Guess && hint.exact {
        lines.extend(why_not_the_safest(game, &hint, phrases)?);
    }
    lines.extend(hint.flagged.then(|| phrases.flagged.into()));
    Ok(lines.join("\n"))
}

/// `None` if no cell looks safer, as percentages are shown.
fn why_not_the_safest(game: &Game, hint: &Hint, phrases: &Phrases) -> Result<Option<String>> {
    let analysis = game.position().analyze()?;
    let risks =
        game.size().cells().filter_map(|cell| Some((analysis.at(cell)?, game.size().xy(cell))));
    let (risk, safest) =
        risks.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the hint's cell is hidden");
    if percent(risk) == percent(hint.probability) {
        return Ok(None);
    }
    let evaluation = game.evaluate(&[], Effort::default())?;
    let ours = evaluation.moves()[0];
    let theirs = game.evaluate(&[safest], Effort::default())?.moves()[0];
    let differ = |a: f64, b: f64| {
        Some((percent(a), percent(b))).filter(|(ours, theirs)| a > b && ours != theirs)
    };
    let wins = ours.win_chance().zip(theirs.win_chance()).and_then(|(a, b)| differ(a, b));
    let reason = match (evaluation.reason(), wins, differ(ours.progress(), theirs.progress())) {
        (Reason::Forced, ..) => phrases.is_forced.into(),
        (_, Some((ours, theirs)), _) => (phrases.wins_more)(&ours, &theirs),
        (Reason::Endgame, ..) => phrases.is_unavoidable.into(),
        (_, _, Some((ours, theirs))) => (phrases.leads_on)(&ours, &theirs),
        _ => phrases.leaves_more.into(),
    };
    Ok(Some((phrases.safer_cell)(&phrases.name(safest), &percent(risk)) + &reason))
}

//! How a move that took a risk compares with the best one.

use super::ranking::{best_guess, rate};
use crate::board::Cell;
use crate::bot::guess::Guesser;

pub struct Comparison {
    pub best: Cell,
    /// Whether the move provably gave nothing away.
    pub is_perfect: bool,
    /// The share of the chance of winning that the move lost. It is exact if the position was solved.
    pub share_lost: f64,
    /// The chance of winning that the move lost, if the position was solved or played out.
    pub loss: Option<f64>,
}

/// Compares a move that opens `cells` with the best move. `risk` is the chance that any of them is a
/// mine. `safe` is a cell that is proved safe, if there is one.
pub fn compare_with_best(
    guesser: &mut Guesser,
    cells: &[Cell],
    risk: f64,
    safe: Option<Cell>,
) -> Comparison {
    let best = safe.unwrap_or_else(|| best_guess(guesser));
    let win_chance = guesser.win_chance();
    let share_kept = match *cells {
        _ if risk == 1.0 => Some(0.0),
        [cell] if guesser.is_perfect(cell) => Some(1.0),
        _ => guesser.share_kept(cells),
    };
    if let Some(share_kept) = share_kept {
        let (share_lost, is_perfect) = (1.0 - share_kept, share_kept == 1.0);
        let loss = win_chance.map(|chance| chance * share_lost).or(is_perfect.then_some(0.0));
        return Comparison { best, is_perfect, share_lost, loss };
    }

    // A chord is rated as its riskiest cell, less the further risk that the others add.
    let risks = cells.iter().map(|&cell| (guesser.count.probability(cell), cell));
    let (own_risk, cell) = risks.max_by(|a, b| a.0.total_cmp(&b.0)).expect("it took a risk");
    let further_safety = ((1.0 - risk) / (1.0 - own_risk)).min(1.0);
    let (share_kept, loss) = match safe {
        _ if cell == best || guesser.is_forced(cell) => (further_safety, None),
        // A safe cell was available. The move gets no credit for the number that it shows, because
        // playing safe cells first would probably have revealed that number without risk.
        Some(_) => (1.0 - risk, None),
        None => {
            // If the best move is a guess that must be made anyway, making it later costs nothing.
            // So compare with the best-scored cell that could reveal new information instead.
            let can_wait = guesser.is_perfect(best) || guesser.is_forced(best);
            let standard = can_wait.then(|| guesser.best_scored()).flatten();
            let ratings = rate(guesser, &[standard.unwrap_or(best), cell]);
            let kept = (further_safety * ratings[1].value / ratings[0].value).min(1.0);
            (kept, ratings[0].win_chance().map(|chance| chance * (1.0 - kept)))
        }
    };
    Comparison { best, is_perfect: false, share_lost: 1.0 - share_kept, loss }
}

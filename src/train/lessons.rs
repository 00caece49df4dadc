//! What each network can learn from a dilemma. `None` if there is nothing, or a count is too hard.

use super::sample::{Sample, Trial};
use super::self_play::Dilemma;
use crate::board::Cell;
use crate::bot::network::Survey;
use crate::bot::{LookAhead, Playouts, SHORTLIST, next_score};
use crate::solver::Budget;

/// A playout looks ahead only until it has proved this many cells. Later slips are common to its rivals.
const CAREFUL_CELLS: usize = 16;

/// How many guesses are compared, how many of the policy's first choices are always among them, and
/// how far behind its first the rest may be.
const RIVALS: usize = 6;
const CERTAIN_RIVALS: usize = 3;
const RIVAL_MARGIN: f32 = 0.14;

/// Rival guesses, played out on the game's own layout.
pub fn for_value(mut dilemma: Dilemma) -> Option<Sample> {
    let rivals = dilemma.rivals()?;
    let Dilemma { player, layout, count, known, stream } = dilemma;
    let mut playouts = Playouts::new(player, stream.bits())
        .careless_below(known.unknown().saturating_sub(CAREFUL_CELLS));
    let try_out = |cell| {
        let (real_number, result) = playouts.after(cell, layout, known).ok()?;
        let (mut look, mut budget) = (LookAhead::new(cell, count, known), Budget::ANALYSIS);
        let (mut outcomes, mut shown) = (Vec::new(), 0);
        while let Some(outcome) = look.next_outcome(known, &mut budget).ok()? {
            // The last outcome stands for the rare numbers above it too.
            if outcome.number <= real_number {
                shown = outcomes.len();
            }
            outcomes.push((outcome.chance / look.safety, outcome.features));
        }
        Some(Trial::new(&outcomes, shown, result as f32))
    };
    rivals.into_iter().map(try_out).collect()
}

/// Each cell of the shortlist with its score by a look-ahead.
pub fn for_policy(Dilemma { player, count, known, .. }: Dilemma) -> Option<Sample> {
    let shortlist: Vec<_> = Survey::new(count, known).shortlist(SHORTLIST).collect();
    let mut sample = Sample::new();
    for (cell, features) in shortlist {
        let mut look = LookAhead::new(cell, count, known);
        look.finish(player.networks(), known, &mut { Budget::ANALYSIS }).ok()?;
        sample.push(Trial::new(&[(look.safety, features)], 0, look.score));
    }
    (sample.len() > 1).then_some(sample)
}

/// An outcome of each rival, with the factor by which a look one move further changes its value.
pub fn for_forecast(mut dilemma: Dilemma) -> Option<Sample> {
    let rivals = dilemma.rivals()?;
    let Dilemma { player, layout, count, known, .. } = dilemma;
    let (networks, mut sample) = (player.networks(), Sample::new());
    for cell in rivals.into_iter().filter(|&cell| !layout.has_mine(cell)) {
        let trial = known.look_ahead(
            count,
            cell,
            layout.number(cell),
            &mut { Budget::ANALYSIS },
            |count, known, budget| {
                let features = Survey::new(count, known).features();
                let score = next_score(networks, count, known, budget)?;
                let factor = score / networks.value.apply(&features);
                Some(Trial::new(&[(1.0, features)], 0, factor.min(2.0)))
            },
        );
        sample.extend(trial.ok().flatten());
    }
    (!sample.is_empty()).then_some(sample)
}

impl Dilemma<'_> {
    fn rivals(&mut self) -> Option<Vec<Cell>> {
        let survey = Survey::new(self.count, self.known);
        let mut rivals = survey.favourites(&self.player.networks().policy, SHORTLIST);
        rivals.dedup_by_key(|rival| rival.score);
        let least = rivals.first()?.score * (1.0 - RIVAL_MARGIN);
        rivals.retain(|rival| rival.score >= least);
        while rivals.len() > RIVALS {
            // The later of two draws, so that promising cells stay more often.
            let others = rivals.len() - CERTAIN_RIVALS;
            rivals
                .remove(CERTAIN_RIVALS + self.stream.below(others).max(self.stream.below(others)));
        }
        (rivals.len() > 1).then(|| rivals.iter().map(|rival| rival.cell).collect())
    }
}

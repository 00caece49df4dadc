//! What each network can learn from a dilemma. `None` if there is nothing, or a count is too hard.

use super::Dilemma;
use crate::board::Cell;
use crate::bot::network::Survey;
use crate::bot::{LookAhead, Playouts, SHORTLIST, Strategy, contenders, next_score, resample};
use crate::solver::Budget;

/// A playout looks ahead only until it has proved this many cells. Later mistakes hit all rivals alike.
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
    let (salt, mut sample) = (stream.bits(), Sample::new());
    let mut playouts = Playouts::new(player, salt);
    playouts.careless_below = known.unknown().saturating_sub(CAREFUL_CELLS);
    for cell in rivals {
        let layout = resample(layout, known, cell, salt)?;
        let result = playouts.after(cell, &layout, known)?;
        let (mut look, mut budget) = (LookAhead::new(cell, count, known), Budget::ANALYSIS);
        let outcomes = look.outcomes(known, &mut budget)?;
        // The last outcome stands for the rare numbers above it too.
        let shown = outcomes.iter().rposition(|outcome| outcome.number <= layout.number(cell));
        let inputs = outcomes.iter().map(|next| (next.chance / look.safety, next.features));
        let inputs: Vec<_> = inputs.collect();
        sample.push(Trial::new(&inputs, shown.unwrap_or(0), result as f32));
    }
    Some(sample)
}

/// Each cell of the shortlist with its score by a look-ahead.
pub fn for_policy(Dilemma { player, count, known, .. }: Dilemma) -> Option<Sample> {
    let shortlist: Vec<_> = Survey::new(count, known).shortlist(SHORTLIST).collect();
    let mut sample = Sample::new();
    for (cell, features) in shortlist {
        let (mut look, mut budget) = (LookAhead::new(cell, count, known), Budget::ANALYSIS);
        look.finish(player.networks(), known, &mut budget)?;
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
        let (number, mut budget) = (layout.number(cell), Budget::ANALYSIS);
        let trial = known.look_ahead(count, cell, number, &mut budget, |count, known, budget| {
            let features = Survey::new(count, known).features();
            let score = next_score(networks, count, known, budget)?;
            let factor = score / networks.value.apply(&features);
            Some(Trial::new(&[(1.0, features)], 0, factor.min(2.0)))
        });
        sample.extend(trial.ok().flatten());
    }
    (!sample.is_empty()).then_some(sample)
}

impl Dilemma<'_> {
    fn rivals(&mut self) -> Option<Vec<Cell>> {
        let wide = Strategy { candidates: SHORTLIST, margin: RIVAL_MARGIN, ..*self.player };
        let mut rivals = contenders(&wide, self.count, self.known);
        while rivals.len() > RIVALS {
            // Taking the later of two draws removes promising cells less often.
            let others = rivals.len() - CERTAIN_RIVALS;
            let later = self.stream.below(others).max(self.stream.below(others));
            rivals.remove(CERTAIN_RIVALS + later);
        }
        (rivals.len() > 1).then_some(rivals)
    }
}

/// Rivals in one position, whose results are compared with each other.
pub type Sample = Vec<Trial>;

/// A result, and the inputs of the network that is to predict it.
pub struct Trial {
    /// The features of each outcome in turn. There are billions, so each is stored in one byte.
    features: Box<[u8]>,
    pub chances: Box<[f32]>,
    /// The outcome from which the result was reached.
    pub shown: usize,
    pub result: f32,
}

impl Trial {
    /// Each outcome is a chance and its features.
    pub fn new<const N: usize>(outcomes: &[(f32, [f32; N])], shown: usize, result: f32) -> Self {
        let mut features = Vec::with_capacity(N * outcomes.len());
        for (_, values) in outcomes {
            features.extend(values.map(|value| (value * 255.0 + 0.5) as u8));
        }
        let chances = outcomes.iter().map(|&(chance, _)| chance).collect();
        Self { features: features.into(), chances, shown, result }
    }

    /// The features of each outcome.
    pub fn features(&self) -> impl Iterator<Item = &[u8]> {
        self.features.chunks_exact(self.features.len() / self.chances.len())
    }
}

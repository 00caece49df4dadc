//! Measures of the next move: the cells that are proved safe, and the best guesses.

use super::root;
use crate::bot::survey::{Prospect, Survey};

/// More safe cells than this say little more.
const SAFE_CELLS: usize = 10;
/// How much riskier than the safest a cell may be and still be looked at.
const MARGIN: f32 = 0.1;
/// The risk that stands for having no cell to guess.
const HOPELESS: f32 = 0.6;

impl Survey<'_> {
    /// What the cells that are already proved safe may bring.
    pub(super) fn safe_cells(&self) -> [f32; 23] {
        let known = self.known;
        let (mut cells, mut by_informative, mut inside, mut on_edge) = (0.0, [0.0; 9], 0.0, 0.0);
        let (mut no_zero, mut no_clear, mut no_decision, mut no_pair) = (1.0, 1.0, 1.0, 1.0);
        let (mut variance, mut sharpest, mut clearest, mut best_pair) = (0.0, 2.0, [0.0; 2], 0.0);
        let mut watched = Vec::new();
        for prospect @ Prospect { cell, .. } in self.safe_prospects().take(SAFE_CELLS) {
            cells += 1.0;
            if prospect.is_live() {
                let pair = self.pair_chance(cell);
                by_informative[prospect.informative.count_ones() as usize] += 1.0;
                inside += f32::from(prospect.is_inside_number);
                on_edge += f32::from(self.is_on_edge(cell));
                no_zero *= 1.0 - prospect.zero;
                no_clear *= 1.0 - prospect.clear;
                no_decision *= (1.0 - prospect.clear - prospect.full).max(0.0);
                no_pair *= 1.0 - pair;
                variance += prospect.variance;
                sharpest = prospect.variance.min(sharpest);
                insert(&mut clearest, prospect.clear, |a, b| a > b);
                best_pair = pair.max(best_pair);
                watched.extend(known.around(cell, prospect.informative));
            }
        }
        watched.sort_unstable();
        let (mut fresh, mut doubt, mut mines, mut twice) = (0.0, 0.0, 0.0, 0.0);
        for views in watched.chunk_by(PartialEq::eq) {
            let risk = self.risk[views[0]];
            twice += f32::from(views.len() > 1);
            if self.is_interior(views[0]) {
                fresh += 1.0;
            } else {
                doubt += risk * (1.0 - risk);
                mines += risk;
            }
        }
        let live: f32 = by_informative.iter().sum();
        [
            f32::from(live == 0.0),
            f32::from(live == 1.0),
            root(live, 10.0),
            root(cells, 10.0),
            by_informative[1] / 3.0,
            by_informative[2] / 3.0,
            by_informative[3] / 4.0,
            inside / 4.0,
            root(on_edge, 4.0),
            no_zero,
            no_clear,
            no_decision,
            no_pair,
            no_clear * no_pair,
            root(variance, 8.0),
            sharpest / 1.6,
            clearest[0],
            clearest[1],
            best_pair,
            root(fresh, 20.0),
            root(doubt, 4.0),
            root(mines, 8.0),
            root(twice, 16.0),
        ]
    }

    /// How good the next guess would be, and the two after it.
    pub(super) fn guesses(&self) -> [f32; 42] {
        let least = self.open_questions().map(|(_, risk)| risk).fold(1.0, f32::min);
        let (mut safest, mut best, mut near_best) = ([HOPELESS; 3], [None; 3], 0.0);
        let promise = |guess: Option<Prospect>| guess.map_or(0.0, |guess| guess.promise());
        for (cells, risk) in self.open_questions().filter(|&(_, risk)| risk <= least + MARGIN) {
            let live = cells.iter().map(|&cell| self.prospect(cell)).filter(Prospect::is_live);
            if let Some(leader) = live.max_by(|a, b| a.promise().total_cmp(&b.promise())) {
                insert(&mut safest, risk, |a, b| a < b);
                insert(&mut best, Some(leader), |a, b| promise(a) > promise(b));
                near_best += cells.len() as f32 * (1.0 - (risk - least) / MARGIN);
            }
        }
        if let Some(corner) = self.free_corners().next() {
            insert(&mut best, Some(self.prospect(corner)), |a, b| promise(a) > promise(b));
        }
        let [first, second, third] = safest.map(|risk| root(risk, HOPELESS));
        let details = best.map(|guess| guess.map_or(NO_GUESS, |guess| self.describe(guess)));
        let outlook = details.iter().map(|details| details[0]).fold(0.0, f32::max);
        let summary = [root(least, HOPELESS), first, second, third, root(near_best, 24.0), outlook];
        std::array::from_fn(|at| match at.checked_sub(summary.len()) {
            Some(at) => details.as_flattened()[at],
            None => summary[at],
        })
    }

    fn describe(&self, guess: Prospect) -> [f32; 12] {
        let known = self.known;
        let pair = self.pair_chance(guess.cell);
        let progress = 1.0 - (1.0 - guess.clear) * (1.0 - pair);
        let finds_mines = |number| known.need(number) as u8 + 1 == known.link_count(number);
        [
            ((1.0 - guess.risk) * (1.0 + 0.2 * progress) - 0.5) / 0.7,
            root(guess.risk, HOPELESS),
            guess.clear,
            pair,
            guess.zero,
            guess.full,
            guess.variance / 1.6,
            f32::from(guess.is_inside_number),
            f32::from(known.unknown_around(guess.cell).1) / 5.0,
            f32::from(known.link_count(guess.cell)) / 4.0,
            f32::from(self.is_on_edge(guess.cell)),
            f32::from(known.links(guess.cell).any(finds_mines)),
        ]
    }
}

const NO_GUESS: [f32; 12] = [0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];

/// Keeps the best few of what it is offered, best first.
fn insert<T: Copy>(best: &mut [T], mut offer: T, is_better: impl Fn(T, T) -> bool) {
    for kept in best {
        if is_better(offer, *kept) {
            std::mem::swap(kept, &mut offer);
        }
    }
}

//! Measures of how good the next guess would be, and the two after it.

use super::close_up::CloseUp;
use super::set::{FeatureSet, features, keep_best, root};
use crate::bot::network::survey::{Prospect, Survey};

/// How much riskier than the safest a cell may be and still be looked at.
const MARGIN: f32 = 0.1;
/// The risk that stands for having no cell to guess.
pub const HOPELESS: f32 = 0.6;

features! {
    pub struct Guesses {
        /// The risk of the frontier's safest unproved cell.
        least_risk: f32,
        /// The least risk of a group that has a live cell.
        live_risk: f32,
        /// That of the second safest such group.
        second_live_risk: f32,
        /// That of the third.
        third_live_risk: f32,
        /// The cells in such groups, each counted less the riskier it is.
        near_best: f32,
        /// The highest `outlook` of the three below.
        best_outlook: f32,
        /// The three most promising guesses: a cell from each group, and one corner.
        first: Guess,
        second: Guess,
        third: Guess,
        /// The first again.
        close_up: CloseUp,
    }
}

impl Guesses {
    pub fn of(survey: &Survey) -> Self {
        let least = survey.unproved_groups().map(|(_, risk)| risk).fold(1.0, f32::min);
        let (mut safest, mut best, mut near_best) = ([HOPELESS; 3], [None; 3], 0.0);
        let promise = |guess: Option<Prospect>| guess.map_or(0.0, |guess| guess.promise());
        for (cells, risk) in survey.unproved_groups().filter(|&(_, risk)| risk <= least + MARGIN) {
            let live = cells.iter().map(|&cell| survey.prospect(cell)).filter(Prospect::is_live);
            if let Some(leader) = live.max_by(|a, b| a.promise().total_cmp(&b.promise())) {
                keep_best(&mut safest, risk, |a, b| a < b);
                keep_best(&mut best, Some(leader), |a, b| promise(a) > promise(b));
                near_best += cells.len() as f32 * (1.0 - (risk - least) / MARGIN);
            }
        }
        if let Some(corner) = survey.free_corners().next() {
            keep_best(&mut best, Some(survey.prospect(corner)), |a, b| promise(a) > promise(b));
        }
        let close_up = best[0].map_or(CloseUp::default(), |first| CloseUp::of(survey, first));
        let no_guess = Guess { risk: 1.0, ..Guess::default() };
        let best = best.map(|guess| guess.map_or(no_guess, |guess| Guess::of(survey, guess)));
        Self {
            least_risk: root(least, HOPELESS),
            live_risk: root(safest[0], HOPELESS),
            second_live_risk: root(safest[1], HOPELESS),
            third_live_risk: root(safest[2], HOPELESS),
            near_best: root(near_best, 24.0),
            best_outlook: best.iter().map(|guess| guess.outlook).fold(0.0, f32::max),
            first: best[0],
            second: best[1],
            third: best[2],
            close_up,
        }
    }
}

features! {
    pub struct Guess {
        /// Its safety, raised by its chance of proving a cell safe.
        outlook: f32,
        /// Its chance of being a mine.
        risk: f32,
        /// The chance that all the cells that it watches are safe.
        clear: f32,
        /// The chance that it proves a cell safe together with another number.
        pair: f32,
        /// The chance that all its unknown neighbours are safe.
        zero: f32,
        /// The chance that all the cells that it watches are mines.
        full: f32,
        /// The variance of its number.
        variance: f32,
        /// Whether its unknown neighbours are all among one number's.
        inside_number: f32,
        /// Its neighbours in the interior.
        interior_neighbours: f32,
        /// The numbers that it touches.
        numbers: f32,
        /// Whether it is on the board's edge.
        on_edge: f32,
        /// Whether its being safe would prove all of some number's other cells to be mines.
        finds_mines: f32,
    }
}

impl Guess {
    pub fn of(survey: &Survey, guess: Prospect) -> Self {
        let known = survey.known;
        let pair = survey.pair_chance(guess.cell);
        let progress = 1.0 - (1.0 - guess.clear) * (1.0 - pair);
        let finds_mines = |number| known.need(number) as u8 + 1 == known.link_count(number);
        Self {
            outlook: ((1.0 - guess.risk) * (1.0 + 0.2 * progress) - 0.5) / 0.7,
            risk: root(guess.risk, HOPELESS),
            clear: guess.clear,
            pair,
            zero: guess.zero,
            full: guess.full,
            variance: guess.variance / 1.6,
            inside_number: guess.is_inside_number.into(),
            interior_neighbours: f32::from(known.unknown_around(guess.cell).1) / 5.0,
            numbers: f32::from(known.link_count(guess.cell)) / 4.0,
            on_edge: survey.is_on_edge(guess.cell).into(),
            finds_mines: known.links(guess.cell).any(finds_mines).into(),
        }
    }
}

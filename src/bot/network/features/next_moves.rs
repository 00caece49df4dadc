//! Measures of what the next moves may bring: the cells that are proved safe, and the best guesses.

use super::close_up::CloseUp;
use super::{FeatureSet, features, keep_best, root};
use crate::bot::network::survey::{Prospect, Survey};

/// Only this many safe cells are looked at, since more would add little.
const MOST_CELLS: usize = 10;

features! {
    /// All but `count` are about the *live* safe cells, which can show more than one number.
    /// Such a cell *watches* the neighbours that its number would tell something new about.
    pub struct SafeCells {
        /// Whether there is no live cell.
        none_live: f32,
        /// Whether there is just one.
        one_live: f32,
        /// How many there are.
        live: f32,
        /// How many safe cells there are, dead ones too.
        count: f32,
        /// Those that watch one cell.
        watching_one: f32,
        /// Those that watch two.
        watching_two: f32,
        /// Those that watch three.
        watching_three: f32,
        /// Those whose unknown neighbours are all among one number's.
        inside_number: f32,
        /// Those on the board's edge.
        on_edge: f32,
        /// The chance that none finds all its unknown neighbours safe.
        no_zero: f32,
        /// The chance that none finds all that it watches safe.
        no_clear: f32,
        /// The chance that none finds all that it watches safe, or all mines.
        no_decision: f32,
        /// The chance that none proves a cell safe together with another number.
        no_pair: f32,
        /// The chance that none proves a cell safe in either way.
        no_progress: f32,
        /// The summed variance of their numbers.
        variance: f32,
        /// The least of those variances.
        least_variance: f32,
        /// The best chance of finding all that one watches safe.
        best_clear: f32,
        /// The second best.
        second_clear: f32,
        /// The best chance of proving a cell safe together with another number.
        best_pair: f32,
        /// The interior cells that they watch.
        watched_interior: f32,
        /// The doubt of the frontier cells that they watch.
        watched_doubt: f32,
        /// The mines expected in those cells.
        watched_mines: f32,
        /// The cells that more than one of them watches.
        watched_twice: f32,
        /// The one with the best chance of finding all that it watches safe.
        close_up: CloseUp,
    }
}

impl SafeCells {
    pub fn of(survey: &Survey) -> Self {
        let certain =
            Self { no_zero: 1.0, no_clear: 1.0, no_decision: 1.0, no_pair: 1.0, ..Self::default() };
        let mut sum = Self { least_variance: 2.0, ..certain };
        let (mut clearest, mut best) = ([0.0; 2], None);
        let mut watched = Vec::new();
        for prospect in survey.safe_prospects().take(MOST_CELLS) {
            let cell = prospect.cell;
            sum.count += 1.0;
            if !prospect.is_live() {
                continue;
            }
            let (pair, watching) = (survey.pair_chance(cell), prospect.informative.count_ones());
            sum.live += 1.0;
            sum.watching_one += f32::from(watching == 1);
            sum.watching_two += f32::from(watching == 2);
            sum.watching_three += f32::from(watching == 3);
            sum.inside_number += f32::from(prospect.is_inside_number);
            sum.on_edge += f32::from(survey.is_on_edge(cell));
            sum.no_zero *= 1.0 - prospect.zero;
            sum.no_clear *= 1.0 - prospect.clear;
            sum.no_decision *= (1.0 - prospect.clear - prospect.full).max(0.0);
            sum.no_pair *= 1.0 - pair;
            sum.variance += prospect.variance;
            sum.least_variance = prospect.variance.min(sum.least_variance);
            sum.best_pair = pair.max(sum.best_pair);
            if prospect.clear >= clearest[0] {
                best = Some(prospect);
            }
            keep_best(&mut clearest, prospect.clear, |a, b| a > b);
            watched.extend(survey.known.around(cell, prospect.informative));
        }
        watched.sort_unstable();
        for views in watched.chunk_by(PartialEq::eq) {
            let risk = survey.risk[views[0]];
            sum.watched_twice += f32::from(views.len() > 1);
            if survey.known.is_interior(views[0]) {
                sum.watched_interior += 1.0;
            } else {
                sum.watched_doubt += risk * (1.0 - risk);
                sum.watched_mines += risk;
            }
        }
        Self {
            none_live: f32::from(sum.live == 0.0),
            one_live: f32::from(sum.live == 1.0),
            live: root(sum.live, 10.0),
            count: root(sum.count, 10.0),
            watching_one: sum.watching_one / 3.0,
            watching_two: sum.watching_two / 3.0,
            watching_three: sum.watching_three / 4.0,
            inside_number: sum.inside_number / 4.0,
            on_edge: root(sum.on_edge, 4.0),
            no_progress: sum.no_clear * sum.no_pair,
            variance: root(sum.variance, 8.0),
            least_variance: sum.least_variance / 1.6,
            best_clear: clearest[0],
            second_clear: clearest[1],
            watched_interior: root(sum.watched_interior, 20.0),
            watched_doubt: root(sum.watched_doubt, 4.0),
            watched_mines: root(sum.watched_mines, 8.0),
            watched_twice: root(sum.watched_twice, 16.0),
            close_up: best.map_or(CloseUp::default(), |best| CloseUp::of(survey, best)),
            ..sum
        }
    }
}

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

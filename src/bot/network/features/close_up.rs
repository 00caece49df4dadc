//! Measures of the surroundings of one cell that might be opened next.

use super::{FeatureSet, features, root};
use crate::board::Cell;
use crate::bot::network::survey::{Prospect, Survey};
use crate::solver::Pairing;

features! {
    pub struct CloseUp {
        place: Place,
        watched: Watched,
        if_safe: IfSafe,
        pairs: Pairs,
    }
}

impl CloseUp {
    pub fn of(survey: &Survey, prospect: Prospect) -> Self {
        Self {
            place: Place::of(survey, prospect),
            watched: Watched::of(survey, prospect),
            if_safe: IfSafe::of(survey, prospect),
            pairs: Pairs::of(survey, prospect),
        }
    }
}

features! {
    pub struct Place {
        /// Whether it is one cell in from the edge.
        beside_edge: f32,
        /// How near it is to a corner, from 1 in it to 0 at four cells away.
        near_corner: f32,
        /// The highest chance that no number will ever tell it from an unknown cell beside it.
        twin: f32,
    }
}

impl Place {
    fn of(survey: &Survey, Prospect { cell, unknown, .. }: Prospect) -> Self {
        /// The mask of the neighbours that share a side with a cell.
        const SIDES: u8 = 0b0101_1010;
        let (from_edge, from_corner) = survey.distances(cell);
        let twin = |next| survey.twin_chance(cell, next);
        Self {
            beside_edge: f32::from(from_edge == 1),
            near_corner: 1.0 - from_corner as f32 / 4.0,
            twin: survey.known.around(cell, unknown & SIDES).map(twin).fold(0.0, f32::max).sqrt(),
        }
    }
}

features! {
    /// The neighbours that its number would tell something new about.
    pub struct Watched {
        /// How many there are.
        cells: f32,
        /// Whether there is just one.
        one: f32,
        /// The risk of the safest.
        least_risk: f32,
        /// The risk of the riskiest.
        most_risk: f32,
        /// The chance that they hold one mine.
        one_mine: f32,
        /// The sum of each one's doubt times the numbers that it touches.
        linked_doubt: f32,
        /// The fewest unknown neighbours that any has.
        least_room: f32,
        /// Their neighbours in the interior, on average.
        exposure: f32,
    }
}

impl Watched {
    fn of(survey: &Survey, Prospect { cell, informative, clear, .. }: Prospect) -> Self {
        let (known, cells) = (survey.known, informative.count_ones() as f32);
        let (mut least_risk, mut most_risk, mut odds) = (1.0_f32, 0.0_f32, 0.0);
        let (mut linked_doubt, mut least_room, mut exposure) = (0.0, 8, 0.0);
        for next in known.around(cell, informative) {
            let (risk, (unknown, interior)) = (survey.risk[next], known.unknown_around(next));
            (least_risk, most_risk) = (least_risk.min(risk), most_risk.max(risk));
            odds += risk / (1.0 - risk).max(TINY);
            linked_doubt += risk * (1.0 - risk) * f32::from(known.link_count(next));
            least_room = least_room.min(unknown);
            exposure += f32::from(interior);
        }
        Self {
            cells: cells / 8.0,
            one: f32::from(cells == 1.0),
            least_risk: root(least_risk, 1.0),
            most_risk,
            one_mine: clear * odds,
            linked_doubt: root(linked_doubt, 3.0),
            least_room: f32::from(least_room) / 8.0,
            exposure: exposure / (8.0 * cells.max(1.0)),
        }
    }
}

/// Less than this is as good as 0.
const TINY: f32 = 1e-6;

features! {
    /// What follows if it is safe, whatever it shows. Its *mates* share a number with it.
    pub struct IfSafe {
        /// Its numbers that are left with one mine in two cells.
        one_in_2: f32,
        /// Those left with three cells.
        in_3: f32,
        /// The highest share of mines among the cells that one is left with.
        density: f32,
        /// The risk of its safest mate.
        least_risk: f32,
        /// The mates by its first number that have the same risk.
        like_mates: f32,
        /// Whether some mates are then mines, which satisfy another number.
        satisfies: f32,
        /// The lone cells with the same risk, which are probably safe with it.
        alike: f32,
        /// Those with the opposite risk, which are then probably mines.
        opposite: f32,
    }
}

impl IfSafe {
    fn of(survey: &Survey, Prospect { cell, risk, .. }: Prospect) -> Self {
        let known = survey.known;
        let mut sum = Self { least_risk: 1.0, ..Self::default() };
        if known.link_count(cell) == 0 {
            return sum;
        }
        let satisfies = |mine: Cell| {
            let is_ours = |number| known.size().are_within_one(number, cell);
            known.links(mine).any(|number| known.need(number) == 1 && !is_ours(number))
        };
        for (nth, number) in known.links(cell).enumerate() {
            let (mates, need) =
                (f32::from(known.link_count(number) - 1), f32::from(known.need(number)));
            sum.one_in_2 += f32::from(mates == 2.0 && need == 1.0) / 2.0;
            sum.in_3 += f32::from(mates == 3.0) / 2.0;
            sum.density = sum.density.max(need / mates);
            for mate in known.links(number).filter(|&mate| mate != cell) {
                sum.least_risk = sum.least_risk.min(survey.risk[mate]);
                sum.like_mates += f32::from(nth == 0 && survey.risk[mate] == risk) / 3.0;
                sum.satisfies += f32::from(need == mates && satisfies(mate));
            }
        }
        let lone =
            survey.unproved_groups().filter(|&(cells, _)| cells.len() == 1 && cells != [cell]);
        for (_, other) in lone {
            sum.alike += f32::from((other - risk).abs() < TINY) / 2.0;
            sum.opposite += f32::from((1.0 - other - risk).abs() < TINY) / 2.0;
        }
        Self { least_risk: root(sum.least_risk, 1.0), ..sum }
    }
}

features! {
    /// The numbers that share some of its unknown neighbours, and have others of their own.
    pub struct Pairs {
        /// How many there are.
        numbers: f32,
        /// The chance that all it watches is safe given these numbers, as a share of the rough chance.
        clear_kept: f32,
        /// The best chance that its number proves that one number's unshared cells are all mines.
        finds_mines: f32,
        /// The same, for mines that satisfy another number.
        satisfies: f32,
    }
}

impl Pairs {
    fn of(survey: &Survey, prospect: Prospect) -> Self {
        let (known, cell) = (survey.known, prospect.cell);
        let (mut sum, mut unheeded, mut clear) = (Self::default(), prospect.informative, 1.0);
        for Pairing { number, only_ours, only_theirs } in known.pairings(cell) {
            let (shared, need) = (prospect.unknown & !only_ours, known.need(number) as u32);
            let theirs = survey.risks(number, only_theirs);
            sum.numbers += 0.2;
            if need == 1 {
                // Its mine is in just one cell, so the risks add up.
                let all: f32 = survey.risks(cell, shared).chain(theirs.clone()).sum();
                clear *= 1.0 - survey.risks(cell, shared & unheeded).sum::<f32>() / all.max(TINY);
                unheeded &= !shared;
            } else if only_theirs.count_ones() < need {
                clear = 0.0;
            }
            if only_theirs.count_ones() <= need {
                let chance = theirs.fold(1.0, f32::min);
                let lacks_one = |other| other != number && known.need(other) == 1;
                sum.finds_mines = sum.finds_mines.max(chance);
                if known.around(number, only_theirs).any(|mine| known.links(mine).any(lacks_one)) {
                    sum.satisfies = sum.satisfies.max(chance);
                }
            }
        }
        clear *= survey.risks(cell, unheeded).map(|risk| 1.0 - risk).product::<f32>();
        Self { clear_kept: clear / prospect.clear.max(0.001), ..sum }
    }
}

//! Every feature on a position that is small enough to work it out on paper.

use super::{Candidate, FeatureSet, Features, Field, Stage, names, root};
use crate::board::Position;
use crate::bot::network::survey::Survey;
use crate::solver::{Budget, Knowledge, Logic};

/// A position's rows and mines, the start of some features' names, and the rest with their values.
type Case = (&'static str, usize, &'static str, Vec<(&'static str, f32)>);

/// The 1 has three cells of risk 1/3. With five mines, the 16 others have risk 1/4.
const CORNER: &str = "1..../...../...../.....";
const COIN: &str = "../11";
/// The 0 has three safe cells, which watch 2, 2 and 5 others. With four mines, those have risk 1/4.
const ZERO: &str = "0..../...../...../.....";
/// One safe cell, which watches one of the 1's two. With two mines, the last three have risk 1/3.
const ROW: &str = "0..1....";

#[rustfmt::skip]
fn board_cases() -> Vec<Case> {
    let bits = (3.0_f32 * 1820.0).log2();
    let one = root(1.0, 20.0);
    vec![
        (CORNER, 5, "", vec![("bias", 1.0)]),
        (CORNER, 5, "work_left.", vec![
            ("bits", bits / 100.0), ("bits_root", root(bits, 600.0)), ("bits_fine", root(bits, 36.0)),
            ("unknown", root(19.0, 800.0)), ("interior", root(16.0, 150.0)), ("interior_fine", 1.0),
            ("mines", root(5.0, 36.0)), ("interior_mines", root(4.0, 8.0)),
            ("interior_risk", 0.25 / 0.48), ("density", 5.0 / 19.0 / 0.56), ("interior_edge", 0.14),
        ]),
        (".1.1....", 2, "work_left.", vec![("leeway", one)]),
        (CORNER, 5, "corners.", vec![
            ("free", 0.75), ("untouched", (12.0 + 14.0) / 32.0),
            ("cut_off", 2.0 * (0.75_f32.sqrt() * 0.25 + 0.875_f32.sqrt() * 0.125) / 1.6),
        ]),
        (".1.", 1, "numbers.", vec![("one_in_2", one), ("one_in_3", 0.0)]),
        ("1./..", 1, "numbers.", vec![("one_in_3", one), ("two_in_3", 0.0)]),
        ("2./..", 2, "numbers.", vec![("two_in_3", one)]),
        ("M2./...", 2, "numbers.", vec![("one_in_4", one)]),
        ("M3./...", 3, "numbers.", vec![("two_in_4", one)]),
        ("M4./...", 4, "numbers.", vec![("three_in_4", one)]),
        (".1./...", 1, "numbers.", vec![("one_in_5", one)]),
        (".2./...", 2, "numbers.", vec![("two_in_5", one)]),
        (".4./...", 4, "numbers.", vec![("more_in_5", one)]),
        (".../.1./...", 1, "numbers.", vec![("one_in_many", one)]),
        (".../.2./...", 2, "numbers.", vec![("two_in_many", one)]),
        (".../.3./...", 3, "numbers.", vec![("three_in_many", one)]),
        (".../.6./...", 6, "numbers.", vec![("more_in_many", one)]),
    ]
}

#[rustfmt::skip]
fn frontier_cases() -> Vec<Case> {
    let doubt = 2.0 / 9.0;
    // Half, and the safety of each unknown neighbour: for the two cells on the edge, and the other.
    let (edge, inner) = (0.5 + 4.0 / 3.0 + 1.5_f32, 0.5 + 4.0 / 3.0 + 3.75_f32);
    vec![
        (CORNER, 5, "doubt.", vec![
            ("cells", root(3.0, 128.0)), ("total", root(3.0 * doubt, 24.0)),
            ("unwatched", root(doubt * (2.0 / edge.powi(2) + 1.0 / inner.powi(2)), 4.0)),
            ("on_edge", root(2.0 * doubt, 6.0)), ("beside_edge", root(doubt, 6.0)),
            ("in_corner", root(3.0 * doubt, 2.5)), ("near_corner", root(3.0 * doubt, 8.0)),
            ("likely_mines", root(3.0 / 9.0, 24.0)), ("likely_mines_near_edge", root(3.0 / 9.0, 12.0)),
            ("enclosed", 0.0), ("safer_than_interior", 0.0),
        ]),
        (CORNER, 9, "doubt.", vec![("safer_than_interior", root(3.0 * (0.5 - 1.0 / 3.0), 3.0))]),
        (COIN, 1, "doubt.", vec![
            ("cramped", root(0.5 * 3.0, 16.0)), ("enclosed", root(0.5, 12.0)),
            ("nearly_enclosed", root(0.5, 12.0)),
        ]),
        (CORNER, 5, "components.", vec![
            ("fixed", 1.0 / 8.0), ("active", 0.0), ("dormant", 1.0 / 8.0),
            ("dormant_doubt", root(3.0 * doubt, 16.0)), ("dormant_exposure", root(9.0, 200.0)),
            ("dormant_least_risk", root(1.0 / 3.0, 0.6)), ("dormant_shut_in", 1.0 / 3.0 / 10.0 / 2.5),
            ("dormant_hemmed_in", 1.0 / 3.0 / 2.5 / 2.5),
        ]),
        (ROW, 2, "components.", vec![
            ("active", 0.25), ("active_exposure", root(1.0, 200.0)), ("dormant", 0.0),
            ("active_least_risk", root(0.5, 0.6)), ("active_hemmed_in", root(0.5 * 6.0 / 7.0, 1.0)),
        ]),
    ]
}

#[rustfmt::skip]
fn safe_cell_cases() -> Vec<Case> {
    let (two_safe, five_safe) = (0.75_f32.powi(2), 0.75_f32.powi(5));
    let no_clear = (1.0 - two_safe).powi(2) * (1.0 - five_safe);
    vec![
        (CORNER, 5, "safe_cells.", vec![("none_live", 1.0), ("count", 0.0)]),
        (ZERO, 4, "safe_cells.", vec![
            ("none_live", 0.0), ("live", root(3.0, 10.0)), ("count", root(3.0, 10.0)),
            ("watching_two", 2.0 / 3.0), ("on_edge", root(2.0, 4.0)),
            ("no_zero", no_clear), ("no_clear", no_clear),
            ("no_decision", 0.375_f32.powi(2) * (1.0 - five_safe - 0.25_f32.powi(5))),
            ("variance", root(9.0 * 0.1875, 8.0)), ("least_variance", 2.0 * 0.1875 / 1.6),
            ("best_clear", two_safe), ("second_clear", two_safe),
            ("watched_interior", root(5.0, 20.0)), ("watched_twice", root(4.0, 16.0)),
        ]),
        (ROW, 2, "safe_cells.", vec![
            ("one_live", 1.0), ("watching_one", 1.0 / 3.0), ("inside_number", 0.25),
            ("no_pair", 0.5), ("best_pair", 0.5), ("no_progress", 0.25), ("second_clear", 0.0),
            ("watched_doubt", root(0.25, 4.0)), ("watched_mines", root(0.5, 8.0)),
        ]),
        ("0../0../0..", 1, "safe_cells.", vec![("watching_three", 0.25)]),
    ]
}

#[rustfmt::skip]
fn guess_cases() -> Vec<Case> {
    let outlook = |safety: f32, progress: f32| (safety * (1.0 + 0.2 * progress) - 0.5) / 0.7;
    let (two_safe, three_safe) = (0.75_f32.powi(2), 0.75_f32.powi(3));
    vec![
        (CORNER, 5, "guesses.", vec![
            ("least_risk", root(1.0 / 3.0, 0.6)), ("live_risk", root(1.0 / 3.0, 0.6)),
            ("second_live_risk", 1.0), ("near_best", root(3.0, 24.0)),
            ("best_outlook", outlook(0.75, three_safe)),
        ]),
        ("..1...1...1..", 4, "guesses.", vec![
            ("second_live_risk", root(0.5, 0.6)), ("third_live_risk", root(0.5, 0.6)),
        ]),
        // A free corner, then a cell on the edge beside the 1, and then none.
        (CORNER, 5, "guesses.first.", vec![
            ("outlook", outlook(0.75, three_safe)), ("risk", root(0.25, 0.6)), ("clear", three_safe),
            ("zero", three_safe), ("full", 0.25_f32.powi(3)), ("variance", 3.0 * 0.1875 / 1.6),
            ("interior_neighbours", 0.6), ("numbers", 0.0), ("on_edge", 1.0), ("finds_mines", 0.0),
        ]),
        ("..1.....", 2, "guesses.first.", vec![("pair", 0.5), ("inside_number", 1.0)]),
        (CORNER, 5, "guesses.second.", vec![
            ("outlook", outlook(2.0 / 3.0, two_safe)), ("risk", root(1.0 / 3.0, 0.6)),
            ("clear", two_safe), ("pair", 0.0), ("zero", 0.0), ("full", 0.0625),
            ("variance", 2.0 * 0.1875 / 1.6), ("inside_number", 0.0), ("interior_neighbours", 0.4),
            ("numbers", 0.25), ("on_edge", 1.0),
        ]),
        (ROW, 2, "guesses.second.", vec![("finds_mines", 1.0)]),
        (CORNER, 5, "guesses.third.", vec![("outlook", 0.0), ("risk", 1.0)]),
        // After a corner, the cells beside the two 1s, each of which watches a cell of risk 1/6.
        ("..1...1.....", 3, "guesses.third.", vec![
            ("outlook", outlook(0.5, 5.0 / 6.0)), ("risk", root(0.5, 0.6)), ("clear", 5.0 / 6.0),
            ("pair", 0.0), ("zero", 5.0 / 6.0), ("full", 1.0 / 6.0), ("variance", 5.0 / 36.0 / 1.6),
            ("inside_number", 0.0), ("interior_neighbours", 0.2), ("numbers", 0.25), ("on_edge", 1.0),
            ("finds_mines", 1.0),
        ]),
    ]
}

#[rustfmt::skip]
fn trap_cases() -> Vec<Case> {
    vec![
        (COIN, 1, "traps.", vec![
            ("twins", 0.25), ("twins_root", 1.0), ("likeliest_twins", 1.0),
            ("twins_anywhere", 0.25), ("twins_anywhere_root", root(0.5, 0.6)),
            ("closed_regions", 0.25), ("closed_risk", 0.5), ("has_forced_guess", 1.0),
        ]),
        ("../..", 2, "traps.", vec![
            ("squares", 0.125 / 2.0), ("squares_root", root(0.125, 0.5)), ("has_forced_guess", 0.0),
        ]),
        (".M..", 2, "traps.", vec![("walled_in", root(2.0 / 3.0 + 4.0 / 9.0, 2.0))]),
    ]
}

/// The cases of one guess each. Its cell is marked `?`.
#[rustfmt::skip]
fn candidate_cases() -> Vec<Case> {
    const BESIDE: &str = "1?.../...../...../.....";
    const INSIDE: &str = "1..../.?.../...../.....";
    // One mine is in the middle cell, or else two are in the outer ones. Of 7 layouts, 6 have it in the middle.
    const CHAIN: &str = "?1.1.......";
    let (third, seventh) = (1.0_f32 / 3.0, 1.0_f32 / 7.0);
    vec![
        (BESIDE, 5, "", vec![("bias", 1.0)]),
        (BESIDE, 5, "stage.", vec![
            ("bits", root((3.0_f32 * 1820.0).log2(), 400.0)), ("frontier", root(3.0, 128.0)),
            ("interior", root(16.0, 50.0)), ("interior_risk", 0.25 / 0.48),
            ("least_risk", root(third, 0.6)), ("second_risk", 1.0),
        ]),
        (CHAIN, 2, "stage.", vec![("second_risk", root(seventh, 0.6))]),
        (INSIDE, 5, "close_up.place.", vec![("beside_edge", 1.0), ("near_corner", 0.75)]),
        ("?./11", 1, "close_up.place.", vec![("beside_edge", 0.0), ("near_corner", 1.0), ("twin", 1.0)]),
        ("?...", 1, "close_up.place.", vec![("twin", 0.5)]),
        (BESIDE, 5, "close_up.watched.", vec![
            ("cells", 0.25), ("one", 0.0), ("least_risk", 0.5), ("most_risk", 0.25), ("one_mine", 0.375),
            ("linked_doubt", 0.0), ("least_room", 5.0 / 8.0), ("exposure", (3.0 + 6.0) / 16.0),
        ]),
        (".1.?", 2, "close_up.watched.", vec![("one", 1.0), ("linked_doubt", root(0.25, 3.0))]),
        (BESIDE, 5, "close_up.if_safe.", vec![
            ("one_in_2", 0.5), ("in_3", 0.0), ("density", 0.5), ("least_risk", root(third, 1.0)),
            ("like_mates", 2.0 / 3.0), ("satisfies", 0.0), ("alike", 0.0),
        ]),
        ("M2?/...", 2, "close_up.if_safe.", vec![("in_3", 0.5)]),
        (CHAIN, 2, "close_up.if_safe.", vec![("satisfies", 1.0), ("alike", 0.5), ("opposite", 0.5)]),
        // It watches two of the 1's three cells. Both are safe a third of the time, and not 4/9.
        ("1.?../...../...../.....", 5, "close_up.pairs.", vec![
            ("numbers", 0.2), ("clear_kept", 0.75), ("finds_mines", third), ("satisfies", 0.0),
        ]),
        ("?.1.1.......", 2, "close_up.pairs.", vec![("satisfies", 1.0 - 1.0 / 8.0)]),
    ]
}

fn survey<T>(rows: &str, mines: usize, measure: impl Fn(&Survey) -> T) -> T {
    let mut known = Knowledge::of(&Position::parse(&rows.replace('?', "."), mines).unwrap());
    known.deduce(Logic::TwoNumbers);
    let mut budget = Budget::ANALYSIS;
    let count = known.count(&mut budget).ok().unwrap();
    measure(&Survey::new(&count, &known))
}

fn position_features(rows: &str, mines: usize) -> Vec<f32> {
    survey(rows, mines, |survey| survey.features().into())
}

fn candidate_features(rows: &str, mines: usize) -> Vec<f32> {
    let (y, x) =
        rows.split('/').enumerate().find_map(|(y, row)| Some((y, row.find('?')?))).unwrap();
    survey(rows, mines, |survey| {
        let prospect = survey.prospect(survey.known.size().cell(x, y));
        survey.candidate_features(Stage::of(survey), prospect).into()
    })
}

/// Checks the cases, and returns the names that none of them has.
fn check(cases: &[Case], names: &[String], measure: fn(&str, usize) -> Vec<f32>) -> Vec<String> {
    let mut untested = names.to_vec();
    for (rows, mines, prefix, expected) in cases {
        let values = measure(rows, *mines);
        for (name, expected) in expected {
            let name = format!("{prefix}{name}");
            let found = values[names.iter().position(|known| *known == name).expect(&name)];
            assert!((found - expected).abs() < 3e-4, "{name} in {rows} is {found}, not {expected}");
            untested.retain(|other| *other != name);
        }
    }
    untested
}

#[test]
fn every_feature_has_the_value_that_its_description_gives() {
    let cases = [board_cases(), frontier_cases(), safe_cell_cases(), guess_cases(), trap_cases()];
    let mut untested = check(&cases.concat(), &paths(Features::FIELDS), position_features);
    untested.extend(check(&candidate_cases(), &paths(Candidate::FIELDS), candidate_features));
    // The next test ties these to features that have cases.
    untested.retain(|name| !name.contains(".close_up.") && !name.starts_with("guess."));
    assert!(untested.is_empty(), "these features need a case: {untested:?}");
}

#[test]
fn a_position_and_its_best_cell_agree_on_the_features_that_they_share() {
    let part = |names: Vec<String>, values: Vec<f32>, prefix: &str| -> Vec<f32> {
        let named = names.iter().zip(values);
        named.filter(|(name, _)| name.starts_with(prefix)).map(|(_, value)| value).collect()
    };
    for (rows, mines, in_position, in_candidate) in [
        ("1..../...../...../?....", 5, "guesses.first.", "guess."),
        ("1..../...../...../?....", 5, "guesses.close_up.", "close_up."),
        ("0?.1....", 2, "safe_cells.close_up.", "close_up."),
    ] {
        let ours = part(paths(Features::FIELDS), position_features(rows, mines), in_position);
        assert!(ours.iter().any(|&value| value > 0.0));
        let theirs = part(paths(Candidate::FIELDS), candidate_features(rows, mines), in_candidate);
        assert_eq!(ours, theirs);
    }
}

fn paths(fields: &[Field]) -> Vec<String> {
    names("", fields).iter().map(|name| name[1..].into()).collect()
}

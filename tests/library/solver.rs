//! Analysis, hints and `auto`.

use minewire::{Analysis, Engine, ErrorCode, First, Game, HintKind, Position, Setup, Status};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::slow_solver::{for_each_fit, layouts, sums};
use crate::{ask, mines_of, neighbours, rows, seeded};

/// Small positions with their mine counts. One in four has been tampered with, and may be impossible.
pub fn positions(most_cells: usize) -> impl Strategy<Value = (Vec<String>, usize)> {
    let size = (1..7_usize).prop_flat_map(move |width| (Just(width), 1..=most_cells / width));
    let cells =
        |(width, height)| (Just(width), vec((prop::bool::weighted(0.3), 0..20_u8), width * height));
    (size.prop_flat_map(cells), 0..8_usize, 0..100_usize).prop_map(
        |((width, cells), tamper, at)| {
            let height = cells.len() / width;
            let number =
                |cell| neighbours(width, height, cell).filter(|&next| cells[next].0).count();
            let symbol = |cell: usize| match cells[cell] {
                _ if tamper == 0 && cell == at % cells.len() => char::from(b'0' + at as u8 % 4),
                (true, 0) => 'M',
                (_, 1) => 'F',
                (false, 2..=9) => char::from(b'0' + number(cell) as u8),
                _ => '.',
            };
            let mines = cells.iter().filter(|cell| cell.0).count();
            (rows(width, (0..cells.len()).map(symbol)), if tamper == 1 { at % 9 } else { mines })
        },
    )
}

fn total(analysis: &Analysis, position: &Position) -> f64 {
    let row =
        |y| (0..position.width()).filter_map(move |x| analysis.probability(x, y)).sum::<f64>();
    (0..position.height()).map(row).sum()
}

/// A layout's position with about `percent` of its safe cells open at random, and its mines.
pub fn scattered(
    width: usize,
    height: usize,
    mines: usize,
    percent: usize,
) -> (Position, Vec<bool>) {
    let mut game =
        Game::new(Setup::new(width, height, mines).first(First::Any).cascade(false), "mines")
            .unwrap();
    let chosen = Setup::new(width, height, width * height * percent / 100).deal("open").unwrap();
    let mines = mines_of(game.layout().unwrap());
    for cell in
        (0..mines.len()).filter(|&cell| !mines[cell] && chosen.is_mine(cell % width, cell / width))
    {
        game.reveal(cell % width, cell / width).unwrap();
    }
    (game.position().clone(), mines)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn probabilities_match_brute_force((rows, mines) in positions(20)) {
        let position = Position::parse(&rows.join("/"), mines).unwrap();
        let layouts = layouts(&rows, mines);
        if layouts.is_empty() {
            prop_assert_eq!(position.analyze().unwrap_err().code(), ErrorCode::ImpossiblePosition);
            prop_assert_eq!(position.hint().unwrap_err().code(), ErrorCode::ImpossiblePosition);
            return Ok(());
        }
        let analysis = position.analyze().unwrap();
        prop_assert!(analysis.is_exact());
        prop_assert!((total(&analysis, &position) - mines as f64).abs() < 1e-9);
        for cell in sums(&rows).0 {
            let expected = layouts.iter().filter(|mines| mines.contains(&cell)).count() as f64 / layouts.len() as f64;
            let found = analysis.probability(cell % position.width(), cell / position.width()).unwrap();
            prop_assert!((found - expected).abs() < 1e-12 && (found.fract() == 0.0) == (expected.fract() == 0.0));
        }
    }

    #[test]
    fn a_hints_clues_prove_it_with_none_to_spare((rows, mines) in positions(16)) {
        let position = Position::parse(&rows.join("/"), mines).unwrap();
        let Ok(hint) = position.hint() else { return Ok(()) };
        let analysis = position.analyze().unwrap();
        prop_assert!((analysis.probability(hint.x(), hint.y()).unwrap() - hint.probability()).abs() < 1e-12);
        prop_assert_eq!(hint.is_flagged(), rows[hint.y()].as_bytes()[hint.x()] == b'F');
        if hint.kind() != HintKind::Safe {
            prop_assert!(hint.kind() == HintKind::Opening || analysis.safe().is_empty());
            return Ok(());
        }
        let (hidden, sums) = sums(&rows);
        let index = |&(x, y): &(usize, usize)| y * position.width() + x;
        let proves = |cell: usize, clues: &[usize], with_count: bool| {
            let count = with_count.then(|| (hidden.clone(), mines - rows.concat().matches('M').count()));
            let given: Vec<_> = clues.iter().map(|clue| sums[clue].clone().unwrap()).chain(count).chain([(vec![cell], 1)]).collect();
            let cells: Vec<_> = hidden.iter().copied().filter(|cell| given.iter().any(|sum| sum.0.contains(cell))).collect();
            let mut fits = 0;
            for_each_fit(&cells, &given, &mut |_| fits += 1);
            fits == 0
        };
        let (cell, clues) = (index(&(hint.x(), hint.y())), hint.clues().iter().map(index).collect::<Vec<_>>());
        prop_assert!(proves(cell, &clues, hint.needs_count()));
        prop_assert!(!hint.needs_count() || !proves(cell, &clues, false));
        for spare in 0..clues.len() {
            prop_assert!(!proves(cell, &[&clues[..spare], &clues[spare + 1..]].concat(), hint.needs_count()));
        }
        let has_short_proof = |cell| sums.keys().any(|&a| sums.keys().any(|&b| proves(cell, &[a, b], false)));
        if hint.needs_count() || clues.len() > 2 {
            prop_assert!(!analysis.safe().iter().map(index).any(has_short_proof));
        }
    }

    #[test]
    fn auto_never_loses_and_ignores_flags(seed: u32, flags in vec((0..9_usize, 0..9_usize), 0..20), cascade: bool) {
        let setup = Setup::new(9, 9, 14).cascade(cascade).first(First::Zero);
        let [mut plain, mut flagged] = [(); 2].map(|()| Game::new(setup, &seed.to_string()).unwrap());
        flags.into_iter().for_each(|(x, y)| _ = flagged.flag(x, y));
        plain.auto().unwrap();
        flagged.auto().unwrap();
        prop_assert_ne!(flagged.status(), Status::Lost);
        prop_assert_eq!(plain.position().to_string(), flagged.position().to_string().replace('F', "."));
        prop_assert!(plain.position().analyze().unwrap().safe().is_empty());
    }
}

#[test]
fn answers_do_not_depend_on_what_came_before() {
    let mut busy = Engine::new();
    for seed in 0..40 {
        let mut fresh = Engine::new();
        let setup = [format!("new expert {seed} first=zero"), "auto".into()];
        let detours = [
            "new 40 40 300 x game=b",
            "auto guess=on game=b",
            "flag 29 15",
            "hint",
            "auto guess=on",
        ];
        setup.iter().for_each(|line| _ = (ask(&mut fresh, line), ask(&mut busy, line)));
        let moves = ask(&mut busy, "show")["moves"].clone();
        detours.iter().for_each(|line| _ = ask(&mut busy, line));
        ask(&mut busy, &format!("undo to={moves}"));
        // The other engine gets a thread of its own, and with it fresh scratch space.
        let answers = |engine: &mut Engine| {
            ["analyze", "hint", "auto guess=on"].map(|line| engine.reply(line))
        };
        assert_eq!(
            answers(&mut busy),
            std::thread::spawn(move || answers(&mut fresh)).join().unwrap()
        );
    }
}

#[test]
fn a_huge_board_with_hundreds_of_components_is_exact() {
    // 400 lone 1s, and 400 pairs of 1s that share three cells and so hold one mine or two.
    let symbol = |cell: usize| {
        if cell / 1000 % 50 == 5 && [5, 20, 22].contains(&(cell % 50)) { '1' } else { '.' }
    };
    for mines in [1_000, 150_000, 990_000] {
        let position =
            Position::parse(&rows(1000, (0..1_000_000).map(symbol)).join("/"), mines).unwrap();
        let analysis = position.analyze().unwrap();
        assert!(analysis.is_exact());
        assert!((total(&analysis, &position) - mines as f64).abs() < 1e-4);
        assert!((analysis.probability(4, 4).unwrap() - 0.125).abs() < 1e-12);

        // With `split` of the pairs holding two mines, the weight is C(400, split) 25^split 3^(400 - split)
        // C(interior, mines - 800 - split). Each is found from the last, as a logarithm.
        let (interior, spare) = (1e6 - 400.0 * (9.0 + 15.0), mines as f64 - 800.0);
        let mut logs = vec![0.0];
        for split in (0..400).map(f64::from).take_while(|split| *split < spare) {
            let ratio = (400.0 - split) / (split + 1.0) * 25.0 / 3.0 * (spare - split)
                / (interior - spare + split + 1.0);
            logs.push(logs[logs.len() - 1] + ratio.ln());
        }
        let peak = logs.iter().copied().fold(f64::MIN, f64::max);
        let weights = || logs.iter().map(|log| (log - peak).exp());
        let split = weights().enumerate().map(|(split, weight)| split as f64 * weight).sum::<f64>()
            / weights().sum::<f64>();
        assert!((analysis.probability(19, 5).unwrap() - split / 400.0 / 5.0).abs() < 1e-9);
    }
}

#[test]
fn past_the_budget_the_lists_are_sound_and_the_estimates_useful() {
    let (position, mines) = scattered(80, 80, 1500, 32);
    let analysis = position.analyze().unwrap();
    assert!(!analysis.is_exact());
    assert!(analysis.safe().len() > 100 && analysis.safe().iter().all(|(x, y)| !mines[y * 80 + x]));
    assert!(analysis.mined().len() > 10 && analysis.mined().iter().all(|(x, y)| mines[y * 80 + x]));
    assert!((total(&analysis, &position) - 1500.0).abs() < 0.01);
    for band in 0..5 {
        let cells = (0..mines.len())
            .filter_map(|cell| Some((analysis.probability(cell % 80, cell / 80)?, mines[cell])));
        let cells: Vec<_> =
            cells.filter(|(p, _)| p.fract() != 0.0 && (p * 5.0) as usize == band).collect();
        let miss =
            cells.iter().map(|&(p, mine)| p - f64::from(mine)).sum::<f64>() / cells.len() as f64;
        assert!(miss.abs() < 0.08, "band {band} is off by {miss}");
    }
}

#[test]
fn one_hard_component_does_not_spoil_the_others() {
    // With its top and bottom rows hidden, a position can be stacked on another.
    let framed = |(position, _): (Position, _)| {
        let (width, height) = (position.width(), position.height());
        let symbols: Vec<_> = position.to_string().replace('/', "").chars().collect();
        let on_rim = |cell: usize| [0, height - 1].contains(&(cell / width));
        let rows = rows(
            width,
            (0..symbols.len()).map(|cell| if on_rim(cell) { '.' } else { symbols[cell] }),
        );
        rows.join("/")
    };
    let [hard, easy] = [scattered(80, 80, 1500, 32), scattered(80, 7, 130, 45)].map(framed);
    let alone = Position::parse(&easy, 130).unwrap().analyze().unwrap();
    let together = Position::parse(&format!("{hard}/{easy}"), 1630).unwrap().analyze().unwrap();
    assert!(alone.is_exact() && !together.is_exact() && !alone.safe().is_empty());
    assert!(alone.safe().iter().all(|&(x, y)| together.probability(x, y + 80) == Some(0.0)));
    assert!(alone.mined().iter().all(|&(x, y)| together.probability(x, y + 80) == Some(1.0)));
}

#[test]
fn estimates_are_not_overconfident() {
    let (mut confident, mut wrong) = (0, 0);
    for (side, mines, percent) in [(50, 850, 40), (90, 2400, 36)] {
        let (position, mines) = scattered(side, side, mines, percent);
        let analysis = position.analyze().unwrap();
        assert!(!analysis.is_exact());
        for (cell, &mine) in mines.iter().enumerate() {
            let Some(risk) = analysis.probability(cell % side, cell / side) else { continue };
            let miss = (risk - f64::from(mine)).abs();
            assert!(miss < 0.999, "cell {cell} is rated {risk}");
            confident += usize::from(!(0.02..=0.98).contains(&risk) && risk.fract() != 0.0);
            wrong += usize::from(miss > 0.98);
        }
    }
    assert!(confident > 50 && 100 * wrong < 3 * confident, "{wrong} of {confident}");
}

#[test]
fn windows_prove_what_two_numbers_cannot_inside_a_hard_component() {
    // Any part of the board, with its outer ring covered, proves only what the whole must.
    let (position, _) = scattered(80, 80, 1900, 34);
    let (whole, text) = (position.analyze().unwrap(), position.to_string());
    let rows: Vec<_> = text.split('/').collect();
    let mut proofs = 0;
    for (left, top) in (0..18).flat_map(|x| (0..18).map(move |y| (4 * x + 2, 4 * y + 2))) {
        let cover = ".".repeat(8);
        let inner = (1..7).map(|y| format!(".{}.", &rows[top + y][left + 1..left + 7]));
        let part: Vec<_> = [cover.clone()].into_iter().chain(inner).chain([cover]).collect();
        // Spare rows hold whatever mines the numbers leave over.
        let spare = "/........".repeat(16);
        let part = Position::parse(&(part.join("/") + &spare), 64).unwrap().analyze().unwrap();
        for (x, y) in part.safe() {
            assert_eq!(whole.probability(left + x, top + y).unwrap_or(0.0), 0.0);
            proofs += 1;
        }
    }
    assert!(!whole.is_exact() && proofs > 100);
}

#[test]
fn a_hard_position_is_refused_by_bounds_or_else_never_called_exact() {
    let rows = scattered(80, 80, 1500, 32).0.to_string();
    for mines in [700, 3600] {
        let position = Position::parse(&rows, mines).unwrap();
        assert_eq!(position.analyze().unwrap_err().code(), ErrorCode::ImpossiblePosition);
        assert_eq!(position.hint().unwrap_err().code(), ErrorCode::ImpossiblePosition);
    }
    let hint = Position::parse(&rows, 1500).unwrap().hint().unwrap();
    assert!(hint.kind() == HintKind::Safe && !hint.is_exact());
}

//! Explanations. Each proof is checked by trying every way to place mines, without the solver.

use std::collections::{BTreeMap, BTreeSet};

use minewire::{
    Effort, ErrorCode, ExplanationKind, Game, Language, Position, ProofRule, ProofStep, Setup,
    Verdict,
};
use proptest::prelude::*;

use crate::slow_solver::{Sum, for_each_fit, layouts, sums};
use crate::solver::{positions, scattered};
use crate::{rows_of, seeded};

/// Cells, each with whether it is a mine.
type Proved = BTreeMap<usize, bool>;

struct Checker {
    width: usize,
    hidden: Vec<usize>,
    sums: BTreeMap<usize, Option<Sum>>,
    mines_left: usize,
}

impl Checker {
    fn new(position: &Position) -> Self {
        let rows = rows_of(position);
        let (hidden, sums) = sums(&rows);
        let mines_left = position.mines() - rows.concat().matches('M').count();
        Self { width: position.width(), hidden, sums, mines_left }
    }

    fn cells(&self, pairs: &[(usize, usize)]) -> Vec<usize> {
        pairs.iter().map(|(x, y)| y * self.width + x).collect()
    }

    fn claims(&self, step: &ProofStep) -> Proved {
        let safe = self.cells(step.safe()).into_iter().map(|cell| (cell, false));
        safe.chain(self.cells(step.mined()).into_iter().map(|cell| (cell, true))).collect()
    }

    /// Whether a step's claims hold in every way of placing mines that fits its clues and `proved`.
    fn follows(&self, step: &ProofStep, proved: &Proved) -> bool {
        let unproved = |cells: &[usize]| -> Vec<usize> {
            cells.iter().copied().filter(|cell| !proved.contains_key(cell)).collect()
        };
        let mines_among =
            |cells: &[usize]| cells.iter().filter(|cell| proved.get(cell) == Some(&true)).count();
        let remaining = |clue| {
            let (cells, mines) = self.sums[&clue].as_ref().unwrap();
            (unproved(cells), mines - mines_among(cells))
        };
        let sums: Vec<Sum> = self.cells(step.clues()).into_iter().map(remaining).collect();
        let touched: BTreeSet<_> = sums.iter().flat_map(|(cells, _)| cells.clone()).collect();
        // The cells that no clue touches are all alike, so only the count of their mines matters.
        let others = unproved(&self.hidden).len() - touched.len();
        let (left, claims) = (self.mines_left - mines_among(&self.hidden), self.claims(step));
        let (uses_count, mut holds) = (step.rule() == ProofRule::MineCount, true);
        for_each_fit(&Vec::from_iter(touched.clone()), &sums, &mut |mines| {
            let rest = left.checked_sub(mines.len()).filter(|&rest| rest <= others);
            let is_true = |(cell, &is_mine): (&usize, &bool)| match touched.contains(cell) {
                true => mines.contains(cell) == is_mine,
                false => uses_count && rest == Some(if is_mine { others } else { 0 }),
            };
            holds &= (uses_count && rest.is_none()) || claims.iter().all(is_true);
        });
        holds
    }

    /// The place of the first step that does not follow from those before it.
    fn first_gap<'a>(&self, mut steps: impl Iterator<Item = &'a ProofStep>) -> Option<usize> {
        let mut proved = Proved::new();
        steps.position(|step| {
            let follows = self.follows(step, &proved);
            proved.extend(self.claims(step));
            !follows
        })
    }

    /// Checks all that `protocol.md` promises of a proof.
    fn check(&self, steps: &[ProofStep], goal: (usize, usize), is_mine: bool) {
        assert_eq!(self.first_gap(steps.iter()), None, "a step does not follow: {steps:?}");
        let last = steps.last().expect("a certain cell has a proof");
        assert_eq!(self.claims(last).get(&self.cells(&[goal])[0]), Some(&is_mine));
        let mut claimed = BTreeSet::new();
        for (at, step) in steps.iter().enumerate() {
            let mut cells = self.claims(step).into_keys();
            assert!(cells.all(|cell| self.hidden.contains(&cell) && claimed.insert(cell)));
            let rule = [ProofRule::OneNumber, ProofRule::TwoNumbers, ProofRule::SeveralNumbers];
            let is_counted = step.rule() == ProofRule::MineCount;
            assert!(is_counted || step.rule() == rule[step.clues().len().min(3) - 1]);
            let is_used = |later: &ProofStep| {
                let touched = self
                    .cells(later.clues())
                    .into_iter()
                    .flat_map(|clue| &self.sums[&clue].as_ref().unwrap().0);
                later.rule() == ProofRule::MineCount
                    || touched.into_iter().any(|cell| self.claims(step).contains_key(cell))
            };
            let is_needed = at + 1 == steps.len() || steps[at + 1..].iter().any(is_used);
            assert!(is_needed, "step {at} is not needed: {steps:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_hidden_cell_of_a_small_position_is_explained_truly((rows, mines) in positions(20)) {
        let (fits, width) = (layouts(&rows, mines), rows[0].len());
        let Ok(position) = Position::parse(&rows.join("/"), mines) else { return Ok(()) };
        for cell in sums(&rows).0 {
            let xy = (cell % width, cell / width);
            let explained = position.explain(Some(xy), Language::English);
            if fits.is_empty() {
                prop_assert_eq!(explained.unwrap_err().code(), ErrorCode::ImpossiblePosition);
                continue;
            }
            let explanation = explained.unwrap();
            let mined = fits.iter().filter(|layout| layout.contains(&cell)).count();
            prop_assert!((explanation.probability() - mined as f64 / fits.len() as f64).abs() < 1e-9);
            if mined == 0 || mined == fits.len() {
                let kind = if mined == 0 { ExplanationKind::Safe } else { ExplanationKind::Mine };
                prop_assert_eq!(explanation.kind(), kind);
                Checker::new(&position).check(explanation.steps(), xy, mined > 0);
            } else {
                prop_assert_eq!((explanation.kind(), explanation.steps()), (ExplanationKind::Guess, &[][..]));
            }
        }
    }
}

#[test]
fn proofs_in_real_games_hold_and_use_every_rule() {
    let mut rules = BTreeSet::new();
    for seed in 0..60 {
        let mut game = Game::new(Setup::new(10, 10, 22).start(5, 5), &seed.to_string()).unwrap();
        while let Ok(explanation) = game.explain(None, Language::Chinese) {
            let (x, y) = (explanation.x(), explanation.y());
            if explanation.kind() == ExplanationKind::Safe {
                Checker::new(game.position()).check(explanation.steps(), (x, y), false);
                rules.extend(explanation.steps().iter().map(|step| step.rule().to_string()));
            }
            assert!(!explanation.text().contains(char::is_lowercase), "{}", explanation.text());
            game.reveal(x, y).unwrap();
        }
    }
    assert_eq!(rules.len(), 4, "{rules:?}");
}

#[test]
fn the_checker_finds_a_missing_step() {
    let position = Position::parse("1.../11../....", 2).unwrap();
    let explanation = position.explain(Some((2, 0)), Language::English).unwrap();
    assert_eq!(Checker::new(&position).first_gap(explanation.steps()[1..].iter()), Some(0));
}

#[test]
fn only_an_even_chance_is_called_a_50_50() {
    let (mut even, mut uneven) = (0, 0);
    for seed in 0..400 {
        let mut game = Game::new(Setup::new(8, 8, 14), &seed.to_string()).unwrap();
        while game.auto().is_ok()
            && let Ok(guess) = game.explain(None, Language::English)
        {
            let is_even = (guess.probability() - 0.5).abs() < 1e-9;
            assert!(is_even || !guess.text().contains("50/50"), "{}", guess.text());
            even += usize::from(guess.text().contains("50/50"));
            uneven += usize::from(guess.text().contains("apart from a cell"));
            game.reveal(guess.x(), guess.y()).unwrap();
        }
    }
    assert!(even > 0 && uneven > 0, "{even} and {uneven}");
}

#[test]
fn a_review_proves_each_blunder_and_each_needless_guess() {
    let mut proofs = 0;
    for seed in 0..200 {
        let mut game = Game::new(Setup::BEGINNER.start(4, 4), &seed.to_string()).unwrap();
        let mut before = Vec::new();
        for cell in (0..81).map(|cell| (cell * 7 + seed) % 81) {
            let position = game.position().clone();
            before.extend(game.reveal(cell % 9, cell / 9).unwrap_or(false).then_some(position));
        }
        let review = game.review(Effort::Fast).unwrap();
        let explanations = game.explain_moves(&review, Language::English);
        for ((judged, explanation), position) in review.moves().iter().zip(explanations).zip(before)
        {
            assert_eq!(explanation.is_none(), judged.verdict() == Verdict::Safe);
            let (cell, is_mine) = match judged.verdict() {
                Verdict::Blunder => ((judged.x(), judged.y()), true),
                Verdict::NeedlessGuess => (judged.best().unwrap(), false),
                _ => continue,
            };
            Checker::new(&position).check(explanation.unwrap().steps(), cell, is_mine);
            proofs += 1;
        }
    }
    assert!(proofs > 200, "{proofs}");
}

#[test]
fn a_position_too_hard_to_count_still_has_its_proofs() {
    let (position, _) = scattered(60, 60, 1200, 40);
    let analysis = position.analyze().unwrap();
    assert!(!analysis.is_exact());
    let safe = position.explain(None, Language::English).unwrap();
    Checker::new(&position).check(safe.steps(), (safe.x(), safe.y()), false);
    let is_unsure = |&(x, y): &(usize, usize)| {
        analysis.probability(x, y).is_some_and(|risk| 0.0 < risk && risk < 1.0)
    };
    let unsure = (0..60).map(|x| (x, 30)).find(is_unsure);
    let guess = position.explain(unsure, Language::English).unwrap();
    assert!(!safe.is_exact() && !guess.is_exact() && guess.text().contains("too hard to count"));
}

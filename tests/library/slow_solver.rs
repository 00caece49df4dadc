//! Solvers that share no code or idea with the real one: they try every possibility.

use std::collections::{BTreeMap, BTreeSet};

use minewire::Grade;

use crate::neighbours;

/// Some cells, and how many mines they hold.
pub type Sum = (Vec<usize>, usize);

/// The hidden cells of a position, and each number's sum over them. `None` if known mines break a number.
pub fn sums(rows: &[String]) -> (Vec<usize>, BTreeMap<usize, Option<Sum>>) {
    let (width, symbols) = (rows[0].len(), rows.concat().into_bytes());
    let is_hidden = |cell: &usize| b".F".contains(&symbols[*cell]);
    let sum = |cell: usize| {
        let around = neighbours(width, rows.len(), cell);
        let known = around.clone().filter(|&next| symbols[next] == b'M').count();
        Some((
            around.filter(is_hidden).collect(),
            usize::from(symbols[cell] - b'0').checked_sub(known)?,
        ))
    };
    let numbers = (0..symbols.len()).filter(|&cell| symbols[cell].is_ascii_digit());
    (
        (0..symbols.len()).filter(is_hidden).collect(),
        numbers.map(|cell| (cell, sum(cell))).collect(),
    )
}

/// Calls `visit` with each set of `cells` that satisfies every sum.
pub fn for_each_fit(cells: &[usize], sums: &[Sum], visit: &mut impl FnMut(&[usize])) {
    fn extend(
        cells: &[usize],
        sums: &[Sum],
        mines: &mut Vec<usize>,
        visit: &mut impl FnMut(&[usize]),
    ) {
        let count =
            |of: &[usize], among: &[usize]| of.iter().filter(|cell| among.contains(cell)).count();
        let can_fit = |(own, total): &Sum| {
            (count(own, mines)..=count(own, mines) + count(own, cells)).contains(total)
        };
        match cells {
            _ if !sums.iter().all(can_fit) => {}
            [] => visit(mines),
            [first, rest @ ..] => {
                extend(rest, sums, mines, visit);
                mines.push(*first);
                extend(rest, sums, mines, visit);
                mines.pop();
            }
        }
    }
    extend(cells, sums, &mut Vec::new(), visit);
}

/// Every layout of a position's hidden cells.
pub fn layouts(rows: &[String], mines: usize) -> Vec<Vec<usize>> {
    let (hidden, sums) = sums(rows);
    let total =
        mines.checked_sub(rows.concat().matches('M').count()).map(|left| (hidden.clone(), left));
    let mut layouts = Vec::new();
    if let Some(sums) = sums.into_values().chain([total]).collect::<Option<Vec<_>>>() {
        for_each_fit(&hidden, &sums, &mut |mines| layouts.push(mines.to_vec()));
    }
    layouts
}

/// Perfect play over a list of layouts, by trying every cell in every set of them that can arise.
pub struct Oracle {
    /// For each layout and cell, the number that it shows, or `None` for a mine.
    shown: Vec<Vec<Option<usize>>>,
    known: BTreeMap<Vec<usize>, usize>,
}

impl Oracle {
    pub fn new(rows: &[String], layouts: &[Vec<usize>]) -> Self {
        let (width, height, symbols) = (rows[0].len(), rows.len(), rows.concat().into_bytes());
        let show = |mines: &Vec<usize>, cell| {
            let is_mine = |cell: &usize| symbols[*cell] == b'M' || mines.contains(cell);
            (!is_mine(&cell)).then(|| neighbours(width, height, cell).filter(is_mine).count())
        };
        let row = |mines| (0..width * height).map(|cell| show(mines, cell)).collect();
        Self { shown: layouts.iter().map(row).collect(), known: BTreeMap::new() }
    }

    /// The most layouts that any way of playing wins, if it begins with `cell`.
    pub fn wins_after(&mut self, cell: usize) -> usize {
        let all: Vec<_> = (0..self.shown.len()).collect();
        self.split(&all, cell).into_iter().map(|part| self.wins(part)).sum()
    }

    pub fn best_wins(&mut self) -> usize {
        self.wins((0..self.shown.len()).collect())
    }

    /// The layouts in which a cell is safe, by the number that it shows.
    fn split(&self, set: &[usize], cell: usize) -> Vec<Vec<usize>> {
        let showing = |number| -> Vec<_> {
            set.iter().copied().filter(|&layout| self.shown[layout][cell] == Some(number)).collect()
        };
        (0..9).map(showing).filter(|part| !part.is_empty()).collect()
    }

    fn wins(&mut self, set: Vec<usize>) -> usize {
        if let Some(&wins) = self.known.get(&set) {
            return wins;
        }
        let splits = (0..self.shown[0].len()).map(|cell| self.split(&set, cell));
        let mut moves: Vec<_> = splits.filter(|parts| parts.first() != Some(&set)).collect();
        // Learning something at no risk cannot hurt, and without this the sets are too many.
        if let Some(safe) = moves.iter().find(|parts| parts.concat().len() == set.len()) {
            moves = vec![safe.clone()];
        }
        let total = |parts: Vec<_>| parts.into_iter().map(|part| self.wins(part)).sum();
        let wins = moves.into_iter().map(total).fold(1, usize::max);
        self.known.insert(set, wins);
        wins
    }
}

/// Plays a layout, always with the weakest logic that proves anything, and returns the strongest used.
pub fn grade(width: usize, mines: &[bool], click: usize) -> Grade {
    let height = mines.len() / width;
    let mut proved = BTreeSet::from([click]);
    let mut strongest = 0;
    while (0..mines.len()).any(|cell| !mines[cell] && !proved.contains(&cell)) {
        let sum_of =
            |cells: Vec<usize>| (cells.clone(), cells.iter().filter(|&&cell| mines[cell]).count());
        let unproved = |cell: &usize| !proved.contains(cell);
        let open = proved.iter().filter(|&&cell| !mines[cell]);
        let sums =
            open.map(|&cell| sum_of(neighbours(width, height, cell).filter(unproved).collect()));
        let sums: Vec<_> = sums.filter(|sum| !sum.0.is_empty()).collect();
        let everything = sum_of((0..mines.len()).filter(unproved).collect());
        let overlap = |a: &Sum, b: &Sum| a < b && a.0.iter().any(|cell| b.0.contains(cell));
        let pairs = || {
            sums.iter().flat_map(|a| {
                sums.iter().filter(move |b| overlap(a, b)).map(move |b| [a.clone(), b.clone()])
            })
        };
        let by_level = |level| match level {
            0 => sums
                .iter()
                .filter(|(cells, total)| *total == 0 || *total == cells.len())
                .flat_map(|sum| sum.0.clone())
                .collect(),
            1 => pairs().flat_map(|pair| certain(&pair, None)).collect(),
            _ => certain(&sums, Some(&everything)),
        };
        let Some((level, cells)) =
            (0..3).map(|level| (level, by_level(level))).find(|(_, cells)| !cells.is_empty())
        else {
            return Grade::Guess;
        };
        strongest = strongest.max(level);
        proved.extend(cells);
    }
    [Grade::Easy, Grade::Medium, Grade::Hard][strongest]
}

/// The cells that are the same in every fit. Each connected set of sums is listed alone, and
/// `everything` then rules out the mine totals that the other sets cannot make up for.
fn certain(sums: &[Sum], everything: Option<&Sum>) -> Vec<usize> {
    let mut parts: Vec<BTreeMap<usize, BTreeSet<(usize, bool)>>> = Vec::new();
    let mut listed: Vec<usize> = Vec::new();
    while let Some(sum) = sums.iter().find(|sum| !listed.contains(&sum.0[0])) {
        let (mut cells, mut own) = (sum.0.clone(), Vec::new());
        while let Some(next) = sums
            .iter()
            .find(|sum| !own.contains(*sum) && sum.0.iter().any(|cell| cells.contains(cell)))
        {
            cells.extend(next.0.iter().filter(|cell| !cells.contains(cell)).collect::<Vec<_>>());
            own.push(next.clone());
        }
        let mut part = BTreeMap::<_, BTreeSet<_>>::new();
        for_each_fit(&cells, &own, &mut |mines| {
            part.entry(mines.len())
                .or_default()
                .extend(cells.iter().map(|cell| (*cell, mines.contains(cell))))
        });
        parts.push(part);
        listed.extend(cells);
    }
    if let Some((all, _)) = everything {
        let free: Vec<_> = all.iter().filter(|cell| !listed.contains(cell)).collect();
        let values =
            |mines: usize| [(mines > 0).then_some(true), (mines < free.len()).then_some(false)];
        let seen = |mines| {
            values(mines)
                .into_iter()
                .flatten()
                .flat_map(|mine| free.iter().map(move |&&cell| (cell, mine)))
                .collect()
        };
        parts.push((0..=free.len()).map(|mines| (mines, seen(mines))).collect());
    }
    let mut possible = BTreeSet::new();
    for (index, part) in parts.iter().enumerate() {
        let others = parts.iter().enumerate().filter(|(other, _)| *other != index);
        let totals = others.fold(BTreeSet::from([0]), |totals, (_, part)| {
            totals.iter().flat_map(|total| part.keys().map(move |mines| total + mines)).collect()
        });
        let adds_up = |mines: usize| {
            everything.is_none_or(|(_, all)| mines <= *all && totals.contains(&(all - mines)))
        };
        possible
            .extend(part.iter().filter(|(mines, _)| adds_up(**mines)).flat_map(|(_, seen)| seen));
    }
    possible
        .iter()
        .filter(|(cell, mine)| !possible.contains(&(*cell, !mine)))
        .map(|(cell, _)| *cell)
        .collect()
}

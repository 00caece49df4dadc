//! The sentences for a step that uses only numbers.

use super::wording::{LONGEST_LIST, Wording, plural, say};
use crate::board::Cell;
use crate::solver::{Argument, Balance, Budget, Claim, Facts, Inference, refute};

/// Puts a step into words, given the facts that were known before it.
pub struct StepWriter<'a> {
    pub wording: Wording,
    pub facts: Facts<'a>,
}

impl StepWriter<'_> {
    pub fn balance(&self, balance: &Balance, Inference { mined, safe, .. }: &Inference) -> String {
        let wording = self.wording;
        let so = |mined, safe| {
            let outcome = self.outcome(mined, safe);
            say!(wording, "So {outcome}.", "所以 {outcome}。")
        };
        wording.sentences(match (&balance.more[..], &balance.fewer[..]) {
            ([], clues) => vec![self.has_all_mines(clues), so(mined, safe)],
            (clues, []) => vec![self.has_no_room_to_spare(clues), so(mined, safe)],
            (more, fewer @ [_]) if mined.is_empty() => {
                vec![self.needs_among(more), self.shares_all(fewer), so(mined, safe)]
            }
            (more, fewer) => {
                let mut sentences = vec![self.needs_among(more), self.allows(more, fewer)];
                sentences.extend((!mined.is_empty()).then(|| so(mined, &[])));
                sentences.extend((!safe.is_empty()).then(|| self.is_used_up(more, fewer, safe)));
                sentences
            }
        })
    }

    /// Follows the opposite of the claim to a contradiction, if simple steps lead to one.
    pub fn search(&self, claim: Claim, clues: &[Cell], budget: &mut Budget) -> String {
        let wording = self.wording;
        let (truth, opposite) =
            (self.claim(claim.cell, claim.is_mine), self.claim(claim.cell, !claim.is_mine));
        let Some((steps, contradicted)) = refute(&self.facts, claim, clues, budget) else {
            let numbers = self.numbers(clues);
            return say!(
                wording,
                "Try every way of placing mines around {numbers}. In all the ways that fit them, {truth}.",
                "试遍{numbers} 周围的每一种布雷方法。在所有符合这些数字的方法里，{truth}。"
            );
        };
        let mut supposing = StepWriter { wording, facts: self.facts.clone() };
        supposing.facts.learn(claim.cell, !claim.is_mine);
        let mut sentences = vec![say!(wording, "Suppose that {opposite}.", "假设 {opposite}。")];
        for step in steps {
            if let Argument::Balance(balance) = &step.argument {
                sentences.push(supposing.balance(balance, &step));
            }
            step.add_to(&mut supposing.facts);
        }
        sentences.push(supposing.contradiction(&contradicted));
        sentences.push(say!(
            wording,
            "That is impossible, so {truth}.",
            "这不可能，所以 {truth}。"
        ));
        wording.sentences(sentences)
    }

    fn has_all_mines(&self, clues: &[Cell]) -> String {
        let (numbers, mines) = (self.numbers(clues), self.facts.around(clues, Some(true)));
        let (s, cells) = (plural(mines.len(), "", "s"), self.cells(&mines));
        match mines.len() {
            0 => say!(self.wording, "{numbers} has no mine around it.", "{numbers} 周围没有雷。"),
            _ => say!(
                self.wording,
                "{numbers} already has its mine{s}, at {cells}.",
                "{numbers} 的雷已经找齐，在 {cells}。"
            ),
        }
    }

    fn has_no_room_to_spare(&self, clues: &[Cell]) -> String {
        let (wording, numbers) = (self.wording, self.numbers_with_mines(clues));
        let [safe, unproved] = [Some(false), None].map(|content| self.facts.around(clues, content));
        let hidden = self.facts.covered_around(clues[0]).count();
        let (count, s) = (wording.count(hidden as i32), plural(hidden, "", "s"));
        if safe.is_empty() {
            return say!(
                wording,
                "{numbers} touches only {count} hidden cell{s}.",
                "{numbers} 周围只有 {count} 个没翻开的格子。"
            );
        }
        let (need, safe, cells) =
            (self.need(clues), self.outcome(&[], &safe), self.cells(&unproved));
        let is = plural(unproved.len(), "is", "are");
        say!(
            wording,
            "{need}. Since {safe}, only {cells} {is} left.",
            "{need}。因为 {safe}，只剩下 {cells}。"
        )
    }

    /// Such as "The 2 at c4 needs two mines among b5, c5 and d5." Several numbers also get their sum.
    pub fn needs_among(&self, clues: &[Cell]) -> String {
        let wording = self.wording;
        let sentence = |clues: &[Cell]| {
            let (need, cells) = (self.need(clues), self.cells(&self.facts.around(clues, None)));
            match self.facts.around(clues, Some(false)).len() {
                0 => say!(wording, "{need} among {cells}.", "{need}，只能在 {cells} 之中。"),
                _ => say!(
                    wording,
                    "{need} among the cells that it has left: {cells}.",
                    "{need}，只能在剩下的 {cells} 之中。"
                ),
            }
        };
        let total = wording.mines(self.facts.need(clues));
        let sum = say!(
            wording,
            "No hidden cell is counted twice, so that is {total} in all.",
            "这些格子没有重复，所以一共是 {total}。"
        );
        match clues.len() {
            1 => sentence(clues),
            2..=LONGEST_LIST => wording.sentences(clues.chunks(1).map(sentence).chain([sum])),
            _ => {
                let numbers = self.numbers(clues);
                let need =
                    say!(wording, "{numbers} each need some mines.", "{numbers} 各需要一些雷。");
                wording.sentences([need, sum])
            }
        }
    }

    /// A number touches every cell that was just named.
    fn shares_all(&self, clue: &[Cell]) -> String {
        let (number, need) = (self.numbers_with_mines(clue), self.amount(clue));
        say!(
            self.wording,
            "{number} also touches those cells, and needs only {need}.",
            "{number} 也挨着这些格子，而且只需要 {need}。"
        )
    }

    /// How many mines the `fewer` numbers allow in the cells that they share with the `more`.
    fn allows(&self, more: &[Cell], fewer: &[Cell]) -> String {
        let wording = self.wording;
        let sentence = |clue: &[Cell]| {
            let (number, cells) =
                (self.numbers_with_mines(clue), self.cells(&self.shared(more, clue)));
            let count = wording.count(self.facts.need(clue));
            say!(
                wording,
                "{number} allows only {count} in {cells}.",
                "{number} 只允许 {cells} 里有 {count} 颗。"
            )
        };
        let mut sentences: Vec<_> = fewer.chunks(1).map(sentence).collect();
        let rest = self.facts.need(more) - self.facts.need(fewer);
        if more.len() + fewer.len() > 2 && rest > 0 {
            let (count, s) = (wording.count(rest), plural(rest as usize, "", "s"));
            sentences.push(say!(
                wording,
                "That leaves {count} mine{s} for just {count} other cell{s}.",
                "剩下的 {count} 颗雷只能在其余的 {count} 个格子里。"
            ));
        }
        wording.sentences(sentences)
    }

    /// Why the cells that touch only the `fewer` numbers are safe.
    fn is_used_up(&self, more: &[Cell], fewer: &[Cell], safe: &[Cell]) -> String {
        let numbers = self.numbers(fewer);
        let (shared, safe) = (self.cells(&self.shared(more, fewer)), self.outcome(&[], safe));
        let mines = plural(self.facts.need(fewer) as usize, "mine", "mines");
        say!(
            self.wording,
            "Then the remaining {mines} of {numbers} must be among {shared}, so {safe}.",
            "这样{numbers} 还缺的雷都在 {shared} 里，所以 {safe}。"
        )
    }

    /// The unproved cells that touch both groups of numbers.
    fn shared(&self, more: &[Cell], fewer: &[Cell]) -> Vec<Cell> {
        let (mut shared, theirs) = (self.facts.around(fewer, None), self.facts.around(more, None));
        shared.retain(|cell| theirs.contains(cell));
        shared
    }

    fn contradiction(&self, Balance { more, fewer }: &Balance) -> String {
        let wording = self.wording;
        match (&more[..], &fewer[..]) {
            ([], clues) => {
                let (numbers, mines) = (self.numbers(clues), self.facts.around(clues, Some(true)));
                let (count, cells) = (wording.mines(mines.len() as i32), self.cells(&mines));
                say!(
                    wording,
                    "But then {numbers} would have {count}, at {cells}.",
                    "但这样{numbers} 周围就有 {count}，在 {cells}。"
                )
            }
            (clues, []) => {
                let room = self.facts.around(clues, None).len()
                    + self.facts.around(clues, Some(true)).len();
                let (numbers, room) = (self.numbers(clues), wording.mines(room as i32));
                let only = if room.starts_with("no ") { "" } else { "only " };
                say!(
                    wording,
                    "But then {numbers} would have room for {only}{room}.",
                    "但这样{numbers} 周围最多只能有 {room}。"
                )
            }
            (more, fewer) => {
                let too_few = say!(
                    wording,
                    "That leaves too little room for the rest.",
                    "剩下的雷就放不下了。"
                );
                wording.sentences([self.needs_among(more), self.allows(more, fewer), too_few])
            }
        }
    }

    /// Such as "the 2 at c4 needs two mines".
    fn need(&self, clues: &[Cell]) -> String {
        let (numbers, amount) = (self.numbers_with_mines(clues), self.amount(clues));
        say!(self.wording, "{numbers} needs {amount}", "{numbers} 需要 {amount}")
    }

    /// Such as "two mines", or "two more mines" if the numbers have some already.
    fn amount(&self, clues: &[Cell]) -> String {
        let need = self.facts.need(clues);
        let (count, s) = (self.wording.count(need), plural(need as usize, "", "s"));
        match self.facts.around(clues, Some(true)).len() {
            0 => self.wording.mines(need),
            _ => say!(self.wording, "{count} more mine{s}", "另外 {count} 颗雷"),
        }
    }

    /// The numbers, each with the mines that it has already.
    fn numbers_with_mines(&self, clues: &[Cell]) -> String {
        self.list_numbers(clues, |clue| {
            let (number, mines) = (self.number(clue), self.facts.around(&[clue], Some(true)));
            let (what, cells) = (plural(mines.len(), "a mine", "mines"), self.cells(&mines));
            match mines.len() {
                0 => number,
                _ => say!(
                    self.wording,
                    "{number} (which has {what} at {cells})",
                    "{number}（已有雷在 {cells}）"
                ),
            }
        })
    }

    pub fn numbers(&self, clues: &[Cell]) -> String {
        self.list_numbers(clues, |clue| self.number(clue))
    }

    fn list_numbers(&self, clues: &[Cell], name: impl Fn(Cell) -> String) -> String {
        match clues.len() {
            count if count > LONGEST_LIST => {
                say!(self.wording, "the {count} marked numbers", "标出的 {count} 个数字")
            }
            _ => self.wording.list(clues.iter().map(|&clue| name(clue)).collect()),
        }
    }

    fn number(&self, clue: Cell) -> String {
        let (number, cell) = (self.facts.number(clue), self.cells(&[clue]));
        say!(self.wording, "the {number} at {cell}", "位于 {cell} 的 {number}")
    }

    pub fn claim(&self, cell: Cell, is_mine: bool) -> String {
        if is_mine { self.outcome(&[cell], &[]) } else { self.outcome(&[], &[cell]) }
    }

    /// Such as "d5 is a mine, and a5 is safe".
    pub fn outcome(&self, mined: &[Cell], safe: &[Cell]) -> String {
        let wording = self.wording;
        let (cells, is) = (self.cells(mined), plural(mined.len(), "is a mine", "are mines"));
        let mines = say!(wording, "{cells} {is}", "{cells} 是雷");
        let (cells, is) = (self.cells(safe), plural(safe.len(), "is", "are"));
        let others = say!(wording, "{cells} {is} safe", "{cells} 是安全的");
        match (mined, safe) {
            (_, []) => mines,
            ([], _) => others,
            _ => say!(wording, "{mines}, and {others}", "{mines}，{others}"),
        }
    }

    pub fn cells(&self, cells: &[Cell]) -> String {
        self.wording.cells(self.facts.position.size(), cells)
    }
}

//! The sentences for a step that uses only numbers. Each is built from the facts that it states.

use super::wording::{LONGEST_LIST, Wording, plural, say};
use crate::board::Cell;
use crate::solver::{Argument, Balance, Budget, Claim, Facts, Inference, refute};

/// Puts a step into words, given the facts that were known before it.
#[derive(Clone)]
pub struct StepWriter<'a> {
    pub wording: Wording,
    pub facts: Facts<'a>,
    /// Whether the facts include a false supposition. No sentence may then read like a fact.
    pub is_supposing: bool,
    /// Whether an earlier step has said how many mines the board has.
    pub has_counted: bool,
}

impl StepWriter<'_> {
    pub fn balance(&self, Balance { more, fewer }: &Balance, step: &Inference) -> String {
        let (wording, outcome) = (self.wording, self.outcome(&step.mined, &step.safe));
        let reason = match (&more[..], &fewer[..]) {
            ([], clues) => self.has_all_mines(clues),
            (clues, []) => self.has_no_room_to_spare(clues),
            (more, [clue]) if step.mined.is_empty() => self.satisfies(more, *clue),
            (more, fewer) => {
                let numbers = self.numbers(fewer);
                let (fits, is) = (self.verb("fits", "would fit"), self.verb("is", "were"));
                let is_used_up = say!(
                    wording,
                    "It all {fits} only if each limit {is} reached, which satisfies {numbers}.",
                    "只有达到上述上限才放得下，这就满足了{numbers}。"
                );
                let is_used_up = if step.safe.is_empty() { String::new() } else { is_used_up };
                wording.sentences([self.needs_among(more), self.allows(more, fewer), is_used_up])
            }
        };
        wording.sentences([reason, say!(wording, "So {outcome}.", "所以 {outcome}。")])
    }

    /// Follows the opposite of the claim to a contradiction, if simple steps lead to one.
    pub fn search(&self, claim: Claim, clues: &[Cell], budget: &mut Budget) -> String {
        let wording = self.wording;
        let Some((steps, contradicted)) = refute(&self.facts, claim, clues, budget) else {
            let (numbers, truth) = (self.numbers(clues), self.claim(claim));
            return say!(
                wording,
                "Try every way of placing mines around {numbers}. In all the ways that fit them, {truth}.",
                "试遍{numbers} 周围的每一种布雷方法。在所有符合这些数字的方法里，{truth}。"
            );
        };
        self.suppose(claim, &steps, |supposing| supposing.contradiction(&contradicted))
    }

    /// Supposes that the claim is false, and makes the steps. Then comes the `problem`.
    pub fn suppose(
        &self,
        claim: Claim,
        steps: &[Inference],
        problem: impl FnOnce(&Self) -> String,
    ) -> String {
        let (wording, cell, truth) = (self.wording, self.cells(&[claim.cell]), self.claim(claim));
        let mut supposing = Self { is_supposing: true, ..self.clone() };
        supposing.facts.learn(claim.cell, !claim.is_mine);
        let mut sentences = vec![match claim.is_mine {
            true => say!(wording, "What if {cell} were safe?", "假如 {cell} 不是雷，会怎样？"),
            false => say!(wording, "What if {cell} were a mine?", "假如 {cell} 是雷，会怎样？"),
        }];
        for step in steps {
            if let Argument::Balance(balance) = &step.argument {
                sentences.push(supposing.balance(balance, step));
            }
            step.add_to(&mut supposing.facts);
        }
        sentences.push(problem(&supposing));
        sentences.push(say!(
            wording,
            "That is impossible, so {truth}.",
            "这不可能，所以 {truth}。"
        ));
        wording.sentences(sentences)
    }

    fn has_all_mines(&self, clue: &[Cell]) -> String {
        let (number, mines) = (self.numbers(clue), self.facts.around(clue, Some(true)));
        let (s, cells) = (plural(mines.len(), "", "s"), self.cells(&mines));
        let (has, then) = (self.verb("already has", "would have"), self.then());
        match mines.len() {
            0 => say!(self.wording, "{number} has no mine around it.", "{number} 周围没有雷。"),
            _ => say!(
                self.wording,
                "{number} {has} its mine{s}, at {cells}.",
                "{then}{number} 的雷已经找齐，在 {cells}。"
            ),
        }
    }

    fn has_no_room_to_spare(&self, clue: &[Cell]) -> String {
        let (wording, number, then) = (self.wording, self.numbers(clue), self.then());
        let mut room = [Some(true), None].map(|content| self.facts.around(clue, content)).concat();
        room.sort_unstable();
        let (safe, cells) = (self.facts.around(clue, Some(false)), self.cells(&room));
        let (since, has) = (self.outcome(&[], &safe), self.verb("has", "would have"));
        match safe.len() {
            0 => say!(
                wording,
                "{number} touches no hidden cell but {cells}.",
                "{number} 周围没翻开的格子只有 {cells}。"
            ),
            _ => say!(
                wording,
                "Since {since}, {number} {has} only {cells} left.",
                "{then}因为 {since}，{number} 周围只剩下 {cells}。"
            ),
        }
    }

    /// The mines that `more` needs include all that `clue` needs.
    fn satisfies(&self, more: &[Cell], clue: Cell) -> String {
        let (wording, need) = (self.wording, self.facts.need(&[clue]));
        let (count, number) = (wording.count(need), self.numbers(&[clue]));
        let mut sentences = vec![self.needs_among(more)];
        let (shared, mut others) = (self.shared(more, &[clue]), self.facts.around(more, None));
        others.retain(|cell| !shared.contains(cell));
        if !others.is_empty() {
            let (mines, others) = (plural(others.len(), "a mine", "mines"), self.cells(&others));
            let (shared, must) = (self.places(&shared, need), self.verb("must", "would have to"));
            sentences.push(say!(
                wording,
                "Even with {mines} at {others}, at least {count} {must} be in {shared}.",
                "即使 {others} 是雷，{shared} 里也至少要有 {count} 颗。"
            ));
        }
        let (mines, then) = (plural(need as usize, "That mine", "Those mines"), self.then());
        let satisfy = plural(need as usize, "also satisfies", "also satisfy");
        let satisfy = self.verb(satisfy, "would also satisfy");
        let found = self.facts.around(&[clue], Some(true));
        let (others, with) = (self.cells(&found), self.verb("satisfy", "would satisfy"));
        sentences.push(match found.len() {
            0 => say!(
                wording,
                "{mines} {satisfy} {number}.",
                "{then}这 {count} 颗雷也正好满足了{number}。"
            ),
            _ => say!(
                wording,
                "{mines}, plus {others}, {with} {number}.",
                "{then}这 {count} 颗雷加上 {others}，正好满足了{number}。"
            ),
        });
        wording.sentences(sentences)
    }

    /// Such as "The 2 at c4 needs two mines, in b5, c5 and d5." Several numbers also get their sum,
    /// so they must share no cell.
    pub fn needs_among(&self, clues: &[Cell]) -> String {
        let (wording, needs, then) = (self.wording, self.verb("needs", "would need"), self.then());
        let sentence = |&clue: &Cell| {
            let (need, number) = (self.facts.need(&[clue]), self.number_with_mines(clue));
            let (count, s) = (wording.count(need), plural(need as usize, "", "s"));
            let cells = self.places(&self.facts.around(&[clue], None), need);
            let (comma, more) =
                if need < self.facts.number(clue) { (",", " more") } else { ("", "") };
            let among = plural(need as usize, "in", "among");
            say!(
                wording,
                "{number}{comma} {needs} {count}{more} mine{s}, {among} {cells}.",
                "{then}{number} 还需要 {count} 颗雷，只能在 {cells} 之中。"
            )
        };
        let terms = Vec::from_iter(clues.iter().map(|&clue| self.facts.need(&[clue]).to_string()));
        let (sum, total, numbers) =
            (terms.join(" + "), self.facts.need(clues), self.numbers(clues));
        let need = self.verb("need", "would need");
        let mut sentences = Vec::from_iter(clues.iter().map(sentence));
        match clues.len() {
            0 | 1 => {}
            2 => sentences.push(say!(
                wording,
                "They cannot share these, so they {need} {sum} = {total} mines.",
                "它们不能共用这些雷，所以一共还需要 {sum} = {total} 颗。"
            )),
            _ => {
                sentences = vec![say!(
                    wording,
                    "{numbers} {need} {sum} = {total} more mines than are known, and cannot share them.",
                    "{then}除了已找到的雷，{numbers} 还需要 {sum} = {total} 颗，而且不能共用。"
                )]
            }
        }
        wording.sentences(sentences)
    }

    /// How many mines the `fewer` numbers allow in the cells that they share with the `more`.
    fn allows(&self, more: &[Cell], fewer: &[Cell]) -> String {
        let (wording, can) = (self.wording, self.verb("can", "could"));
        let sentence = |&clue: &Cell| {
            let (number, cells) =
                (self.number_with_mines(clue), self.cells(&self.shared(more, &[clue])));
            let count = wording.count(self.facts.need(&[clue]));
            say!(
                wording,
                "At most {count} {can} be in {cells}, because of {number}.",
                "由于{number}，{cells} 里最多 {count} 颗。"
            )
        };
        let mut sentences = Vec::from_iter(fewer.iter().map(sentence));
        let (shared, mut others) = (self.shared(more, fewer), self.facts.around(more, None));
        others.retain(|cell| !shared.contains(cell));
        if !others.is_empty() {
            let rest = self.facts.need(more) - self.facts.need(fewer);
            let (count, cells) = (wording.count(rest), self.cells(&others));
            let leaves = self.verb("leaves", "would leave");
            sentences.push(say!(
                wording,
                "That {leaves} at least {count} for {cells}.",
                "这样 {cells} 里至少要有 {count} 颗。"
            ));
        }
        wording.sentences(sentences)
    }

    /// The unproved cells that touch both groups of numbers.
    fn shared(&self, more: &[Cell], fewer: &[Cell]) -> Vec<Cell> {
        let (mut shared, theirs) = (self.facts.around(fewer, None), self.facts.around(more, None));
        shared.retain(|cell| theirs.contains(cell));
        shared
    }

    fn contradiction(&self, Balance { more, fewer }: &Balance) -> String {
        let (wording, clue) = (self.wording, [&more[..], fewer].concat());
        let (number, mines) = (self.numbers(&clue), self.facts.around(&clue, Some(true)));
        if more.is_empty() {
            let (count, cells) = (wording.mines(mines.len() as i32), self.cells(&mines));
            say!(
                wording,
                "But then {number} would have {count}, at {cells}.",
                "但这样{number} 周围就有 {count}，在 {cells}。"
            )
        } else if fewer.is_empty() {
            let room = (self.facts.around(&clue, None).len() + mines.len()) as i32;
            let (only, room) = (if room == 0 { "" } else { "only " }, wording.mines(room));
            say!(
                wording,
                "But then {number} would have room for {only}{room}.",
                "但这样{number} 周围最多只能有 {room}。"
            )
        } else {
            let too_few = say!(wording, "So many would not fit.", "这么多雷是放不下的。");
            wording.sentences([self.needs_among(more), self.allows(more, fewer), too_few])
        }
    }

    pub fn verb<'a>(&self, fact: &'a str, supposed: &'a str) -> &'a str {
        if self.is_supposing { supposed } else { fact }
    }

    /// Chinese has no conditional mood, so a supposed sentence begins with this.
    pub fn then(&self) -> &'static str {
        self.verb("", "那样的话，")
    }

    /// The cells that may hold `mines` mines: "a or b" for one, and otherwise "a, b and c".
    fn places(&self, cells: &[Cell], mines: i32) -> String {
        let list = self.cells(cells);
        if mines == 1 { list.replace(" and ", " or ") } else { list }
    }

    /// Such as "the 2 at c4, with a mine at b5".
    fn number_with_mines(&self, clue: Cell) -> String {
        let (number, mines) = (self.numbers(&[clue]), self.facts.around(&[clue], Some(true)));
        let (what, cells) = (plural(mines.len(), "a mine", "mines"), self.cells(&mines));
        match mines.len() {
            0 => number,
            _ => say!(
                self.wording,
                "{number}, with {what} at {cells}",
                "{number}（已有雷在 {cells}）"
            ),
        }
    }

    pub fn numbers(&self, clues: &[Cell]) -> String {
        let name = |&clue: &Cell| {
            let (number, cell) = (self.facts.number(clue), self.cells(&[clue]));
            say!(self.wording, "the {number} at {cell}", "位于 {cell} 的 {number}")
        };
        match clues.len() {
            count if count > LONGEST_LIST => {
                say!(self.wording, "the {count} numbers of this step", "这一步的 {count} 个数字")
            }
            _ => self.wording.list(clues.iter().map(name).collect()),
        }
    }

    pub fn claim(&self, Claim { cell, is_mine, .. }: Claim) -> String {
        if is_mine { self.outcome(&[cell], &[]) } else { self.outcome(&[], &[cell]) }
    }

    /// Such as "d5 is a mine, and a5 is safe".
    pub fn outcome(&self, mined: &[Cell], safe: &[Cell]) -> String {
        let (wording, would) = (self.wording, self.verb("", "就会"));
        let is = |cells: &[Cell]| self.verb(plural(cells.len(), "is", "are"), "would be");
        let (cells, be, noun) =
            (self.cells(mined), is(mined), plural(mined.len(), "a mine", "mines"));
        let mines = say!(wording, "{cells} {be} {noun}", "{cells} {would}是雷");
        let (cells, be) = (self.cells(safe), is(safe));
        let others = say!(wording, "{cells} {be} safe", "{cells} {would}是安全的");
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

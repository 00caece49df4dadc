//! A first look at a whole position, in simple loops over bytes that the compiler vectorises.
//! They use `&` and `|` for `&&` and `||`, since a branch would prevent that.

use super::Fact;
use crate::board::{EXPLODED, FLAG, HIDDEN, MINE, Position};
use crate::vector;

/// One byte tallies mines in its low half, and unknown cells in its high half.
const ONE_MINE: u8 = 0x01;
const ONE_UNKNOWN: u8 = 0x10;

pub struct FirstPass {
    /// A number is `Open` if it is *settled*: it has all its mines and no unknown neighbour.
    /// The other numbers are left as `Safe`, for the caller to open.
    pub facts: Vec<Fact>,
    pub unknown: usize,
    pub mines: usize,
}

impl FirstPass {
    pub fn of(position: &Position) -> Self {
        vector::run(
            #[inline(always)]
            || Self::run(position),
        )
    }

    #[inline(always)]
    fn run(position: &Position) -> Self {
        let (symbols, stride) = (position.symbols().as_slice(), position.size().stride());
        let is_given = |symbol: u8| (symbol == MINE) | (symbol == EXPLODED);
        let is_closed = |symbol: u8| (symbol == HIDDEN) | (symbol == FLAG) | is_given(symbol);
        let mut marks: Vec<_> = symbols.iter().map(|&symbol| u8::from(is_closed(symbol))).collect();
        let mut sums = vec![0; symbols.len()];

        // Mark the full numbers: those that have just as many closed neighbours as mines.
        sum_blocks(&mut marks, stride, &mut sums);
        for ((mark, &symbol), &closed) in marks.iter_mut().zip(symbols).zip(&sums) {
            *mark = u8::from(symbol.is_ascii_digit() & (symbol.wrapping_sub(b'0') == closed));
        }
        // Every closed cell that touches a full number is a mine.
        sum_blocks(&mut marks, stride, &mut sums);
        let mut facts = vec![Fact::Wall; symbols.len()];
        let outputs = marks.iter_mut().zip(&mut facts);
        for (((mark, fact), &symbol), &full) in outputs.zip(symbols).zip(&sums) {
            let is_mine = is_given(symbol) | is_closed(symbol) & (full > 0);
            let is_unknown = is_closed(symbol) & !is_mine;
            *mark = ONE_MINE * u8::from(is_mine) + ONE_UNKNOWN * u8::from(is_unknown);
            let otherwise = if is_unknown { Fact::Unknown } else { Fact::Wall };
            *fact = if is_mine { Fact::Mine } else { otherwise };
        }
        // A number equals the tally around it only if it has all its mines and no unknown cell.
        sum_blocks(&mut marks, stride, &mut sums);
        for ((fact, &symbol), &tally) in facts.iter_mut().zip(symbols).zip(&sums) {
            let number = if symbol.wrapping_sub(b'0') == tally { Fact::Open } else { Fact::Safe };
            *fact = if symbol.is_ascii_digit() { number } else { *fact };
        }
        Self { unknown: count(&facts, Fact::Unknown), mines: count(&facts, Fact::Mine), facts }
    }
}

/// Sums the 3x3 block around each cell inside the wall. It overwrites `values`.
#[inline(always)]
fn sum_blocks(values: &mut [u8], stride: usize, sums: &mut [u8]) {
    let rows = values.iter().zip(&values[stride..]).zip(&values[2 * stride..]);
    for (sum, ((above, level), below)) in sums[stride..].iter_mut().zip(rows) {
        *sum = above.wrapping_add(*level).wrapping_add(*below);
    }
    values.copy_from_slice(sums);
    let columns = values.iter().zip(&values[1..]).zip(&values[2..]);
    for (sum, ((left, middle), right)) in sums[1..].iter_mut().zip(columns) {
        *sum = left.wrapping_add(*middle).wrapping_add(*right);
    }
}

/// Each run of 128 facts is summed in a `u8`, since a vector holds many more bytes than words.
#[inline(always)]
fn count(facts: &[Fact], wanted: Fact) -> usize {
    let in_run = |run: &[Fact]| {
        run.iter().fold(0_u8, |sum, &fact| sum.wrapping_add(u8::from(fact == wanted)))
    };
    facts.chunks(128).map(|run| usize::from(in_run(run))).sum()
}

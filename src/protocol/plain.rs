//! The commonest line by far, such as `reveal 4 4` or `flag 0 8 game=a`, read in one pass.
//!
//! This is only a short cut to the [`Move`], which is then played by the same code as any other.
//! A test checks that the full parser gives the same replies.

use super::limits::LIMITS;
use crate::game::{Action, Move};

const COMMANDS: [(&str, Action); 4] = [
    ("reveal ", Action::Reveal),
    ("flag ", Action::Flag),
    ("chord ", Action::Chord),
    ("unflag ", Action::Unflag),
];

/// The move, and the game's name. Any other spelling is left to the full parser.
#[inline]
pub fn plain_move(line: &[u8]) -> Option<(Move, Option<&str>)> {
    let (rest, action) = COMMANDS
        .iter()
        .find_map(|&(name, action)| Some((line.strip_prefix(name.as_bytes())?, action)))?;
    let (x, rest) = number(rest)?;
    let (y, rest) = number(rest.strip_prefix(b" ")?)?;
    let game = match rest {
        [] => None,
        _ => Some(name(rest.strip_prefix(b" game=")?)?),
    };
    Some((Move::new(action, x, y), game))
}

fn number(text: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, rest) =
        text.split_at(text.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count());
    let value = digits.iter().fold(0, |value, digit| 10 * value + usize::from(digit - b'0'));
    // An error would have to repeat a leading zero, so that is left to the full parser.
    matches!(digits, [_] | [b'1'..=b'9', ..]).then_some((value, rest))
}

fn name(word: &[u8]) -> Option<&str> {
    let is_plain =
        (1..=LIMITS.word_bytes).contains(&word.len()) && word.iter().all(u8::is_ascii_graphic);
    str::from_utf8(word).ok().filter(|_| is_plain)
}

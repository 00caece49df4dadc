//! Labels above a grid's columns and beside its rows.

use super::split::Table;
use super::token::Token;

/// Whether the first `top` rows and the first `left` columns, each 0 or 1, could be labels.
pub fn has_labels(table: &Table, top: usize, left: usize) -> bool {
    let Some(first) = table.rows.get(top) else { return false };
    let header = &table.rows[0].cells;
    let width = first.cells.len().saturating_sub(left);
    // If the rows have labels too, the header may begin with one more cell, the corner.
    let header_fits = (width..=width + left).contains(&header.len());
    let above = || header_fits && counts_up(header[header.len() - width..].iter());
    let column = table.rows[top..].iter().map(|row| row.cells.first().unwrap_or(&Token::Empty));
    let is_corner = || match header[0] {
        // A corner may be a 0 if the rows count from 1. Above another 0, it labels a column.
        Token::Number(0) => first.cells.first() != Some(&Token::Number(0)),
        corner => corner.symbol().is_none(),
    };
    // One label alone proves nothing.
    let (has_two_above, has_two_beside) = (width > 1, table.rows.len() - top > 1);
    match (top, left) {
        (0, 0) => !table.needs_labels,
        (_, 0) => !table.needs_labels && has_two_above && above(),
        _ if width == 0 || !table.has_first_column || !counts_up(column) => false,
        (0, _) => has_two_beside,
        _ => (has_two_above || has_two_beside) && above() && (header.len() == width || is_corner()),
    }
}

/// Whether labels go 0, 1, 2 or 1, 2, 3 or A, B, C. A narrow column has room for the last digit alone.
fn counts_up<'a>(labels: impl Iterator<Item = &'a Token> + Clone) -> bool {
    let from = |first: u16| {
        let mut pairs = labels.clone().zip(first..=u16::MAX);
        pairs.all(|(&label, number)| [number, number % 10].map(Token::Number).contains(&label))
    };
    from(0)
        || from(1)
        || labels.clone().zip(b'A'..=u8::MAX).all(|(&label, letter)| label == Token::Mark(letter))
}

//! What is known of one cell.

/// The values matter: `Knowledge::surroundings` tests eight facts at once by their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Fact {
    /// The only one with no bit set.
    Unknown = 0b000,
    /// The only one with bit 0 set and bit 1 clear.
    Mine = 0b001,
    /// Proved safe, with its number yet to be seen.
    Safe = 0b010,
    /// Showing its number.
    Open = 0b011,
    Wall = 0b100,
}

//! Games that people played, as their programs recorded them.
//!
//! Each format is read to a `Recording`, and `mouse` plays any of those by one set of rules.

mod avf;
mod bytes;
mod evf;
mod mouse;
mod mvf;
mod played;
mod rawvf;
mod reader;
mod recording;
mod rmv;

pub use played::{Clicks, Replay};
pub use reader::{detect, read_layout};

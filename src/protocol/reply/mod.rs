//! The replies. Each is defined once, as a struct in `types.rs`.
//!
//! The JSON Schema is generated from those structs, and the Python and TypeScript types from the
//! schema. After changing one, run `bindings/generate`.

// `protocol.md` explains each field.
#![allow(missing_docs)]

mod encode;
mod rows;
#[cfg(feature = "dev")]
mod schema;
mod state;
mod text;
mod types;

pub use encode::{Tags, encode};
pub use rows::Rows;
#[cfg(feature = "dev")]
pub(crate) use schema::schema;
pub use state::{Changes, View};
pub use text::{as_text, with_plain_seed};
pub use types::*;

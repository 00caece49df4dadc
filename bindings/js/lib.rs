//! The engine as WebAssembly. `src` puts the package's API on top.
//!
//! Each feature is built as a module of its own. The file readers and their tables of text encodings
//! are as large as the engine, and most pages never need them.

#[cfg(feature = "engine")]
mod engine;
mod error;
#[cfg(feature = "files")]
mod files;

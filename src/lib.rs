//! A deterministic Minesweeper engine, with an exact solver and a strong player.
//!
//! ```
//! use minewire::{Game, HintKind, NoGuess, Setup, Status};
//!
//! let mut game = Game::new(Setup::EXPERT.noguess(NoGuess::On), "seed")?;
//! game.reveal(3, 3)?;
//!
//! let hint = game.hint()?;
//! assert_eq!(hint.kind(), HintKind::Safe);
//! assert_eq!(game.position().analyze()?.probability(hint.x(), hint.y()), Some(0.0));
//!
//! game.auto()?;
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), minewire::Error>(())
//! ```
//!
//! A [`Setup`] and a seed make a [`Game`]. Its [`Layout`] is where the mines are, and its
//! [`Position`] is what a player sees, from which come an [`Analysis`], a [`Hint`], an [`Evaluation`],
//! an [`Explanation`] and [`Samples`]. A [`Player`] chooses a game's moves, and a [`Review`] judges them. An [`Engine`]
//! speaks the line protocol of the `minewire` program.
//!
//! Turn off the default `cli` feature to leave out the program and its dependencies.

// Only the build with every feature uses all of the core's items, so only it can tell dead code.
#![cfg_attr(not(feature = "dev"), allow(dead_code, unused_imports))]

// Each module uses only those above it. `tests/library/layers.rs` holds them to that.
mod keyword;

mod notation;

mod error;

mod vector;

mod board;

mod rng;

mod solver;

mod deal;

mod game;

mod bot;

mod review;

mod episodes;

mod formats;

mod explain;

mod protocol;

mod puzzles;

#[cfg(feature = "cli")]
mod files;

#[cfg(feature = "cli")]
mod process;

#[cfg(feature = "cli")]
mod arena;

#[cfg(any(feature = "dev", all(feature = "cli", test)))]
mod train;

#[cfg(feature = "cli")]
mod cli;

#[cfg(any(feature = "dev", all(feature = "cli", test)))]
#[doc(hidden)]
pub mod fuzz;

pub use board::{Layout, Position, Tile};
pub use bot::{Effort, Evaluation, Hint, HintKind, Player, Rating, Reason};
pub use deal::{Fair, First, Grade, Method, NoGuess, Rules, Setup};
pub use episodes::{Episode, Step};
pub use error::{Cause, Error, ErrorCode};
pub use explain::{
    Explanation, ExplanationKind, Language, MoveExplanation, ProofRule, ProofStep, Wording,
};
pub use formats::{BoardFile, Clicks, Format, Picture, Replay};
pub use game::{Action, Game, LoadOptions, Move, Stats, Status};
pub use notation::Labels;
pub use protocol::Engine;
pub use review::{Judgement, Review, Verdict};
pub use solver::{Analysis, Deduction, Samples};

/// What this project's own bindings need. It is no part of the API.
#[doc(hidden)]
#[allow(missing_docs)]
pub mod __bindings {
    pub use crate::keyword::Keyword;
    pub use crate::notation::Notation;
    pub use crate::protocol::{
        Command, Line, Question, Reader, Request, Tags, clean_script, encode, reply,
    };
    pub use crate::puzzles::{Collection, Recipe, Split};
}

/// The `minewire` program's entry point. It is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;

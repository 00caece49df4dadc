//! `jail.rs` for platforms that cannot confine a program.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

use super::reaper::Reaper;

pub enum Jail {}

impl Jail {
    pub fn gaps() -> Option<Vec<&'static str>> {
        None
    }

    pub fn new(_: &Path, _: PathBuf, _: &[PathBuf]) -> Result<Self> {
        bail!("only 64-bit Linux can confine a program")
    }

    pub(super) fn spawn(&self, _: Command) -> Result<Reaper> {
        match *self {}
    }
}

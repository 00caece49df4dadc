//! `reaper.rs` for platforms without process groups, where only the program itself can be killed.

use std::io;
use std::process::{Child, Command};

pub struct Reaper;

pub type Pipe<T> = T;

impl Reaper {
    pub fn start(_: &mut Command) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn adopt(&mut self, _: &Child) {}

    pub fn pipe<T>(&self, end: T) -> Pipe<T> {
        end
    }
}

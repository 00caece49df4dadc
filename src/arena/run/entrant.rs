//! A bot as `--bot` or `--bots` gives it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

use crate::arena::results::Version;
use crate::process::{self, Process};
use crate::protocol::LIMITS;

/// The file that starts the bot in a folder.
const RUN: &str = "run";

#[derive(Clone, Debug)]
pub struct Entrant {
    /// It has only characters that are safe in the name of a file.
    pub name: Option<String>,
    /// A command line, or `builtin:` and a name.
    pub command: String,
    /// Under `--bots`, the folder that the bot runs in.
    pub folder: Option<PathBuf>,
}

impl From<&str> for Entrant {
    /// `NAME=COMMAND`, or just a command, which may have `=` in its later words.
    fn from(text: &str) -> Self {
        let is_name = |name: &str| {
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|c| c.is_alphanumeric() || "._+-".contains(c))
        };
        match text.split_once('=').filter(|(name, _)| is_name(name)) {
            Some((name, command)) => {
                Self { name: Some(name.into()), command: command.into(), folder: None }
            }
            None => Self { name: None, command: text.into(), folder: None },
        }
    }
}

impl Entrant {
    /// A bot for each folder inside `parent`, in the order of their names.
    pub fn all_in(parent: &Path) -> Result<Vec<Self>> {
        let mut bots = Vec::new();
        for entry in parent.read_dir()? {
            let (folder, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            let name = name.to_string_lossy().replace(char::is_control, " ");
            // Tools leave folders such as `.git`, `__MACOSX` and `__pycache__` behind.
            if folder.is_dir() && !name.starts_with('.') && !name.starts_with("__") {
                let folder = Some(std::path::absolute(folder)?);
                bots.push(Self { name: Some(name), command: format!("./{RUN}"), folder });
            }
        }
        ensure!(!bots.is_empty(), "it has no folders: give each bot one, with a file named {RUN}");
        bots.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(bots)
    }

    pub fn start(&self, log: Option<File>) -> Result<Process> {
        let start = |command| Process::start(command, Some("1"), LIMITS.line_bytes, log);
        let Some(folder) = &self.folder else { return start(process::command(&self.command)?) };
        let run =
            run_file(folder).with_context(|| format!("its folder has no file named {RUN}"))?;
        let first_line = first_line(&run);
        // Unix would take the carriage return for a part of the interpreter's name.
        ensure!(
            !(first_line.starts_with("#!") && first_line.ends_with("\r\n")),
            "its {RUN} file has Windows line endings, and must be saved with LF"
        );
        let mut command = Command::new(&run);
        command.current_dir(folder);
        start(command).map_err(|error| match error.downcast_ref::<io::Error>() {
            Some(cause) => {
                anyhow!("its {RUN} file cannot be started: {}", diagnose(&first_line, cause))
            }
            None => error,
        })
    }

    pub fn version(&self) -> Version {
        match &self.folder {
            Some(folder) => {
                run_file(folder).map(|run| Version::of_script(&run)).unwrap_or_default()
            }
            None => Version::of_command(&self.command),
        }
    }

    /// The start of the names of its logs and transcripts. `index` is its place among the bots.
    pub fn file_stem(&self, index: usize) -> String {
        self.name.clone().unwrap_or_else(|| format!("bot{}", index + 1))
    }

    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.command)
    }
}

/// On Windows the file's name needs an ending, as in `run.cmd`.
fn run_file(folder: &Path) -> Option<PathBuf> {
    let run = folder.join(RUN);
    which::which(&run).ok().or(run.is_file().then_some(run))
}

/// It is empty if the file cannot be read as text.
fn first_line(path: &Path) -> String {
    let mut line = String::new();
    let _ = File::open(path).and_then(|file| BufReader::new(file.take(200)).read_line(&mut line));
    line
}

/// The system's own words mislead here. It says "No such file" when the script's interpreter is missing.
fn diagnose(first_line: &str, error: &io::Error) -> String {
    match (error.kind(), first_line.strip_prefix("#!")) {
        (io::ErrorKind::PermissionDenied, _) => {
            format!("it is not executable: use 'chmod +x {RUN}'")
        }
        (io::ErrorKind::NotFound, Some(interpreter)) => {
            format!("its first line names {:?}, which is not installed", interpreter.trim())
        }
        (_, Some(_)) => error.to_string(),
        (_, None) => format!("{error}. A script must begin with a line such as #!/bin/sh"),
    }
}

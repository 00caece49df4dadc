//! From a command line to the program that it starts.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

/// A command line is split into words as a shell would split it, but no shell runs it.
pub fn command(command_line: &str) -> Result<Command> {
    let words = split_command(command_line)?;
    let [program, arguments @ ..] = &words[..] else { bail!("{command_line:?} names no program") };
    // Windows itself looks only for `.exe` files, and so would not find a script such as `npx.cmd`.
    let found = cfg!(windows).then(|| which::which(program).ok()).flatten();
    let mut command = Command::new(found.as_deref().unwrap_or(Path::new(program)));
    command.args(arguments);
    Ok(command)
}

/// A command line's words, as a shell would find them.
pub fn split_command(command_line: &str) -> Result<Vec<String>> {
    let split = if cfg!(windows) { split_keeping_backslashes } else { shlex::split };
    split(command_line).with_context(|| format!("{command_line:?} has an unclosed quote"))
}

/// On Windows a backslash separates the parts of a path, and is not an escape. So it is replaced
/// during the split by NUL, which no argument can contain.
fn split_keeping_backslashes(command_line: &str) -> Option<Vec<String>> {
    let words = shlex::split(&command_line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    let words = split_keeping_backslashes(r#""C:\Program Files\py.exe" bots\bot.py '\\host\dir\'"#);
    assert_eq!(words.unwrap(), [r"C:\Program Files\py.exe", r"bots\bot.py", r"\\host\dir\"]);
}

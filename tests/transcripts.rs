//! Each transcript in `tests`, and each example in the docs, as a test of its own.
//!
//! In the docs, a `transcript` block is checked like a file. A `console` block runs its `$ ` lines in
//! `sh`, in an empty folder, and must print the lines below them; ` ...` ends a line early.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};

const PROGRAM: &str = env!("CARGO_BIN_EXE_minewire");

fn main() {
    let file = |path: PathBuf| Trial::test(path.display().to_string(), move || check(&path));
    let mut trials: Vec<_> = ["", "release-1.0", "release-1.1", "release-1.2"]
        .into_iter()
        .map(|release| Path::new("tests").join(release).join("transcripts"))
        .flat_map(files_in)
        .map(file)
        .collect();
    for page in files_in("docs").chain(["README.md", "protocol.md"].map(PathBuf::from)) {
        if page.extension().is_some_and(|extension| extension == "md") {
            trials.extend(examples(&page));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn files_in(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn examples(page: &Path) -> Vec<Trial> {
    let text = fs::read_to_string(page).unwrap();
    let mut line = 1;
    let trial = |block: &str| {
        let name = format!("{}:{line}", page.display());
        line += block.matches('\n').count();
        match block.split_once('\n').map(|(kind, body)| (kind, body.to_owned()))? {
            ("console", body) => {
                Some(Trial::test(name, move || console(&body)).with_ignored_flag(cfg!(not(unix))))
            }
            ("transcript", body) => Some(Trial::test(name, move || {
                let file = tempfile::NamedTempFile::new()?;
                fs::write(&file, body)?;
                check(file.path())
            })),
            _ => None,
        }
    };
    text.split("```").filter_map(trial).collect()
}

fn check(path: &Path) -> Result<(), Failed> {
    let output = Command::new(PROGRAM).arg("check").arg(path).output()?;
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8([output.stdout, output.stderr].concat())?.into())
    }
}

fn console(block: &str) -> Result<(), Failed> {
    let (commands, expected): (Vec<_>, Vec<_>) =
        block.lines().partition(|line| line.starts_with("$ "));
    let script: String = commands.iter().map(|line| format!("{}\n", &line[2..])).collect();
    let path =
        format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH")?);
    let folder = tempfile::tempdir()?;
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{script}")])
        .env("PATH", path)
        .current_dir(&folder)
        .output()?;
    let printed = String::from_utf8(output.stdout)?;
    let same = printed.lines().count() == expected.len()
        && printed.lines().zip(expected).all(|(line, pattern)| fits(line, pattern));
    if same { Ok(()) } else { Err(format!("it printed:\n{printed}").into()) }
}

/// Only ` ...` at the end of a line is a wildcard, since boards are full of dots.
fn fits(line: &str, pattern: &str) -> bool {
    pattern.strip_suffix(" ...").map_or(line == pattern, |start| line.starts_with(start))
}

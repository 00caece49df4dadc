//! Checking and updating users' own transcripts.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::compare::{Strictness, differences};
use super::engine::{Answers, Fault, Framing, too_large};
use super::report::{Outcome, Verdict};
use super::{Arguments, bot, compare, engine, moves, program};
use crate::files::Kind;
use crate::protocol::promise::{FreeChoices, fields};
use crate::protocol::transcript::{Exchange, MAX_BYTES, Transcript};
use crate::protocol::{UTF16_ADVICE, is_utf16};

/// Later differences in a file mostly follow from the first few.
const DIFFERENCES_SHOWN: usize = 5;

/// Lists a file, or the transcripts below a folder. `may_create` lets it make a missing `.txt` file.
pub fn find(path: &Path, may_create: bool) -> Result<Vec<PathBuf>> {
    if may_create && is_text(path) && !path.exists() {
        File::create_new(path).with_context(|| format!("cannot create {}", path.display()))?;
    }
    let cannot_read = || format!("cannot read {}", path.display());
    if !path.metadata().with_context(cannot_read)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut found = Vec::new();
    let entries = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(is_shown) {
        let path = entry.with_context(cannot_read)?.into_path();
        found.extend((is_text(&path) && !path.is_dir()).then_some(path));
    }
    Ok(found)
}

fn is_text(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

pub fn run(path: &Path, arguments: &Arguments) -> Outcome {
    let name = path.display().to_string();
    let (verdict, details) = match check(path, &name, arguments) {
        Ok(None) => (Verdict::Passed, String::new()),
        Ok(Some(details)) if arguments.update => (Verdict::Updated, details),
        Ok(Some(details)) => (Verdict::Failed, details),
        Err(error) => (Verdict::CouldNotRun, format!("{name}: {error:#}")),
    };
    Outcome::new(name, verdict, details)
}

/// Checks or updates a file. Returns a description of what differed, or `None` if nothing did.
fn check(path: &Path, name: &str, arguments: &Arguments) -> Result<Option<String>> {
    let text = read(path)?;
    let transcript = Transcript::parse(&text)?;
    let exchanges = &transcript.exchanges;
    if let Some(command_line) = &arguments.run {
        let run = match program::run(exchanges, command_line, arguments.timeout)? {
            Ok(run) => run,
            Err(fault) if arguments.update => bail!("the program {fault}"),
            Err(fault) => return Ok(Some(format!("{name}: the program {fault}\n"))),
        };
        let details = if arguments.update {
            update(path, &text, &transcript.with_exchanges(&run.played))?
        } else {
            describe_run(name, exchanges, run.played)
        };
        let notes: String = run.notes.iter().map(|note| format!("  {note}\n")).collect();
        return Ok(details.map(|details| details + &notes));
    }
    if arguments.update
        && let Some(command_line) = &arguments.bot
    {
        let played = bot::play(exchanges, command_line, arguments.timeout)?;
        return update(path, &text, &transcript.with_exchanges(&played));
    }
    ensure!(!exchanges.is_empty(), "it has no commands: each goes on a line that starts with '> '");
    if let Some(command_line) = &arguments.bot {
        let difference = bot::check(exchanges, command_line, arguments.timeout)?;
        return Ok(difference.map(|difference| format!("{name}:{difference}")));
    }
    if let Some(Exchange { line, .. }) =
        exchanges.iter().find(|exchange| bot::picks_seed(exchange.command))
    {
        bail!("line {line}: new needs a seed here, or its board differs each time");
    }
    let answers = engine::ask(exchanges, Framing::default(), arguments)?;
    // A reply that is not JSON is reported as a difference, unless `--update` would have to save it.
    if let Some(fault) = &answers.fault
        && (arguments.update || !matches!(fault, Fault::NotJson(_)))
    {
        bail!("line {}: the engine {fault}", exchanges[answers.replies.len()].line);
    }
    if !arguments.update {
        return Ok(describe(name, exchanges, &answers, &arguments.only));
    }
    // A transcript with a carriage return inside a line could not be read back.
    for (Exchange { line, .. }, reply) in exchanges.iter().zip(&answers.replies) {
        ensure!(!reply.contains(&b'\r'), "line {line}: the engine's reply is not a line of JSON");
    }
    update(path, &text, &transcript.with_replies(&answers.replies))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    ensure!(path.exists() || !path.is_symlink(), "it is a link to a file that does not exist");
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut text)?;
    ensure!(text.len() <= MAX_BYTES, "a transcript may have at most {} MiB", MAX_BYTES >> 20);
    ensure!(!is_utf16(&text), UTF16_ADVICE);
    Ok(text)
}

fn update(path: &Path, old: &[u8], new: &[u8]) -> Result<Option<String>> {
    /// Two paths may name the same file. If both were updated at once, one would fail to lock it.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    if new == old {
        return Ok(None);
    }
    ensure!(new.len() <= MAX_BYTES, too_large());
    let _guard = ONE_AT_A_TIME.lock();
    let is_unchanged = |content: &[u8]| content == old || content == new;
    Kind::new("what it was when this run read it", &is_unchanged).write(path, new)?;
    let name = path.display().to_string();
    Ok(Some(format!("{name}: updated\n{}", new_errors(&name, old, new)?)))
}

/// Lists the errors that only the new transcript has. Such an error is often a mistyped command.
fn new_errors(name: &str, old: &[u8], new: &[u8]) -> Result<String> {
    let code = |exchange: &Exchange| fields(exchange.reply?.1)?.remove("error");
    let old = Transcript::parse(old)?.exchanges;
    let known: HashSet<_> = old.iter().filter_map(|old| Some((old.command, code(old)?))).collect();
    let mut text = String::new();
    for exchange in Transcript::parse(new)?.exchanges {
        if let Some(code) = code(&exchange)
            && !known.contains(&(exchange.command, code.clone()))
        {
            let (line, command) = (exchange.line, compare::command(exchange.command));
            text += &format!("{name}:{line}: '{command}' is now expected to fail with {code}\n");
        }
    }
    Ok(text)
}

/// Describes the first command in which a run differs from the file, or else the replies that do.
fn describe_run(name: &str, exchanges: &[Exchange], played: Vec<[Vec<u8>; 2]>) -> Option<String> {
    let is_same = |(exchange, [sent, _]): &(&Exchange, &[Vec<u8>; 2])| {
        bot::is_same_command(exchange.command, sent)
    };
    let same = exchanges.iter().zip(&played).take_while(is_same).count();
    let (line, what) = match (exchanges.get(same), played.get(same)) {
        (None, None) => {
            let replies = played.into_iter().map(|[_, reply]| reply).collect();
            return describe(name, exchanges, &Answers { replies, fault: None }, &[]);
        }
        (Some(expected), Some([sent, _])) => {
            (expected.line, moves::describe(&exchanges[..=same], sent))
        }
        (Some(expected), None) => {
            (expected.line, format!("ended before '{}'\n", compare::command(expected.command)))
        }
        (None, Some([sent, _])) => {
            let line = exchanges.last().map_or(1, |last| last.line);
            (line, format!("sent '{}' after the end\n", compare::command(sent)))
        }
    };
    Some(format!("{name}:{line}: the program {what}"))
}

fn describe(
    name: &str,
    exchanges: &[Exchange],
    answers: &Answers,
    only: &[String],
) -> Option<String> {
    let mut differences = differences(exchanges, &answers.replies, Strictness::Golden, only);
    let (mut text, mut choices, mut followed) = (String::new(), FreeChoices::default(), 0);
    for (shown, difference) in differences.by_ref().take(DIFFERENCES_SHOWN).enumerate() {
        let Exchange { line, command, reply } = exchanges[difference.index];
        text += &format!("{name}:{line}: {}\n", compare::command(command));
        if shown == 0 {
            text += &compare::lead_up(&exchanges[..=difference.index]);
        }
        text += &compare::difference(&difference);
        // `choices` must see the earlier commands to tell if this reply may differ between releases.
        while followed <= difference.index {
            choices.follow(exchanges[followed].command, &answers.replies[followed]);
            followed += 1;
        }
        let actual = &answers.replies[difference.index];
        if let Some(what) = reply.and_then(|(_, old)| choices.may_differ(command, old, actual)) {
            text += &format!("  {what} may differ between releases: --update accepts it\n");
        }
    }
    if let more @ 1.. = differences.count() {
        text += &format!("{name}: and {more} more\n");
    }
    if let Some(fault) = &answers.fault {
        text += &format!("{name}:{}: the engine {fault}\n", exchanges[answers.replies.len()].line);
    }
    Some(text).filter(|text| !text.is_empty())
}

//! `minewire check`: golden files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::console::{COULD_NOT_RUN, warn};
use super::options;
use crate::error::excerpt;
use crate::files;
use crate::process::{Process, Silence};
use crate::protocol::promise::{Leeway, same_reply};
use crate::protocol::transcript::{Exchange, MAX_BYTES, Transcript};
use crate::protocol::{Answered, Engine, Request, UTF16_ADVICE, is_utf16};

/// Later differences in a file mostly follow from the first few.
const DIFFERENCES_SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// Fill in missing replies and rewrite the others
    #[arg(long)]
    update: bool,
    /// Check another engine, started with this command line
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// How long the other engine may take over one reply
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds)]
    timeout: Duration,
    /// Transcripts, or folders in which every .txt file is one
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut files = Vec::new();
    for path in &arguments.paths {
        let before = files.len();
        if path.metadata().with_context(|| format!("cannot read {}", path.display()))?.is_dir() {
            find_transcripts(path, &mut files)?;
        } else {
            files.push(path.clone());
        }
        ensure!(files.len() > before, "{} has no .txt transcripts in it", path.display());
    }
    let (mut same, mut different, mut broken) = (0, 0, 0);
    for path in &files {
        let mut report = String::new();
        match check(path, arguments, &mut report) {
            Ok(true) => same += 1,
            Ok(false) => different += 1,
            Err(error) => {
                warn(format_args!("{}: {error:#}", path.display()));
                broken += 1;
            }
        }
        // A closed output must not turn a failed check into a success.
        let _ = io::stdout().write_all(report.as_bytes());
    }
    let verb = if arguments.update { "updated" } else { "different" };
    let _ = writeln!(io::stdout(), "{same} same, {different} {verb}, {broken} could not run");
    Ok(ExitCode::from(if broken > 0 {
        COULD_NOT_RUN
    } else {
        u8::from(different > 0 && !arguments.update)
    }))
}

fn find_transcripts(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    entries.sort_by_key(fs::DirEntry::path);
    for entry in
        entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let is_text =
            entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        // A link to a folder is not followed, since it may lead round in a circle.
        if entry.file_type()?.is_dir() {
            find_transcripts(&entry.path(), found)?;
        } else if is_text && !entry.path().is_dir() {
            found.push(entry.path());
        }
    }
    Ok(())
}

/// Whether the file's replies were the engine's.
fn check(path: &Path, arguments: &Arguments, report: &mut String) -> Result<bool> {
    let mut text = Vec::new();
    ensure!(path.exists() || !path.is_symlink(), "it is a link to a file that does not exist");
    let file = File::open(path)?;
    (&file).take(MAX_BYTES as u64 + 1).read_to_end(&mut text)?;
    ensure!(text.len() <= MAX_BYTES, "a transcript may have at most {} MiB", MAX_BYTES >> 20);
    ensure!(!is_utf16(&text), UTF16_ADVICE);
    let transcript = Transcript::parse(&text)?;
    ensure!(
        !transcript.exchanges.is_empty(),
        "it has no commands: each goes on a line that starts with '> '"
    );
    if let Some(Exchange { line, .. }) = transcript.exchanges.iter().find(is_unseeded) {
        bail!("line {line}: new needs a seed here, or its board differs each time");
    }
    let replies = match &arguments.engine {
        None => ask_ours(&transcript.exchanges)?,
        Some(command_line) => ask_theirs(&transcript.exchanges, command_line, arguments.timeout)?,
    };
    if arguments.update {
        for (exchange, reply) in transcript.exchanges.iter().zip(&replies) {
            let is_object = matches!(serde_json::from_slice(reply), Ok(Value::Object(_)));
            ensure!(
                is_object && !reply.contains(&b'\r'),
                "line {}: the engine's reply is no line of JSON",
                exchange.line
            );
        }
        let updated = transcript.with_replies(&replies);
        if updated != text {
            ensure!(updated.len() <= MAX_BYTES, too_large());
            files::lock(&file)?;
            files::replace(path, |mut fresh| Ok(fresh.write_all(&updated)?))
                .context("cannot replace it")?;
            *report += &format!("{}: updated\n", path.display());
        }
        return Ok(updated == text);
    }
    let (mut leeway, mut differences) = (Leeway::default(), Vec::new());
    for (exchange, reply) in transcript.exchanges.iter().zip(&replies) {
        let expected = exchange.reply.map_or(&[][..], |(_, expected)| expected);
        leeway.follow(exchange.command, reply);
        if !same_reply(expected, reply) {
            differences.push((exchange, reply, leeway.excuse(exchange.command, expected)));
        }
    }
    for (exchange, reply, excuse) in differences.iter().take(DIFFERENCES_SHOWN) {
        let command = excerpt(&String::from_utf8_lossy(exchange.command));
        *report +=
            &format!("{}:{}: {command}\n{}", path.display(), exchange.line, diff(exchange, reply));
        if let Some(excuse) = excuse {
            *report += &format!("  {excuse} may differ between releases: --update accepts it\n");
        }
    }
    if let Some(more @ 1..) = differences.len().checked_sub(DIFFERENCES_SHOWN) {
        *report += &format!("{}: and {more} more\n", path.display());
    }
    Ok(differences.is_empty())
}

/// Whether an exchange would get a board picked at random. A `new` that is refused gets none.
fn is_unseeded(exchange: &&Exchange) -> bool {
    let picks_seed = |request: Request| {
        request.is_unseeded()
            && matches!(Engine::new().answer(&request, &mut Vec::new()), Answered::PickedSeed(_))
    };
    Request::read(exchange.command).is_some_and(picks_seed)
}

fn ask_ours(exchanges: &[Exchange]) -> Result<Vec<Vec<u8>>> {
    let (mut engine, mut has_quit, mut bytes) = (Engine::new(), false, 0);
    let ask = |&Exchange { line, command, .. }| {
        ensure!(!has_quit, "line {line}: a command after quit gets no reply");
        let mut reply = Vec::new();
        let outcome = Request::read(command).map(|request| engine.answer(&request, &mut reply));
        has_quit = outcome == Some(Answered::Quit);
        bytes += reply.len();
        ensure!(bytes <= MAX_BYTES, too_large());
        reply.pop();
        Ok(reply)
    };
    exchanges.iter().map(ask).collect()
}

fn ask_theirs(
    exchanges: &[Exchange],
    command_line: &str,
    timeout: Duration,
) -> Result<Vec<Vec<u8>>> {
    let mut process = Process::start(command_line, None, MAX_BYTES, None)?;
    let (mut replies, mut bytes) = (Vec::new(), 0);
    for &Exchange { line, command, .. } in exchanges {
        let ending: &[u8] = if command.ends_with(b"\r") { b"\r\n" } else { b"\n" };
        let deadline = process.deadline(timeout);
        process.forgive_noise();
        let fault = match process
            .send(&[command, ending].concat(), deadline)
            .and_then(|()| process.receive(deadline))
        {
            Ok(reply) if reply.len() > MAX_BYTES => "sent an endless line",
            Ok(reply) => {
                bytes += reply.len();
                ensure!(bytes <= MAX_BYTES, too_large());
                replies.push(reply.to_vec());
                continue;
            }
            Err(Silence::Exited) => "exited",
            Err(Silence::TimedOut) => "did not reply within --timeout; does it flush?",
            Err(Silence::NotReading) => "does not read its input",
            Err(Silence::FloodedStderr) => "flooded standard error",
        };
        return Err(anyhow!(
            "{}",
            format!("line {line}: the engine {fault}\n{}", process.stop()).trim_end()
        ));
    }
    Ok(replies)
}

/// The fields and rows that differ, with the ones next to them.
fn diff(exchange: &Exchange, actual: &[u8]) -> String {
    let Some((_, expected)) = exchange.reply else {
        return "  no reply is written down: --update fills it in\n".into();
    };
    let (expected, actual) = (spread_out(expected), spread_out(actual));
    let diff = similar::TextDiff::configure()
        .timeout(Duration::from_secs(1))
        .diff_lines(&expected, &actual);
    let hunks = diff.unified_diff().context_radius(1).to_string();
    let lines = hunks.lines().filter(|line| !line.starts_with("@@"));
    lines
        .take(100)
        .map(|line| format!("  {}\n", line.chars().take(200).collect::<String>()))
        .collect()
}

/// A reply with each field, and each row of a board, on a line of its own.
fn spread_out(reply: &[u8]) -> String {
    let Ok(Value::Object(fields)) = serde_json::from_slice(reply) else {
        return format!("not a JSON object: {:?}\n", String::from_utf8_lossy(reply));
    };
    let lines = |(key, value): (&String, &Value)| match value {
        Value::Array(rows) if !rows.is_empty() => {
            rows.iter().enumerate().map(|(y, row)| format!("{key}[{y}]: {row}\n")).collect()
        }
        _ => format!("{key}: {value}\n"),
    };
    fields.iter().filter(|(key, _)| *key != "message").map(lines).collect()
}

fn too_large() -> String {
    format!("with its replies it would pass {} MiB: split it, or use view=diff", MAX_BYTES >> 20)
}

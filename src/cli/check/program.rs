//! `check --run`: runs a program that starts its own engines, and joins their reports into one
//! transcript.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::engine::too_large;
use crate::cli::serve::inbox::{self, Inbox};
use crate::process;
use crate::protocol::promise::fields;
use crate::protocol::transcript::{Exchange, MAX_BYTES, Transcript};
use crate::protocol::{Command, Engine, Line};

/// This comment marks the commands that the program did not send. They take the transcript from
/// the games of one engine to the games of the next.
const BETWEEN_ENGINES: &str = " # between engines";

/// This comment and a number mark a `new` that is out of order, because engines took turns. The
/// number is the command's place in time among the program's `new` commands, from 1.
const BOARD_NUMBER: &str = " # board ";

const OVERLAP_NOTE: &str = "Some engines ran at the same time. If their order can change, \
    this test is not repeatable: let each engine answer before you use the next.";
const OLD_GAMES_NOTE: &str = "An engine began with games that were already in its session file. \
    To repeat a run, put that file back as it was, or delete it before each run.";

/// A program that ended well.
pub struct Run {
    /// Each command, with its reply.
    pub played: Vec<[Vec<u8>; 2]>,
    /// Why another run might differ from this one.
    pub notes: Vec<&'static str>,
}

/// Runs the program with the seeds of `old`. The inner error says how the program failed.
pub fn run(old: &[Exchange], command_line: &str, timeout: Duration) -> Result<Result<Run, String>> {
    let inbox = Inbox::new(&seeds_in_order(old))?;
    let mut command = process::command(command_line)?;
    // The program gets a process group of its own, which may not read from a terminal.
    let input = if io::stdin().is_terminal() { Stdio::null() } else { Stdio::inherit() };
    command.env(inbox::VARIABLE, inbox.path()).stdin(input).stdout(Stdio::null());
    let (mut bytes, mut last_command) = (0, Instant::now());
    let status = process::run_while(command, || {
        if std::mem::replace(&mut bytes, inbox.bytes()) != bytes {
            last_command = Instant::now();
        }
        last_command.elapsed() < timeout && bytes <= MAX_BYTES as u64
    })?;
    ensure!(bytes <= MAX_BYTES as u64, too_large());
    Ok(match status {
        None => Err("neither ended nor sent a command within --timeout".into()),
        Some(status) if !status.success() => Err(format!("failed ({status})")),
        Some(_) => Some(join(&inbox)?)
            .filter(|run| !run.played.is_empty())
            .ok_or("started no engine, or sent it no command that it accepts".into()),
    })
}

/// The seeds of a transcript, in the order in which the program asked for them.
fn seeds_in_order(exchanges: &[Exchange]) -> Vec<String> {
    let mut seeds = Vec::new();
    for exchange in exchanges {
        let Some(seed) = seed_of(exchange) else { continue };
        let command = String::from_utf8_lossy(exchange.command);
        let number = command.rsplit_once(BOARD_NUMBER).and_then(|(_, number)| number.parse().ok());
        seeds.push((number.unwrap_or(seeds.len() + 1), seed));
    }
    seeds.sort_by_key(|&(number, _)| number);
    seeds.into_iter().map(|(_, seed)| seed).collect()
}

/// The seed of a `new` that the program sent, unless it was refused.
fn seed_of(exchange: &Exchange) -> Option<String> {
    let Command::New { seed, .. } = Line::request_in(exchange.command)?.command else {
        return None;
    };
    let reply = exchange.reply.and_then(|(_, reply)| fields(reply));
    let was_refused = reply.is_some_and(|reply| reply.contains_key("error"));
    let is_ours = exchange.command.trim_ascii_end().ends_with(BETWEEN_ENGINES.as_bytes());
    seed.filter(|_| !was_refused && !is_ours).map(String::from)
}

/// Puts the reports one after another, so that a single engine can run them all.
fn join(inbox: &Inbox) -> Result<Run> {
    let (mut engine, mut played, mut has_old_games) = (Engine::new(), Vec::new(), false);
    let (mut left_behind, mut boards) = (HashSet::new(), 0);
    for delivery in inbox.deliveries().context("cannot read the engines' reports")? {
        let games = engine.save_all();
        let must_switch = games != delivery.first_games;
        left_behind.insert(games);
        if must_switch {
            has_old_games |= !left_behind.contains(&delivery.first_games);
            let closing = Vec::from_iter(engine.names().map(|name| format!("close game={name}")));
            for line in closing.into_iter().chain(delivery.first_games) {
                let reply = engine.reply(&line).unwrap_or_default();
                played.push([(line + BETWEEN_ENGINES).into(), reply.into()]);
            }
        }
        let mut ranks = delivery.ranks.into_iter();
        for exchange in Transcript::parse(&delivery.transcript)?.exchanges {
            let (_, reply) =
                exchange.reply.context("the program ended while an engine was busy")?;
            let mut command = exchange.command.to_vec();
            if let Some(rank) = seed_of(&exchange).and_then(|_| ranks.next()) {
                if rank != boards {
                    command.extend(format!("{BOARD_NUMBER}{}", rank + 1).bytes());
                }
                boards += 1;
            }
            engine.reply(&command);
            // No command could follow a `quit`, so it is left out.
            if !engine.has_quit() {
                played.push([command, reply.into()]);
            }
        }
    }
    let notes = [(inbox.had_overlap(), OVERLAP_NOTE), (has_old_games, OLD_GAMES_NOTE)];
    let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
    Ok(Run { played, notes })
}

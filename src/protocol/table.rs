//! The table of commands. A command's row holds all the facts about it: how it is written, what
//! `help` says, who may use it, and the function that runs it.

use super::arguments::{Arguments, OptionSyntax, Syntax};
use super::commands::{Context, ask, begin, play};
use super::limits::LIMITS;
use super::permissions::Access;
use super::reply::{Done, Hello, Help, Reply};
use crate::board::Labels;
use crate::error::{Result, error, excerpt, refuse};
use crate::game::Action;

pub struct Command {
    pub syntax: Syntax,
    summary: &'static str,
    pub access: Access,
    /// Whether it must be run again to restore a game from a script or a transcript.
    pub changes_state: bool,
    pub(super) run: fn(&Arguments, Context) -> Result<Reply>,
}

const fn option(key: &'static str, values: &'static str) -> OptionSyntax {
    OptionSyntax { key, values, needs: None }
}

const SEED: OptionSyntax = option("seed", "SEED");
const SEED_JSON: OptionSyntax = option("seed_json", "STRING");
const FIRST: OptionSyntax = option("first", "safe|zero|any");
const CASCADE: OptionSyntax = option("cascade", "on|off");
const NOGUESS: OptionSyntax = option("noguess", "off|on|easy|medium|hard");
const FAIR: OptionSyntax = option("fair", "off|on|strict");
const LABELS: OptionSyntax = option("labels", "xy|a1");
const START: OptionSyntax = option("start", "X,Y");
const VIEW: OptionSyntax = option("view", "board|diff|none");
const GAME: OptionSyntax = option("game", "NAME");
const POSITION: OptionSyntax = option("position", "ROW/ROW/...");
const MINES: OptionSyntax = option("mines", "N");
const TO: OptionSyntax = option("to", "MOVES");
const EFFORT: OptionSyntax = option("effort", "strong|fast|deep");
const REDEAL: OptionSyntax = option("redeal", "SEED");
const RULING: OptionSyntax = option("ruling", "protected|none|X,Y,...");
const ZINI: OptionSyntax = option("zini", "off|on");
const LANG: OptionSyntax = option("lang", "en|zh");
const EXPLAIN: OptionSyntax = option("explain", "off|on");
const ODDS: OptionSyntax = OptionSyntax { needs: Some("analyze"), ..option("odds", "off|on") };
const GUESS: OptionSyntax = OptionSyntax { needs: Some("hint"), ..option("guess", "off|on") };

pub static COMMANDS: &[Command] = &[
    Command {
        syntax: Syntax {
            name: "new",
            usage: "new W H MINES [SEED], or new beginner|intermediate|expert [SEED]",
            options: &[SEED, SEED_JSON, FIRST, CASCADE, NOGUESS, FAIR, START, LABELS, VIEW, GAME],
        },
        summary: "Starts a game.",
        access: Access::Always,
        changes_state: true,
        run: begin::new,
    },
    Command {
        syntax: Syntax {
            name: "load",
            usage: "load ROW/ROW/...",
            options: &[CASCADE, FAIR, START, POSITION, LABELS, VIEW, GAME],
        },
        summary: "Starts a game with the mines where you say: . is safe, and M or * is a mine.",
        access: Access::Never,
        changes_state: true,
        run: begin::load,
    },
    Command {
        syntax: Syntax {
            name: "reveal",
            usage: "reveal X Y [X Y ...]",
            options: &[RULING, VIEW, GAME],
        },
        summary: "Opens cells. X is the column and Y the row, from 0.",
        access: Access::Always,
        changes_state: true,
        run: |arguments, context| play::act(Action::Reveal, arguments, context),
    },
    Command {
        syntax: Syntax { name: "flag", usage: "flag X Y [X Y ...]", options: &[VIEW, GAME] },
        summary: "Sets flags.",
        access: Access::Always,
        changes_state: true,
        run: |arguments, context| play::act(Action::Flag, arguments, context),
    },
    Command {
        syntax: Syntax { name: "unflag", usage: "unflag X Y [X Y ...]", options: &[VIEW, GAME] },
        summary: "Clears flags.",
        access: Access::Always,
        changes_state: true,
        run: |arguments, context| play::act(Action::Unflag, arguments, context),
    },
    Command {
        syntax: Syntax {
            name: "chord",
            usage: "chord X Y [X Y ...]",
            options: &[RULING, VIEW, GAME],
        },
        summary: "Opens the other neighbours of a number that has all its flags.",
        access: Access::Always,
        changes_state: true,
        run: |arguments, context| play::act(Action::Chord, arguments, context),
    },
    Command {
        syntax: Syntax {
            name: "undo",
            usage: "undo [N], or undo to=MOVES",
            options: &[TO, VIEW, GAME],
        },
        summary: "Takes back moves.",
        access: Access::Casual,
        changes_state: true,
        run: play::undo,
    },
    Command {
        syntax: Syntax { name: "show", usage: "show", options: &[VIEW, GAME] },
        summary: "Gives the board and the rules: . is hidden, F a flag, and 0 to 8 the mines around a cell.",
        access: Access::Always,
        changes_state: false,
        run: ask::show,
    },
    Command {
        syntax: Syntax {
            name: "render",
            usage: "render [text|svg|emoji] [odds=on] [position=ROW/ROW/... mines=N]",
            options: &[ODDS, POSITION, MINES, LABELS, GAME],
        },
        summary: "Draws the board.",
        access: Access::Always,
        changes_state: false,
        run: ask::render,
    },
    Command {
        syntax: Syntax {
            name: "analyze",
            usage: "analyze [position=ROW/ROW/... mines=N|any]",
            options: &[POSITION, MINES, LABELS, VIEW, GAME],
        },
        summary: "Gives every hidden cell's chance of being a mine.",
        access: Access::Help,
        changes_state: false,
        run: ask::analyze,
    },
    Command {
        syntax: Syntax {
            name: "hint",
            usage: "hint [position=ROW/ROW/... mines=N]",
            options: &[POSITION, MINES, LABELS, EFFORT, GAME],
        },
        summary: "Names the best cell to open next.",
        access: Access::Help,
        changes_state: false,
        run: ask::hint,
    },
    Command {
        syntax: Syntax {
            name: "explain",
            usage: "explain [X Y] [position=ROW/ROW/... mines=N]",
            options: &[POSITION, MINES, LABELS, LANG, GAME],
        },
        summary: "Says why a hidden cell is safe, is a mine, or is a guess. Without a cell, it explains the hint.",
        access: Access::Help,
        changes_state: false,
        run: ask::explain,
    },
    Command {
        syntax: Syntax {
            name: "auto",
            usage: "auto [guess=on]",
            options: &[GUESS, EFFORT, VIEW, GAME],
        },
        summary: "Opens every provably safe cell, or with guess=on plays to the end.",
        access: Access::Help,
        changes_state: true,
        run: play::auto,
    },
    Command {
        syntax: Syntax {
            name: "evaluate",
            usage: "evaluate [X Y ...] [position=ROW/ROW/... mines=N]",
            options: &[POSITION, MINES, LABELS, EFFORT, GAME],
        },
        summary: "Rates the given hidden cells as moves. Without cells, it rates the most promising ones.",
        access: Access::Help,
        changes_state: false,
        run: ask::evaluate,
    },
    Command {
        syntax: Syntax {
            name: "sample",
            usage: "sample N [seed=SEED] [position=ROW/ROW/... mines=N]",
            options: &[SEED, POSITION, MINES, LABELS, GAME],
        },
        summary: "Gives N random ways to place the mines that fit the visible cells.",
        access: Access::Help,
        changes_state: false,
        run: ask::sample,
    },
    Command {
        syntax: Syntax {
            name: "review",
            usage: "review [explain=on]",
            options: &[EFFORT, EXPLAIN, LANG, GAME],
        },
        summary: "Judges each move made so far.",
        access: Access::Casual,
        changes_state: false,
        run: ask::review,
    },
    Command {
        syntax: Syntax {
            name: "copy",
            usage: "copy NAME [redeal=SEED]",
            options: &[REDEAL, VIEW, GAME],
        },
        summary: "Copies the game to another name. With redeal, its hidden mines are placed again at random.",
        access: Access::Never,
        changes_state: true,
        run: begin::copy,
    },
    Command {
        syntax: Syntax { name: "peek", usage: "peek", options: &[GAME] },
        summary: "Shows the mines.",
        access: Access::Never,
        changes_state: false,
        run: ask::peek,
    },
    Command {
        syntax: Syntax { name: "stats", usage: "stats [zini=on]", options: &[ZINI, GAME] },
        summary: "Measures the board: its 3BV (the fewest clicks that win it) and how hard its logic is.",
        access: Access::Never,
        changes_state: false,
        run: ask::stats,
    },
    Command {
        syntax: Syntax { name: "save", usage: "save", options: &[GAME] },
        summary: "Gives a script: send its lines to rebuild the game.",
        access: Access::Never,
        changes_state: false,
        run: ask::save,
    },
    Command {
        syntax: Syntax { name: "close", usage: "close", options: &[GAME] },
        summary: "Deletes the game.",
        access: Access::Never,
        changes_state: true,
        run: begin::close,
    },
    Command {
        syntax: Syntax { name: "hello", usage: "hello", options: &[] },
        summary: "Gives the version, the commands and the limits.",
        access: Access::Always,
        changes_state: false,
        run: hello,
    },
    Command {
        syntax: Syntax { name: "help", usage: "help [COMMAND]", options: &[] },
        summary: "Explains the commands.",
        access: Access::Always,
        changes_state: false,
        run: help,
    },
    Command {
        syntax: Syntax { name: "quit", usage: "quit", options: &[] },
        summary: "Ends the process.",
        access: Access::Always,
        changes_state: true,
        run: quit,
    },
];

impl Command {
    pub fn named(name: &str) -> Result<&'static Self> {
        let is_named = |command: &&Self| command.syntax.name.eq_ignore_ascii_case(name);
        if let Some(command) = COMMANDS.iter().find(is_named) {
            return Ok(command);
        }
        let name = excerpt(name);
        match advice(&name.to_ascii_lowercase()) {
            Some(advice) => refuse!(UnknownCommand, "unknown command '{name}': {advice}"),
            None => refuse!(UnknownCommand, "unknown command '{name}': 'help' lists the commands"),
        }
    }
}

/// Words that people try, with the command that each means.
const SYNONYMS: [(&str, &[&str]); 4] = [
    ("new", &["start", "restart", "reset"]),
    ("reveal", &["open", "click", "dig"]),
    ("show", &["state", "status", "board", "print"]),
    ("quit", &["exit"]),
];

/// What to send in place of a word that is no command.
fn advice(word: &str) -> Option<String> {
    if matches!(word, "restore" | "resume") || word.contains("\"script\"") {
        return Some("to restore a game, send each line of the script that 'save' gave".into());
    }
    let names = || COMMANDS.iter().map(|command| command.syntax.name);
    let distance = |name: &str| strsim::osa_distance(word, name);
    let meant = SYNONYMS.iter().find(|(_, others)| others.contains(&word)).map(|&(name, _)| name);
    let begun = || names().find(|name| word.len() > 2 && name.starts_with(word));
    let misspelt = || {
        names()
            .min_by_key(|name| distance(name))
            .filter(|name| distance(name) <= name.len().div_ceil(4))
    };
    meant.or_else(begun).or_else(misspelt).map(|name| format!("did you mean '{name}'?"))
}

fn hello(arguments: &Arguments, _: Context) -> Result<Reply> {
    let ([], _) = (arguments.at_most()?, arguments.game()?);
    Ok(Reply::Hello(Hello {
        name: "minewire",
        version: env!("CARGO_PKG_VERSION"),
        protocol: 1,
        commands: COMMANDS.iter().map(|command| command.syntax.name).collect(),
        limits: LIMITS,
    }))
}

/// An untrusted player is told only of what it may use.
fn help(arguments: &Arguments, Context { games, permissions, .. }: Context) -> Result<Reply> {
    let is_allowed = |command: &&Command| {
        permissions.is_none_or(|granted| granted.allow(command.syntax.name, command.access))
    };
    let is_chosen_by_host =
        |command: &Command| permissions.is_some() && command.syntax.name == "new";
    let describe = |command: &Command| match is_chosen_by_host(command) {
        true => "new\n    Starts the next game. The host has chosen its size and its rules.".into(),
        false => format!("{}\n    {}", command.syntax.usage, command.summary),
    };
    let mut text = match arguments.at_most()? {
        [None] => COMMANDS.iter().filter(is_allowed).map(describe).collect::<Vec<_>>().join("\n"),
        [Some(name)] => {
            let command =
                Command::named(name).map_err(|unknown| error!(BadArgument, "{unknown}"))?;
            if !is_allowed(&command) {
                refuse!(NotAllowed, "{name} is not allowed here: 'help' lists what is");
            }
            let mut text = describe(command) + "\n    Options:";
            for OptionSyntax { key, values, .. } in command.syntax.options {
                let is_refused = permissions.is_some() && matches!(*key, "game" | "ruling");
                if !is_refused && (*key == "view" || !is_chosen_by_host(command)) {
                    text += &format!(" {key}={values}");
                }
            }
            text + " id=WORD"
        }
    };
    if games.labels(arguments)? == Labels::A1 {
        text += "\nIn place of X Y you can write a cell's letter and number, such as b4.";
    }
    arguments.game().map(|_| Reply::Help(Help { text }))
}

fn quit(arguments: &Arguments, _: Context) -> Result<Reply> {
    let ([], _) = (arguments.at_most()?, arguments.game()?);
    Ok(Reply::Done(Done {}))
}

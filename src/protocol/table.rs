//! The table of commands, which drives parsing, `help` and `hello`.

use super::arguments::{Arguments, Syntax};
use super::command::{self, Command, act, bare};
use crate::error::{Result, error, excerpt, refuse};
use crate::game::Action;

pub struct CommandSpec {
    pub syntax: Syntax,
    summary: &'static str,
    pub(super) parse: for<'a> fn(&Arguments<'a>) -> Result<Command<'a>>,
}

const ON_STATE: &[&str] = &["view", "game"];
const ON_GAME: &[&str] = &["game"];

pub static COMMANDS: &[CommandSpec] = &[
    CommandSpec {
        syntax: Syntax {
            name: "new",
            usage: "new W H MINES [SEED], or new beginner|intermediate|expert [SEED]",
            options: &["seed", "seed_json", "first", "cascade", "noguess", "start", "view", "game"],
        },
        summary: "Starts a game.",
        parse: command::new,
    },
    CommandSpec {
        syntax: Syntax {
            name: "load",
            usage: "load ROW/ROW/...",
            options: &["cascade", "start", "position", "view", "game"],
        },
        summary: "Starts a game on a layout: . is safe, M or * is a mine.",
        parse: command::load,
    },
    CommandSpec {
        syntax: Syntax { name: "reveal", usage: "reveal X Y [X Y ...]", options: ON_STATE },
        summary: "Opens cells. X is the column and Y the row, from 0.",
        parse: |arguments| act(Action::Reveal, arguments),
    },
    CommandSpec {
        syntax: Syntax { name: "flag", usage: "flag X Y [X Y ...]", options: ON_STATE },
        summary: "Sets flags.",
        parse: |arguments| act(Action::Flag, arguments),
    },
    CommandSpec {
        syntax: Syntax { name: "unflag", usage: "unflag X Y [X Y ...]", options: ON_STATE },
        summary: "Clears flags.",
        parse: |arguments| act(Action::Unflag, arguments),
    },
    CommandSpec {
        syntax: Syntax { name: "chord", usage: "chord X Y [X Y ...]", options: ON_STATE },
        summary: "Opens the other neighbours of a number that has all its flags.",
        parse: |arguments| act(Action::Chord, arguments),
    },
    CommandSpec {
        syntax: Syntax {
            name: "undo",
            usage: "undo [N], or undo to=MOVES",
            options: &["to", "view", "game"],
        },
        summary: "Takes back moves.",
        parse: command::undo,
    },
    CommandSpec {
        syntax: Syntax { name: "show", usage: "show", options: ON_STATE },
        summary: "Gives the board and the rules: . is hidden, F a flag, and 0 to 8 the mines around a cell.",
        parse: command::show,
    },
    CommandSpec {
        syntax: Syntax {
            name: "render",
            usage: "render [text|svg] [odds=on] [position=ROW/ROW/... mines=N]",
            options: &["odds", "position", "mines", "game"],
        },
        summary: "Draws the board.",
        parse: command::render,
    },
    CommandSpec {
        syntax: Syntax {
            name: "analyze",
            usage: "analyze [position=ROW/ROW/... mines=N|any]",
            options: &["position", "mines", "view", "game"],
        },
        summary: "Gives every hidden cell's chance of being a mine.",
        parse: command::analyze,
    },
    CommandSpec {
        syntax: Syntax {
            name: "hint",
            usage: "hint [position=ROW/ROW/... mines=N]",
            options: &["position", "mines", "effort", "game"],
        },
        summary: "Names the next cell to open, and why.",
        parse: command::hint,
    },
    CommandSpec {
        syntax: Syntax {
            name: "auto",
            usage: "auto [guess=on]",
            options: &["guess", "effort", "view", "game"],
        },
        summary: "Opens every provably safe cell, or with guess=on plays to the end.",
        parse: command::auto,
    },
    CommandSpec {
        syntax: Syntax {
            name: "evaluate",
            usage: "evaluate [X Y ...] [position=ROW/ROW/... mines=N]",
            options: &["position", "mines", "effort", "game"],
        },
        summary: "Rates the given hidden cells, or else the serious candidates.",
        parse: command::evaluate,
    },
    CommandSpec {
        syntax: Syntax {
            name: "sample",
            usage: "sample N [seed=SEED] [position=ROW/ROW/... mines=N]",
            options: &["seed", "position", "mines", "game"],
        },
        summary: "Draws N layouts evenly from all that fit the visible cells.",
        parse: command::sample,
    },
    CommandSpec {
        syntax: Syntax { name: "review", usage: "review", options: &["effort", "game"] },
        summary: "Judges each move made so far.",
        parse: command::review,
    },
    CommandSpec {
        syntax: Syntax {
            name: "copy",
            usage: "copy NAME [redeal=SEED]",
            options: &["redeal", "view", "game"],
        },
        summary: "Copies the game to another name. With redeal, its hidden mines are drawn afresh.",
        parse: command::copy,
    },
    CommandSpec {
        syntax: Syntax { name: "peek", usage: "peek", options: ON_GAME },
        summary: "Shows the mines.",
        parse: |arguments| bare(arguments, Command::Peek),
    },
    CommandSpec {
        syntax: Syntax { name: "stats", usage: "stats [zini=on]", options: &["zini", "game"] },
        summary: "Gives the board's 3BV and grade.",
        parse: command::stats,
    },
    CommandSpec {
        syntax: Syntax { name: "save", usage: "save", options: ON_GAME },
        summary: "Gives a script: send its lines to rebuild the game.",
        parse: |arguments| bare(arguments, Command::Save),
    },
    CommandSpec {
        syntax: Syntax { name: "close", usage: "close", options: ON_GAME },
        summary: "Frees the game.",
        parse: |arguments| bare(arguments, Command::Close),
    },
    CommandSpec {
        syntax: Syntax { name: "hello", usage: "hello", options: &[] },
        summary: "Gives the version, the commands and the limits.",
        parse: |arguments| bare(arguments, Command::Hello),
    },
    CommandSpec {
        syntax: Syntax { name: "help", usage: "help [COMMAND]", options: &[] },
        summary: "Explains the commands.",
        parse: help,
    },
    CommandSpec {
        syntax: Syntax { name: "quit", usage: "quit", options: &[] },
        summary: "Ends the process.",
        parse: |arguments| bare(arguments, Command::Quit),
    },
];

impl CommandSpec {
    pub fn named(name: &str) -> Result<&'static Self> {
        let is_named = |spec: &&Self| spec.syntax.name.eq_ignore_ascii_case(name);
        if let Some(spec) = COMMANDS.iter().find(is_named) {
            return Ok(spec);
        }
        let name = excerpt(name);
        match advice(&name.to_ascii_lowercase()) {
            Some(advice) => refuse!(UnknownCommand, "unknown command '{name}': {advice}"),
            None => refuse!(UnknownCommand, "unknown command '{name}': 'help' lists the commands"),
        }
    }

    pub(super) fn describe(&self) -> String {
        format!("{}\n    {}", self.syntax.usage, self.summary)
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
    let names = || COMMANDS.iter().map(|spec| spec.syntax.name);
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

fn help<'a>(arguments: &Arguments<'a>) -> Result<Command<'a>> {
    let [Some(name)] = arguments.at_most()? else {
        let all: Vec<_> = COMMANDS.iter().map(CommandSpec::describe).collect();
        return Ok(Command::Help(all.join("\n")));
    };
    let spec = CommandSpec::named(name).map_err(|unknown| error!(BadArgument, "{unknown}"))?;
    let options: String = spec.syntax.keys().map(|key| format!(" {key}={}", values(key))).collect();
    Ok(Command::Help(format!("{}\n    Options:{options}", spec.describe())))
}

/// What `help` shows as an option's value.
fn values(option: &str) -> &'static str {
    match option {
        "first" => "safe|zero|any",
        "cascade" => "on|off",
        "odds" | "guess" | "zini" => "off|on",
        "noguess" => "off|on|easy|medium|hard",
        "view" => "board|diff|none",
        "effort" => "strong|fast|deep",
        "start" => "X,Y",
        "position" => "ROW/ROW/...",
        "mines" => "N",
        "to" => "MOVES",
        "seed" | "redeal" => "SEED",
        "seed_json" => "STRING",
        "game" => "NAME",
        _ => "WORD",
    }
}

//! The table of commands, which drives parsing, `help` and `hello`.

use super::arguments::Arguments;
use super::command::{self, Command, act, bare};
use crate::error::{Result, excerpt, refuse};
use crate::game::Action;

pub struct Entry {
    pub name: &'static str,
    pub usage: &'static str,
    summary: &'static str,
    /// The options, besides `id`.
    options: &'static [&'static str],
    pub(super) parse: for<'a> fn(&Arguments<'a>) -> Result<Command<'a>>,
}

const ON_STATE: &[&str] = &["view", "game"];
const ON_GAME: &[&str] = &["game"];

pub static COMMANDS: [Entry; 19] = [
    Entry {
        name: "new",
        usage: "new W H MINES [SEED], or new beginner|intermediate|expert [SEED]",
        summary: "Starts a game.",
        options: &["seed", "first", "cascade", "noguess", "start", "view", "game"],
        parse: command::new,
    },
    Entry {
        name: "load",
        usage: "load ROW/ROW/...",
        summary: "Starts a game on a layout: . is safe, M or * is a mine.",
        options: &["cascade", "start", "view", "game"],
        parse: command::load,
    },
    Entry {
        name: "reveal",
        usage: "reveal X Y [X Y ...]",
        summary: "Opens cells. X is the column and Y the row, from 0.",
        options: ON_STATE,
        parse: |arguments| act(Action::Reveal, arguments),
    },
    Entry {
        name: "flag",
        usage: "flag X Y [X Y ...]",
        summary: "Sets flags.",
        options: ON_STATE,
        parse: |arguments| act(Action::Flag, arguments),
    },
    Entry {
        name: "unflag",
        usage: "unflag X Y [X Y ...]",
        summary: "Clears flags.",
        options: ON_STATE,
        parse: |arguments| act(Action::Unflag, arguments),
    },
    Entry {
        name: "chord",
        usage: "chord X Y [X Y ...]",
        summary: "Opens the other neighbours of a number that has all its flags.",
        options: ON_STATE,
        parse: |arguments| act(Action::Chord, arguments),
    },
    Entry {
        name: "undo",
        usage: "undo [N], or undo to=MOVES",
        summary: "Takes back moves.",
        options: &["to", "view", "game"],
        parse: command::undo,
    },
    Entry {
        name: "show",
        usage: "show",
        summary: "Gives the state and the rules.",
        options: ON_STATE,
        parse: command::show,
    },
    Entry {
        name: "render",
        usage: "render [text|svg] [odds=on]",
        summary: "Draws the board.",
        options: &["odds", "game"],
        parse: command::render,
    },
    Entry {
        name: "analyze",
        usage: "analyze [position=ROW/ROW/... mines=N]",
        summary: "Gives every hidden cell's chance of being a mine.",
        options: &["position", "mines", "view", "game"],
        parse: command::analyze,
    },
    Entry {
        name: "hint",
        usage: "hint [position=ROW/ROW/... mines=N]",
        summary: "Names the next cell to open, and why.",
        options: &["position", "mines", "game"],
        parse: command::hint,
    },
    Entry {
        name: "auto",
        usage: "auto [guess=on]",
        summary: "Opens every provably safe cell, or with guess=on plays to the end.",
        options: &["guess", "view", "game"],
        parse: command::auto,
    },
    Entry {
        name: "peek",
        usage: "peek",
        summary: "Shows the mines.",
        options: ON_GAME,
        parse: |arguments| bare(arguments, Command::Peek),
    },
    Entry {
        name: "stats",
        usage: "stats",
        summary: "Gives the board's 3BV and grade.",
        options: ON_GAME,
        parse: |arguments| bare(arguments, Command::Stats),
    },
    Entry {
        name: "save",
        usage: "save",
        summary: "Gives the commands that rebuild the game.",
        options: ON_GAME,
        parse: |arguments| bare(arguments, Command::Save),
    },
    Entry {
        name: "close",
        usage: "close",
        summary: "Frees the game.",
        options: ON_GAME,
        parse: |arguments| bare(arguments, Command::Close),
    },
    Entry {
        name: "hello",
        usage: "hello",
        summary: "Gives the version, the commands and the limits.",
        options: &[],
        parse: |arguments| bare(arguments, Command::Hello),
    },
    Entry {
        name: "help",
        usage: "help [COMMAND]",
        summary: "Explains the commands.",
        options: &[],
        parse: command::help,
    },
    Entry {
        name: "quit",
        usage: "quit",
        summary: "Ends the process.",
        options: &[],
        parse: |arguments| bare(arguments, Command::Quit),
    },
];

impl Entry {
    /// The keys of its options.
    pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.options.iter().copied().chain(["id"])
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        if let Some(entry) = COMMANDS.iter().find(|entry| entry.name.eq_ignore_ascii_case(name)) {
            return Ok(entry);
        }
        let name = excerpt(name);
        let distance = |entry: &Self| strsim::osa_distance(&name.to_ascii_lowercase(), entry.name);
        match COMMANDS.iter().min_by_key(|entry| distance(entry)) {
            Some(near) if distance(near) <= near.name.len().div_ceil(4) => {
                refuse!(UnknownCommand, "unknown command '{name}': did you mean '{}'?", near.name)
            }
            _ => refuse!(UnknownCommand, "unknown command '{name}': 'help' lists the commands"),
        }
    }
}

/// The text of `help`, for one command or for all.
pub fn help(entry: Option<&Entry>) -> String {
    let describe = |entry: &Entry| format!("{}\n    {}", entry.usage, entry.summary);
    let Some(entry) = entry else {
        return COMMANDS.iter().map(describe).collect::<Vec<_>>().join("\n");
    };
    let options = entry.keys().map(|key| format!(" {key}={}", values(key)));
    format!("{}\n    Options:{}", describe(entry), options.collect::<String>())
}

fn values(option: &str) -> &'static str {
    match option {
        "first" => "safe|zero|any",
        "cascade" => "on|off",
        "odds" | "guess" => "off|on",
        "noguess" => "off|on|easy|medium|hard",
        "view" => "board|diff|none",
        "start" => "X,Y",
        "position" => "ROW/ROW/...",
        "mines" | "to" => "N",
        _ => "WORD",
    }
}

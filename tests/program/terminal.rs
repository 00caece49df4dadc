//! `minewire play` and `minewire --text` on a real pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::{PROGRAM, Sandbox, eventually};

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
}

fn side(length: u16) -> NonZero<u16> {
    NonZero::new(length).unwrap()
}

impl Terminal {
    /// It has 80 columns and 24 rows. The command is run by a shell, in which `$E` is the program.
    fn open(sandbox: &Sandbox, command_line: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", &format!("exec env {command_line}")]);
        command.env("E", PROGRAM);
        command.env("TERM", "xterm");
        command.env_remove("NO_COLOR");
        command.cwd(sandbox.0.path());
        let parser = Arc::new(Mutex::new(vt100::Parser::new(side(24), side(80), 0)));
        let (mut reader, shared) = (pair.master.try_clone_reader().unwrap(), parser.clone());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(read @ 1..) = reader.read(&mut buffer) {
                shared.lock().unwrap().process(&buffer[..read]);
            }
        });
        let (child, keyboard) =
            (pair.slave.spawn_command(command).unwrap(), pair.master.take_writer().unwrap());
        Self { child, master: pair.master, keyboard, parser }
    }

    fn screen(&self) -> vt100::Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    /// Types the keys, and waits until the screen has the text.
    #[track_caller]
    fn press(&mut self, keys: &str, text: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        eventually(|| self.screen().contents().contains(text));
    }

    fn has_colour(&self) -> bool {
        let screen = self.screen();
        let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        cells.any(|(row, column)| {
            screen.cell(row, column).unwrap().fgcolor() != vt100::Color::Default
        })
    }
}

#[test]
fn a_game_is_won_by_keys_with_a_hint_and_a_flag_by_mouse() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "load M.M/... position=.../121\n");
    let mut terminal = Terminal::open(&sandbox, "$E play --resume game.txt");
    terminal.press("", "q quit");
    terminal.press("?", "b1 is safe. The 2 at b2 needs two mines");
    assert!(terminal.screen().cell(3, 5).unwrap().underline() && terminal.has_colour());
    terminal.press("\t", "2 of 2");
    terminal.press("\t", "1 of 2");
    terminal.press("\x1b[<2;4;3M\x1b[<2;4;3m", "1  F . .");
    terminal.press("o", "100%");
    terminal.press("l\x1b[C ", "A mistake lost the game.");
    terminal.press("\t", "So c1 is a mine.");
    terminal.press("uh\r", "You win!");
    terminal.keyboard.write_all(b"q").unwrap();
    assert!(terminal.child.wait().unwrap().success() && !sandbox.has("minewire-save.txt"));
}

#[test]
fn expert_fits_and_follows_a_resize_and_leaving_keeps_the_game() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::open(&sandbox, "NO_COLOR=1 $E play --game expert --seed 1 --lang zh");
    terminal.press("", "x y z a b c d");
    terminal.press("f", "旗：1");
    assert!(terminal.screen().contents().contains("\n16 ") && !terminal.has_colour());
    terminal.parser.lock().unwrap().screen_mut().set_size(side(15), side(40));
    terminal.master.resize(PtySize { rows: 15, cols: 40, ..PtySize::default() }).unwrap();
    terminal.press("", "q r>");
    terminal.press(&"l".repeat(20), "<");
    terminal.press("\x03", "minewire play --resume");
    assert!(terminal.child.wait().unwrap().success() && !terminal.screen().alternate_screen());

    let mut terminal = Terminal::open(&sandbox, "$E play --resume minewire-save.txt");
    terminal.press("", "Flags: 1");
    terminal.press("hf", "Flags: 2");
    let id = terminal.child.process_id().unwrap().to_string();
    std::process::Command::new("kill").arg(id).status().unwrap();
    terminal.press("", "Saved.");
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
    let save = sandbox.read("minewire-save.txt");
    assert!(save.matches("flag ").count() == 2 && save.contains("labels=a1"), "{save}");
}

#[test]
fn a_review_breaks_its_lines_between_words() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "new beginner 12\nreveal 0 0 8 8 4 4\n");
    let mut terminal = Terminal::open(&sandbox, "$E review game.txt");
    terminal.press("", "The 2 at (5, 3)");
    assert!((0..24).all(|row| !terminal.screen().row_wrapped(row)));
}

#[test]
fn text_has_a_prompt_with_completion_and_history() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "$E --text");
    terminal.press("", ">");
    terminal.press("ne\t", "> new");
    terminal.press("beg\t7 labels=a1\r", "Seed: 7\n>");
    terminal.press("e5\r", "Playing.");
    assert!(terminal.has_colour());
    terminal.press("\x1b[A\r", "e5 is already open.\n>");
    terminal.press("why a9\r", "> why a9\na9 is");
    assert!((0..24).all(|row| !terminal.screen().row_wrapped(row)));

    Terminal::open(&sandbox, "$E").press("", "'minewire --text' and 'minewire play'");
}

//! The full-screen game: what each key and click does.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::{cursor, execute, terminal};

use super::Table;
use super::view::{Page, View};
use crate::bot::Effort;
use crate::explain::{PROOF_BUDGET, summary};
use crate::game::{Action, Game, Status};
use crate::notation::{Labels, Point};

const TICK: Duration = Duration::from_millis(100);

pub fn run(mut table: Table, resumed: Option<Game>) -> Result<()> {
    let game = resumed.map_or_else(|| table.deal(), Ok)?;
    let mut screen = Screen { view: View::new(&game), table, game, has_left: false };
    screen.begin();
    let panic_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore_terminal();
        panic_hook(panic);
    }));
    let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| screen.play()));
    restore_terminal();
    // However it ended, the game is kept. If no file can take it, the terminal must.
    if let Some(saved) = screen.keep_unfinished() {
        let text =
            saved.unwrap_or_else(|fault| format!("{fault}\n{}", screen.game.save().join("\n")));
        writeln!(io::stdout(), "{text}")?;
    }
    played.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// This fails only if the terminal is gone.
fn restore_terminal() {
    let _ = execute!(
        io::stdout(),
        event::DisableMouseCapture,
        cursor::Show,
        terminal::LeaveAlternateScreen
    );
    let _ = terminal::disable_raw_mode();
}

struct Screen {
    table: Table,
    game: Game,
    view: View,
    has_left: bool,
}

impl Screen {
    fn play(&mut self) -> Result<()> {
        let is_stopped = Arc::new(AtomicBool::new(false));
        // SIGHUP, which a terminal sends when it closes, is 1 on every Unix.
        let hang_up = cfg!(unix).then_some(1);
        for signal in signal_hook::consts::TERM_SIGNALS.iter().copied().chain(hang_up) {
            signal_hook::flag::register(signal, is_stopped.clone())?;
        }
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            cursor::Hide,
            event::EnableMouseCapture
        )?;
        // A read never returns once the terminal has closed, so it has a thread of its own.
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
        let (mut shown, mut last_tick) = (String::new(), Instant::now());
        while !self.has_left && !is_stopped.load(Ordering::Relaxed) {
            let frame = self.view.frame(&self.game, &self.table, terminal::size()?);
            if frame != shown {
                shown = frame;
                execute!(io::stdout(), crossterm::style::Print(&shown))?;
            }
            let event = events.recv_timeout(TICK).ok().transpose()?;
            let elapsed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
            if self.game.status() == Status::Playing {
                self.view.time += elapsed;
            }
            match event {
                Some(Event::Key(key)) if !key.is_release() => self.press(key)?,
                Some(Event::Mouse(mouse)) => self.click(mouse),
                Some(Event::Resize(..)) => shown.clear(),
                _ => {}
            }
        }
        Ok(())
    }

    /// The save of this game is then reviewed with the names that the screen shows.
    fn begin(&mut self) {
        self.game.set_labels(Labels::A1);
        self.view = View::new(&self.game);
        self.show_change();
    }

    fn press(&mut self, key: KeyEvent) -> Result<()> {
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.has_left = true
            }
            KeyCode::Char('q') => self.has_left = true,
            KeyCode::Left | KeyCode::Char('h') => self.view.move_cursor(-1, 0),
            KeyCode::Down | KeyCode::Char('j') => self.view.move_cursor(0, 1),
            KeyCode::Up | KeyCode::Char('k') => self.view.move_cursor(0, -1),
            KeyCode::Right | KeyCode::Char('l') => self.view.move_cursor(1, 0),
            KeyCode::Enter | KeyCode::Char(' ') => self.act(Action::Reveal),
            KeyCode::Char('f') => self.act(Action::Flag),
            KeyCode::Char('c') => self.act(Action::Chord),
            KeyCode::Char('?' | '？') => self.explain(None),
            KeyCode::Char('w') => self.explain(Some(self.view.cursor)),
            KeyCode::Tab | KeyCode::Char('.') => self.view.turn_page(1),
            KeyCode::BackTab | KeyCode::Char(',') => self.view.turn_page(-1),
            KeyCode::Char('o') => {
                self.table.shows_odds = !self.table.shows_odds;
                self.view.odds = self.table.odds(&self.game);
            }
            KeyCode::Char('u') => match self.table.undo(&mut self.game, 1) {
                Some(remark) => self.view.say(remark),
                None => self.show_change(),
            },
            KeyCode::Char('s') => {
                self.view.say(self.table.save(&self.game, None).unwrap_or_else(|fault| fault))
            }
            KeyCode::Char('n') => {
                let kept = self.keep_unfinished().transpose();
                if kept.is_ok() {
                    self.game = self.table.deal()?;
                    self.begin();
                }
                self.view.say(kept.unwrap_or_else(Some).unwrap_or_default());
            }
            _ => {}
        }
        Ok(())
    }

    fn click(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        let action = match kind {
            MouseEventKind::Down(MouseButton::Left) => Action::Reveal,
            MouseEventKind::Down(MouseButton::Right) => Action::Flag,
            MouseEventKind::Down(MouseButton::Middle) => Action::Chord,
            MouseEventKind::ScrollUp => return self.view.move_cursor(0, -3),
            MouseEventKind::ScrollDown => return self.view.move_cursor(0, 3),
            _ => return,
        };
        if let Some(cell) = self.view.cell_at(column.into(), row.into()) {
            self.view.cursor = cell;
            self.act(action);
        }
    }

    /// Opening a number chords it.
    fn act(&mut self, action: Action) {
        let (x, y) = self.view.cursor;
        let is_chord = action == Action::Reveal && self.game.position().number_at(x, y).is_some();
        let action = if is_chord { Action::Chord } else { action };
        if !self.game.is_over() {
            match self.table.act(&mut self.game, action, (x, y)) {
                Some(remark) => self.view.say(remark),
                None => self.show_change(),
            }
        }
    }

    fn explain(&mut self, cell: Option<Point>) {
        match self.table.explain(&self.game, cell) {
            Ok(explanation) => {
                self.view.cursor = (explanation.x(), explanation.y());
                let mut pages = Vec::from_iter(explanation.steps().iter().map(Page::from));
                match pages.first_mut() {
                    Some(first) => first.text = format!("{} {}", explanation.lead(), first.text),
                    None => pages.push(Page::from(explanation.text)),
                }
                self.view.show(pages, None);
            }
            Err(_) if self.game.is_over() => self.view.turn_page(1),
            Err(error) => self.view.say(error.in_notation(Labels::A1).to_string()),
        }
    }

    /// Once the game is over, it shows what decided it. A proof is drawn on the board as it was then.
    fn show_change(&mut self) {
        let (wording, game) = (self.table.wording, &self.game);
        self.view.odds = self.table.odds(game);
        let review = game.is_over().then(|| game.review(Effort::default()).ok()).flatten();
        let Some(review) = review else { return self.view.say("") };
        let summary = summary(game, &review, wording);
        let Some(fatal) = review.fatal_move(game.status()) else {
            let score = self.table.score(game).unwrap_or_default();
            return self.view.say(format!("{} {summary} {score}", self.table.outcome(game)));
        };
        let why = game.explain_move(fatal, wording, &mut PROOF_BUDGET.clone());
        let mut pages = vec![Page::from(format!("{summary} {}", why.verdict))];
        pages.extend(why.steps.iter().map(Page::from));
        self.view.show(pages, Some(game.position_before(fatal.number())));
    }

    /// `None` if there is nothing to keep.
    fn keep_unfinished(&mut self) -> Option<Result<String, String>> {
        (self.game.moves() > 0 && !self.game.is_over()).then(|| self.table.save(&self.game, None))
    }
}

//! The `minewire` program, run as users run it.

mod arena;
mod bad_bots;
mod boards;
mod check;
#[cfg(unix)]
mod console;
mod files;
#[cfg(target_os = "linux")]
mod grading;
mod grids;
mod luck;
#[cfg(unix)]
mod machine;
mod pipes;
mod play;
mod player;
#[cfg(unix)]
mod programs;
mod release;
mod results;
mod review;
mod session;
mod suite;
#[cfg(unix)]
mod terminal;
mod text;
#[cfg(target_os = "linux")]
mod tournament;
#[cfg(windows)]
mod windows;

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_minewire");

/// An empty folder to run the program in.
struct Sandbox(TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Starts the program. `arguments` are separated by spaces, and `~` is a space inside one.
    fn start(&self, arguments: &str) -> Child {
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split_whitespace().map(|word| word.replace('~', " ")))
            .current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.start(arguments);
        let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The program may well stop reading early.
            scope.spawn(move || _ = pipe.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    /// A `--json` report, without the timings.
    fn report(&self, arguments: &str) -> Value {
        let ran = self.run(&format!("{arguments} --json"));
        assert_eq!(ran.status, 0, "{ran:?}");
        let mut report: Value = serde_json::from_str(&ran.out).unwrap();
        for bot in report["bots"].as_array_mut().unwrap() {
            for key in ["games_per_second", "mean_seconds", "slowest_seconds"] {
                bot[key] = Value::Null;
            }
        }
        report
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.0.path().join(name)).unwrap()).into()
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }
}

impl Ran {
    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each reply's error code, or else its type.
    fn kinds(&self) -> Vec<String> {
        self.lines()
            .iter()
            .map(|reply| reply.get("error").unwrap_or(&reply["type"]).as_str().unwrap().into())
            .collect()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, message: &str) {
        assert!(self.status == status && self.err.contains(message), "{self:?}");
    }
}

/// Waits for something that another process does. The limit only turns a hang into a failure.
#[track_caller]
fn eventually(mut happened: impl FnMut() -> bool) {
    let limit = Instant::now() + Duration::from_secs(60);
    while !happened() {
        assert!(Instant::now() < limit, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

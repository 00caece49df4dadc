//! A rating does not depend on what else the machine is doing.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::time::Duration;

use crate::arena::SWEEPER;
use crate::{Sandbox, eventually};

const MATCH: &str = "arena --game 3~3~1 --seeds 0..60";

/// A bot that makes the file `waiting` in its first game, and goes on once there is a file `go`.
fn held_bot() -> String {
    let wait = "  touch waiting; until [ -e go ]; do sleep 0.01; done\n  for cell";
    SWEEPER.replace("  for cell", wait)
}

#[test]
fn a_job_that_cannot_start_its_bot_leaves_the_boards_to_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", SWEEPER);
    let alone = sandbox.report(&format!("{MATCH} --bot sh~bot.sh --jobs 1"));
    sandbox.write("bot.sh", format!("mkdir lock || exit 1\n{SWEEPER}"));
    assert_eq!(sandbox.report(&format!("{MATCH} --bot sh~bot.sh --jobs 4")), alone);
}

#[test]
fn time_in_which_the_arena_is_stopped_is_not_the_bots() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", held_bot());
    let arena = sandbox
        .start(&format!("{MATCH} --bot sh~bot.sh --jobs 1 --timeout 2 --game-time 2 --json"));
    eventually(|| sandbox.has("waiting"));
    signal(&arena, "STOP");
    std::thread::sleep(Duration::from_secs(3));
    signal(&arena, "CONT");
    // A watchdog that counted the stop would strike at once.
    std::thread::sleep(Duration::from_millis(100));
    sandbox.write("go", "");
    let report = String::from_utf8(arena.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.contains(r#""games":60,"#) && report.contains(r#""forfeits":0,"#), "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_is_charged_for_its_own_work_and_not_for_a_busy_machine() {
    let sandbox = Sandbox::new();
    // The bot works until it has had 0.2 s of the processor. All the jobs share one core.
    let work = "  read -r began rest </proc/$$/schedstat
        while read -r now rest </proc/$$/schedstat && [ $((now - began)) -lt 200000000 ]; do :; done
        for cell";
    sandbox.write("bot.sh", SWEEPER.replace("  for cell", work));
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = cores.trim().split(['-', ',']).next().unwrap();
    let forfeits = |limit: &str| {
        let mut arena = Command::new("taskset");
        arena.args([
            "-c",
            core,
            crate::PROGRAM,
            "arena",
            "--game=3 3 1",
            "--seeds=0..8",
            "--jobs=8",
        ]);
        arena.args(["--bot=sh bot.sh", "--json", limit]);
        let output = arena.current_dir(&sandbox.0).output().unwrap().stdout;
        serde_json::from_slice::<serde_json::Value>(&output).unwrap()["bots"][0]["forfeits"].clone()
    };
    assert_eq!(
        ["--game-time=0.4", "--game-time=0.05", "--timeout=0.4", "--timeout=0.05"].map(forfeits),
        [0, 8, 0, 8]
    );
}

#[test]
fn a_resumed_run_replays_its_forfeits_on_request() {
    let sandbox = Sandbox::new();
    let crash_once = "  [ -e crashed ] || { touch crashed; exit 1; }\n  for cell";
    sandbox.write("bot.sh", SWEEPER.replace("  for cell", crash_once));
    let command = format!("{MATCH} --bot sh~bot.sh --jobs 1 --results r");
    for _ in 0..2 {
        assert_eq!(sandbox.report(&command)["bots"][0]["forfeits"], 1);
    }
    let healthy = sandbox.report(&format!("{MATCH} --bot sh~bot.sh"));
    assert_eq!(sandbox.report(&format!("{command} --replay-forfeits")), healthy);
    assert_eq!(sandbox.report("report r"), healthy);
}

#[cfg(target_os = "linux")]
#[test]
fn a_bots_speed_is_by_processor_time_behind_any_wrapper() {
    let sandbox = Sandbox::new();
    let nanoseconds = |work: &str| {
        sandbox.write("bot.sh", SWEEPER.replace("  for cell", &format!("  {work}\n  for cell")));
        let options = "--seeds 0..1 --timeout 60 --json --bot timeout~60~sh~bot.sh";
        let report = &sandbox.run(&format!("arena --game 3~3~1 {options}")).lines()[0];
        1e9 / report["bots"][0]["games_per_second"].as_f64().unwrap()
    };
    // The kernel ends this child once it has had about a second of the processor.
    assert!(nanoseconds("sh -c 'ulimit -t 1; while :; do :; done'") > 0.5e9);
    assert!(nanoseconds("sleep 1") < 0.5e9);
}

#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_threads_is_an_error_and_not_a_panic() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", SWEEPER);
    // Each thread takes 1 GiB of the 5.5 GiB, and each running bot needs two threads.
    let bots = "--bot 'a=sh bot.sh' --bot 'b=sh bot.sh' --bot 'c=sh bot.sh'";
    let script =
        format!("ulimit -v 5767168; \"$0\" arena --game beginner --seeds 0..9 --jobs 1 {bots}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, crate::PROGRAM]).env("RUST_MIN_STACK", (1 << 30).to_string());
    let output = shell.current_dir(&sandbox.0).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("allows no more threads"),
        "{output:?}"
    );
}

#[test]
fn without_a_terminal_it_reports_progress_and_after_ctrl_c_how_to_resume() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", held_bot());
    let mut arena = sandbox.start(&format!("{MATCH} --bot sh~bot.sh --timeout 600 --results r"));
    let mut lines = BufReader::new(arena.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "minewire: 0 of 60 games");
    signal(&arena, "INT");
    assert!(lines.next().unwrap().contains("The same command resumes"));
    assert_eq!(arena.wait().unwrap().signal(), Some(2));
}

#[test]
fn a_bot_that_is_stopped_together_with_the_arena_forfeits_nothing() {
    let sandbox = Sandbox::new();
    // The bot dies first, as it may under a scheduler. Its next start passes the signal on.
    let dies = "  [ -e dead ] || { touch dead; kill -s TERM $$; }\n  for cell";
    let bot =
        format!("[ ! -e dead ] || kill -s TERM $PPID\n{}", SWEEPER.replace("  for cell", dies));
    sandbox.write("bot.sh", bot);
    let mut arena =
        sandbox.start("arena --game 3~3~1 --seeds 0..9999999 --bot sh~bot.sh --jobs 1 --results r");
    assert_eq!(arena.wait().unwrap().signal(), Some(15));
    assert!(sandbox.has("dead") && !sandbox.read("r").contains("forfeit"));
}

#[test]
fn the_count_after_ctrl_c_is_that_of_the_games_in_the_file() {
    let sandbox = Sandbox::new();
    // One job is held on the first board, so the test cannot take the games of the other.
    let wait = "  if mkdir held; then sleep 600; fi; echo >>played\n  for cell";
    sandbox.write("bot.sh", SWEEPER.replace("  for cell", wait));
    let options = "--sprt 0,0.01 --bot sh~bot.sh builtin:simple --jobs 2 --timeout 600 --results r";
    let arena = sandbox.start(&format!("arena --game 3~3~1 --seeds 0..9999999 {options}"));
    eventually(|| sandbox.has("played") && sandbox.read("played").len() > 500);
    signal(&arena, "INT");
    let said = String::from_utf8(arena.wait_with_output().unwrap().stderr).unwrap();
    let saved = sandbox.read("r").lines().count() - 1;
    assert!(said.contains(&format!("stopped after {saved} of")), "{saved}: {said}");
}

fn signal(child: &Child, name: &str) {
    let sent = Command::new("kill").args(["-s", name, &child.id().to_string()]).status();
    assert!(sent.unwrap().success());
}

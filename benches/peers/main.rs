//! The library beside ms_toollib and sgt-mines, on one core.

mod boards;
mod explain;
mod fair;
mod insight;
mod odds;
mod replays;

use std::hint::black_box;
use std::time::Instant;

fn main() {
    let wanted =
        |name: &str| std::env::args().len() == 1 || std::env::args().any(|word| word == name);
    if std::env::args().any(|word| word == "stuck") {
        odds::stuck();
    }
    if wanted("odds") {
        odds::run();
    }
    if wanted("insight") {
        insight::run();
    }
    if wanted("explain") {
        explain::run();
    }
    if wanted("fair") {
        fair::run();
    }
    if wanted("boards") {
        boards::run();
    }
    if wanted("replays") {
        replays::run();
    }
}

/// A job's result, and the seconds that it took.
fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(job()), start.elapsed().as_secs_f64())
}

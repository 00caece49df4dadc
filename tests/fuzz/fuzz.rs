//! Hands libFuzzer's inputs to the check that `TARGET` names.
#![no_main]

use std::sync::LazyLock;

static CHECK: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let wanted = std::env::var("TARGET").unwrap_or_default();
    minewire::fuzz::TARGETS
        .iter()
        .find(|(name, _)| *name == wanted)
        .expect("TARGET names a parser")
        .1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHECK(bytes));

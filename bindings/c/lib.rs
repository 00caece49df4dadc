//! The functions of `minewire.h`, which documents them. This is the project's only unsafe code.

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

static BROKEN: &CStr = cr#"{"ok":false,"type":"error","error":"internal_error","message":"this engine has met a bug in minewire: free it, and make a new one"}"#;

#[derive(Default)]
pub struct Handle {
    engine: minewire::Engine,
    /// The last reply, with a NUL at its end. The caller may still be reading it.
    reply: String,
    /// A panic may have left a game half changed, so nothing more is answered after one.
    is_broken: bool,
}

impl Handle {
    fn answer(
        &mut self,
        job: impl FnOnce(&mut minewire::Engine) -> Option<String>,
    ) -> *const c_char {
        if self.is_broken {
            return BROKEN.as_ptr();
        }
        match catch_unwind(AssertUnwindSafe(|| job(&mut self.engine))) {
            Ok(Some(reply)) => {
                // JSON escapes every control character, so this is the only NUL.
                self.reply = reply + "\0";
                self.reply.as_ptr().cast()
            }
            Ok(None) => ptr::null(),
            Err(_) => {
                self.is_broken = true;
                BROKEN.as_ptr()
            }
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn minewire_new() -> Box<Handle> {
    Box::default()
}

/// # Safety
///
/// `line` must be null, or point to bytes that end with a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minewire_reply(
    handle: Option<&mut Handle>,
    line: *const c_char,
) -> *const c_char {
    match handle {
        Some(handle) if !line.is_null() => {
            // SAFETY: it is not null, and the caller promises the rest.
            let line = unsafe { CStr::from_ptr(line) };
            handle.answer(|engine| engine.reply(line.to_bytes()))
        }
        _ => ptr::null(),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn minewire_free(handle: Option<Box<Handle>>) {
    drop(handle);
}

#[test]
fn a_panic_becomes_an_error_and_ends_the_engine() {
    let mut handle = minewire_new();
    assert_ne!(handle.answer(|engine| engine.reply("hello")), BROKEN.as_ptr());
    assert_eq!(handle.answer(|_| panic!("a bug")), BROKEN.as_ptr());
    assert_eq!(handle.answer(|engine| engine.reply("hello")), BROKEN.as_ptr());
}

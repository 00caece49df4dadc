//! Errors, as `errors.js` reads them.

use wasm_bindgen::JsValue;

/// The code, the cause and the message, with a space between each. Only the message has spaces.
pub fn thrown(error: minewire::Error) -> JsValue {
    let cause = error.cause().map_or(String::new(), |cause| cause.to_string());
    format!("{} {cause} {error}", error.code()).into()
}

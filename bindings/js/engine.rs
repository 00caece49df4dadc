//! The line protocol.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(minewire::Engine);

#[wasm_bindgen]
impl Engine {
    /// Unseeded games draw their seeds from `entropy`.
    #[wasm_bindgen(constructor)]
    pub fn new(entropy: &str) -> Self {
        Self(minewire::Engine::with_entropy(entropy))
    }

    pub fn reply(&mut self, line: &[u8]) -> Option<String> {
        self.0.reply(line)
    }
}

/// The game in a text, as the lines that `save` would give.
#[wasm_bindgen(js_name = cleanScript)]
pub fn clean_script(text: &str) -> Result<Vec<String>, JsValue> {
    minewire::__bindings::clean_script(text).map_err(crate::error::thrown)
}

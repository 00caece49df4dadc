//! Board files and replays.

use minewire::{BoardFile, Replay};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::error::thrown;

/// A board file in another format, as `minewire convert` gives it.
#[wasm_bindgen]
pub fn convert(
    file: &[u8],
    to: &str,
    from: Option<String>,
    mines: Option<usize>,
) -> Result<Vec<u8>, JsValue> {
    let read = || match (from, mines) {
        (_, Some(mines)) => BoardFile::read_position(file, mines),
        (Some(format), None) => BoardFile::read_as(file, format.parse()?),
        (None, None) => BoardFile::read(file),
    };
    read().and_then(|board| board.write(to.parse()?)).map_err(thrown)
}

#[wasm_bindgen(js_name = isReplay)]
pub fn is_replay(file: &[u8]) -> bool {
    Replay::recognise(file)
}

/// A replay's board, moves and figures, as JSON.
#[wasm_bindgen(js_name = readReplay)]
pub fn read_replay(file: &[u8]) -> Result<String, JsValue> {
    let replay = Replay::read(file).map_err(thrown)?;
    let (game, clicks) = (replay.game(), replay.clicks());
    let layout = game.layout().map_err(thrown)?.to_string();
    let moves = game.history().zip(replay.move_times_ms()).map(|(made, time_ms)| {
        json!({"action": made.action().to_string(), "x": made.x(), "y": made.y(), "time_ms": time_ms})
    });
    let all = json!({
        "layout": layout.split('/').collect::<Vec<_>>(),
        "moves": moves.collect::<Vec<_>>(),
        "time_ms": replay.time_ms(),
        "clicks": {"left": clicks.left(), "right": clicks.right(), "double": clicks.double()},
        "caveat": replay.caveat(),
    });
    Ok(all.to_string())
}

//! Finds the grid in JSON, such as a reply from the engine or a line from `minewire generate`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use serde_json::value::RawValue;

use crate::board::Layout;
use crate::error::{Result, error, excerpt, refuse};
use crate::notation::Point;

const GRID_KEYS: &str = "layout, position, board or grid";

/// A grid, with what the JSON around it says.
pub struct Found<'a> {
    /// The grid, as text.
    pub rows: Cow<'a, str>,
    /// The mine count, if the grid is a position.
    pub mines: Option<usize>,
    pub start: Option<Point>,
    /// The width, the height and the mines, where the JSON states them.
    stated: [Option<usize>; 3],
}

impl Found<'_> {
    /// Checks that the board has the size and the mine count that the JSON states.
    pub fn check(&self, layout: &Layout) -> Result<()> {
        let found =
            [("width", layout.width()), ("height", layout.height()), ("mines", layout.mines())];
        for ((key, found), stated) in found.into_iter().zip(self.stated) {
            if let Some(stated) = stated.filter(|&stated| stated != found) {
                refuse!("it says {key}: {stated}, but its board has {found}");
            }
        }
        Ok(())
    }
}

/// Values stay text until they are needed, so a huge array costs no more than its bytes.
#[derive(Deserialize)]
struct Object<'a> {
    #[serde(borrow)]
    layout: Option<&'a RawValue>,
    #[serde(borrow)]
    layouts: Option<&'a RawValue>,
    #[serde(borrow)]
    position: Option<&'a RawValue>,
    #[serde(borrow, alias = "grid", alias = "picture")]
    board: Option<&'a RawValue>,
    #[serde(borrow)]
    mines: Option<&'a RawValue>,
    start: Option<Point>,
    #[serde(borrow, alias = "cols", alias = "columns")]
    width: Option<&'a RawValue>,
    #[serde(borrow, alias = "rows")]
    height: Option<&'a RawValue>,
    /// Only the engine's `State` reply has this key, and in that reply `board` is a position.
    safe_left: Option<usize>,
}

/// The one grid in a text of JSON objects. Any other text is taken to be a grid itself.
pub fn find_grid(text: &str) -> Result<Found<'_>> {
    let json = match text.splitn(4, "```").collect::<Vec<_>>()[..] {
        // Text with exactly one Markdown code block. It may name its language, as in ```json.
        [_, fenced, _] => fenced.trim_start_matches(char::is_alphabetic),
        _ => text,
    };
    // JSON has no comments, but people put some above it.
    let mut json = json.trim_start();
    while json.starts_with(['#', '/'])
        && let Some((_, rest)) = json.split_once('\n')
    {
        json = rest.trim_start();
    }
    let is_object = json.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    if !is_object {
        return Ok(Found { rows: unquoted(text), mines: None, start: None, stated: [None; 3] });
    }
    let mut found = None;
    for object in serde_json::Deserializer::from_str(json).into_iter() {
        let object: Object = object.map_err(|cause| error!("as JSON: {cause}"))?;
        let Some(grid) = grid_in(&object)? else { continue };
        if found.is_some() {
            refuse!("it holds more than one board: give one line");
        }
        found = Some(grid);
    }
    found.ok_or_else(|| match key_of_an_array(json) {
        Some(key) => error!(
            "the JSON has an array under '{}', but a board is read only from the key {GRID_KEYS}",
            excerpt(&key)
        ),
        None => error!("the JSON has no key {GRID_KEYS} at its top level"),
    })
}

/// The key of the first object's longest array, which is most likely meant as the board.
fn key_of_an_array(json: &str) -> Option<String> {
    let object: BTreeMap<String, &RawValue> =
        serde_json::Deserializer::from_str(json).into_iter().next()?.ok()?;
    let arrays = object.into_iter().filter(|(_, value)| value.get().starts_with('['));
    arrays.max_by_key(|(_, value)| value.get().len()).map(|(key, _)| key)
}

fn grid_in<'a>(object: &Object<'a>) -> Result<Option<Found<'a>>> {
    // A `samples` reply lists its layouts under `layouts`. It can be read only if it has just one.
    let sample = object.layouts.map(|list| serde_json::from_str::<[&RawValue; 1]>(list.get()));
    let Ok(sample) = sample.transpose() else {
        refuse!("it does not hold exactly one layout: give one");
    };
    let layout = object.layout.or(sample.map(|[only]| only));
    let is_position = layout.is_none() && (object.position.is_some() || object.safe_left.is_some());
    let mines = object.mines.filter(|_| is_position).and_then(|mines| mines.get().parse().ok());
    let stated = [object.width, object.height, object.mines].map(|value| count(value?));
    let Some(grid) = layout.or(object.position).or(object.board) else { return Ok(None) };
    let mut rows = unquoted(grid.get());
    if grid.get().starts_with('"') && !rows.contains(['/', '\n']) {
        let cells: Vec<_> = rows.chars().collect();
        match stated[0].or(stated[1].and_then(|height| cells.len().checked_div(height))) {
            Some(width @ 1..) => {
                rows = json!(Vec::from_iter(cells.chunks(width).map(String::from_iter)))
                    .to_string()
                    .into()
            }
            _ if object.layout.or(object.position).is_some() => {}
            _ => refuse!("its board is one long string, so it needs the key width"),
        }
    }
    Ok(Some(Found { rows, mines, start: object.start, stated }))
}

/// A number, or the length of a list. For example, `mines` may be a list of the mines.
fn count(value: &RawValue) -> Option<usize> {
    let length = || Some(serde_json::from_str::<Vec<IgnoredAny>>(value.get()).ok()?.len());
    value.get().parse().ok().or_else(length)
}

/// The text of a JSON string. Anything else is left for the grid reader.
fn unquoted(json: &str) -> Cow<'_, str> {
    serde_json::from_str(json).map_or(json.into(), Cow::Owned)
}

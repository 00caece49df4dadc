//! The JSON Schema of the replies, which is kept in `docs/replies.schema.json`.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Map, Value, json};

use super::reply::Reply;

pub fn schema() -> Value {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    let mut generator = settings.with_transform(RecursiveTransform(tidy)).into_generator();
    let replies = Reply::describe_all(&mut generator);
    let mut definitions = generator.take_definitions(true);
    // Generators name their classes after the titles.
    for (name, definition) in &mut definitions {
        definition["title"] = name.as_str().into();
    }
    for [name, kind] in &replies {
        let definition = definitions.shift_remove(*name).unwrap();
        definitions.insert(kind.to_string(), with_common_keys(definition, kind));
    }
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Reply",
        "description": "A minewire reply, protocol 1. protocol.md explains each field. Other fields are allowed, since later releases may add some through new options.",
        "oneOf": Vec::from_iter(replies.iter().map(|[_, kind]| json!({"$ref": format!("#/$defs/{kind}")}))),
        "$defs": definitions,
    })
}

/// Puts the keys that every reply has before its own.
fn with_common_keys(mut definition: Value, kind: &str) -> Value {
    let mut properties = json!({
        "ok": {"type": "boolean", "const": kind != "error"},
        "type": {"type": "string", "const": kind},
        "id": {"type": "string"},
        "game": {"type": "string"},
    });
    let mut required = vec![json!("ok"), json!("type")];
    let own = definition["properties"].as_object().cloned().unwrap_or_default();
    properties.as_object_mut().unwrap().extend(own);
    required.extend(definition["required"].as_array().cloned().unwrap_or_default());
    (definition["properties"], definition["required"]) = (properties, required.into());
    definition
}

fn tidy(schema: &mut Schema) {
    // The width of a Rust integer is no part of the protocol, and every fraction is a probability.
    schema.remove("maximum");
    if schema.remove("format").is_some_and(|format| format == "double") {
        schema.insert("minimum".into(), 0.into());
        schema.insert("maximum".into(), 1.into());
    }
    // An optional key is left out, and is never null.
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for (key, property) in properties.into_iter().flat_map(Map::iter_mut) {
        if required.contains(&key.as_str().into()) {
            continue;
        } else if let Some(choices) = property.get("anyOf") {
            *property = choices[0].clone();
        } else if let Some(Value::Array(words)) = property.get_mut("enum") {
            words.retain(|word| !word.is_null());
            property["type"] = "string".into();
        } else if property["type"].is_array() {
            property["type"] = property["type"][0].clone();
        }
    }
}

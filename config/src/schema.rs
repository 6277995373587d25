//! The options and the JSON schema, derived from the passes' declarations.

use memlint_core::Level;
use memlint_core::run::{Registration, Registry};
use serde_json::{Map, Value, json};

/// An option of a pass.
pub struct PassOption {
    /// Its key.
    pub name: String,
    schema: Value,
}

impl PassOption {
    /// Its doc comment, on one line.
    pub fn description(&self) -> String {
        self.schema["description"].as_str().unwrap_or_default().replace('\n', " ")
    }

    /// Its default, as it would be written.
    pub fn default(&self) -> String {
        // A 32-bit float would otherwise show the digits that it gains as a 64-bit one.
        let float = self.schema["default"].as_f64().filter(|_| self.schema["default"].is_f64());
        float.map_or_else(
            || self.schema["default"].to_string(),
            |float| format!("{:?}", float as f32),
        )
    }

    pub(crate) fn check_range(&self, value: &Value) -> Result<(), String> {
        match (value.as_f64(), self.schema["minimum"].as_f64(), self.schema["maximum"].as_f64()) {
            (Some(number), Some(least), _) if number < least => {
                Err(format!("must be at least {least}"))
            }
            (Some(number), _, Some(most)) if number > most => {
                Err(format!("must be at most {most}"))
            }
            _ => Ok(()),
        }
    }
}

/// The options of `pass`, by name.
pub fn options(pass: &Registration) -> Vec<PassOption> {
    let schema = (pass.schema)();
    let properties = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    properties
        .map(|(name, schema)| PassOption { name: name.clone(), schema: schema.clone() })
        .collect()
}

/// The JSON schema of `memlint.toml`.
pub fn schema(registry: &Registry) -> Value {
    let pass_table = |pass: &Registration| {
        let enabled = (
            "enabled".to_owned(),
            json!({"type": "boolean", "default": true, "description": "Whether the pass runs."}),
        );
        table(
            options(pass)
                .into_iter()
                .map(|option| (option.name, option.schema))
                .chain([enabled])
                .collect(),
        )
    };
    let levels: Vec<_> = Level::ALL.map(Level::name).into_iter().chain(["off"]).collect();
    let rules = registry.rules().map(|(_, rule)| {
        (
            rule.id.to_owned(),
            json!({"enum": levels, "default": rule.level, "description": rule.summary}),
        )
    });
    let mut names: Vec<_> =
        registry.rules().flat_map(|(pass, rule)| [pass.name, rule.id]).collect();
    names.sort_unstable();
    names.dedup();
    let passes = registry.passes().iter().map(|pass| (pass.name.to_owned(), pass_table(pass)));
    let list = |items: Value, description| json!({"type": "array", "items": items, "description": description});
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "memlint.toml",
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "passes": table(passes.collect()),
            "rules": table(rules.collect()),
            "ignore": {"type": "array", "items": {
                "type": "object",
                "additionalProperties": false,
                "minProperties": 1,
                "properties": {
                    "rules": list(json!({"enum": names}), "The rules or passes to hide."),
                    "files": list(json!({"type": "string"}), "Globs, from the store's folder."),
                },
            }},
        },
    })
}

fn table(properties: Map<String, Value>) -> Value {
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}

//! The rows of aioson's database that the checks need.

use std::borrow::Cow;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use rusqlite::{Connection, Row};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::database::DATABASE;

/// Each part is `Err` with the reason if the database cannot give it.
pub struct Telemetry {
    pub loads: Result<Loads, String>,
    pub learnings: Result<Vec<Learning>, String>,
    pub distillations: Result<Distillations, String>,
}

/// By the slug of a rule.
pub type Loads = FxHashMap<String, Usage>;

#[derive(Default)]
pub struct Usage {
    pub features: FxHashSet<String>,
    /// Whether it was ever loaded with no feature.
    pub outside_features: bool,
    pub last: Option<Timestamp>,
}

pub struct Learning {
    pub id: String,
    /// The path of the rule that it became.
    pub rule: String,
    pub promoted: Option<Timestamp>,
}

#[derive(Default)]
pub struct Distillations {
    pub done: FxHashSet<String>,
    /// By feature: the phase of its latest failure.
    pub failed: FxHashMap<String, String>,
}

pub fn read(connection: &Connection) -> Telemetry {
    let no_loads = "there is no telemetry, as no rule_loaded event was ever recorded; \
                    add `aioson context:load` to your agents";
    let loads = loads(connection)
        .and_then(|loads| if loads.is_empty() { Err(no_loads.to_owned()) } else { Ok(loads) });
    Telemetry { loads, learnings: learnings(connection), distillations: distillations(connection) }
}

/// The name of a rule's file, without `.md`.
pub fn slug_of(path: &str) -> &str {
    let name = &path[memchr::memrchr2(b'/', b'\\', path.as_bytes()).map_or(0, |at| at + 1)..];
    name.strip_suffix(".md").unwrap_or(name)
}

fn loads(connection: &Connection) -> Result<Loads, String> {
    #[derive(serde::Deserialize)]
    struct Payload<'a> {
        #[serde(borrow)]
        target_slug: Option<Text<'a>>,
        #[serde(borrow)]
        target_path: Option<Text<'a>>,
        #[serde(borrow)]
        feature_slug: Option<Text<'a>>,
    }
    #[derive(serde::Deserialize)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

    let mut loads = Loads::default();
    each_row(
        connection,
        "SELECT payload_json, created_at FROM execution_events WHERE event_type = 'rule_loaded'",
        |row| {
            let Ok(payload) = serde_json::from_str::<Payload>(text(row, 0)) else { return };
            let slug = payload.target_slug.as_ref().map(|slug| &*slug.0);
            let of_path = payload
                .target_path
                .as_ref()
                .map(|path| slug_of(&path.0))
                .filter(|of_path| slug != Some(of_path));
            for slug in [slug, of_path].into_iter().flatten() {
                let feature = payload
                    .feature_slug
                    .as_ref()
                    .map(|feature| &*feature.0)
                    .filter(|feature| !feature.is_empty());
                match loads.get_mut(slug) {
                    Some(usage) => usage.add(feature, text(row, 1)),
                    None => loads.entry(slug.to_owned()).or_default().add(feature, text(row, 1)),
                }
            }
        },
    )?;
    Ok(loads)
}

impl Usage {
    fn add(&mut self, feature: Option<&str>, when: &str) {
        self.last = self.last.max(time(when));
        match feature {
            Some(feature) if self.features.contains(feature) => {}
            Some(feature) => drop(self.features.insert(feature.to_owned())),
            None => self.outside_features = true,
        }
    }
}

fn learnings(connection: &Connection) -> Result<Vec<Learning>, String> {
    let query = "SELECT CAST(learning_id AS TEXT), promoted_to, updated_at FROM project_learnings
                 WHERE status = 'promoted' AND promoted_to <> ''";
    let mut learnings = Vec::new();
    each_row(connection, query, |row| {
        learnings.push(Learning {
            id: text(row, 0).to_owned(),
            rule: text(row, 1).to_owned(),
            promoted: time(text(row, 2)),
        })
    })?;
    Ok(learnings)
}

fn distillations(connection: &Connection) -> Result<Distillations, String> {
    let query = "SELECT event_type, feature_slug, payload_json FROM evolution_log \
                 WHERE event_type IN ('auto_distillation', 'distillation_failed')
                 ORDER BY start_at";
    let mut all = Distillations::default();
    each_row(connection, query, |row| {
        let feature = text(row, 1).to_owned();
        if text(row, 0) == "auto_distillation" {
            all.done.insert(feature);
        } else {
            let payload: serde_json::Value = serde_json::from_str(text(row, 2)).unwrap_or_default();
            all.failed
                .insert(feature, payload["error_phase"].as_str().unwrap_or("unknown").to_owned());
        }
    })?;
    Ok(all)
}

fn each_row(
    connection: &Connection,
    query: &str,
    mut visit: impl FnMut(&Row),
) -> Result<(), String> {
    let mut run = || {
        let mut statement = connection.prepare(query)?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            visit(row);
        }
        Ok(())
    };
    run().map_err(|error: rusqlite::Error| match error {
        rusqlite::Error::SqlInputError { msg, .. }
        | rusqlite::Error::SqliteFailure(_, Some(msg))
            if msg.starts_with("no such") =>
        {
            let remedy = "run a current aioson once to upgrade it";
            format!("{DATABASE} is from an older aioson ({msg}); {remedy}")
        }
        _ => format!("{DATABASE} cannot be read: {error}"),
    })
}

fn text<'a>(row: &'a Row, column: usize) -> &'a str {
    row.get_ref(column).ok().and_then(|value| value.as_str().ok()).unwrap_or_default()
}

/// ISO 8601, or SQLite's own form, which is in UTC.
fn time(text: &str) -> Option<Timestamp> {
    let has_offset =
        text.get(10..).is_some_and(|time| time.ends_with(['Z', 'z']) || time.contains(['+', '-']));
    if has_offset {
        text.parse().ok()
    } else {
        Offset::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok()
    }
}

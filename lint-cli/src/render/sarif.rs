//! SARIF 2.1.0, for code scanning.

use std::path::Path;

use memlint_core::run::report::{Reported, StoreReport};
use memlint_core::{Level, Rule};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{View, full_path, wording};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The most characters that GitHub takes for a description.
const LONGEST_DESCRIPTION: usize = 1024;

pub fn render(view: &View) -> String {
    let root = &view.code_host_root();
    let stores = &view.report.stores;
    let results = stores.iter().flat_map(|store| {
        store.findings.iter().map(move |finding| result(view, root, store, finding))
    });
    let notifications: Vec<_> =
        stores.iter().flat_map(|store| notifications(root, store)).collect();
    let rules: Vec<_> =
        view.registry.rules().map(|(pass, rule)| descriptor(pass.name, rule)).collect();
    let mut run = json!({
        "tool": {"driver": {
            "name": "memlint",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": rules,
        }},
        "columnKind": "utf16CodeUnits",
        "invocations": [{
            "executionSuccessful": view.report.is_complete(),
            "toolExecutionNotifications": notifications,
        }],
    });
    // Assigned rather than put in `json!`, which would copy them.
    run["results"] = results.collect();
    let mut log =
        json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0"});
    log["runs"] = Value::Array(vec![run]);
    super::json(&log)
}

/// Unread files, and checks that did not run.
fn notifications(root: &Path, store: &StoreReport) -> Vec<Value> {
    let notification = |level, file: &str, text: &str| {
        let locations = [location(root, &store.path, file, None)];
        json!({"level": level, "message": message(text), "locations": locations})
    };
    let errors =
        store.errors.iter().map(|error| notification("error", &error.file, &error.message));
    let gaps = wording::gaps(store).into_iter().map(|line| notification("note", ".", &line));
    errors.chain(gaps).collect()
}

fn descriptor(pass: &str, rule: &Rule) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": description(rule)},
        "help": {"text": rule.manual, "markdown": rule.manual},
        "defaultConfiguration": {"level": level(rule.level)},
        "properties": {"tags": [pass]},
    })
}

/// The summary, and the first paragraph of the manual if that is prose and fits.
fn description(rule: &Rule) -> String {
    let first: Vec<_> =
        rule.manual.trim().lines().take_while(|line| !line.trim().is_empty()).collect();
    let full = format!("{} {}", rule.summary, first.join(" "));
    let is_prose = first.iter().all(|line| !line.starts_with(['|', '-']));
    if is_prose && full.chars().count() <= LONGEST_DESCRIPTION {
        full
    } else {
        rule.summary.to_owned()
    }
}

fn result(view: &View, root: &Path, store: &StoreReport, finding: &Reported) -> Value {
    // GitHub asks for all four bounds of a region. This one is the finding's first line.
    let width = finding.at.place.span().map_or(0, |span| {
        let doc = &view.snapshot[span.doc.store][span.doc];
        doc.text[doc.whole_lines(span.start()..span.start())].trim_end().encode_utf16().count()
    });
    let line = finding.at.line.unwrap_or(1);
    let mut primary = location(root, &store.path, &finding.at.file, Some(line));
    primary["physicalLocation"]["region"] =
        json!({"startLine": line, "startColumn": 1, "endLine": line, "endColumn": width + 1});
    let related = finding.related.iter().enumerate().map(|(id, other)| {
        let mut location = location(root, &other.store, &other.at.file, other.at.line);
        location["id"] = id.into();
        location
    });
    json!({
        "ruleId": finding.rule.id,
        "level": level(finding.level),
        "message": message(format!("{}\n{}", finding.message, finding.hint).trim_end()),
        "locations": [primary],
        "relatedLocations": related.collect::<Vec<_>>(),
        "partialFingerprints": {
            "memlint/v1": finding.fingerprint,
            // The only one that GitHub reads. A hash of the line itself could give a credential away.
            "primaryLocationLineHash": format!("{}:1", finding.fingerprint),
        },
    })
}

/// In a message, square brackets make a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")})
}

fn location(root: &Path, store: &str, file: &str, line: Option<usize>) -> Value {
    let path = full_path(store, file);
    let encode = |path: &Path| {
        utf8_percent_encode(
            path.to_string_lossy().replace('\\', "/").trim_start_matches('/'),
            ESCAPED,
        )
        .to_string()
    };
    let uri = path.strip_prefix(root).map_or_else(|_| format!("file:///{}", encode(&path)), encode);
    json!({"physicalLocation": {
        "artifactLocation": {"uri": uri},
        "region": {"startLine": line.unwrap_or(1)},
    }})
}

fn level(level: Level) -> &'static str {
    if level == Level::Info { "note" } else { level.name() }
}

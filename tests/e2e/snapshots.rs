//! The demo's whole report in each format. `just snapshots` writes them again.

use crate::support::*;

#[test]
fn the_demo_in_each_format() {
    // The fixture has its own history, with fixed authors and dates.
    let demo = demo();
    let root = demo.root().to_str().unwrap();
    let version = format!("\"version\": \"{}\"", env!("CARGO_PKG_VERSION"));
    let formats = ["text", "json", "markdown", "sarif", "github", "html"];
    let reports = formats.map(|format| (format, ["--format", format]));
    for (name, arguments) in reports.into_iter().chain([("doctor", ["doctor", "--format=text"])]) {
        let out = run(&demo, &[&arguments[..], &["project"]].concat()).out;
        let out = out.replace(root, "/ROOT").replace(&version, "\"version\": \"VERSION\"");
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, without_most_rules(&out));
        });
    }
}

/// SARIF describes every rule, as `docs/rules.md` does, so only the first is kept.
fn without_most_rules(report: &str) -> String {
    match serde_json::from_str::<serde_json::Value>(report) {
        Ok(mut log) if log["runs"].is_array() => {
            let rules = log["runs"][0]["tool"]["driver"]["rules"].as_array_mut().unwrap();
            rules.truncate(1);
            format!("{log:#}")
        }
        _ => report.to_owned(),
    }
}

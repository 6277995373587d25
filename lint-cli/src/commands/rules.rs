//! `memlint passes` and `memlint explain`, from the rules' declarations.

use std::fmt::Write;

use memlint_config::options;
use memlint_core::run::{Registration, Registry};
use memlint_core::{Mode, Rule};
use serde_json::json;

use crate::args::Format;
use crate::render::{json, table};
use crate::session::Session;

pub fn list(session: &Session) -> Result<String, String> {
    let registry = &session.registry;
    match session.shared.format {
        Format::Text => {
            let rows = registry.rules().map(|(pass, rule)| {
                [pass.name, rule.id, rule.level.name(), rule.summary].map(str::to_owned)
            });
            Ok(table(["Pass", "Rule", "Level", "Fires when"], rows.collect()))
        }
        Format::Json => {
            let rule = |rule: &&Rule| {
                json!({
                    "id": rule.id,
                    "level": rule.level,
                    "summary": rule.summary,
                    "layouts": rule.layouts,
                    "alias": rule.alias,
                })
            };
            let pass = |pass: &Registration| {
                let rules: Vec<_> = pass.rules.iter().map(rule).collect();
                json!({"name": pass.name, "rules": rules})
            };
            Ok(json(&json!({"passes": registry.passes().iter().map(pass).collect::<Vec<_>>()})))
        }
        Format::Markdown => Ok(reference(registry)),
        _ => Err("passes prints text, JSON or Markdown".to_owned()),
    }
}

/// A rule's manual or, for the name of a pass, those of all its rules.
pub fn explain(registry: &Registry, name: &str) -> Result<String, String> {
    let name = name.trim_matches(['[', ']']);
    let rules = registry.rule(name).map(|rule| vec![rule]).or_else(|_| registry.select(name))?;
    let mut out = String::new();
    for pass in
        registry.passes().iter().filter(|pass| rules.iter().any(|rule| pass.rules.contains(rule)))
    {
        rules.iter().for_each(|rule| out.push_str(&format!("# {}\n\n{}\n", rule.id, manual(rule))));
        let options = options(pass);
        if !options.is_empty() {
            let _ = writeln!(
                out,
                "Options of its pass, with their defaults:\n\n    [passes.{}]",
                pass.name
            );
        }
        for option in options {
            let _ = writeln!(
                out,
                "    # {}\n    {} = {}",
                option.description(),
                option.name,
                option.default()
            );
        }
    }
    Ok(out)
}

fn manual(rule: &Rule) -> String {
    let layouts: Vec<_> = rule.layouts.iter().map(|layout| layout.title()).collect();
    let alias = rule.alias.map(|alias| format!(" Also called `{alias}`.")).unwrap_or_default();
    let only_doctor =
        if rule.runs_in(Mode::Lint) { "" } else { " Runs only under `memlint doctor`." };
    let facts = format!(
        "Level: {}. Applies to: {}.{alias}{only_doctor}",
        rule.level.name(),
        layouts.join(", ")
    );
    let question = rule.question.map(|question| format!("\nA reader is asked: {question}\n"));
    let question = question.unwrap_or_default();
    format!("{}\n\n{facts}\n\n{}\n{question}", rule.summary, rule.manual.trim())
}

fn reference(registry: &Registry) -> String {
    let mut out =
        "# Rules\n\n<!-- Made by `just docs` from the rules' declarations. -->\n\n".to_owned();
    out.push_str(
        "`memlint explain RULE` prints the same text. \
         Options go under `[passes.NAME]` in [`memlint.toml`](configuration.md).\n\n",
    );
    out.push_str("| Pass | Rule | Level | Fires when |\n|---|---|---|---|\n");
    for (pass, rule) in registry.rules() {
        let _ = writeln!(
            out,
            "| {} | [`{1}`](#{1}) | {2} | {3} |",
            pass.name,
            rule.id,
            rule.level.name(),
            rule.summary
        );
    }
    for pass in registry.passes() {
        let _ = writeln!(out, "\n## The {} pass", pass.name);
        let options = options(pass);
        if !options.is_empty() {
            out.push_str("\n| Option | Default | Meaning |\n|---|---|---|\n");
        }
        for option in options {
            let _ = writeln!(
                out,
                "| `{}` | `{}` | {} |",
                option.name,
                option.default(),
                option.description()
            );
        }
        pass.rules
            .iter()
            .for_each(|rule| out.push_str(&format!("\n### {}\n\n{}", rule.id, manual(rule))));
    }
    out
}

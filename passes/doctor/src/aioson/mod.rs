//! aioson's three checks of its learning loop.

mod database;
mod project;
mod telemetry;

use std::collections::BTreeSet;

use memlint_core::text::dates::days_between;
use memlint_core::text::{count, list, shell_word};
use memlint_core::{
    Benefit, Context, Finding, Layout, Mode, Output, Place, Role, Row, Rule, Store,
};

use crate::Doctor;
use project::{Feature, LearningLoop};
use telemetry::{Distillations, Learning, Loads};

const DATABASE: &str = "runtime/aios.sqlite";
const OF_AIOSON: Rule =
    Rule { layouts: &[Layout::Aioson], modes: &[Mode::Lint, Mode::Doctor], ..Rule::DEFAULT };

pub static RULE_STALENESS: Rule = Rule {
    id: "rule-staleness",
    summary: "No agent loaded an aioson rule in the last closed features.",
    manual: include_str!("../manual/rule-staleness.md"),
    row: Row::new("Rule staleness").counting("stale rule", "stale rules"),
    alias: Some("living-memory:rule_staleness"),
    ..OF_AIOSON
};

pub static LEARNING_ORPHANS: Rule = Rule {
    id: "learning-orphans",
    summary: "A learning was promoted to a rule that is missing, or was never loaded afterwards.",
    manual: include_str!("../manual/learning-orphans.md"),
    row: Row::new("Learning orphans").counting("orphan", "orphans"),
    alias: Some("living-memory:learning_orphans"),
    ..OF_AIOSON
};

pub static DISTILLATION_LAG: Rule = Rule {
    id: "distillation-lag",
    summary: "Features were closed without a distillation.",
    manual: include_str!("../manual/distillation-lag.md"),
    row: Row::new("Distillation lag"),
    alias: Some("living-memory:distillation_lag"),
    ..OF_AIOSON
};

pub fn check(options: &Doctor, cx: &Context, out: &mut Output) {
    let store = cx.store;
    let facts = LearningLoop::read(store).and_then(|config| {
        config.applies_to(store)?;
        Ok((config, database::read(&store.location.path.join(DATABASE), telemetry::read)?))
    });
    let (config, telemetry) = match facts {
        Ok(facts) => facts,
        Err(reason) => {
            return [&RULE_STALENESS, &LEARNING_ORPHANS, &DISTILLATION_LAG]
                .into_iter()
                .for_each(|rule| out.skip(rule, &reason));
        }
    };
    let (closed, loads) = (project::closed_features(store), telemetry.loads);
    let floor = config.staleness_window_features_min.unwrap_or(options.staleness_floor).max(1);
    let results = [
        (
            &RULE_STALENESS,
            both(&loads, &closed)
                .and_then(|(loads, closed)| stale_rules(store, loads, closed, floor)),
        ),
        (
            &LEARNING_ORPHANS,
            both(&loads, &telemetry.learnings).map(|(loads, learnings)| {
                learnings.iter().filter_map(|learning| orphan(store, loads, learning)).collect()
            }),
        ),
        (
            &DISTILLATION_LAG,
            both(&telemetry.distillations, &closed)
                .map(|(done, closed)| lag(options, store, done, closed).into_iter().collect()),
        ),
    ];
    for (rule, result) in results {
        match result {
            Ok(findings) => out.extend(findings),
            Err(reason) => out.skip(rule, reason),
        }
    }
}

fn both<'a, A, B>(
    a: &'a Result<A, String>,
    b: &'a Result<B, String>,
) -> Result<(&'a A, &'a B), String> {
    Ok((a.as_ref()?, b.as_ref()?))
}

/// One feature for each week between the last five, and no fewer than `floor`.
fn window(closed: &[Feature], floor: usize) -> usize {
    let dates: Vec<_> =
        closed.iter().rev().filter_map(|feature| feature.completed).take(5).collect();
    match dates[..] {
        [last, .., first] => floor.max(
            (days_between(first, last).unsigned_abs() as usize).div_ceil(7 * (dates.len() - 1)),
        ),
        _ => floor,
    }
}

fn stale_rules(
    store: &Store,
    loads: &Loads,
    closed: &[Feature],
    floor: usize,
) -> Result<Vec<Finding>, String> {
    if closed.is_empty() {
        return Err("context/features.md has no closed feature to look back on".to_owned());
    }
    let recent = &closed[closed.len().saturating_sub(window(closed, floor))..];
    let stale = store.documents.iter().filter(|doc| doc.role == Role::Note).filter_map(|doc| {
        let (slug, usage) = (doc.stem(), loads.get(doc.stem()));
        if usage.is_some_and(|usage| usage.outside_features || recent.iter().any(|feature| usage.features.contains(&feature.slug))) {
            return None;
        }
        let message = format!("Rule '{slug}' has 0 rule_loaded events in last {}.", count(recent.len(), "feature"));
        let finding = Finding::new(&RULE_STALENESS, doc.start(), message).subject(slug).gain(Benefit::Space, doc.text.len());
        let open = usage.into_iter().flat_map(|usage| &usage.features).filter(|slug| closed.iter().all(|feature| feature.slug != **slug));
        Some(match list(open.collect::<BTreeSet<_>>(), 3) {
            open if open.is_empty() => finding.hint("Archive the rule or, if it still matters, add context:load to the agents that need it").command(archive("rule", slug)),
            open => finding.detail(format!("It was loaded for {open}, which is not closed.")).hint("Keep the rule if that work goes on"),
        })
    });
    Ok(stale.collect())
}

fn orphan(store: &Store, loads: &Loads, learning: &Learning) -> Option<Finding> {
    if loads
        .get(telemetry::slug_of(&learning.rule))
        .is_some_and(|usage| usage.last > learning.promoted || learning.promoted.is_none())
    {
        return None;
    }
    let file = learning.rule.replace('\\', "/");
    let rule = store.find_file(&format!("rules/{}.md", telemetry::slug_of(&file)));
    let exists = rule.is_some()
        || store.location.path.parent().is_some_and(|project| project.join(&file).is_file());
    let when = learning
        .promoted
        .map(|time| format!(" (promoted {})", time.strftime("%F")))
        .unwrap_or_default();
    let (kind, fault, hint) = match exists {
        true => (
            "never-loaded",
            "exists, but had no rule_loaded events after promotion date",
            "Add context:load where the rule applies, or archive the learning",
        ),
        false => ("missing", "does not exist", "Write the rule, or archive the learning"),
    };
    let place = rule.map_or_else(|| database_place(store), |rule| store[rule].start().into());
    let finding = Finding::new(
        &LEARNING_ORPHANS,
        place,
        format!("Learning '{}'{when} — target rule {file} {fault}.", learning.id),
    );
    Some(
        finding
            .kind(kind)
            .subject(&learning.id)
            .hint(hint)
            .command(archive("learning", &learning.id))
            .gain(Benefit::Reach, 0),
    )
}

fn lag(
    options: &Doctor,
    store: &Store,
    distillations: &Distillations,
    closed: &[Feature],
) -> Option<Finding> {
    let missing: Vec<_> = closed
        .iter()
        .map(|feature| &feature.slug)
        .filter(|slug| !distillations.done.contains(*slug))
        .collect();
    if missing.is_empty() || closed.len() < options.lag_features {
        return None;
    }
    let recorded = count(closed.len() - missing.len(), "auto_distillation event");
    let message = format!(
        "{} closed, {recorded} recorded. None for: {}.",
        count(closed.len(), "feature"),
        list(missing.iter().rev(), 20)
    );
    let finding = Finding::new(&DISTILLATION_LAG, database_place(store), message)
        .count(missing.len())
        .gain(Benefit::Recovery, missing.len());
    let failures = missing.iter().rev().filter_map(|slug| {
        Some(format!("{slug}: distillation failed in phase '{}'", distillations.failed.get(*slug)?))
    });
    let failures: Vec<_> = failures.collect();
    let hint = match failures.is_empty() {
        true => {
            "No failure is recorded, so these were closed with --no-distill or before the hook existed; distil them by hand"
        }
        false => "Mend the phase that failed, then distil these features by hand",
    };
    let query = "SELECT feature_slug, payload_json FROM evolution_log WHERE event_type='distillation_failed' ORDER BY start_at DESC LIMIT 5;";
    let command = format!(
        "sqlite3 {} {}",
        shell_word(&store.location.path.join(DATABASE).to_string_lossy()),
        shell_word(query)
    );
    Some(failures.into_iter().fold(finding, Finding::detail).hint(hint).command(command))
}

fn archive(kind: &str, id: &str) -> String {
    format!("aioson memory:archive --id={kind}:{} --reason=\"<reason>\"", shell_word(id))
}

fn database_place(store: &Store) -> Place {
    Place::File { store: store.id, file: DATABASE.to_owned(), line: None }
}

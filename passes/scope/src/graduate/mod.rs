//! `graduate`: an Agent-Context lesson has become a convention.

use std::sync::LazyLock;

use memlint_core::evidence::prose::Prose;
use memlint_core::text::dates::days_between;
use memlint_core::text::tags::Tag;
use memlint_core::{
    Benefit, Confidence, Context, Finding, Layout, Level, Memory, Output, Role, Row, Rule, Scope,
    Store, Ttl,
};
use regex::Regex;

pub static GRADUATE: Rule = Rule {
    id: "graduate",
    level: Level::Info,
    summary: "A lesson is proven, project-wide, and has stood for two review cycles.",
    manual: include_str!("manual.md"),
    layouts: &[Layout::AgentContext],
    row: Row::new("Graduate").counting("graduation candidate", "graduation candidates"),
    ..Rule::DEFAULT
};

/// Agent-Context's own files, which are not domains.
const STANDARD_FILES: [&str; 5] = ["lessons", "decisions", "people", "preferences", "user"];

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// A lesson that says it was applied this many times is proven.
    #[schemars(range(min = 1, max = 1000))]
    graduate_applied: usize,
    /// The days for which a lesson must have stood: two review cycles.
    #[schemars(range(min = 0, max = 36_500))]
    graduate_days: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { graduate_applied: 3, graduate_days: 60 }
    }
}

pub fn check(options: &Options, cx: &Context, out: &mut Output) {
    let store = cx.store;
    let domains = domains(store);
    let lessons =
        store.find_file("lessons.md").map_or(&[][..], |lessons| store.memories_in(lessons));
    out.extend(lessons.iter().filter_map(|lesson| graduate(options, cx, &domains, lesson)));
}

fn domains(store: &Store) -> Vec<String> {
    let files = store.documents.iter().filter(|doc| doc.role == Role::Entries);
    let names = files.map(|doc| {
        Store::fold_name(doc.file.split_once('/').map_or(doc.stem(), |(folder, _)| folder))
    });
    names.filter(|name| !STANDARD_FILES.contains(&name.as_str())).collect()
}

fn graduate(
    options: &Options,
    cx: &Context,
    domains: &[String],
    lesson: &Memory,
) -> Option<Finding> {
    let text = cx.store.text(lesson.span);
    let proof = match times_applied(text).filter(|times| *times >= options.graduate_applied) {
        Some(times) => format!("applied {times} times"),
        None => lesson
            .confidence
            .filter(|confidence| *confidence >= Confidence::HIGH)
            .map(|_| "high confidence".to_owned())?,
    };
    let age = days_between(lesson.date?, cx.today());
    let is_expired = matches!(lesson.ttl, Some(Ttl::Days(days)) if age > i64::from(days));
    let is_of_a_domain = matches!(&lesson.scope, Some(Scope::Topic(scope)) if scope.split([',', '/']).any(|part| domains.contains(&Store::fold_name(part))));
    let is_disputed = cx.evidence::<Prose>().of(cx.store, lesson).body().has(Tag::Disputed)
        || text.contains("~~");
    (age >= i64::from(options.graduate_days) && !is_expired && !is_of_a_domain && !is_disputed)
        .then(|| {
            Finding::new(
                &GRADUATE,
                lesson.body,
                format!("{proof}, project-wide, and undisputed for {age} days"),
            )
            .hint("If it is a convention now, move it to layer2-project-core.md")
            .gain(Benefit::Tidiness, age as usize)
        })
}

/// The 4 in "applied 4 times", "applied: 4" or "confirmed 4x".
fn times_applied(text: &str) -> Option<usize> {
    static APPLIED: LazyLock<Regex> = LazyLock::new(|| {
        let verb = "(?:applied|confirmed|seen|hit|used|reused|recurred|happened)";
        let pattern = format!(
            r"(?i-u)\b{verb}(?:: *([0-9]+)(?:$|[ ,;.)])| ([0-9]+) ?(?:times|x\b|(?u-i:×)))"
        );
        Regex::new(&pattern).expect("a valid pattern")
    });
    APPLIED
        .captures_iter(text)
        .filter_map(|found| found.get(1).or(found.get(2))?.as_str().parse().ok())
        .max()
}

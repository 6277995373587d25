//! Agent-Context lessons and sub-files that have outgrown memory.

use memlint_core::text::cues::{DISPUTED, TIMES, TIMES_APPLIED};
use memlint_core::text::dates::days_between;
use memlint_core::{
    Benefit, Confidence, Context, Finding, Layout, Level, Memory, Output, Role, Row, Rule, Scope,
    Store, Ttl,
};

pub static GRADUATE: Rule = Rule {
    id: "graduate",
    level: Level::Info,
    summary: "A lesson is proven, project-wide, and has stood for two review cycles.",
    manual: include_str!("graduate.md"),
    layouts: &[Layout::AgentContext],
    row: Row::new("Graduate").counting("graduation candidate", "graduation candidates"),
    ..Rule::DEFAULT
};

pub static SKILL_CANDIDATE: Rule = Rule {
    id: "skill-candidate",
    level: Level::Info,
    summary: "A sub-file of an expanded domain has grown long enough to be a skill.",
    manual: include_str!("skill-candidate.md"),
    layouts: &[Layout::AgentContext],
    row: Row::new("Skill candidate").counting("skill candidate", "skill candidates"),
    ..Rule::DEFAULT
};

/// Agent-Context's own files, which are not domains.
const STANDARD_FILES: [&str; 5] = ["lessons", "decisions", "people", "preferences", "user"];

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// A lesson that says it was applied this many times is proven.
    graduate_applied: usize,
    /// The days for which a lesson must have stood: two review cycles.
    graduate_days: u32,
    /// A sub-file with more lines than this, not counting blanks and comments, is a skill candidate.
    skill_lines: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { graduate_applied: 3, graduate_days: 60, skill_lines: 30 }
    }
}

pub fn check(options: &Options, cx: &Context, out: &mut Output) {
    let store = cx.store;
    let domains = domains(store);
    let lessons =
        store.find_file("lessons.md").map_or(&[][..], |lessons| store.memories_in(lessons));
    out.extend(lessons.iter().filter_map(|lesson| graduate(options, cx, &domains, lesson)));

    for doc in
        store.documents.iter().filter(|doc| doc.role == Role::Entries && doc.file.contains('/'))
    {
        let lines = doc.content_lines().count();
        if lines > options.skill_lines {
            let finding = Finding::new(
                &SKILL_CANDIDATE,
                doc.start(),
                format!("{lines} lines, and over {} is a reference", options.skill_lines),
            );
            out.report(
                finding
                    .count(lines)
                    .hint(format!("Move it to skills/{}.md", doc.stem()))
                    .gain(Benefit::Space, lines),
            );
        }
    }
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
    let is_disputed = DISPUTED.is_in(text) || text.contains("~~");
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
    let number_after = |cue: std::ops::Range<usize>| {
        let rest = text[cue.end..].trim_start_matches(|c: char| c.is_alphabetic() && c.is_ascii());
        let digits = rest.trim_start_matches([' ', ':']);
        let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_a_count =
            rest.starts_with(':') || TIMES.is_in(&after[..after.floor_char_boundary(8)]);
        digits[..digits.len() - after.len()]
            .parse()
            .ok()
            .filter(|_| is_a_count && !after.starts_with(['-', '/']))
    };
    TIMES_APPLIED.find_all(text).filter_map(number_after).max()
}

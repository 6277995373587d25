//! A note's frontmatter values, and the spellings of confidence and time to live.

use crate::text::dates;
use crate::text::frontmatter::{Fault, FaultKind};
use crate::{Confidence, Document, Kind, Memory, Scope, Ttl, Unit};

/// The keys that say when a note was written or changed.
const DATE_KEYS: [&str; 4] = ["modified", "updated", "date", "created"];

/// The memory that a whole file is. Values that are empty or unreadable become frontmatter faults.
pub(super) fn note(doc: &mut Document) -> Memory {
    let mut memory = Memory::new(Unit::Note, doc.span(0..doc.text.len()), doc.body());
    (memory.name, memory.description) = (doc.field("name"), doc.field("description"));
    let (Some(frontmatter), text) = (&mut doc.frontmatter, &doc.text) else { return memory };
    let mut date_fault = None;
    for field in &frontmatter.fields {
        let (key, value) = (&text[field.key.clone()], text[field.value.clone()].trim());
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        let fault = |why: String| Fault {
            range: field.key.start..field.value.end.max(field.key.end),
            kind: FaultKind::Unreadable(why),
        };
        let read = if matches!(value, "" | "~" | "null") {
            if ["name", "description", "type", "scope", "confidence", "review", "ttl"]
                .into_iter()
                .any(is)
            {
                frontmatter.faults.push(Fault { range: field.key.clone(), kind: FaultKind::Empty });
            }
            Ok(())
        } else if is("type") {
            memory.kind = memory.kind.or(kind(value));
            Ok(())
        } else if is("scope") {
            set(&mut memory.scope, scope(value), "is neither `global` nor `project:<repo>`")
        } else if is("confidence") {
            set(
                &mut memory.confidence,
                confidence(value),
                "is not a number from 0 to 1, a percentage, or low, med or high",
            )
        } else if is("ttl") {
            set(
                &mut memory.ttl,
                ttl(value),
                "is neither a number of days, such as `90d`, nor `infinite`",
            )
        } else if is("review") {
            dates::parse(value)
                .map(|date| memory.review = Some(date))
                .map_err(|error| error.to_string())
        } else {
            match DATE_KEYS.into_iter().any(is).then(|| dates::parse(value)) {
                Some(Ok(date)) => memory.date = memory.date.max(Some(date)),
                Some(Err(error)) => date_fault = Some(fault(error.to_string())),
                None => {}
            }
            Ok(())
        };
        frontmatter.faults.extend(read.err().map(fault));
    }
    // A missing or unreadable date is a fault only if a `ttl` has to count from it.
    if let (Some(Ttl::Days(_)), None, Some(ttl)) =
        (memory.ttl, memory.date, frontmatter.field(text, "ttl"))
    {
        let kind = FaultKind::Unreadable(
            "has no date to count from; add `modified: YYYY-MM-DD`".to_owned(),
        );
        frontmatter
            .faults
            .push(date_fault.unwrap_or(Fault { range: ttl.key.start..ttl.value.end, kind }));
    }
    memory
}

fn set<T>(slot: &mut Option<T>, value: Option<T>, why_not: &str) -> Result<(), String> {
    slot.get_or_insert(value.ok_or(why_not)?);
    Ok(())
}

fn named<T: Copy>(names: &[(&str, T)], value: &str) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)).map(|(_, value)| *value)
}

fn kind(value: &str) -> Option<Kind> {
    named(
        &[
            ("user", Kind::User),
            ("feedback", Kind::Feedback),
            ("project", Kind::Project),
            ("reference", Kind::Reference),
        ],
        value,
    )
}

fn scope(value: &str) -> Option<Scope> {
    let value = value.to_lowercase();
    let project = value
        .strip_prefix("project")
        .and_then(|rest| rest.trim_start().strip_prefix(':'))
        .map(str::trim);
    match project {
        Some(name) if !name.is_empty() => Some(Scope::Project(name.to_owned())),
        _ => (value == "global").then_some(Scope::Global),
    }
}

pub(super) fn confidence(value: &str) -> Option<Confidence> {
    let words = [
        ("low", Confidence::LOW),
        ("med", Confidence::MEDIUM),
        ("medium", Confidence::MEDIUM),
        ("high", Confidence::HIGH),
    ];
    named(&words, value).or_else(|| {
        let (digits, scale) =
            value.strip_suffix('%').map_or((value, 1.0), |digits| (digits, 100.0));
        let number = digits.trim().replace(',', ".").parse::<f64>().ok()? / scale;
        (0.0..=1.0).contains(&number).then_some(Confidence(number))
    })
}

pub(super) fn ttl(value: &str) -> Option<Ttl> {
    let (digits, unit) =
        value.split_at(value.find(|c: char| !c.is_ascii_digit()).unwrap_or(value.len()));
    let days = named(
        &[
            ("", 1),
            ("d", 1),
            ("day", 1),
            ("days", 1),
            ("w", 7),
            ("week", 7),
            ("weeks", 7),
            ("y", 365),
        ],
        unit.trim(),
    );
    let infinite = named(&[("infinite", Ttl::Infinite), ("never", Ttl::Infinite)], value);
    infinite.or_else(|| digits.parse::<u32>().ok()?.checked_mul(days?).map(Ttl::Days))
}

//! The labelled stores, and what the rules make of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use memlint_core::evidence::model::Features;
use memlint_core::testing::Fixture;
use memlint_core::{Date, Pass, Span};
use serde::Deserialize;

/// The day for which the labels hold.
const TODAY: Date = Date::constant(2026, 9, 1);

pub struct Store {
    pub name: String,
    pub repository: String,
    folder: PathBuf,
    checkout: PathBuf,
    /// Whether it was read through, so that what has no label is a `no`.
    is_reviewed: bool,
}

#[derive(Deserialize)]
pub struct Label {
    pub rule: String,
    pub store: String,
    file: String,
    other: Option<String>,
    subject: Option<String>,
    #[serde(rename = "label")]
    pub answer: Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// An owner would act.
    Yes,
    /// Either choice is reasonable.
    Maybe,
    No,
}

/// A candidate of a rule, with its label.
pub struct Example<'a> {
    pub rule: &'static str,
    pub store: &'a Store,
    pub answer: Answer,
    /// None, if the rule reports it without asking the model.
    pub features: Option<Features>,
}

/// The stores of the `tune` part, each in its checkout, and their labels.
pub fn read(corpus: &Path, checkouts: &Path) -> (Vec<Store>, Vec<Label>) {
    let text = |name| std::fs::read_to_string(corpus.join(name)).expect("a file of the corpus");
    let table = text("stores.tsv");
    let head: Vec<_> = table.lines().next().expect("a head").split('\t').collect();
    let rows = table
        .lines()
        .skip(1)
        .map(|row| head.iter().copied().zip(row.split('\t')).collect::<BTreeMap<_, _>>());
    let mut stores: Vec<_> = rows
        .filter(|row| row["part"] == "tune")
        .map(|row| Store {
            name: row["store"].to_owned(),
            repository: row["repo"].to_owned(),
            folder: checkouts.join(row["store"]).join(row["path"]),
            checkout: checkouts.join(row["store"]),
            is_reviewed: row["reviewed"] == "yes",
        })
        .collect();
    let mut labels: Vec<Label> = text("labels.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).expect("a label"))
        .collect();
    labels.retain(|label| stores.iter().any(|store| store.name == label.store));
    // A store that nobody has judged says nothing about a rule.
    stores.retain(|store| labels.iter().any(|label| label.store == store.name));
    (stores, labels)
}

/// Runs a pass with thresholds that no score reaches, so that all that `rules` weigh comes back as doubts.
pub fn examples<'a, P: Pass>(
    store: &'a Store,
    rules: &[&'static str],
    labels: &[Label],
) -> Vec<Example<'a>> {
    let fixture = Fixture::claude().today(TODAY).request(|request| {
        (request.paths, request.repo) = (vec![store.folder.clone()], Some(store.checkout.clone()));
    });
    let fixture = rules
        .iter()
        .fold(fixture, |fixture, rule| fixture.option(&format!("{rule}-threshold"), 1.0));
    let (snapshot, report) = (fixture.snapshot(), fixture.lint::<P>().report.stores.remove(0));
    let file = |span: Span| snapshot.stores[0][span.doc].file.as_str();

    let weighed = report.doubts.iter().filter(|doubt| !doubt.features.is_empty()).map(|doubt| {
        (
            doubt.rule.id,
            file(doubt.at),
            doubt.other.map(file),
            doubt.subject.as_deref(),
            Some(doubt.features.clone()),
        )
    });
    // Branches and pull requests have no labels.
    let proven =
        report.findings.iter().filter(|finding| finding.rule.id != "stale").map(|finding| {
            let other = finding
                .related
                .first()
                .map(|other| other.at.file.as_str())
                .filter(|_| finding.rule.id != "archive");
            (finding.rule.id, finding.at.file.as_str(), other, None, None)
        });
    let scored = weighed.chain(proven).filter(|&(rule, file, other, ..)| {
        rules.contains(&rule) && (store.is_reviewed || rule == "stale") && other != Some(file)
    });
    let examples = scored.map(|(rule, file, other, subject, features)| {
        let own = labels.iter().filter(|label| label.rule == rule && label.store == store.name);
        let label = own
            .filter(|label| label.is_about(file, other, subject))
            .max_by_key(|label| label.subject.as_ref().map(String::len));
        Example { rule, store, answer: label.map_or(Answer::No, |label| label.answer), features }
    });
    examples.collect()
}

impl Label {
    fn is_about(&self, file: &str, other: Option<&str>, subject: Option<&str>) -> bool {
        let own = (self.file.as_str(), self.other.as_deref());
        let has_subject = self
            .subject
            .as_ref()
            .zip(subject)
            .is_none_or(|(labelled, cited)| cited.contains(labelled.trim_end_matches('/')));
        has_subject
            && (own == (file, other) || other.is_some_and(|other| own == (other, Some(file))))
    }
}

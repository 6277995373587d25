//! What an aioson project's files say: its options, its classification and its closed features.

use memlint_core::layouts::read_text;
use memlint_core::text::dates::{self, DateError};
use memlint_core::{Date, Store};

const CONFIG: &str = "config/learning-loop.json";
const FEATURES: &str = "context/features.md";

#[derive(Default, serde::Deserialize)]
pub struct LearningLoop {
    pub staleness_window_features_min: Option<usize>,
    skip_on_classification: Option<Vec<String>>,
}

pub struct Feature {
    pub slug: String,
    pub completed: Option<Date>,
}

impl LearningLoop {
    pub fn read(store: &Store) -> Result<Self, String> {
        let path = store.location.path.join(CONFIG);
        if !path.exists() {
            return Ok(Self::default());
        }
        let parse = |text: String| serde_json::from_str(&text).map_err(|error| error.to_string());
        read_text(&path)
            .and_then(parse)
            .map_err(|error| format!("{CONFIG}: {error}; correct the file"))
    }

    /// `Err` with the reason if the project opts out.
    pub fn applies_to(&self, store: &Store) -> Result<(), String> {
        let field = store
            .find_file("context/project.context.md")
            .and_then(|doc| store[doc].field("classification"));
        let class = field.map(|span| store.text(span).trim().to_uppercase()).unwrap_or_default();
        let opts_out = self
            .skip_on_classification
            .as_ref()
            .map_or(class == "MICRO", |all| all.iter().any(|one| one.eq_ignore_ascii_case(&class)));
        if opts_out {
            Err(format!("{class} projects opt out of the learning loop"))
        } else {
            Ok(())
        }
    }
}

/// The closed features, the latest last. One without a date stays after the row above it.
pub fn closed_features(store: &Store) -> Result<Vec<Feature>, String> {
    let doc =
        &store[store.find_file(FEATURES).ok_or(format!("{FEATURES} is missing or unreadable"))?];
    let (mut closed, mut latest) = (Vec::new(), None);
    for line in doc.content_lines() {
        let cells = store.text(line).trim().trim_start_matches('|').split('|');
        let cells: Vec<_> = cells.map(|cell| cell.trim_matches([' ', '\t', '`', '*'])).collect();
        let [slug, status, _, completed, ..] = cells[..] else { continue };
        if !status.eq_ignore_ascii_case("done") {
            continue;
        }
        let completed = match dates::parse(completed) {
            Err(error @ DateError::Ambiguous) => {
                return Err(format!(
                    "{FEATURES}:{}: {completed} {error}",
                    doc.line_of(line.start())
                ));
            }
            date => date.ok(),
        };
        latest = completed.or(latest);
        closed.push((latest, Feature { slug: slug.to_owned(), completed }));
    }
    closed.sort_by_key(|(date, _)| *date);
    let mut seen = rustc_hash::FxHashSet::default();
    let mut closed: Vec<_> = closed
        .into_iter()
        .rev()
        .map(|(_, feature)| feature)
        .filter(|feature| seen.insert(feature.slug.clone()))
        .collect();
    closed.reverse();
    Ok(closed)
}

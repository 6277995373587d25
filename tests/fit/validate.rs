//! Cross-validation: each repository is scored by a model that was fitted without it.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::corpus::{Answer, Example, Label};
use crate::logistic::{self, Row};

/// No store weighs more than this many items, so that one large store does not decide.
const STORE_WEIGHT: f64 = 15.0;
/// The same for the candidates that a model is fitted on.
const FITTING_WEIGHT: f64 = 30.0;

/// The candidates of one rule.
pub struct Data<'a> {
    pub examples: Vec<&'a Example<'a>>,
    /// For each store, its number of `yes` labels.
    clear: BTreeMap<&'a str, f64>,
}

/// What reporting from some chance on gives.
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub threshold: f64,
    pub precision: f64,
    pub recall: f64,
}

impl<'a> Data<'a> {
    pub fn new(rule: &str, examples: &'a [Example<'a>], labels: &'a [Label]) -> Self {
        let clear = labels.iter().filter(|label| label.rule == rule && label.answer == Answer::Yes);
        Self {
            examples: examples.iter().filter(|example| example.rule == rule).collect(),
            clear: tally(clear.map(|label| label.store.as_str())),
        }
    }

    /// The bias and the weight of each of `features`, from all repositories but `left_out`.
    pub fn fit(&self, features: &[&str], left_out: Option<&str>) -> Vec<f64> {
        let sizes = tally(self.examples.iter().map(|example| example.store.name.as_str()));
        let kept = self
            .examples
            .iter()
            .filter(|example| Some(example.store.repository.as_str()) != left_out);
        let rows = kept.filter_map(|example| {
            let weight = (FITTING_WEIGHT / sizes[example.store.name.as_str()]).min(1.0);
            // Only clear cases count for recall.
            let weight = if example.answer == Answer::Yes { 2.0 * weight } else { weight };
            Some(Row {
                values: values(example, features)?,
                is_right: example.answer != Answer::No,
                weight,
            })
        });
        logistic::fit(&rows.collect::<Vec<_>>(), features.len() + 1)
    }

    /// Precision and recall at each threshold, from the highest down.
    pub fn curve(&self, features: &[&str]) -> Vec<Point> {
        let repositories: BTreeSet<_> =
            self.examples.iter().map(|example| example.store.repository.as_str()).collect();
        let models: BTreeMap<_, _> = repositories
            .into_par_iter()
            .map(|name| (name, self.fit(features, Some(name))))
            .collect();
        let chance = |example: &Example| {
            values(example, features).map_or(1.0, |values| {
                logistic::chance(&models[example.store.repository.as_str()], &values)
            })
        };
        let scored: Vec<_> =
            self.examples.iter().map(|example| (chance(example), *example)).collect();
        let point = |percent| {
            let threshold = f64::from(percent) / 100.0;
            let reported = scored.iter().filter(|(chance, _)| *chance >= threshold);
            self.point(threshold, &reported.map(|(_, example)| *example).collect::<Vec<_>>())
        };
        (0..=100).rev().map(point).collect()
    }

    fn point(&self, threshold: f64, reported: &[&Example]) -> Point {
        let sizes = tally(reported.iter().map(|example| example.store.name.as_str()));
        let share = |sizes: &BTreeMap<&str, f64>, counts: &dyn Fn(Answer) -> bool| {
            let counted = reported.iter().filter(|example| counts(example.answer));
            let part: f64 = counted
                .map(|example| (STORE_WEIGHT / sizes[example.store.name.as_str()]).min(1.0))
                .sum();
            // The sum of nothing is -0.
            part.abs() / sizes.values().map(|size| size.min(STORE_WEIGHT)).sum::<f64>().max(1.0)
        };
        let precision = share(&sizes, &|answer| answer != Answer::No);
        Point { threshold, precision, recall: share(&self.clear, &|answer| answer == Answer::Yes) }
    }
}

/// The area under the curve, from 0 to 1.
pub fn average_precision(curve: &[Point]) -> f64 {
    let before = std::iter::once(0.0).chain(curve.iter().map(|point| point.recall));
    curve.iter().zip(before).map(|(point, before)| point.precision * (point.recall - before)).sum()
}

fn values(example: &Example, names: &[&str]) -> Option<Vec<f64>> {
    let features = example.features.as_ref()?;
    let value = |name: &&str| {
        features.iter().find(|feature| feature.0 == *name).map_or(0.0, |feature| feature.1.into())
    };
    Some(std::iter::once(1.0).chain(names.iter().map(value)).collect())
}

fn tally<'a>(stores: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, f64> {
    let mut counts = BTreeMap::new();
    stores.for_each(|store| *counts.entry(store).or_default() += 1.0);
    counts
}

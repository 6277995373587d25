//! `just fit CORPUS`: fits the weights of the judging rules, validates them, and ablates each feature.

mod corpus;
mod logistic;
mod validate;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use memlint_pass_duplication::Duplication;
use memlint_pass_staleness::Staleness;

use validate::{Data, Point, average_precision};

/// Each rule's pass, and the cross-validated precision that its threshold must give. That is set well
/// above what is wanted, since unseen stores give less. For `archive` no threshold has held on them,
/// so its weights only rank its doubts.
const RULES: [(&str, &str, Option<f64>); 4] = [
    ("staleness", "stale", Some(0.88)),
    ("staleness", "archive", None),
    ("duplication", "merge", Some(0.95)),
    ("duplication", "conflict", Some(0.90)),
];

fn main() {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [corpus, checkouts] = arguments.as_slice() else { panic!("usage: fit CORPUS CHECKOUTS") };
    let (stores, labels) =
        corpus::read(corpus, &checkouts.canonicalize().expect("the checkouts exist"));
    let mut examples = Vec::new();
    for store in &stores {
        examples.extend(corpus::examples::<Staleness>(store, &["stale", "archive"], &labels));
        examples.extend(corpus::examples::<Duplication>(store, &["merge", "conflict"], &labels));
    }
    for (pass, rule, precision) in RULES {
        let weights = fit(rule, &Data::new(rule, &examples, &labels), precision);
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("../passes/{pass}/src/{rule}/weights.txt"));
        std::fs::write(file, weights).expect("the weights can be written");
    }
}

/// Prints how well the rule does with all its features and without each, and returns its `weights.txt`.
fn fit(rule: &str, data: &Data, least_precision: Option<f64>) -> String {
    let first = data.examples.iter().find_map(|example| example.features.as_ref());
    let features: Vec<_> =
        first.expect("the rule has candidates").iter().map(|(name, _)| *name).collect();
    let (weights, curve) = (data.fit(&features, None), data.curve(&features));
    let score = average_precision(&curve);
    // The lowest threshold that is precise enough, and never one at which a false alarm is the likelier.
    let is_precise = |point: &&Point| {
        least_precision.is_some_and(|least| point.precision >= least && point.threshold >= 0.5)
    };
    let chosen = curve.iter().rfind(is_precise).unwrap_or(&curve[0]);
    println!(
        "\n{rule}: {} candidates; threshold {}, precision {:.0}%, recall {:.0}%, average precision {:.1}%",
        data.examples.len(),
        chosen.threshold,
        100.0 * chosen.precision,
        100.0 * chosen.recall,
        100.0 * score,
    );
    let steps = curve.iter().rev().skip(50).step_by(5);
    let steps = steps.map(|at| {
        format!("{}: {:.0}/{:.0}", at.threshold, 100.0 * at.precision, 100.0 * at.recall)
    });
    println!("  at other thresholds  {}", steps.collect::<Vec<_>>().join("  "));
    println!("  {:24} weight  change in average precision without it", "feature");
    let mut text =
        format!("# Made by `just fit`.\nthreshold {}\nbias {:.2}\n", chosen.threshold, weights[0]);
    for (feature, weight) in features.iter().zip(&weights[1..]) {
        let others: Vec<_> = features.iter().copied().filter(|other| other != feature).collect();
        println!(
            "  {feature:24} {weight:6.2}  {:+.1}",
            100.0 * (average_precision(&data.curve(&others)) - score)
        );
        let _ = writeln!(text, "{feature} {weight:.2}");
    }
    text
}

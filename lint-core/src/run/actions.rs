//! The top actions.

use std::cmp::Reverse;

use super::report::{Action, InStore, StoreReport, by_cause};

const ACTIONS: usize = 5;
/// The most actions of one rule, unless the other rules have too few.
const PER_RULE: usize = 2;

pub(super) fn top(stores: &[StoreReport]) -> Vec<Action> {
    let findings =
        stores.iter().flat_map(|store| store.findings.iter().map(move |finding| (store, finding)));
    let gains = findings.filter(|(_, finding)| finding.gain.is_some() && !finding.hint.is_empty());
    let mut ranked: Vec<_> = by_cause(gains).into_iter().map(|group| group[0]).collect();
    // Amounts compare only within a rule, where the findings are already in order.
    ranked.sort_by_key(|(_, finding)| {
        Reverse((
            finding.gain.map(|(benefit, _)| benefit),
            finding.level,
            Reverse(finding.rule.id),
            finding.gain,
        ))
    });

    let mut chosen: Vec<usize> = Vec::new();
    for is_filling in [false, true] {
        for (position, (store, finding)) in ranked.iter().enumerate() {
            if chosen.len() == ACTIONS {
                break;
            }
            let of_rule = || {
                chosen.iter().map(|at| ranked[*at]).filter(|(_, other)| other.rule == finding.rule)
            };
            let repeats = of_rule().any(|(other_store, other)| {
                other_store.path == store.path
                    && other.at.file == finding.at.file
                    && other.hint == finding.hint
            });
            if !chosen.contains(&position)
                && (is_filling || !repeats && of_rule().count() < PER_RULE)
            {
                chosen.push(position);
            }
        }
    }
    chosen.sort_unstable();
    let action = |(store, finding): InStore| Action {
        store: store.path.clone(),
        rule: finding.rule,
        file: finding.at.file.clone(),
        line: finding.at.line,
        action: finding.hint.clone(),
    };
    chosen.into_iter().map(|at| action(ranked[at])).collect()
}

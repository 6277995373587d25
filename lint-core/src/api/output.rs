//! What a pass returns.

use rayon::prelude::*;

use super::context::Context;
use super::finding::Finding;
use super::rule::Rule;
use super::span::{Span, StoreId};

type Check<'a> = &'a (dyn Fn(&mut Output) + Sync);

/// Collects the results of a pass. Results of rules that are off are dropped.
#[derive(Debug, Default)]
pub struct Output {
    pub(crate) findings: Vec<Finding>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) skips: Vec<(&'static Rule, String)>,
    pub(crate) remarks: Vec<(&'static Rule, String)>,
    pub(crate) figures: Vec<(&'static Rule, &'static str, usize)>,
    pub(crate) gauges: Vec<(&'static Rule, Option<Span>)>,
    pub(crate) pairs: Vec<Pair>,
}

/// Two memories that only understanding can judge, for `memlint review`.
#[derive(Clone, Debug)]
pub struct Pair {
    /// The passage that matters in one memory.
    pub one: Span,
    /// The passage that matters in the other.
    pub other: Span,
    /// From 0 to 1. Higher ranks first.
    pub score: f32,
    /// What to look for, in a few words.
    pub reason: &'static str,
}

/// A candidate that a rule could not prove. It is no finding: a report gives only their number.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// Its rule.
    pub rule: &'static Rule,
    /// The passage in doubt.
    pub at: Span,
    /// The other side, if it is about two memories.
    pub other: Option<Span>,
    /// The name, path or id in doubt. It is not masked.
    pub subject: Option<String>,
    /// What the rule did prove, such as the commit that deleted a file. It is not masked.
    pub fact: Option<String>,
    /// From 0 to 1: how likely it is to be a fault.
    pub chance: f32,
    /// The named features from which the chance was worked out.
    pub features: Vec<(&'static str, f32)>,
}

impl Output {
    /// Reports a finding.
    pub fn report(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// Passes on a candidate that its rule could not prove.
    pub fn doubt(&mut self, doubt: Doubt) {
        self.doubts.push(doubt);
    }

    /// Says that a rule could not run on this store, with the reason and the remedy. If the rule has
    /// findings too, only a part of it was skipped, and the reason is shown with them.
    pub fn skip(&mut self, rule: &'static Rule, reason: impl Into<String>) {
        self.skips.push((rule, reason.into()));
    }

    /// States a fact that is no fault, which `memlint doctor` prints under the rule.
    pub fn remark(&mut self, rule: &'static Rule, text: impl Into<String>) {
        self.remarks.push((rule, text.into()));
    }

    /// Gives a number that is not a count of findings, such as that of fresh entries.
    pub fn figure(&mut self, rule: &'static Rule, name: &'static str, value: usize) {
        self.figures.push((rule, name, value));
    }

    /// Says that the rule's measure is the size of the index, and which line adds most to it, if
    /// any stands out.
    pub fn gauge(&mut self, rule: &'static Rule, worst: Option<Span>) {
        self.gauges.push((rule, worst));
    }

    /// Offers a pair for review. Other commands drop it unread.
    pub fn pair(&mut self, pair: Pair) {
        self.pairs.push(pair);
    }

    /// Adds all that `other` holds, for a pass that works in parallel.
    pub fn append(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.doubts.extend(other.doubts);
        self.skips.extend(other.skips);
        self.remarks.extend(other.remarks);
        self.figures.extend(other.figures);
        self.gauges.extend(other.gauges);
        self.pairs.extend(other.pairs);
    }

    /// Runs the check of each rule that is on, in parallel, so that none waits for another.
    pub fn side_by_side(&mut self, cx: &Context, checks: &[(&Rule, Check)]) {
        let wanted = checks.par_iter().filter(|(rule, _)| cx.wants(rule)).map(|(_, check)| {
            let mut out = Self::default();
            check(&mut out);
            out
        });
        wanted.collect::<Vec<_>>().into_iter().for_each(|out| self.append(out));
    }

    /// Takes out the findings, doubts and pairs, each as an output for the store that it belongs to.
    pub(crate) fn distribute(self, outputs: &mut [Self]) {
        let position = |store: StoreId| store.0 as usize;
        self.findings
            .into_iter()
            .for_each(|finding| outputs[position(finding.place.store())].report(finding));
        self.doubts
            .into_iter()
            .for_each(|doubt| outputs[position(doubt.at.doc.store)].doubt(doubt));
        self.pairs.into_iter().for_each(|pair| outputs[position(pair.one.doc.store)].pair(pair));
    }
}

impl Extend<Finding> for Output {
    fn extend<T: IntoIterator<Item = Finding>>(&mut self, findings: T) {
        self.findings.extend(findings);
    }
}

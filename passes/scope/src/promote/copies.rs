//! One lesson, learned in several projects.

use std::cmp::Reverse;

use memlint_core::evidence::prose::Analyzed;
use memlint_core::evidence::similarity::{
    NEIGHBOURS, Neighbour, Tie, across_groups, clusters, variant_sentences,
};
use memlint_core::text::statement::Statement;
use memlint_core::{Confidence, Kind};

/// Two notes called "user profile" or "architecture" are not one lesson unless their bodies agree
/// too: by this share of the least similarity, and in this many terms.
const BODY_SHARE: f32 = 0.8;
const LEAST_TERMS: u32 = 4;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    /// The similarity, from 0 to 1, at which two projects' notes on the user or on how to work are one lesson.
    #[schemars(range(min = 0.0, max = 1.0))]
    promote_similarity: f64,
    /// The same for other notes, which are more often alike without being the same.
    #[schemars(range(min = 0.0, max = 1.0))]
    promote_fact_similarity: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { promote_similarity: 0.33, promote_fact_similarity: 0.45 }
    }
}

pub struct Project<'a> {
    pub name: String,
    pub notes: Vec<Analyzed<'a>>,
}

pub struct Lesson<'a> {
    /// Two or more, at most one a project and the best first, each with its project's name.
    pub copies: Vec<(&'a str, Analyzed<'a>)>,
    pub strength: f32,
}

pub fn find<'a>(options: &Options, projects: &'a [Project]) -> Vec<Lesson<'a>> {
    if projects.len() < 2 {
        return Vec::new();
    }
    let numbered = projects.iter().enumerate();
    let notes: Vec<_> = numbered
        .flat_map(|(at, project)| project.notes.iter().map(move |note| (at, *note)))
        .collect();
    let project = |note: usize| notes[note].0;
    let of_other_projects = |_: &Tie<usize>, few: &[usize], many: &[usize]| {
        few.iter().all(|one| many.iter().all(|other| project(*one) != project(*other)))
    };
    let mut tied = ties(options, &notes);
    let mut found = clusters(tied.clone(), of_other_projects);
    // Many copies fill each other's lists of neighbours and hide those in another wording, so one
    // copy of each lesson is compared again.
    if found.iter().any(|cluster| cluster.members.len() > NEIGHBOURS) {
        let firsts: Vec<_> = found.iter().map(|cluster| cluster.members[0]).collect();
        let apart: Vec<_> = (0..).zip(&firsts).map(|(group, at)| (group, notes[*at].1)).collect();
        let more = ties(options, &apart).into_iter();
        tied.extend(more.map(|tie| Tie { ends: tie.ends.map(|end| firsts[end]), ..tie }));
        found = clusters(tied, of_other_projects);
    }
    let lessons = found.into_iter().filter_map(|cluster| {
        let copies =
            cluster.members.iter().map(|at| (projects[project(*at)].name.as_str(), notes[*at].1));
        let mut copies: Vec<_> = copies.collect();
        copies.sort_by_cached_key(|(_, note)| Reverse(standing(*note)));
        let all_agree = copies[1..].iter().all(|(_, copy)| !disagree(copies[0].1, *copy));
        all_agree.then_some(Lesson { copies, strength: cluster.strength })
    });
    lessons.collect()
}

/// The pairs of two groups' notes that are one lesson, and each other's best match in those groups.
fn ties(options: &Options, notes: &[(usize, Analyzed)]) -> Vec<Tie<usize>> {
    let nearest = across_groups(notes);
    let is_best = |of: usize, other: usize| {
        let best = nearest[of].iter().find(|near| notes[near.memory].0 == notes[other].0);
        best.is_none_or(|best| best.memory == other)
    };
    let pairs =
        (0..).zip(&nearest).flat_map(|(at, nearest)| nearest.iter().map(move |near| (at, near)));
    let tied = pairs.filter(|&(at, near)| {
        is_one_lesson(options, [at, near.memory].map(|at| notes[at].1), near)
            && is_best(at, near.memory)
            && is_best(near.memory, at)
    });
    tied.map(|(at, near)| Tie { ends: [at, near.memory], strength: near.score }).collect()
}

/// The more confident copy is the better, then the fuller.
fn standing(note: Analyzed) -> (u8, usize) {
    let letters = note.body().text().split_whitespace().map(str::len).sum();
    (note.memory.confidence.unwrap_or(Confidence::MEDIUM).percent(), letters)
}

/// Each project's copy has its own names in it, so only a negation or another value counts.
fn disagree(one: Analyzed, other: Analyzed) -> bool {
    variant_sentences(one, other).into_iter().any(|pair| {
        let [one, other] = pair.map(Statement::read);
        one.opposes(&other) || (one.subject() == other.subject() && one.values != other.values)
    })
}

fn is_one_lesson(options: &Options, pair: [Analyzed; 2], near: &Neighbour<usize>) -> bool {
    let is_preference =
        pair.iter().all(|note| matches!(note.memory.kind, Some(Kind::User | Kind::Feedback)));
    let least =
        if is_preference { options.promote_similarity } else { options.promote_fact_similarity }
            as f32;
    near.score * near.overlap.ampleness() >= least
        && near.overlap.body >= least * BODY_SHARE
        && near.overlap.shared >= LEAST_TERMS
}

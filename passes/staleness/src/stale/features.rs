//! What tells a claim about the present from a record of the past.

use std::ops::Range;
use std::sync::LazyLock;

use memlint_core::evidence::model::{Features, flag};
use memlint_core::text::dates::dates_in;
use memlint_core::text::markdown::{Block, BlockKind, covers};
use memlint_core::text::tags::Tag;
use memlint_core::{Kind, Unit};
use regex::Regex;

use super::candidate::Candidate;
use super::history::{Versions, Written};
use super::mention::Mention;

/// How many mentions of one thing are examined.
const MOST_MENTIONS: usize = 8;
/// How far back to look for the heading or the line that a block stands under.
const MOST_BLOCKS_BACK: usize = 200;

/// `old` → `new`. An arrow that leads to prose or to a call only explains.
static RENAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[A-Za-z0-9_./()]*[`* \r\n]*(?:→|->|=>|⇒)[* \r\n]*(?:`|[^ ]*[_/.][A-Za-z])")
        .expect("a valid pattern")
});

/// `in_note` is how many things that are gone its document cites. A log cites many.
pub fn of(candidate: &Candidate, versions: &Versions, in_note: usize) -> Features {
    let mentions = &candidate.mentions[..candidate.mentions.len().min(MOST_MENTIONS)];
    let (first, gone) = (mentions[0], &candidate.gone);
    let (doc, memory) = (first.doc(), first.memory);
    let written = |when| move |mention: Mention| versions.written(candidate, mention) == when;
    let is_older =
        |mention: Mention| mention.span.doc == doc.id && written(Written::Before)(mention);
    let is_dated = |mention: Mention| {
        lead_ins(mention)
            .chain([mention.block()])
            .any(|range| dates_in(&mention.doc().text[range]).next().is_some())
    };
    let knows =
        candidate.new_name.as_ref().is_some_and(|new| first.occurrences(new).next().is_some())
            || gone.commit.is_cited_in(&doc.text);
    let path = first.text().trim_end_matches(['/', '\\']);
    // A line that is older than the change cannot be telling of it.
    let retracts = |mention: Mention| !is_older(mention) && is_disowned(mention);
    let is_retracted = knows || first.occurrences(candidate.name).any(retracts);
    // These say how much a claim matters, and a retraction makes none.
    let of_claim = |is_there: bool| flag(is_there && !is_retracted);
    vec![
        ("retracted", flag(is_retracted)),
        ("path-with-folder", of_claim(candidate.is_path() && path.contains(['/', '\\']))),
        ("project-note", of_claim(memory.kind == Some(Kind::Project))),
        ("index", of_claim(memory.unit != Unit::Note)),
        ("bare-file", flag(candidate.is_path() && !path.contains(['/', '\\']))),
        ("one-of-many", (in_note as f32).ln()),
        ("written-after", flag(mentions.iter().all(|mention| written(Written::After)(*mention)))),
        ("dated", flag(mentions.iter().copied().all(is_dated))),
    ]
}

/// Whether the text calls it removed, renames it, strikes it through or warns against it.
fn is_disowned(mention: Mention) -> bool {
    let (doc, span, sentence) = (mention.doc(), mention.span, mention.sentence());
    // A longer heading is more often about something else that went.
    let lists_removals = |range| {
        let lead_in = mention.analyzed().body().part(range);
        lead_in.tokens().len() == 1 && lead_in.has(Tag::Removed)
    };
    sentence.has(Tag::Removed)
        || sentence.clause_at(span.range()).before(span.start()).has(Tag::Negation)
        || covers(&doc.markup().strikes, span.start())
        || RENAME.is_match(&doc.text[span.end()..mention.block().end.max(span.end())])
        || lead_ins(mention).any(lists_removals)
}

/// What a block stands under: its table's head or the line that introduces its list, and its heading.
fn lead_ins(mention: Mention) -> impl Iterator<Item = Range<usize>> {
    let doc = mention.doc();
    let blocks = &doc.markup().blocks;
    let upto = &blocks[..blocks.partition_point(|block| block.range.start <= mention.span.start())];
    let mut earlier = upto.iter().rev().take(MOST_BLOCKS_BACK);
    let own = earlier.next().filter(|own| own.kind != BlockKind::Paragraph);
    let introduces = |block: &&Block| {
        block.kind == BlockKind::TableHead
            || doc.text[block.range.clone()].trim_end_matches('*').ends_with([':', '：'])
    };
    let parent = own.and_then(|own| {
        earlier.clone().find(|block| block.kind != own.kind || block.depth < own.depth)
    });
    let heading = earlier.find(|block| matches!(block.kind, BlockKind::Heading(_)));
    parent.filter(introduces).into_iter().chain(heading).map(|block| block.range.clone())
}

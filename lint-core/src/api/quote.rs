//! The one way in which a store's text gets into a report.

use super::finding::Place;
use super::secrets::{Secrets, render};
use super::span::Span;
use super::store::Store;
use crate::text::{hidden, secrets};

/// The lines on either side of a change in a unified diff.
const DIFF_CONTEXT: usize = 3;

impl Store {
    /// The text of `span` on one line, with credentials masked and hidden characters spelled out,
    /// and then clipped to `most` characters.
    pub fn quote(&self, span: Span, most: usize) -> String {
        let doc = &self[span.doc];
        // No more is read than could be shown, even if most of it is white space or masked.
        let end = doc
            .text
            .floor_char_boundary(span.start().saturating_add(most.saturating_mul(16)))
            .min(span.end());
        let overhang = self.secrets.longest();
        let around = span.start().saturating_sub(overhang)..doc.text.len().min(end + overhang);
        let mut quote =
            render(&doc.text, span.start()..end, self.secrets.masks_in(doc, around), most, true);
        if end < span.end() && !quote.ends_with('…') {
            quote.push('…');
        }
        quote
    }

    /// As [`quote`](Self::quote), for whole lines that come from outside the store.
    pub fn quote_outside(&self, text: &str, most: usize) -> String {
        let own = secrets::find(text).into_iter().map(|secret| secret.range).collect();
        render(text, 0..text.len(), self.secrets.masks(text, 0..text.len(), own), most, true)
    }

    /// Whether a diff that changes `span` would show no credential and no hidden character.
    pub fn can_show_diff(&self, span: Span) -> bool {
        let doc = &self[span.doc];
        let shown = doc.lines_around(span.range(), DIFF_CONTEXT);
        self.secrets.masks_in(doc, shown.clone()).is_empty()
            && hidden::find(&doc.text[shown]).next().is_none()
    }

    pub(crate) fn is_part_of_a_secret(&self, place: &Place, text: &str) -> bool {
        let Place::Text(span) = place else { return false };
        let doc = &self[span.doc];
        text.len() >= 4
            && doc.secrets.iter().any(|secret| doc.text[secret.range.clone()].contains(text))
    }

    /// The credentials of the run.
    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }
}

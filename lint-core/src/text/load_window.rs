//! How much of an index Claude Code loads.

use super::frontmatter;
use super::markdown::{Block, BlockKind, Markup};

/// The most lines that the client loads.
pub const MAX_LINES: usize = 200;
/// The most UTF-16 code units that the client loads. It calls this 24.4 KB.
pub const MAX_SIZE: usize = 25_000;

/// An index as the client measures it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LoadWindow {
    /// Its lines, without frontmatter, comment blocks, and white space at either end.
    pub lines: usize,
    /// The UTF-16 code units of those lines.
    pub size: usize,
    /// The offset of the first line that is not blank and passes a limit.
    pub cut: Option<usize>,
    /// The start and end of the text that the client mistakes for frontmatter, and drops.
    pub mistaken: Option<(usize, usize)>,
}

/// The length of `text` in UTF-16 code units.
pub fn units(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.bytes().map(|byte| usize::from(byte & 0xc0 != 0x80) + usize::from(byte >= 0xf0)).sum()
}

/// A size in code units as the client states it, such as "24.4".
pub fn kilobytes(size: usize) -> String {
    format!("{:.1}", size as f64 / 1024.0)
}

impl LoadWindow {
    /// Measures a text that has not been parsed yet.
    pub fn of(text: &str) -> Self {
        Self::measure(
            text,
            &Markup::parse(
                text,
                frontmatter::Frontmatter::parse(text).map_or(0, |found| found.body),
            ),
        )
    }

    /// Measures `text`, of which `markup` is the parse.
    pub fn measure(text: &str, markup: &Markup) -> Self {
        let (pieces, lost_a_comment) = kept_pieces(text, markup);
        let mut window = Self { mistaken: mistaken(text, markup), ..Self::default() };
        // Line ends and white space count only once text follows them.
        let (mut lines, mut size) = (1, 0);
        for (mut start, piece) in pieces {
            for whole in piece.split_inclusive('\n') {
                let line = if window.lines == 0 { whole.trim_start() } else { whole };
                let visible = line.trim_end();
                let end = size + units(visible);
                let folded_cr = usize::from(lost_a_comment && line.ends_with("\r\n"));
                let newline = usize::from(line.ends_with('\n'));
                if !visible.is_empty() {
                    window.cut =
                        window.cut.or((lines > MAX_LINES || end > MAX_SIZE).then_some(start));
                    (window.lines, window.size) = (lines, end);
                }
                size = end + units(&line[visible.len()..]) - folded_cr;
                lines += newline;
                start += whole.len();
            }
        }
        window
    }

    /// The offset of the first text that is not loaded.
    pub fn first_dropped(self) -> Option<usize> {
        self.mistaken.map(|(start, _)| start).or(self.cut)
    }
}

/// The blocks that start inside what the client takes for frontmatter. A title alone is no loss.
fn mistaken(text: &str, markup: &Markup) -> Option<(usize, usize)> {
    let end = frontmatter::client_fences(text)?.yaml.end;
    let inside = &markup.blocks[..markup.blocks.partition_point(|block| block.range.start < end)];
    let is_title = |block: &Block| {
        matches!(block.kind, BlockKind::Heading(_)) && text[block.range.start..].starts_with('#')
    };
    (!inside.iter().all(is_title)).then(|| (inside[0].range.start, end))
}

/// The text around frontmatter and closed comment blocks, and whether there was such a block.
fn kept_pieces<'a>(text: &'a str, markup: &Markup) -> (Vec<(usize, &'a str)>, bool) {
    let mut pieces = Vec::new();
    let body = frontmatter::client_fences(text).map_or(0, |fences| fences.body);
    let mut from = body;
    let blocks = markup.comment_blocks.iter().filter(|block| block.end > body);
    for block in blocks.filter(|block| text[block.start..block.end].contains("-->")) {
        pieces.push((from, &text[from..block.start.max(from)]));
        let first = markup.comments.partition_point(|comment| comment.start < block.start);
        let inside =
            markup.comments[first..].iter().take_while(|comment| comment.start < block.end);
        from = inside.last().map_or(block.end, |comment| comment.end).max(from);
        if text[from..block.end.max(from)].trim().is_empty() {
            from = block.end.max(from);
            from = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
        }
    }
    let lost_a_comment = !pieces.is_empty();
    pieces.push((from, &text[from..]));
    (pieces, lost_a_comment)
}

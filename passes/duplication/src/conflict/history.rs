//! The descriptions that notes had when their index lines were written, if git tracks the store.

use memlint_core::evidence::blobs;
use memlint_core::evidence::cache::Cache;
use memlint_core::git::{Git, GitError};
use memlint_core::layouts::Checkout;
use memlint_core::text::frontmatter::Frontmatter;
use memlint_core::{Context, DocId, Store};
use rustc_hash::FxHashMap;

/// A description that a commit replaced, and the index as it was just before.
pub struct Earlier {
    pub description: String,
    pub index: String,
}

/// For each note, its earlier descriptions, the oldest first.
pub fn earlier_descriptions(cx: &Context) -> Result<FxHashMap<DocId, Vec<Earlier>>, GitError> {
    let (store, mut earlier) = (cx.store, FxHashMap::<_, Vec<_>>::default());
    let Some(index) = store.index().filter(|_| Checkout::around(&store.location.path).is_some())
    else {
        return Ok(earlier);
    };
    let git = Git::new(&store.location.path).patient();
    let rewrites = rewrites(cx, &git)?;
    let of_notes: Vec<_> = rewrites
        .iter()
        .filter_map(|(commit, file)| Some((commit, file, indexed_note(store, file)?)))
        .collect();
    let names = of_notes.iter().flat_map(|(commit, file, _)| {
        [*file, &index.file].map(|file| format!("{commit}^:./{file}"))
    });
    let mut texts = blobs::texts(&git, &names.collect::<Vec<_>>())?.into_iter();
    for (.., note) in of_notes {
        if let (Some(Some(text)), Some(Some(index))) = (texts.next(), texts.next())
            && let Some(frontmatter) = Frontmatter::parse(&text)
            && let Some(field) = frontmatter.field(&text, "description")
        {
            earlier
                .entry(note)
                .or_default()
                .push(Earlier { description: text[field.value.clone()].to_owned(), index });
        }
    }
    Ok(earlier)
}

fn indexed_note(store: &Store, file: &str) -> Option<DocId> {
    store.find_file(file).filter(|doc| store[*doc].indexed)
}

/// Each commit that changed a description, with the note's file, the oldest first.
fn rewrites(cx: &Context, git: &Git) -> Result<Vec<(String, String)>, GitError> {
    let head = git.run(&["rev-parse", "--is-shallow-repository", "--revs-only", "HEAD"])?;
    let cache = Cache::new(cx, &cx.store.location.path, &[include_bytes!("history.rs")]);
    match cache.load::<(String, _)>("descriptions") {
        Some((cached_head, rewrites)) if cached_head == head => return Ok(rewrites),
        _ if head.lines().count() < 2 => return Ok(Vec::new()),
        _ => {}
    }
    let commits = git.run(&["rev-list", "--reverse", "--no-merges", "HEAD", "--", "."])?;
    let query = [
        "diff-tree",
        "--stdin",
        "-r",
        "-z",
        "--relative",
        "--diff-filter=M",
        "-G^description:",
        "--",
        "*.md",
    ];
    let changes = git.run_with_input(&query, commits)?;
    let (mut fields, mut commit, mut rewrites) = (changes.split('\0'), "", Vec::new());
    while let Some(field) = fields.next() {
        if field.starts_with(':') {
            rewrites.extend(fields.next().map(|file| (commit.to_owned(), file.to_owned())));
        } else {
            commit = field;
        }
    }
    cache.save("descriptions", &(head, &rewrites));
    Ok(rewrites)
}

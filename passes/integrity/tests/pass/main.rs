mod dead_link;
mod frontmatter;
mod merge_marker;
mod orphan;
mod unreachable;

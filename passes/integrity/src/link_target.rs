//! Writes the target of a link.

/// `file` as the target of a Markdown link.
pub fn link_target(file: &str) -> String {
    let escape = |c: char| {
        if " %()<>#?:\\&".contains(c) || c.is_ascii_control() {
            format!("%{:02X}", c as u32)
        } else {
            c.to_string()
        }
    };
    file.chars().map(escape).collect()
}

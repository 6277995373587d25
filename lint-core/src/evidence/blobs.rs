//! Reads many versions of files from one git process.

use std::io::{self, BufRead, Read};

use crate::git::{Git, GitError};

/// Larger files are generated or data, and are not read.
pub const MAX_FILE_BYTES: u64 = 4 << 20;

/// File contents, in the order that they were asked for.
pub struct Blobs<'a>(&'a mut dyn BufRead);

impl Blobs<'_> {
    /// Reads the next file into `text`, which is left empty if the file is binary or too large.
    /// Returns false if there is no such file, or a partial clone lacks it.
    pub fn next_into(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        text.clear();
        let mut header = String::new();
        self.0.read_line(&mut header)?;
        if header.ends_with(" missing\n") {
            return Ok(false);
        }
        let size = header.trim_end().rsplit(' ').next().and_then(|size| size.parse::<u64>().ok());
        let size = size.ok_or(io::ErrorKind::UnexpectedEof)?;
        let kept = if size > MAX_FILE_BYTES { 0 } else { size };
        text.reserve(kept as usize);
        (&mut *self.0).take(kept).read_to_end(text)?;
        io::copy(&mut (&mut *self.0).take(size - kept + 1), &mut io::sink())?;
        if is_binary(text) {
            text.clear();
        }
        Ok(true)
    }
}

/// Lets `read` take the contents of `names`, each an object id or `COMMIT:PATH`.
pub fn stream<T>(
    git: &Git,
    names: impl IntoIterator<Item = impl AsRef<str>>,
    read: impl FnOnce(&mut Blobs<'_>) -> io::Result<T>,
) -> Result<T, GitError> {
    // A line end in a path would start another request.
    let lines = names.into_iter().map(|name| name.as_ref().replace(['\n', '\r'], "?") + "\n");
    git.stream(&["cat-file", "--batch", "--buffer"], lines.collect(), |output| {
        read(&mut Blobs(output))
    })
}

/// The text of each of `names` that exists.
pub fn texts(git: &Git, names: &[String]) -> Result<Vec<Option<String>>, GitError> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    stream(git, names, |blobs| {
        let mut bytes = Vec::new();
        let next = |_| {
            Ok(blobs
                .next_into(&mut bytes)?
                .then(|| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
        };
        names.iter().map(next).collect()
    })
}

/// Git's own test: a NUL near the start.
pub fn is_binary(text: &[u8]) -> bool {
    memchr::memchr(0, &text[..text.len().min(8000)]).is_some()
}

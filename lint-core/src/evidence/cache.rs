//! Keeps what was learned from git objects between runs. Entries are keyed by commit id, so they
//! cannot go out of date, and any fault is a miss.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Context;
use crate::text::digest;

/// The cache folder for one folder on disk.
pub struct Cache {
    folder: PathBuf,
    seed: u64,
}

impl Cache {
    /// `sources` is the code that works out what is cached. What another version of it wrote is a miss.
    pub fn new(cx: &Context, about: &Path, sources: &[&[u8]]) -> Self {
        let key = digest([about.as_os_str().as_encoded_bytes()]);
        Self {
            folder: cx.run.snapshot.machine.cache_dir.join("repositories").join(key),
            seed: sources.iter().fold(0, |seed, source| xxh3_64_with_seed(source, seed)),
        }
    }

    /// What was saved under `name`.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let path = self.folder.join(name);
        let bytes = path.is_file().then(|| fs::read(&path).ok())??;
        let (payload, checksum) = bytes.split_last_chunk()?;
        (self.checksum(payload) == *checksum).then(|| postcard::from_bytes(payload).ok())?
    }

    /// Saves `value`, if the folder can be written. If not, that costs only time.
    pub fn save<T: Serialize>(&self, name: &str, value: &T) {
        if let Ok(mut bytes) = postcard::to_stdvec(value) {
            bytes.extend(self.checksum(&bytes));
            let _ = self.write_atomically(name, &bytes);
        }
    }

    fn checksum(&self, payload: &[u8]) -> [u8; 8] {
        xxh3_64_with_seed(payload, self.seed).to_le_bytes()
    }

    /// The temporary file is private to the user and to this run, and a rename replaces the old whole.
    fn write_atomically(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(bytes)?;
        file.persist(self.folder.join(name))?;
        Ok(())
    }
}

//! Reads a SQLite database that may be in use, without blocking its writer or touching a file.
//!
//! Even a read-only connection makes and deletes `-wal` and `-shm` files. `immutable=1` does not,
//! but misses what a `-wal` holds. So a database with a `-wal` is read from a private copy.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

/// Its path from the store's folder.
pub const DATABASE: &str = "runtime/aios.sqlite";
const ATTEMPTS: usize = 10;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'\\').remove(b':');
/// The bytes of a `-wal`'s header, which changes whenever the log starts again.
const WAL_HEADER: usize = 32;

/// The size and time of the database and of its `-wal` and `-journal`, unless missing or empty.
type Files = [Option<(u64, Option<SystemTime>)>; 3];

/// Runs `query` on one consistent view of the committed rows.
pub fn read<T>(path: &Path, query: impl Fn(&Connection) -> T) -> Result<T, String> {
    let name = DATABASE;
    let unreadable = |error: &dyn std::error::Error| format!("{name} cannot be read: {error}");
    // SQLite keeps its other files beside the target of a link.
    let path = &memlint_core::layouts::real(path);
    for _ in 0..ATTEMPTS {
        let before = files(path);
        match before {
            [None, ..] => {
                let state = if path.exists() { "is empty" } else { "does not exist" };
                return Err(format!(
                    "there is no telemetry, as {name} {state}; \
                     it is made when agents run `aioson context:load`"
                ));
            }
            [.., Some(_)] => {
                return Err(format!("{name} is locked by a write in progress; try again"));
            }
            [_, Some(_), _] => {
                let folder = private_folder().map_err(|error| unreadable(&error))?;
                let copy = folder.path().join("copy");
                match copy_with_wal(path, &copy) {
                    Ok(true) => {
                        let connection =
                            open(&copy, "mode=ro").map_err(|error| unreadable(&error))?;
                        return Ok(query(&connection));
                    }
                    Err(error) if files(path) == before => return Err(unreadable(&error)),
                    _ => {}
                }
            }
            _ => {
                let result = open(path, "immutable=1").map(|connection| query(&connection));
                // Without locks, a writer that came meanwhile may have changed pages under the query.
                if files(path) == before {
                    return result.map_err(|error| unreadable(&error));
                }
            }
        }
    }
    Err(format!("{name} kept changing while it was read; try again"))
}

fn private_folder() -> std::io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.tempdir()
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn files(path: &Path) -> Files {
    ["", "-wal", "-journal"].map(|suffix| {
        let metadata =
            beside(path, suffix).metadata().ok().filter(|it| it.is_file() && it.len() > 0)?;
        Some((metadata.len(), metadata.modified().ok()))
    })
}

/// Whether the copy is consistent. A log only grows until it starts again, and it holds every page
/// that a checkpoint writes to the database meanwhile. So it is, if the log's header is unchanged.
fn copy_with_wal(path: &Path, copy: &Path) -> std::io::Result<bool> {
    let header = || {
        let mut header = Vec::new();
        File::open(beside(path, "-wal"))?.take(WAL_HEADER as u64).read_to_end(&mut header)?;
        std::io::Result::Ok(header)
    };
    let before = header()?;
    for suffix in ["", "-wal"] {
        let mut original = File::open(beside(path, suffix))?;
        std::io::copy(&mut original, &mut File::create(beside(copy, suffix))?)?;
    }
    Ok(!before.is_empty() && header()? == before)
}

fn open(path: &Path, how: &str) -> rusqlite::Result<Connection> {
    let uri =
        format!("file:{}?{how}", percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED));
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_URI
        | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(uri, flags)?;
    // A view could stand in for a table, and never end.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    connection.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
    Ok(connection)
}

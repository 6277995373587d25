//! Opens a SQLite database that may be in use, without blocking its writer or making a file.
//!
//! Even a read-only connection makes `-wal` and `-shm` files where they are missing, and
//! `immutable=1` misses what a `-wal` holds. So the files that exist decide how it is opened.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

/// Its path from the store's folder.
pub const DATABASE: &str = "runtime/aios.sqlite";
const ATTEMPTS: usize = 3;
const PATIENCE: Duration = Duration::from_millis(300);
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'\\').remove(b':');
const WITHOUT_LOCKS: &str = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };

/// The size and time of the database and of its `-wal`, `-shm` and `-journal`, where they exist.
type Files = [Option<(u64, Option<SystemTime>)>; 4];

/// Runs `query` on one consistent view of the committed rows.
pub fn read<T>(path: &Path, query: impl Fn(&Connection) -> T) -> Result<T, String> {
    let name = DATABASE;
    if !path.is_file() {
        return Err(format!(
            "there is no telemetry, as {name} does not exist; \
             it is made when agents run `aioson context:load`"
        ));
    }
    // SQLite keeps its other files beside the target of a link.
    let path = &memlint_core::layouts::real(path);
    for _ in 0..ATTEMPTS {
        let before = files(path);
        let [_, wal, shm, journal] = before;
        let is_shared = wal.is_some() && shm.is_some();
        let how = match wal {
            _ if journal.is_some_and(|(size, _)| size > 0) => {
                return Err(format!("{name} is locked by a write in progress; try again"));
            }
            Some(_) if is_shared => "readonly_shm=1",
            Some(_) => WITHOUT_LOCKS,
            None => "immutable=1",
        };
        let result = open(path, how).map(|connection| query(&connection));
        // Without locks, a writer that came meanwhile may have changed pages under the query.
        if (is_shared && result.is_ok()) || files(path) == before {
            return result.map_err(|error| format!("{name} cannot be read: {error}"));
        }
    }
    Err(format!("{name} kept changing while it was read; try again"))
}

fn files(path: &Path) -> Files {
    ["", "-wal", "-shm", "-journal"].map(|suffix| {
        let mut name = path.as_os_str().to_owned();
        name.push(suffix);
        PathBuf::from(name)
            .metadata()
            .ok()
            .map(|metadata| (metadata.len(), metadata.modified().ok()))
    })
}

fn open(path: &Path, how: &str) -> rusqlite::Result<Connection> {
    let uri =
        format!("file:{}?{how}", percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED));
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_URI
        | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(uri, flags)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // A view could stand in for a table, and never end.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    if how == WITHOUT_LOCKS {
        // This keeps the index of the `-wal` in memory instead of in a `-shm`.
        connection.pragma_update(None, "locking_mode", "exclusive")?;
    }
    connection.execute_batch("BEGIN")?;
    connection.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
    Ok(connection)
}

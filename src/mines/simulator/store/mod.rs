//! Finished runs, in an SQLite file.
//!
//! Each operation is one transaction on a connection of its own, so other processes can write
//! meanwhile and a kill leaves a run stored whole or not at all.

mod identity;
#[cfg(all(unix, feature = "workbench"))]
pub(crate) mod page;
mod rows;

use super::{Player, Run};
use crate::Cancel;
use crate::mines::Level;
use identity::Identity;
use jiff::Timestamp;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as NO_CHECKPOINT;
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

/// How long to wait for another process to finish its write.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long SQLite itself waits, within one attempt.
const ATTEMPT: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub(crate) struct Store {
    path: PathBuf,
    pinned: bool,
    cancel: Cancel,
}

/// Which runs to list; the default is all of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub id: Option<i64>,
    /// Stored earlier than the run with this number.
    pub before_id: Option<i64>,
    pub player: Option<Player>,
    pub level: Option<Level>,
    pub size: Option<u8>,
    pub mines: Option<u16>,
    pub seed: Option<u64>,
    /// Started at this time or later.
    pub since: Option<Timestamp>,
    /// Started earlier than this.
    pub before: Option<Timestamp>,
    /// Only so many, the last to be stored.
    pub last: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("it is not a promet database, so it was left untouched")]
    Foreign,
    #[error(
        "its path leads through a symbolic link that led nowhere, or was not there, at the start"
    )]
    Linked,
    #[error(
        "it has schema version {0}, which needs a later release of promet, so it was left \
         untouched"
    )]
    Newer(i32),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => StoreError::Foreign,
            _ => StoreError::Sqlite(error),
        }
    }
}

impl StoreError {
    /// Whether another process held the lock for as long as we could wait.
    pub fn is_locked(&self) -> bool {
        let StoreError::Sqlite(error) = self else {
            return false;
        };
        error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
    }
}

/// A stored run that does not replay to what is recorded of it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("run {id} is damaged: {reason}")]
pub(crate) struct Damaged {
    pub id: i64,
    pub reason: String,
}

impl Store {
    /// The store at `path`. Nothing is read or created yet.
    pub fn at(path: impl Into<PathBuf>) -> Store {
        Store {
            path: path.into(),
            pinned: false,
            cancel: Cancel::new(),
        }
    }

    /// Stops waiting for another process's lock once `cancel` is raised.
    pub fn cancel_on(self, cancel: Cancel) -> Store {
        Store { cancel, ..self }
    }

    /// Follows the symbolic links in the path now, and refuses any that appear there later.
    #[cfg(all(unix, feature = "workbench"))]
    pub fn pin(self) -> Store {
        let whole = std::path::absolute(&self.path).unwrap_or(self.path);
        let resolve = |existing: &Path| {
            let mut path = existing.canonicalize().ok()?;
            path.extend(whole.strip_prefix(existing).ok()?);
            Some(path)
        };
        let resolved = whole.ancestors().find_map(resolve);
        Store {
            path: resolved.unwrap_or(whole),
            pinned: true,
            ..self
        }
    }

    /// The store in the user's data folder, if there is such a folder.
    pub fn of_user() -> Option<Store> {
        Some(Store::at(dirs::data_dir()?.join("promet").join("mines.db")))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Creates the store if need be. Call it before a game, to learn of a fault in time.
    pub fn prepare(&self) -> Result<(), StoreError> {
        self.write(|_| Ok(()))
    }

    /// Stores `run` and sets its `id`. On return, the run is on disk.
    pub fn add(&self, run: &mut Run) -> Result<(), StoreError> {
        let id = self.write(|transaction| rows::insert(transaction, run))?;
        run.id = Some(id);
        Ok(())
    }

    /// The runs that `filter` allows, in the order in which they were stored. It creates nothing.
    pub fn runs(&self, filter: &Filter) -> Result<Vec<Result<Run, Damaged>>, StoreError> {
        let newest_first = self.read(|transaction| rows::select(transaction, filter))?;
        let runs = newest_first.into_iter().rev();
        Ok(runs.map(|run| rows::recheck_bound(run?)).collect())
    }

    /// The result of `work`, or the default if there is no table to read yet.
    fn read<T: Default>(
        &self,
        work: impl Fn(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.in_turn(|| {
            if !self.exists()? {
                return Ok(T::default());
            }
            let mut connection = self.connect(OpenFlags::empty())?;
            let transaction = connection.transaction()?;
            match identity::identify(&transaction)? {
                Identity::Empty => Ok(T::default()),
                Identity::Restored | Identity::Ours => Ok(work(&transaction)?),
            }
        })
    }

    fn write<T>(
        &self,
        work: impl Fn(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.in_turn(|| {
            if !self.exists()?
                && let Some(folder) = self.path.parent()
            {
                fs::create_dir_all(folder)?;
            }
            let mut connection = self.connect(OpenFlags::SQLITE_OPEN_CREATE)?;
            // A transaction that asks for the write lock only later fails instead of waiting.
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            identity::adopt(&transaction, identity::identify(&transaction)?)?;
            transaction.set_db_config(NO_CHECKPOINT, false)?;
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(result)
        })
    }

    /// Repeats `attempt` while another process holds the lock. SQLite's own waiting cannot be
    /// cancelled.
    fn in_turn<T>(&self, attempt: impl Fn() -> Result<T, StoreError>) -> Result<T, StoreError> {
        if self.pinned && self.path.ancestors().any(Path::is_symlink) {
            return Err(StoreError::Linked);
        }
        let start = Instant::now();
        loop {
            let result = attempt();
            let is_locked = result.as_ref().is_err_and(StoreError::is_locked);
            if !is_locked || start.elapsed() >= PATIENCE || self.cancel.is_cancelled() {
                return result;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// It refuses what SQLite would block on or overwrite: a pipe or a device, and a file of one
    /// byte, which it takes for an empty one.
    fn exists(&self) -> Result<bool, StoreError> {
        match fs::metadata(&self.path) {
            Ok(file) if file.is_file() && file.len() != 1 => Ok(true),
            Ok(_) => Err(StoreError::Foreign),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    fn connect(&self, flags: OpenFlags) -> Result<Connection, StoreError> {
        // An absolute path cannot be taken for `:memory:` or a `file:` address.
        let path = std::path::absolute(&self.path)?;
        let connection =
            Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(ATTEMPT)?;
        // Closing would fold a write-ahead log that is already there into a file that may not be
        // ours.
        let log = connection.path().map(|path| format!("{path}-wal"));
        let has_log = log.is_some_and(|log| Path::new(&log).exists());
        connection.set_db_config(NO_CHECKPOINT, has_log)?;
        Ok(connection)
    }
}

//! Reading a text file, and saving it whole or not at all.

use super::replacement::Replacement;
use super::spelling::{self, Spelling};
use super::{Folder, FolderEntry, InnerPath};
use crate::workbench::refusal::Refusal;
use cap_std::fs::{Metadata, OpenOptions, OpenOptionsExt, PermissionsExt};
use hyper::StatusCode;
use rustix::fs::{Access, AtFlags, OFlags, accessat};
use rustix::io::Errno;
use serde::Serialize;
use std::hash::BuildHasher;
use std::io::{self, Read};
use std::sync::PoisonError;

pub(in crate::workbench) const LARGEST_FILE: usize = 4 << 20;
const OWNER_MAY_WRITE: u32 = 0o200;

#[derive(Serialize)]
pub(in crate::workbench) struct FileText {
    pub text: String,
    #[serde(flatten)]
    pub state: FileState,
}

#[derive(Serialize)]
pub(in crate::workbench) struct FileState {
    version: String,
    spelling: Spelling,
    writable: bool,
}

#[derive(Serialize)]
pub(in crate::workbench) struct Saved {
    entry: FolderEntry,
    version: String,
    /// Whether the file had to become UTF-8.
    converted: bool,
}

impl Folder {
    pub(in crate::workbench) fn read(&self, place: &InnerPath) -> Result<FileText, Refusal> {
        let (bytes, metadata) = self.bytes(place)?;
        let (text, spelling) = spelling::decode(&bytes).ok_or_else(|| {
            Refusal::invalid(format!(
                "{place} is not a text file. A spreadsheet must be saved as CSV, \
                 and UTF-16 with its byte-order mark"
            ))
        })?;
        let state = FileState {
            version: self.version(&bytes),
            spelling,
            writable: self.is_writable(place, &metadata)?,
        };
        Ok(FileText { text, state })
    }

    /// Writes a file that must not exist yet.
    pub(in crate::workbench) fn save_new(
        &self,
        place: &InnerPath,
        text: &str,
        spelling: Spelling,
    ) -> Result<Saved, Refusal> {
        let (parent, name) = self.parent(place)?;
        let bytes = spelling.encode(text).map_err(Refusal::unspellable)?;
        check_size(place, &bytes)?;
        Replacement::write(&parent, &bytes, None)
            .map_err(|error| unwritten(place, error))?
            .create(name)
            .map_err(|error| place.refusal(error))?;
        self.saved(place, &bytes, false)
    }

    /// Replaces a file that must still be at `version`. A `spelling` that cannot hold the text is
    /// refused. Without one, the file keeps its own if it can, and otherwise becomes UTF-8.
    pub(in crate::workbench) fn save(
        &self,
        place: &InnerPath,
        text: &str,
        version: &str,
        spelling: Option<Spelling>,
    ) -> Result<Saved, Refusal> {
        let _turn = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let (old, metadata) = self.unchanged(place, version)?;
        if !self.is_writable(place, &metadata)? {
            return Err(Refusal::forbidden(format!("{place} is read-only")));
        }
        let own = || spelling::decode(&old).unwrap_or_default().1;
        let (bytes, converted) = match spelling.unwrap_or_else(own).encode(text) {
            Ok(bytes) => (bytes, false),
            Err(reason) if spelling.is_some() => return Err(Refusal::unspellable(reason)),
            Err(_) => (own().encode_as_utf8(text), !own().is_ascii()),
        };
        check_size(place, &bytes)?;

        let failed = |error| place.refusal(error);
        let target = place.resolved(&self.root).map_err(failed)?;
        let (parent, name) = self.parent(&target)?;
        let replacement = Replacement::write(&parent, &bytes, Some(&metadata))
            .map_err(|error| unwritten(&target, error))?;
        // Writing to disk takes a while, in which another program may have saved.
        self.unchanged(place, version)?;
        replacement.replace(name).map_err(failed)?;
        self.saved(place, &bytes, converted)
    }

    fn saved(&self, place: &InnerPath, bytes: &[u8], converted: bool) -> Result<Saved, Refusal> {
        Ok(Saved {
            entry: self.entry(place)?,
            version: self.version(bytes),
            converted,
        })
    }

    /// A rename would replace even a file that its owner has protected, or that is someone else's.
    fn is_writable(&self, place: &InnerPath, metadata: &Metadata) -> Result<bool, Refusal> {
        let target = place.resolved(&self.root);
        let target = target.map_err(|error| place.refusal(error))?;
        let access = accessat(
            &self.root,
            target.path(),
            Access::WRITE_OK,
            AtFlags::empty(),
        );
        let is_denied = matches!(access, Err(Errno::ACCESS | Errno::PERM | Errno::ROFS));
        Ok(!is_denied && metadata.permissions().mode() & OWNER_MAY_WRITE != 0)
    }

    fn unchanged(&self, place: &InnerPath, version: &str) -> Result<(Vec<u8>, Metadata), Refusal> {
        let what = match self.bytes(place) {
            Ok(found) if self.version(&found.0) == version => return Ok(found),
            Ok(_) => "has changed on disk",
            Err(refusal) if refusal.status == StatusCode::NOT_FOUND => "has been moved or deleted",
            Err(refusal) => return Err(refusal),
        };
        Err(Refusal::conflict(format!(
            "{place} {what} since it was opened, so nothing was saved"
        )))
    }

    fn bytes(&self, place: &InnerPath) -> Result<(Vec<u8>, Metadata), Refusal> {
        let failed = |error| place.refusal(error);
        // Merely opening a pipe or a device has effects.
        check_regular(place, &self.root.metadata(place.path()).map_err(failed)?)?;
        // These flags are for one that is swapped in meanwhile.
        let flags = OFlags::NONBLOCK | OFlags::NOCTTY;
        let mut options = OpenOptions::new();
        options.read(true).custom_flags(flags.bits() as i32);
        let file = self
            .root
            .open_with(place.path(), &options)
            .map_err(failed)?;
        let metadata = file.metadata().map_err(failed)?;
        check_regular(place, &metadata)?;

        let mut bytes = Vec::new();
        let mut limited = file.take(LARGEST_FILE as u64 + 1);
        limited.read_to_end(&mut bytes).map_err(failed)?;
        check_size(place, &bytes)?;
        Ok((bytes, metadata))
    }

    fn version(&self, bytes: &[u8]) -> String {
        format!("{:016x}", self.versions.hash_one(bytes))
    }
}

/// A save makes a new file, so it needs the folder's permission even where it has the file's.
fn unwritten(place: &InnerPath, error: io::Error) -> Refusal {
    if error.kind() == io::ErrorKind::PermissionDenied {
        return Refusal::forbidden(format!("the folder of {place} is read-only"));
    }
    place.refusal(error)
}

fn check_regular(place: &InnerPath, metadata: &Metadata) -> Result<(), Refusal> {
    if metadata.is_file() {
        return Ok(());
    }
    Err(Refusal::invalid(format!("{place} is not a regular file")))
}

fn check_size(place: &InnerPath, bytes: &[u8]) -> Result<(), Refusal> {
    if bytes.len() <= LARGEST_FILE {
        return Ok(());
    }
    Err(Refusal::too_large(format!(
        "{place} is over the workbench's limit of {} MiB",
        LARGEST_FILE >> 20
    )))
}

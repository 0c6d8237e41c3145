//! The served folder. Every access goes through cap-std's handle on it, which no path or link
//! can leave.

mod delete;
mod place;
mod rename;
mod replacement;
mod spelling;
mod text;

pub(super) use place::InnerPath;
pub(super) use spelling::Spelling;
pub(super) use text::{FileState, LARGEST_FILE};

use super::refusal::Refusal;
use cap_std::fs::{Dir, Metadata, OpenOptions, Permissions, PermissionsExt};
use serde::Serialize;
use std::ffi::OsStr;
use std::hash::RandomState;
use std::io;
use std::path::Path;
use std::sync::Mutex;

const MOST_ENTRIES: usize = 5000;
const ACCESS_BITS: u32 = 0o777;

pub(crate) struct Folder {
    root: Dir,
    name: String,
    /// Turns a file's content into its version.
    versions: RandomState,
    /// Held from a save's look at the version until its rename.
    saving: Mutex<()>,
}

#[derive(Serialize)]
pub(super) struct Listing {
    entries: Vec<FolderEntry>,
    /// How many more there are.
    omitted: usize,
}

#[derive(Serialize)]
pub(super) struct FolderEntry {
    path: String,
    name: String,
    /// For a link that can be followed, the kind of its target.
    kind: Kind,
    link: bool,
    size: u64,
    mode: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Folder,
    File,
    Other,
}

impl Kind {
    fn of(metadata: &Metadata) -> Kind {
        match metadata {
            _ if metadata.is_dir() => Kind::Folder,
            _ if metadata.is_file() => Kind::File,
            _ => Kind::Other,
        }
    }
}

impl Folder {
    pub fn open(path: &Path) -> io::Result<Folder> {
        let root = Dir::open_ambient_dir(path, cap_std::ambient_authority())?;
        let path = path.canonicalize()?;
        let name = place::shown(path.file_name().unwrap_or(path.as_os_str()));
        Ok(Folder {
            root,
            name,
            versions: RandomState::new(),
            saving: Mutex::new(()),
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn list(&self, folder: &InnerPath) -> Result<Listing, Refusal> {
        let failed = |error| folder.refusal(error);
        let mut names = Vec::new();
        for entry in self.root.read_dir(folder.path()).map_err(failed)? {
            names.push(entry.map_err(failed)?.file_name());
        }
        names.sort_unstable();
        let mut entries = Vec::new();
        for name in names.iter().take(MOST_ENTRIES) {
            match self.entry(&folder.join(name)) {
                Err(gone) if gone.status == hyper::StatusCode::NOT_FOUND => {}
                entry => entries.push(entry?),
            }
        }
        Ok(Listing {
            entries,
            omitted: names.len().saturating_sub(MOST_ENTRIES),
        })
    }

    pub(super) fn entry(&self, place: &InnerPath) -> Result<FolderEntry, Refusal> {
        let own = self
            .root
            .symlink_metadata(place.path())
            .map_err(|error| place.refusal(error))?;
        let link = own.is_symlink();
        let target = if link {
            self.root.metadata(place.path()).unwrap_or(own)
        } else {
            own
        };
        let (_, name) = place.split()?;
        Ok(FolderEntry {
            path: place.key(),
            name: place::shown(name),
            kind: Kind::of(&target),
            link,
            size: target.len(),
            mode: target.permissions().mode() & ACCESS_BITS,
        })
    }

    pub(super) fn create(
        &self,
        place: &InnerPath,
        is_folder: bool,
    ) -> Result<FolderEntry, Refusal> {
        let created = if is_folder {
            self.root.create_dir(place.path())
        } else {
            let mut options = OpenOptions::new();
            options.write(true).create_new(true);
            self.root.open_with(place.path(), &options).map(drop)
        };
        created.map_err(|error| place.refusal(error))?;
        self.entry(place)
    }

    pub(super) fn rename(&self, place: &InnerPath, name: &str) -> Result<FolderEntry, Refusal> {
        let (parent, old) = self.parent(place)?;
        let target = place.split()?.0.child(name)?;
        match rename::without_replacing(&parent, old, name.as_ref()) {
            Ok(()) => self.entry(&target),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                Err(target.refusal(error))
            }
            Err(error) => Err(place.refusal(error)),
        }
    }

    /// Sets who may read, write and execute. The set-id and sticky bits stay as they are.
    pub(super) fn set_mode(&self, place: &InnerPath, mode: u32) -> Result<FolderEntry, Refusal> {
        let (parent, name) = self.parent(place)?;
        let own = parent
            .symlink_metadata(name)
            .map_err(|error| place.refusal(error))?;
        if mode > ACCESS_BITS {
            return Err(Refusal::invalid(
                "only read, write and execute permissions can be set",
            ));
        }
        if Kind::of(&own) == Kind::Other {
            return Err(Refusal::invalid(format!(
                "{place} is a link or a special file, so its permissions stay"
            )));
        }
        let permissions = Permissions::from_mode(own.permissions().mode() & 0o7000 | mode);
        parent
            .set_permissions(name, permissions)
            .map_err(|error| place.refusal(error))?;
        self.entry(place)
    }

    fn parent<'a>(&self, place: &'a InnerPath) -> Result<(Dir, &'a OsStr), Refusal> {
        let (parent, name) = place.split()?;
        let opened = self.root.open_dir(parent.path());
        Ok((opened.map_err(|error| parent.refusal(error))?, name))
    }
}

//! Where something lies in the folder.

use crate::workbench::refusal::Refusal;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
use serde::Deserialize;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Component, Path, PathBuf};
use std::{fmt, io};

const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

/// A relative path without `..`; the empty one is the folder itself. A page holds it as its
/// [`InnerPath::key`], since a name need not be UTF-8.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(in crate::workbench) struct InnerPath(PathBuf);

impl TryFrom<String> for InnerPath {
    type Error = &'static str;

    fn try_from(key: String) -> Result<InnerPath, Self::Error> {
        let path = PathBuf::from(OsString::from_vec(percent_decode_str(&key).collect()));
        let is_plain = path
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        // Collecting drops a final `/` or `/.`, through which a link would be followed.
        if is_plain {
            Ok(InnerPath(path.components().collect()))
        } else {
            Err("the path leads outside the served folder")
        }
    }
}

impl InnerPath {
    pub fn key(&self) -> String {
        percent_encode(self.0.as_os_str().as_bytes(), ESCAPED).to_string()
    }

    /// The entry of this folder with a name that the user typed.
    pub fn child(&self, name: &str) -> Result<InnerPath, Refusal> {
        if name.trim().is_empty()
            || name == "."
            || name == ".."
            || name.contains(|c: char| c == '/' || c.is_control())
        {
            return Err(Refusal::invalid(
                "a name cannot be empty, `.` or `..`, or hold a slash or a control character",
            ));
        }
        Ok(self.join(name.as_ref()))
    }

    pub(super) fn join(&self, name: &OsStr) -> InnerPath {
        InnerPath(self.0.join(name))
    }

    /// Its parent and its name.
    pub(super) fn split(&self) -> Result<(InnerPath, &OsStr), Refusal> {
        let parts = self.0.parent().zip(self.0.file_name());
        let (parent, name) = parts
            .ok_or_else(|| Refusal::forbidden("the served folder itself cannot be changed"))?;
        Ok((InnerPath(parent.into()), name))
    }

    pub(super) fn path(&self) -> &Path {
        if self.0.as_os_str().is_empty() {
            Path::new(".")
        } else {
            &self.0
        }
    }

    /// The same file, by a path without symbolic links.
    pub(super) fn resolved(&self, root: &cap_std::fs::Dir) -> io::Result<InnerPath> {
        root.canonicalize(self.path()).map(InnerPath)
    }

    /// Words an error from the system about this place.
    pub(super) fn refusal(&self, error: io::Error) -> Refusal {
        match error.kind() {
            // This is how cap-std, rather than the system, refuses.
            io::ErrorKind::PermissionDenied if error.raw_os_error().is_none() => {
                Refusal::forbidden(format!(
                    "{self} goes through a link that is absolute or leads outside the served folder"
                ))
            }
            io::ErrorKind::PermissionDenied => {
                Refusal::forbidden(format!("permission is denied for {self}"))
            }
            io::ErrorKind::NotFound => Refusal::missing(format!("{self} does not exist")),
            io::ErrorKind::AlreadyExists => Refusal::conflict(format!("{self} already exists")),
            _ => Refusal::invalid(format!("{self}: {error}")),
        }
    }
}

impl fmt::Display for InnerPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", shown(self.path().as_os_str()))
    }
}

/// A name without the characters that would hide or reorder part of it.
pub(super) fn shown(name: &OsStr) -> String {
    crate::trusted::text::printable(&name.to_string_lossy())
}

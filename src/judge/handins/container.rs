//! A folder or a zip, as a list of paths whose content is read only when it is wanted.

use super::platform::MOODLE_MARK;
use crate::trusted::text::without_bom;
use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use zip::ZipArchive;

/// A file or folder in a container.
#[derive(Clone)]
pub(super) struct ListedPath {
    /// The names on its path. There is at least one, and none is hidden.
    pub parts: Vec<String>,
    pub place: Whereabouts,
}

#[derive(Clone)]
pub(super) enum Whereabouts {
    Folder,
    Disk(PathBuf),
    /// An index in the zip.
    Zip(usize),
    /// Why it cannot be read.
    Lost(String),
}

/// A file's bytes, and whether it is marked executable.
pub(super) type FileContent = (Vec<u8>, bool);

/// The zip, if it is one.
pub(super) struct Container(Option<Mutex<ZipArchive<BufReader<File>>>>);

impl Container {
    /// Lists the folder or zip at `path`, but for what lies at the canonical paths `skipped`.
    pub fn open(path: &Path, skipped: &[PathBuf]) -> io::Result<(Container, Vec<ListedPath>)> {
        if path.is_dir() {
            return Ok((Container(None), list_folder(path, skipped)?));
        }
        let file = BufReader::new(File::open(path)?);
        let archive = ZipArchive::new(file).map_err(|error| {
            io::Error::other(format!("it is neither a folder nor a whole zip ({error})"))
        })?;
        let items = list_zip(&archive)?;
        Ok((Container(Some(Mutex::new(archive))), items))
    }

    /// One file on its own.
    pub fn of_file(path: &Path) -> (Container, Vec<ListedPath>) {
        let item = ListedPath {
            parts: vec![name_of(path)],
            place: Whereabouts::Disk(path.into()),
        };
        (Container(None), vec![item])
    }

    pub fn is_zip(&self) -> bool {
        self.0.is_some()
    }

    /// Reads no more than one byte past `most`.
    pub fn read(&self, place: &Whereabouts, most: u64) -> io::Result<FileContent> {
        match (place, &self.0) {
            (Whereabouts::Disk(path), _) => {
                let file = File::open(path)?;
                let is_executable = is_executable(&file.metadata()?);
                Ok((read_bounded(file, most)?, is_executable))
            }
            (Whereabouts::Zip(index), Some(archive)) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                read_zipped(&mut archive, *index, most)
            }
            (Whereabouts::Lost(reason), _) => Err(io::Error::other(reason.clone())),
            _ => Err(io::ErrorKind::IsADirectory.into()),
        }
    }
}

/// Text as people save it: UTF-16 with a byte-order mark, or else UTF-8 in which any other byte is
/// Windows's Latin-1. A file that two editors have saved may hold both of those.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed || encoding != encoding_rs::UTF_8 {
        return text;
    }
    let bytes = without_bom(bytes);
    let latin = |bytes| {
        encoding_rs::WINDOWS_1252
            .decode_without_bom_handling(bytes)
            .0
    };
    let parts = bytes.utf8_chunks();
    let parts = parts.flat_map(|part| [part.valid().into(), latin(part.invalid())]);
    Cow::Owned(parts.collect())
}

/// What editors, archivers and version control keep for themselves.
fn is_hidden(name: &str) -> bool {
    // A student with only one name may be enrolled with a dot for the other.
    let is_students = name.starts_with(". ") && name.contains(MOODLE_MARK);
    (name.starts_with('.') && !is_students) || ["__MACOSX", "__pycache__"].contains(&name)
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    decode(name.as_encoded_bytes()).into_owned()
}

#[cfg(unix)]
fn is_executable(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o111 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    false
}

fn read_bounded(file: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(most + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?;
    entries.map(|entry| Ok(entry?.path())).collect()
}

/// A link is followed only at the top, where the instructor made it.
fn list_folder(root: &Path, skipped: &[PathBuf]) -> io::Result<Vec<ListedPath>> {
    let top = children(root)?.into_iter();
    let mut pending: Vec<(PathBuf, Vec<String>)> = top.map(|path| (path, Vec::new())).collect();
    let mut items = Vec::new();
    while let Some((path, mut parts)) = pending.pop() {
        let is_top = parts.is_empty();
        let name = name_of(&path);
        let is_skipped = || {
            path.canonicalize()
                .is_ok_and(|real| skipped.contains(&real))
        };
        if is_hidden(&name) || is_skipped() {
            continue;
        }
        parts.push(name);
        let metadata = if is_top {
            path.metadata()
        } else {
            path.symlink_metadata()
        };
        let place = match metadata {
            Ok(metadata) if metadata.is_file() => Whereabouts::Disk(path),
            Ok(metadata) if metadata.is_dir() => match children(&path) {
                Ok(below) => {
                    pending.extend(below.into_iter().map(|child| (child, parts.clone())));
                    Whereabouts::Folder
                }
                Err(error) => Whereabouts::Lost(error.to_string()),
            },
            Ok(_) => continue,
            Err(error) => Whereabouts::Lost(error.to_string()),
        };
        items.push(ListedPath { parts, place });
    }
    items.sort_by(|one, other| one.parts.cmp(&other.parts));
    Ok(items)
}

/// Links are left out, and a path that climbs with `..` is listed as lost.
pub(super) fn list_zip<R: Read + Seek>(archive: &ZipArchive<R>) -> io::Result<Vec<ListedPath>> {
    let mut items = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        // macOS writes UTF-8 without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => entry.name()?,
        };
        // Some of Windows's tools write backslashes.
        let steps: Vec<&str> = name.split(['/', '\\']).collect();
        let names = steps.iter().filter(|step| !["", ".", ".."].contains(step));
        let parts: Vec<String> = names.map(|name| name.replace('\0', "")).collect();
        let is_unfit = |part: &String| part.is_empty() || is_hidden(part);
        if parts.is_empty() || parts.iter().any(is_unfit) || entry.is_symlink() {
            continue;
        }
        let place = if steps.contains(&"..") {
            Whereabouts::Lost("its path leads out of its folder".into())
        } else if steps.last() == Some(&"") {
            Whereabouts::Folder
        } else {
            Whereabouts::Zip(index)
        };
        items.push(ListedPath { parts, place });
    }
    items.sort_by(|one, other| one.parts.cmp(&other.parts));
    Ok(items)
}

/// Reads no more than one byte past `most`, whatever size the zip declares.
pub(super) fn read_zipped<R: Read + Seek>(
    archive: &mut ZipArchive<R>,
    index: usize,
    most: u64,
) -> io::Result<FileContent> {
    let file = archive.by_index(index)?;
    let is_executable = file.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
    Ok((read_bounded(file, most)?, is_executable))
}

//! Many files for one folder, of which none appears until all are known.

use super::{check_writable, stream_unsynced};
use atomic_write_file::AtomicWriteFile;
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// The contents wait end to end in one scratch file, so they take neither memory nor descriptors.
/// A batch that is dropped leaves nothing, not even its folder.
pub(crate) struct Batch {
    folder: PathBuf,
    spool: AtomicWriteFile,
    lengths: Vec<(PathBuf, u64)>,
    /// The first failure to write the spool.
    failure: Option<io::Error>,
}

impl Batch {
    /// An empty batch for `folder`, which need not exist yet.
    pub fn new(folder: &Path) -> io::Result<Batch> {
        // The system's folder for temporary files may be small, or held in memory.
        let nearest = folder.ancestors().find(|ancestor| ancestor.exists());
        let spool = nearest.unwrap_or(Path::new(".")).join("promet-spool");
        Ok(Batch {
            folder: folder.to_owned(),
            spool: AtomicWriteFile::options().read(true).open(spool)?,
            lengths: Vec::new(),
            failure: None,
        })
    }

    /// A failure is kept for [`Batch::publish`] to report.
    pub fn add(&mut self, name: &str, content: &[u8]) {
        if self.failure.is_none() {
            self.failure = self.spool.write_all(content).err();
        }
        let path = self.folder.join(name);
        self.lengths.push((path, content.len() as u64));
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.lengths.iter().map(|(path, _)| path.as_path())
    }

    /// The names, in order, of the folder's other files that end like one of the batch's, or in one
    /// of `extensions`.
    pub fn leftovers(&self, extensions: &[&str]) -> Vec<OsString> {
        let own: BTreeSet<&Path> = self.paths().collect();
        let mut kinds: BTreeSet<&OsStr> = self.paths().filter_map(Path::extension).collect();
        kinds.extend(extensions.iter().map(OsStr::new));
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let path = entry.path();
            let is_alike = path.extension().is_some_and(|end| kinds.contains(end));
            if is_alike && !own.contains(path.as_path()) {
                names.push(entry.file_name());
            }
        }
        names.sort();
        names
    }

    /// Writes the files, once all have been found writable. An error comes with the path at fault.
    pub fn publish(mut self) -> Result<(), (PathBuf, io::Error)> {
        self.prepare()
            .map_err(|error| (self.folder.clone(), error))?;
        for path in self.paths().filter(|path| path.exists()) {
            check_writable(path).map_err(|error| (path.to_owned(), error))?;
        }
        for (path, length) in self.lengths {
            let mut content = Read::by_ref(&mut self.spool).take(length);
            let written = stream_unsynced(&path, |out| io::copy(&mut content, out).map(drop));
            written.map_err(|error| (path, error))?;
        }
        Ok(())
    }

    fn prepare(&mut self) -> io::Result<()> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        self.spool.rewind()?;
        fs::create_dir_all(&self.folder)
    }
}

//! `--export`: checked refutations as files, for an outside checker.

use super::{Failure, streams};
use crate::files::Batch;
use crate::trusted::certificate::Refutation;
use crate::trusted::text::{counted, printable};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// How many of the files left over are named.
const NAMED: usize = 6;

/// The refutations of an audit that may yet fail. Nothing is written until [`Export::finish`].
pub(super) struct Export {
    folder: PathBuf,
    files: Batch,
}

impl Export {
    /// An export into `folder`, if one is asked for.
    pub fn start(folder: Option<&Path>) -> Result<Option<Export>, Failure> {
        let Some(folder) = folder else {
            return Ok(None);
        };
        Ok(Some(Export {
            folder: folder.to_owned(),
            files: Batch::new(folder).map_err(|error| Failure::writing(folder, error))?,
        }))
    }

    /// Adds NAME.cnf and NAME.lrat.
    pub fn add(&mut self, name: &str, refutation: &Refutation) {
        let Refutation { dimacs, lrat } = refutation;
        self.add_file(&format!("{name}.cnf"), dimacs);
        self.add_file(&format!("{name}.lrat"), lrat.as_bytes());
    }

    pub fn add_file(&mut self, name: &str, content: &[u8]) {
        self.files.add(name, content);
    }

    /// Writes all the files, or none if that would replace one of `inputs`.
    pub fn finish(self, inputs: &[&Path]) -> Result<(), Failure> {
        for path in self.files.paths() {
            streams::protect(inputs, path)?;
        }
        let is_empty = self.files.paths().next().is_none();
        let leftovers = self.files.leftovers(&["cnf", "lrat"]);
        let published = self.files.publish();
        published.map_err(|(path, error)| Failure::writing(&path, error))?;
        if is_empty {
            streams::note(
                "note: nothing to export, as the certificate holds no LRAT; \
                 for a maze, `prove --lrat` writes it wherever it can",
            );
        }
        note_leftovers(&self.folder, &leftovers);
        Ok(())
    }
}

/// A checker that is run on the whole folder would take older files for part of this export.
fn note_leftovers(folder: &Path, names: &[OsString]) {
    if names.is_empty() {
        return;
    }
    let shown = |name: &OsString| printable(&name.to_string_lossy());
    let mut left: Vec<String> = names.iter().map(shown).collect();
    let files = counted(left.len(), "file");
    if left.len() > NAMED {
        left.truncate(NAMED);
        left.push("...".into());
    }
    streams::note(format_args!(
        "{} also holds {files} not from this export: {}",
        printable(&folder.to_string_lossy()),
        left.join(", ")
    ));
}

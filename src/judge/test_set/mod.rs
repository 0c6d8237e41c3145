//! Reads a test set's folder and rechecks its cases. It needs no solver.

mod case;
mod folder;
mod guarantee;
pub(super) mod manifest;
mod recheck;

pub(crate) use case::StoredCase;
pub(crate) use guarantee::guarantee;

use super::checksum::digest;
use crate::course::Course;
use crate::trusted::text::printable;
use crate::verified::VerifiedError;
use crate::{AuditError, SyntaxError};
use case::OnlineJudge;
use manifest::COURSE;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) const MANIFEST: &str = "manifest.json";

#[derive(Debug, thiserror::Error)]
pub(crate) enum SetError {
    #[error("cannot read {}: {}", shown(.0), .1)]
    Io(PathBuf, io::Error),
    #[error("{}: {}", shown(.0), .1)]
    Unusable(PathBuf, String),
    #[error("{}:{}", shown(.0), .1)]
    Course(PathBuf, SyntaxError),
    /// The folder is a test set, but not a whole and proved one.
    #[error("rejected: {}: {}", shown(.0), .1)]
    Rejected(PathBuf, String),
    /// The script and the certificate, and why the audit failed.
    #[error("{2}")]
    Audit(PathBuf, PathBuf, AuditError),
    /// The certificate, and why the verified checker did not confirm it.
    #[error("{1}")]
    Verified(PathBuf, VerifiedError),
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub(crate) struct TestSet {
    pub course: Course,
    /// Those that the manifest lists, and then any other that a judge would run. None is checked
    /// yet.
    pub cases: Vec<StoredCase>,
    /// What is wrong with the folder apart from its cases.
    pub faults: Vec<SetError>,
    /// What an audit of it does not vouch for.
    pub notes: Vec<String>,
    /// Those that it is laid out for, or else `None`, which is promet.
    judges: Vec<Option<OnlineJudge>>,
}

impl TestSet {
    pub fn read(folder: &Path) -> Result<TestSet, SetError> {
        let mut unclaimed = folder::files(folder)?;
        let manifest = manifest::read(folder)?;
        let mut set = TestSet {
            course: manifest::course(folder, manifest.as_ref())?,
            cases: Vec::new(),
            faults: Vec::new(),
            notes: Vec::new(),
            judges: Vec::new(),
        };
        if let Some(manifest) = &manifest {
            set.cases = manifest::cases(folder, manifest)?;
            set.check_files(folder, manifest)?;
        }
        for case in &set.cases {
            unclaimed.remove(&case.input);
        }
        for path in &unclaimed {
            set.cases.extend(folder::case_at(folder, path));
        }
        if set.cases.is_empty() {
            let reason = "it holds no test case; `promet oracle` writes some";
            return Err(SetError::Unusable(folder.into(), reason.into()));
        }
        for path in set.cases.iter().flat_map(StoredCase::paths) {
            unclaimed.remove(path);
        }
        for path in unclaimed {
            if folder::is_part_of_a_case(&path) {
                let reason = "it belongs to no case; is an input missing?";
                set.faults.push(SetError::Rejected(path, reason.into()));
            } else if path.extension() == Some("toml".as_ref()) && path != folder.join(COURSE) {
                let note = format!("{} is not read; a set's course is {COURSE}", shown(&path));
                set.notes.push(note);
            }
        }
        set.find_judges(folder);
        set.note_unpinned(folder, manifest.is_some());
        Ok(set)
    }

    fn find_judges(&mut self, folder: &Path) {
        let judges = folder::judges(folder, &self.cases);
        self.judges = judges.into_iter().map(Some).collect();
        if self.judges.is_empty() {
            self.judges.push(None);
        }
        let is_ignored = |case: &&StoredCase| self.judges != [case.judge];
        if let Some(case) = self.cases.iter().find(is_ignored) {
            self.notes.push(format!(
                "the folder is laid out for an online judge that does not run all of its cases; \
                 one such as {} counts only for the judge that runs it",
                shown(&case.input)
            ));
        }
    }

    fn note_unpinned(&mut self, folder: &Path, has_manifest: bool) {
        let unpinned = self.cases.iter().filter(|case| case.checksum.is_none());
        let names: Vec<&str> = unpinned.map(|case| case.name.as_str()).collect();
        if !has_manifest {
            self.notes.push(format!(
                "{} has no {MANIFEST}, so a case that has been lost or replaced cannot be noticed",
                shown(folder)
            ));
        } else if !names.is_empty() {
            let names = names.join(", ");
            self.notes
                .push(format!("{MANIFEST} has no checksum for {names}"));
        }
    }

    /// An edit is no fault, since marks, rights and limits are there to be set.
    fn check_files(&mut self, folder: &Path, manifest: &Value) -> Result<(), SetError> {
        let reason = "`files` needs paths within the folder";
        let malformed = || SetError::Unusable(folder.join(MANIFEST), reason.into());
        if self.course.source.is_some() && !manifest::lists_course(manifest) {
            self.notes.push(format!(
                "{} has been added since promet wrote the set, and is followed",
                shown(&folder.join(COURSE))
            ));
        }
        for (path, recorded) in manifest["files"].as_object().ok_or_else(malformed)? {
            let path = manifest::within(folder, path).ok_or_else(malformed)?;
            match fs::read(&path) {
                Ok(content) if *recorded == digest(&content) => {}
                Ok(_) => {
                    let note = format!("{} has been edited since promet wrote it", shown(&path));
                    self.notes.push(note);
                }
                Err(error) => self.faults.push(unreadable(&path, error, false)),
            }
        }
        Ok(())
    }
}

fn unreadable(path: &Path, error: io::Error, is_awaited: bool) -> SetError {
    let reason = match error.kind() {
        io::ErrorKind::NotFound if is_awaited => "it is missing; has every shard finished?",
        io::ErrorKind::NotFound => "it is missing",
        _ => return SetError::Io(path.into(), error),
    };
    SetError::Rejected(path.into(), reason.into())
}

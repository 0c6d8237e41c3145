//! Reads a test set's manifest.

use super::folder::case_at;
use super::{MANIFEST, SetError, StoredCase, shown, unreadable};
use crate::course::Course;
use crate::trusted::text::{Words, without_bom};
use serde_json::Value;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

pub(in crate::judge) const FORMAT: &str = "promet-oracle";
pub(in crate::judge) const VERSION: u64 = 1;
/// Where a set has its course.
pub(in crate::judge) const COURSE: &str = "course.toml";
/// This file is in the folder from when a shard starts until every case is there.
pub(in crate::judge) const UNFINISHED: &str = ".shards-at-work";

/// The manifest in `folder`, if there is one.
pub(in crate::judge) fn read(folder: &Path) -> Result<Option<Value>, SetError> {
    let path = folder.join(MANIFEST);
    let text = match File::open(&path).and_then(|file| Words::new(file).rest()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| SetError::Io(path.clone(), error))?,
    };
    let reason = match serde_json::from_slice::<Value>(without_bom(&text)) {
        Err(error) => error.to_string(),
        Ok(manifest) if manifest["format"] != FORMAT => {
            "it is not the manifest of a promet test set".into()
        }
        Ok(manifest) if manifest["version"] == VERSION => return Ok(Some(manifest)),
        Ok(manifest) => format!(
            "it has format version {}, which needs a later release of promet",
            manifest["version"]
        ),
    };
    Err(SetError::Unusable(path, reason))
}

/// The course of the set in `folder`: its course file, whether or not `manifest` lists that.
pub(in crate::judge) fn course(
    folder: &Path,
    manifest: Option<&Value>,
) -> Result<Course, SetError> {
    let path = folder.join(COURSE);
    if path.symlink_metadata().is_err() && !manifest.is_some_and(lists_course) {
        return Ok(Course::default());
    }
    let content = fs::read(&path).map_err(|error| unreadable(&path, error, false))?;
    Course::read(&content).map_err(|error| SetError::Course(path, error))
}

pub(in crate::judge) fn lists_course(manifest: &Value) -> bool {
    manifest["files"].get(COURSE).is_some()
}

/// A manifest's `path` within `folder`, unless it points elsewhere.
pub(in crate::judge) fn within(folder: &Path, path: &str) -> Option<PathBuf> {
    let mut parts = Path::new(path).components();
    let stays = !path.is_empty() && parts.all(|part| matches!(part, Component::Normal(_)));
    stays.then(|| folder.join(path))
}

/// The cases of `manifest`. It gives their order and says which must be there, but it cannot make
/// an audit read other files than a judge would.
pub(in crate::judge) fn cases(
    folder: &Path,
    manifest: &Value,
) -> Result<Vec<StoredCase>, SetError> {
    let reason = "each case needs three paths within the folder";
    let malformed = || SetError::Unusable(folder.join(MANIFEST), reason.into());
    let is_sharded = folder.join(UNFINISHED).exists();
    let mut inputs = HashSet::new();
    let mut cases = Vec::new();
    for entry in manifest["cases"].as_array().ok_or_else(malformed)? {
        let path = |key: &str| within(folder, entry[key].as_str()?);
        let paths = ["input", "answer", "certificate"].map(path);
        let [Some(input), Some(answer), Some(certificate)] = paths else {
            return Err(malformed());
        };
        let reject = |what: String| {
            let reason = format!("it lists {}{what}", shown(&input));
            Err(SetError::Rejected(folder.join(MANIFEST), reason))
        };
        let Some(case) = case_at(folder, &input) else {
            return reject(", but no judge looks for a case there".into());
        };
        if case.answer != answer {
            let [listed, read] = [&answer, &case.answer].map(|path| shown(path));
            return reject(format!(
                " with the answers {listed}, but a judge reads {read}"
            ));
        }
        if !inputs.insert(input.clone()) {
            return reject(" twice".into());
        }
        cases.push(StoredCase {
            certificate,
            checksum: entry["checksum"].as_str().map(String::from),
            is_awaited: is_sharded,
            ..case
        });
    }
    Ok(cases)
}

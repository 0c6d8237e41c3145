//! Makes a folder ready for a test set without losing anyone's work.

use super::{OracleError, Shard};
use crate::course::Course;
use crate::files::FolderLock;
use crate::judge::checksum::digest;
use crate::judge::test_set::manifest::{self, COURSE, within};
use crate::judge::test_set::{MANIFEST, StoredCase};
use crate::trusted::text::printable;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

/// Creates `folder` and keeps other runs out of it. A shard that finds it taken waits until it is
/// shared, which is when the manifest is there to compare with its own.
pub(super) fn reserve(folder: &Path, is_shard: bool) -> Result<FolderLock, OracleError> {
    let failure = |error| OracleError::Write(folder.into(), error);
    fs::create_dir_all(folder).map_err(failure)?;
    let lock = FolderLock::open(folder).map_err(failure)?;
    if lock.try_exclusive().map_err(failure)? {
        return Ok(lock);
    }
    if is_shard {
        lock.share().map_err(failure)?;
        if folder.join(MANIFEST).exists() {
            return Ok(lock);
        }
    }
    let reason = "another promet is writing a test set there".into();
    Err(OracleError::Occupied(folder.into(), reason))
}

/// Succeeds if `folder` is new, empty, or holds a test set that may give way to `new`, whose files
/// it then removes. A shard removes nothing, since other shards may be at work.
pub(super) fn claim(folder: &Path, new: &Value, shard: Shard) -> Result<(), OracleError> {
    let refuse = |reason: String| OracleError::Occupied(folder.into(), reason);
    let old = match manifest::read(folder).map_err(|error| refuse(error.to_string()))? {
        Some(old) => old,
        None if is_empty(folder)? => return Ok(()),
        None => {
            let reason = "it is not empty, and is not a test set that promet wrote";
            return Err(refuse(reason.into()));
        }
    };
    if shard.is_partial() {
        check_same_run(&old, new).map_err(refuse)?;
    }
    // The course that the new set is written from may be the one in the folder.
    let is_as_new = |path: &str| {
        let content = new["files"]
            .get(path)
            .and_then(|_| fs::read(folder.join(path)).ok());
        content.is_some_and(|content| new["files"][path] == digest(&content))
    };
    check_unedited(folder, &old, shard, is_as_new).map_err(refuse)?;
    let ours: HashSet<&str> = listed(&old).collect();
    let is_taken = |path: &&str| {
        !ours.contains(path) && folder.join(path).symlink_metadata().is_ok() && !is_as_new(path)
    };
    // A course file would be taken for the new set's, even if that has none.
    if let Some(path) = listed(new).chain([COURSE]).find(is_taken) {
        return Err(refuse(format!("promet did not write its {path}")));
    }
    match shard.is_partial() {
        true => Ok(()),
        false => remove(folder, listed(&old).filter(|path| !is_as_new(path))),
    }
}

/// Where a file cannot be written without a name, a kill may have left a hidden manifest.
fn is_empty(folder: &Path) -> Result<bool, OracleError> {
    let entries = fs::read_dir(folder).map_err(|error| OracleError::Write(folder.into(), error))?;
    let hidden = format!(".{MANIFEST}");
    let mut names = entries.flatten().map(|entry| entry.file_name());
    Ok(names.all(|name| name.to_string_lossy().starts_with(&hidden)))
}

fn check_same_run(old: &Value, new: &Value) -> Result<(), String> {
    if old["release"] != new["release"] {
        return Err(format!(
            "it holds a test set of release {}, to which a shard of {} cannot add",
            printable(&old["release"].to_string()),
            new["release"]
        ));
    }
    if old != new {
        return Err(
            "it holds a test set with other settings, which a shard does not replace".into(),
        );
    }
    Ok(())
}

fn check_unedited(
    folder: &Path,
    old: &Value,
    shard: Shard,
    is_as_new: impl Fn(&str) -> bool,
) -> Result<(), String> {
    let refusal = |path: &str| format!("{} has been edited since promet wrote it", printable(path));
    // The course may have been deleted, or another shard may have yet to write it.
    let mut course = match manifest::lists_course(old) {
        true => manifest::course(folder, Some(old)).ok(),
        false => Some(Course::default()),
    };
    for (path, recorded) in old["files"].as_object().into_iter().flatten() {
        let content = within(folder, path).and_then(|path| fs::read(path).ok());
        if content.is_some_and(|content| *recorded != digest(&content)) {
            if !is_as_new(path) {
                return Err(refusal(path));
            }
            course = course.filter(|_| path != COURSE);
        }
    }
    let cases = manifest::cases(folder, old).map_err(|error| error.to_string())?;
    let ours: Vec<&StoredCase> = shard.of(&cases).collect();
    match ours
        .par_iter()
        .find_map_first(|case| edited(case, course.as_ref()))
    {
        Some(path) => Err(refusal(
            &path.strip_prefix(folder).unwrap_or(path).to_string_lossy(),
        )),
        None => Ok(()),
    }
}

/// The file of `case` that is no longer as promet wrote it. Answers have no checksum, since a shard
/// works out only its own, so they are held to the certificate.
fn edited<'a>(case: &'a StoredCase, course: Option<&Course>) -> Option<&'a Path> {
    if fs::read(&case.input).is_ok_and(|input| !case.is_listed_input(&input)) {
        return Some(&case.input);
    }
    let course = course.filter(|_| case.paths().iter().all(|path| path.exists()))?;
    let Ok(proved) = case.audit(course) else {
        return Some(&case.certificate);
    };
    let matched = case.match_bytes(course, &proved.transcript.answers);
    matched.is_err().then_some(&case.answer)
}

/// Every file that `manifest` says promet wrote, but itself.
fn listed(manifest: &Value) -> impl Iterator<Item = &str> {
    let cases = manifest["cases"].as_array().into_iter().flatten();
    let of_cases = cases.flat_map(|case| ["input", "answer", "certificate"].map(|key| &case[key]));
    let others = manifest["files"].as_object().into_iter().flatten();
    let others = others.map(|(path, _)| path.as_str());
    of_cases.filter_map(Value::as_str).chain(others)
}

fn remove<'a>(folder: &Path, paths: impl Iterator<Item = &'a str>) -> Result<(), OracleError> {
    for path in paths.filter_map(|path| within(folder, path)) {
        if let Err(error) = fs::remove_file(&path)
            && error.kind() != ErrorKind::NotFound
        {
            return Err(OracleError::Write(path, error));
        }
        // Only folders that are now empty go.
        for parent in path.ancestors().skip(1) {
            if parent == folder || fs::remove_dir(parent).is_err() {
                break;
            }
        }
    }
    Ok(())
}

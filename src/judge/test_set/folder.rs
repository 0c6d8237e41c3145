//! Finds the cases that some judge would run. Where a file stands decides, never a manifest.

use super::case::{OnlineJudge, StoredCase};
use super::{SetError, shown};
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

/// Where a Kattis package has its cases, at any depth, and their certificates.
const SAMPLE: &str = "data/sample";
const SECRET: &str = "data/secret";
const CERTIFICATES: &str = "certificates";

/// The judges that `folder` is laid out for, by its settings or by any of its `cases`.
pub(super) fn judges(folder: &Path, cases: &[StoredCase]) -> Vec<OnlineJudge> {
    let settings = [
        (OnlineJudge::Kattis, "problem.yaml"),
        (OnlineJudge::Jutge, "handler.yml"),
    ];
    let is_meant = |&(judge, file): &(OnlineJudge, &str)| {
        folder.join(file).exists() || cases.iter().any(|case| case.judge == Some(judge))
    };
    let meant = settings.into_iter().filter(is_meant);
    meant.map(|(judge, _)| judge).collect()
}

/// Whether `path` is named like one of a case's files.
pub(super) fn is_part_of_a_case(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    let known = ["in", "inp", "ans", "cor", "cert"];
    known.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// The case whose input is `path`, if some judge looks for one there.
pub(super) fn case_at(folder: &Path, path: &Path) -> Option<StoredCase> {
    let place = path.strip_prefix(folder).ok()?;
    let is_at_top = place.iter().count() == 1;
    let is_in_data = place.starts_with(SAMPLE) || place.starts_with(SECRET);
    let (judge, ending) = match place.extension()?.to_str()? {
        _ if place.iter().any(is_hidden) => return None,
        "in" if is_at_top => (None, "ans"),
        "in" if is_in_data => (Some(OnlineJudge::Kattis), "ans"),
        "inp" if is_at_top => (Some(OnlineJudge::Jutge), "cor"),
        _ => return None,
    };
    // Kattis gives no points for samples, and may pass over a file with an unusual name.
    let (certificate, is_decisive) = match judge {
        Some(OnlineJudge::Kattis) => (
            kattis_certificate(folder, path)?,
            place.starts_with(SECRET) && place.iter().all(is_usual),
        ),
        _ => (path.with_extension("cert"), true),
    };
    Some(StoredCase {
        name: shown(certificate.file_stem()?.as_ref()),
        input: path.into(),
        answer: path.with_extension(ending),
        certificate,
        checksum: None,
        judge,
        is_decisive,
        is_awaited: false,
    })
}

/// It may go without the number that puts the case in running order.
fn kattis_certificate(folder: &Path, input: &Path) -> Option<PathBuf> {
    let name = input.with_extension("cert");
    let name = name.file_name()?;
    let whole = folder.join(CERTIFICATES).join(name);
    Some(match name.to_string_lossy().split_once('-') {
        Some((number, rest)) if number.parse::<u32>().is_ok() && !whole.exists() => {
            whole.with_file_name(rest)
        }
        _ => whole,
    })
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn is_usual(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
    name.iter().all(is_allowed) && !name.starts_with(b"-")
}

/// The files wherever some judge looks for cases, but for the hidden ones that editors and
/// archivers leave.
pub(super) fn files(folder: &Path) -> Result<BTreeSet<PathBuf>, SetError> {
    let mut pending = Vec::from([CERTIFICATES, SAMPLE, SECRET].map(|part| folder.join(part)));
    pending.retain(|part| part.is_dir());
    pending.push(folder.into());
    let mut files = BTreeSet::new();
    let mut seen = HashSet::new();
    while let Some(next) = pending.pop() {
        let unreadable = |error| SetError::Io(next.clone(), error);
        // Links may lead in a circle.
        if !seen.insert(next.canonicalize().map_err(unreadable)?) {
            continue;
        }
        for entry in fs::read_dir(&next).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let path = entry.path();
            if is_hidden(&entry.file_name()) {
                continue;
            } else if !path.is_dir() {
                files.insert(path);
            } else if next != folder {
                pending.push(path);
            }
        }
    }
    Ok(files)
}

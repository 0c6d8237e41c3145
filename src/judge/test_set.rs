//! Reads a test set's folder and rechecks its cases. It needs no solver.

use crate::AuditError;
use crate::maze::{Answer, Script, audit};
use crate::text::{Words, printable};
use serde_json::Value;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

pub(crate) const MANIFEST: &str = "manifest.json";
pub(super) const FORMAT: &str = "promet-oracle";
pub(super) const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SetError {
    #[error("cannot read {}: {}", shown(.0), .1)]
    Io(PathBuf, io::Error),
    #[error("{}: {}", shown(.0), .1)]
    Unusable(PathBuf, String),
    /// The folder is a test set, but not a whole and proved one.
    #[error("rejected: {}: {}", shown(.0), .1)]
    Rejected(PathBuf, String),
    /// The script and the certificate, and why the audit failed.
    #[error("{2}")]
    Audit(PathBuf, PathBuf, AuditError),
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub(crate) struct StoredCase {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
    pub certificate: PathBuf,
}

/// The manifest in `folder`, if there is one.
pub(super) fn manifest(folder: &Path) -> Result<Option<Value>, SetError> {
    let path = folder.join(MANIFEST);
    let text = match File::open(&path).and_then(|file| Words::new(file).rest()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| SetError::Io(path.clone(), error))?,
    };
    let reason = match serde_json::from_slice::<Value>(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text)) {
        Err(error) => error.to_string(),
        Ok(manifest) if manifest["format"] != FORMAT => "it is not the manifest of a promet test set".into(),
        Ok(manifest) if manifest["version"] == VERSION => return Ok(Some(manifest)),
        Ok(manifest) => format!("it has format version {}, which needs a later release of promet", manifest["version"]),
    };
    Err(SetError::Unusable(path, reason))
}

/// A manifest's `path` within `folder`, unless it points elsewhere.
pub(super) fn within(folder: &Path, path: &str) -> Option<PathBuf> {
    let stays = !path.is_empty() && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    stays.then(|| folder.join(path))
}

/// The cases that the manifest lists, if there is one, and then any other `NAME.in` in `folder`.
pub(crate) fn cases(folder: &Path) -> Result<Vec<StoredCase>, SetError> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut inputs: Vec<PathBuf> = entries.map_err(|error| SetError::Io(folder.into(), error))?;
    let listed = |case: &Value| {
        let [input, answer, certificate] =
            ["input", "answer", "certificate"].map(|key| within(folder, case[key].as_str()?));
        Some(StoredCase {
            name: printable(case["name"].as_str()?),
            input: input?,
            answer: answer?,
            certificate: certificate?,
        })
    };
    let cases = manifest(folder)?
        .map_or(Some(Vec::new()), |manifest| manifest["cases"].as_array()?.iter().map(listed).collect());
    let malformed =
        || SetError::Unusable(folder.join(MANIFEST), "each case needs a name and three paths within the folder".into());
    let mut cases = cases.ok_or_else(malformed)?;
    let known: std::collections::HashSet<&PathBuf> = cases.iter().map(|case| &case.input).collect();
    // Hidden files are what editors and archivers leave behind.
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    inputs.retain(|path| {
        path.extension().is_some_and(|ending| ending == "in") && !known.contains(path) && !is_hidden(path)
    });
    inputs.sort();
    cases.extend(inputs.into_iter().map(|input| StoredCase {
        name: shown(input.file_stem().unwrap_or_default().as_ref()),
        answer: input.with_extension("ans"),
        certificate: input.with_extension("cert"),
        input,
    }));
    if cases.is_empty() {
        return Err(SetError::Unusable(folder.into(), "it holds no test case; `promet oracle` writes some".into()));
    }
    Ok(cases)
}

impl StoredCase {
    /// The answers, once the certificate has proved them and the answer file has matched them.
    pub fn recheck(&self) -> Result<Vec<Answer>, SetError> {
        let answers = audit(Script::new(open(&self.input)?), open(&self.certificate)?)
            .map_err(|error| SetError::Audit(self.input.clone(), self.certificate.clone(), error))?;
        let mut words = Words::new(open(&self.answer)?);
        let mut next_is = |expected: &str| {
            let word = words.next().map_err(|error| SetError::Io(self.answer.clone(), error))?;
            Ok(words.is(word, expected) || (word.number.is_some() && word.number == expected.parse().ok()))
        };
        let reject = |reason: String| Err(SetError::Rejected(self.answer.clone(), reason));
        for (task, answer) in (1..).zip(&answers) {
            for expected in answer.to_string().split(' ') {
                if !next_is(expected)? {
                    return reject(format!(
                        "the answer to task {task} is not `{answer}`, which the certificate proves"
                    ));
                }
            }
        }
        if next_is("")? { Ok(answers) } else { reject("it goes on after the last task".into()) }
    }
}

fn open(path: &Path) -> Result<File, SetError> {
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => SetError::Rejected(path.into(), "it is missing; has every shard finished?".into()),
        _ => SetError::Io(path.into(), error),
    })
}

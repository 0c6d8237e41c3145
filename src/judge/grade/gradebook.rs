//! The folder that grades go to. Each is recorded as soon as it is known, so a run can be resumed.

use super::GradeError;
use super::report::{self, FORMAT, Grade, NOT_GRADED, VERSION};
use crate::files;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

/// Its presence also marks the folder as ours.
const RECORDS: &str = ".promet-records";

pub(super) struct Gradebook(PathBuf);

impl Gradebook {
    pub fn open(folder: &Path) -> Result<Gradebook, GradeError> {
        if !folder.join(RECORDS).is_dir() && fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(GradeError::Occupied(folder.into()));
        }
        for part in [RECORDS, "feedback"].map(|part| folder.join(part)) {
            fs::create_dir_all(&part).map_err(|error| GradeError::Write(part, error))?;
        }
        Ok(Gradebook(folder.into()))
    }

    /// The grade of `name`, if it was recorded for the same submission, cases and rules. A record
    /// that cannot be read only costs a second grading.
    pub fn recall(&self, name: &str, fingerprint: u64) -> Option<Grade> {
        let mut record: Value = serde_json::from_slice(&fs::read(self.0.join(RECORDS).join(name)).ok()?).ok()?;
        let fits = record["format"] == FORMAT && record["version"] == VERSION && record["fingerprint"] == fingerprint;
        serde_json::from_value(record.get_mut("grade")?.take())
            .ok()
            .filter(|grade: &Grade| fits && grade.status != NOT_GRADED)
    }

    pub fn record(&self, grade: &Grade, fingerprint: u64) -> Result<(), GradeError> {
        self.save(&format!("feedback/{}.txt", grade.name), &grade.feedback())?;
        let record = json!({"format": FORMAT, "version": VERSION, "fingerprint": fingerprint, "grade": grade});
        self.save(&format!("{RECORDS}/{}", grade.name), &record.to_string())
    }

    /// Writes the feedback of a recalled grade only if it has gone, since someone may have added to it.
    pub fn restore(&self, grade: &Grade) -> Result<(), GradeError> {
        let path = format!("feedback/{}.txt", grade.name);
        if self.0.join(&path).exists() { Ok(()) } else { self.save(&path, &grade.feedback()) }
    }

    pub fn close(self, grades: &[Grade]) -> Result<(), GradeError> {
        self.save("grades.csv", &report::csv(grades))?;
        self.save("grades.json", &report::json(grades))
    }

    fn save(&self, path: &str, text: &str) -> Result<(), GradeError> {
        let path = self.0.join(path);
        files::write_atomically(&path, text.as_bytes()).map_err(|error| GradeError::Write(path, error))
    }
}

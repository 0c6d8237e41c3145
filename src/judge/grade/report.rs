//! Grades, and the forms in which they are handed out.

use super::marks::{GroupMark, shown};
use super::spreadsheet::{CellSeparator, Spreadsheet, inert};
use crate::judge::status::GradeStatus;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;

pub(super) const FORMAT: &str = "promet-grades";
pub(super) const VERSION: u64 = 1;
/// What stands among the mistakes of a program whose right answers are mixed with other text.
pub(super) const EXTRA_OUTPUT: &str = "extra-output";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Grade {
    pub name: String,
    /// The student's on the platform that the hand-ins come from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub language: Option<String>,
    /// The file whose program was built and run, within the submission.
    pub file: Option<String>,
    /// The one that it was built with, of several versions of a header that were as likely.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub header: Option<String>,
    /// A program that looked likelier than that one, but answered nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<String>,
    /// `accepted`, how the first failed case failed, `build-failure` or `not-graded`.
    pub status: GradeStatus,
    pub passed: usize,
    pub total: usize,
    /// `None` if it could not be graded.
    #[serde(default)]
    pub mark: Option<f64>,
    #[serde(default)]
    pub full_marks: f64,
    #[serde(default)]
    pub marks: Vec<GroupMark>,
    pub mistakes: Vec<String>,
    /// The first failure in one line, and the first few at length. They quote the test set.
    pub reason: String,
    pub details: String,
    pub cases: Vec<CaseResult>,
    /// Failures on scripts that are no part of the test set.
    #[serde(skip)]
    pub lessons: Vec<String>,
    /// All that the student is told.
    #[serde(default)]
    pub feedback: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CaseResult {
    pub case: String,
    pub status: GradeStatus,
    pub seconds: f64,
    #[serde(default)]
    pub group: String,
}

impl CaseResult {
    pub(super) fn is_passed(&self) -> bool {
        self.status == GradeStatus::Accepted
    }
}

impl Grade {
    /// The part of full marks that it earns, from 0 to 1.
    pub(super) fn share(&self) -> f64 {
        self.mark.map_or(0.0, |mark| mark / self.full_marks)
    }

    pub fn was_tried(&self) -> bool {
        self.status != GradeStatus::NotGraded
    }

    /// Whether it can be reused. No fingerprint shows a change in the machine's load or tools.
    pub(super) fn is_settled(&self) -> bool {
        self.status.is_of_output() && self.cases.iter().all(|case| case.status.is_of_output())
    }

    /// What the instructor should look at, if the program graded is an unlikely one, or one of
    /// several versions.
    pub(super) fn doubt(&self) -> Option<String> {
        let (name, file) = (&self.name, self.file.as_ref()?);
        let why = match (&self.instead_of, &self.header) {
            (Some(other), _) => format!(", since {other} answers nothing"),
            (None, Some(header)) => format!(" with {header}, one of several versions"),
            (None, None) => return None,
        };
        Some(format!("{name}: {file} is graded{why}; is it their own?"))
    }

    fn group(&self) -> String {
        if self.mistakes.is_empty() {
            self.status.name().into()
        } else {
            self.mistakes.join(" + ")
        }
    }
}

/// The accepted first, then the largest groups.
fn groups(grades: &[Grade]) -> Vec<(String, Vec<&Grade>)> {
    let mut groups = BTreeMap::<String, Vec<&Grade>>::new();
    for grade in grades {
        groups.entry(grade.group()).or_default().push(grade);
    }
    let mut groups = Vec::from_iter(groups);
    let accepted = GradeStatus::Accepted.name();
    groups.sort_by_key(|(name, members)| (name != accepted, std::cmp::Reverse(members.len())));
    groups
}

fn grouped(grades: &[Grade]) -> impl Iterator<Item = &Grade> {
    groups(grades).into_iter().flat_map(|group| group.1)
}

pub(crate) fn table(grades: &[Grade]) -> String {
    let width = grades
        .iter()
        .map(|grade| grade.name.chars().count())
        .fold("name".len(), usize::max);
    let row = |[name, language, mark, passed, status, note]: [&str; 6]| {
        let cells = format!("{name:<width$}  {language:<10}  {mark:>5}  {passed:>6}  {status:<13}");
        format!("{cells}  {note}").trim_end().to_owned() + "\n"
    };
    let rows = grouped(grades).map(|grade| {
        let note = if grade.status == GradeStatus::NotGraded {
            format!("({})", grade.reason)
        } else {
            grade.mistakes.join(" + ")
        };
        let passed = format!("{}/{}", grade.passed, grade.total);
        row([
            &grade.name,
            grade.language.as_deref().unwrap_or("-"),
            &grade.mark.map_or("-".into(), shown),
            &passed,
            grade.status.name(),
            &note,
        ])
    });
    let header = [
        "name",
        "language",
        "mark",
        "passed",
        "status",
        "likely mistake",
    ];
    row(header) + &rows.collect::<String>()
}

/// It has a column of ids only if the platform gives them.
pub(crate) fn csv(grades: &[Grade], separator: CellSeparator) -> String {
    let has_ids = grades.iter().any(|grade| grade.id.is_some());
    let mut header = "name,language,status,passed,total,mistakes,reason,file,mark".to_owned();
    if has_ids {
        header += ",id";
    }
    let mut rows = vec![header.split(',').map(String::from).collect()];
    // Where a semicolon separates the cells, that is because numbers have a decimal comma.
    let number = |mark: f64| match separator {
        CellSeparator::Semicolon => mark.to_string().replace('.', ","),
        _ => mark.to_string(),
    };
    for grade in grouped(grades) {
        let mut row = vec![
            inert(&grade.name),
            grade.language.clone().unwrap_or_default(),
            grade.status.name().into(),
            grade.passed.to_string(),
            grade.total.to_string(),
            grade.mistakes.join(" + "),
            inert(&grade.reason),
            inert(grade.file.as_deref().unwrap_or_default()),
            grade.mark.map_or_else(String::new, number),
        ];
        if has_ids {
            row.push(inert(grade.id.as_deref().unwrap_or_default()));
        }
        rows.push(row);
    }
    Spreadsheet { rows, separator }.text()
}

pub(crate) fn json(grades: &[Grade]) -> String {
    let group = |(name, members): (String, Vec<&Grade>)| {
        let names = Vec::from_iter(members.iter().map(|grade| &grade.name));
        json!({"group": name, "names": names})
    };
    let document = json!({
        "format": FORMAT,
        "version": VERSION,
        "groups": Vec::from_iter(groups(grades).into_iter().map(group)),
        "submissions": grades,
    });
    format!("{document:#}\n")
}

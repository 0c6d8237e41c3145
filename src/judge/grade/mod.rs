//! Grades a class against a test set.

mod attempt;
mod exam;
mod feedback;
mod feedback_zip;
mod gradebook;
mod marks;
mod records;
pub(crate) mod report;
mod spreadsheet;
mod test_case;
mod tutor;

pub(crate) use spreadsheet::CellSeparator;

use super::build::{BuildRules, Workshop};
use super::checksum::checksum;
use super::handins::{Contents, Delivery, HandIn, Platform, Student};
use super::test_set::SetError;
use crate::Cancel;
use crate::process::RunLimits;
use attempt::Attempt;
use exam::Exam;
use gradebook::Gradebook;
use rayon::prelude::*;
use records::Records;
use report::Grade;
use spreadsheet::for_excel;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

const GRADEBOOK: &str = "gradebook.csv";
const FEEDBACK_ZIP: &str = "feedback.zip";

pub(crate) struct Grader {
    /// The test set.
    pub oracle: PathBuf,
    /// The folder or zip of hand-ins, and its platform if the instructor has named one.
    pub handins: PathBuf,
    pub platform: Option<Platform>,
    pub output: PathBuf,
    /// A platform's gradebook to fill in, and the title of its column.
    pub gradebook: Option<PathBuf>,
    pub column: Option<String>,
    /// For the CSV files. Without it, a gradebook keeps its own.
    pub separator: Option<CellSeparator>,
    pub limits: RunLimits,
    pub strict: bool,
    /// Whether feedback quotes the cases that were failed.
    pub reveals: bool,
    /// How many to grade at once, if not one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// Whether to ignore recorded grades.
    pub fresh: bool,
    pub cancel: Cancel,
}

pub(crate) struct Class {
    pub grades: Vec<Grade>,
    /// How many of them come from an earlier run.
    pub recalled: usize,
    /// What the instructor should know about the test set, the hand-ins and the results.
    pub notes: Vec<String>,
    /// The files in the output folder that are meant for the platform.
    pub uploads: Vec<&'static str>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum GradeError {
    #[error(transparent)]
    Set(#[from] SetError),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error(
        "will not write into {}: it is not empty, and holds no grades that promet wrote; \
         choose another folder with -o",
        .0.display()
    )]
    Occupied(PathBuf),
    #[error("{} holds no submission", .0.display())]
    Empty(PathBuf),
    #[error("cannot fill in {}: {}", .0.display(), .1)]
    Gradebook(PathBuf, String),
    #[error("interrupted; the same command resumes the grading")]
    Interrupted,
    #[error("cannot start the jobs: {0}")]
    Jobs(#[from] rayon::ThreadPoolBuildError),
}

impl Grader {
    /// A workshop whose programs cannot read any of this grader's files.
    pub fn workshop(&self, rules: BuildRules) -> Result<Workshop, GradeError> {
        let mut secrets = self.own_files();
        secrets.push(self.handins.clone());
        Workshop::open(rules, &secrets, &self.cancel)
            .map_err(|error| GradeError::Write(std::env::temp_dir(), error))
    }

    /// Grades every hand-in, and writes the results. `status` is told what is going on.
    pub fn grade(
        &self,
        workshop: &Workshop,
        status: impl Fn(String) + Sync,
    ) -> Result<Class, GradeError> {
        let delivery = self.delivery()?;
        let gradebook = self.read_gradebook(&delivery)?;
        status("auditing the test set".into());
        let (paper, notes) = test_case::load(&self.oracle)?;
        let records = Records::open(&self.output)?;
        let exam = Exam::new(self, &paper);
        let version = env!("CARGO_PKG_VERSION");
        let rules = format!(
            "{:?}",
            (
                version,
                workshop.rules(),
                &workshop.warnings,
                self.limits,
                self.strict
            )
        );
        let sitting = Sitting {
            grader: self,
            delivery: &delivery,
            exam: &exam,
            workshop,
            records: &records,
            setting: exam.fingerprint(&rules),
            recalled: AtomicUsize::new(0),
        };
        let mut class = Class {
            grades: sitting.grade_all(status)?,
            recalled: sitting.recalled.into_inner(),
            notes,
            uploads: Vec::new(),
        };
        class.notes.extend(delivery.notes());
        class
            .notes
            .extend(class.grades.iter().filter_map(Grade::doubt));
        self.hand_back(&mut class, &delivery, gradebook.as_ref(), &records)?;
        class.notes.extend(records.close(&class.grades)?);
        Ok(class)
    }

    /// What is no hand-in even if it lies among them.
    fn own_files(&self) -> Vec<PathBuf> {
        let paths = [&self.oracle, &self.output].into_iter();
        paths.chain(&self.gradebook).cloned().collect()
    }

    fn delivery(&self) -> Result<Delivery, GradeError> {
        let own = self.own_files().into_iter();
        let skipped: Vec<PathBuf> = own.filter_map(|path| path.canonicalize().ok()).collect();
        let delivery = Delivery::open(&self.handins, self.platform, &skipped)
            .map_err(|error| GradeError::Read(self.handins.clone(), error))?;
        if delivery.handins.is_empty() {
            return Err(GradeError::Empty(self.handins.clone()));
        }
        Ok(delivery)
    }

    fn read_gradebook(&self, delivery: &Delivery) -> Result<Option<Gradebook>, GradeError> {
        let read = |path: &Path| {
            let bytes = fs::read(path).map_err(|error| GradeError::Read(path.into(), error))?;
            Gradebook::read(&bytes, self.column.as_deref(), delivery)
                .map_err(|reason| GradeError::Gradebook(path.into(), reason))
        };
        self.gradebook.as_deref().map(read).transpose()
    }

    /// Writes the tables, and what goes back to the platform.
    fn hand_back(
        &self,
        class: &mut Class,
        delivery: &Delivery,
        gradebook: Option<&Gradebook>,
        records: &Records,
    ) -> Result<(), GradeError> {
        let csv = report::csv(&class.grades, self.separator.unwrap_or_default());
        records.hand_out("grades.csv", for_excel(csv).as_bytes())?;
        records.hand_out("grades.json", report::json(&class.grades).as_bytes())?;
        if let Some(gradebook) = gradebook {
            let (filled, notes) = gradebook.fill(&class.grades, self.separator);
            records.hand_out(GRADEBOOK, filled.as_bytes())?;
            class.notes.extend(notes);
            class.uploads.push(GRADEBOOK);
        } else {
            records.note_if_stale(GRADEBOOK);
        }
        if delivery.platform != Platform::Moodle {
            records.note_if_stale(FEEDBACK_ZIP);
            return Ok(());
        }
        let authors = || {
            let students = delivery.handins.iter().map(|handin| handin.student.clone());
            let is_sure = |(_, place): &(Student, usize)| {
                gradebook.is_none_or(|gradebook| !gradebook.is_misnamed(*place))
            };
            students.zip(0..).filter(is_sure).collect()
        };
        let mut feedback = Vec::new();
        for (student, place) in gradebook
            .and_then(Gradebook::team_members)
            .unwrap_or_else(authors)
        {
            feedback.push((student, records.feedback(&class.grades[place].name)?));
        }
        let zip = feedback_zip::for_moodle(&feedback)
            .map_err(|error| GradeError::Write(self.output.join(FEEDBACK_ZIP), error))?;
        class.uploads.push(FEEDBACK_ZIP);
        records.hand_out(FEEDBACK_ZIP, &zip)
    }
}

/// One pass over the class.
struct Sitting<'a> {
    grader: &'a Grader,
    delivery: &'a Delivery,
    exam: &'a Exam<'a>,
    workshop: &'a Workshop,
    records: &'a Records,
    /// A checksum of the cases and the rules.
    setting: u64,
    recalled: AtomicUsize,
}

impl Sitting<'_> {
    fn grade_all(&self, status: impl Fn(String) + Sync) -> Result<Vec<Grade>, GradeError> {
        let handins = &self.delivery.handins;
        let begun = AtomicUsize::new(0);
        let grades = handins.par_iter().with_max_len(1).map(|handin| {
            let number = begun.fetch_add(1, Ordering::Relaxed) + 1;
            status(format!(
                "grading {number} of {}, {}",
                handins.len(),
                handin.name
            ));
            self.grade_one(handin)
        });
        let threads = self.grader.jobs.map_or(0, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        pool.install(|| grades.collect())
    }

    fn grade_one(&self, handin: &HandIn) -> Result<Grade, GradeError> {
        let contents = self.delivery.read(handin, self.exam.course.language);
        let fingerprint = self.fingerprint(handin, &contents);
        if !self.grader.fresh
            && let Some(grade) = self.records.recall(&handin.name, fingerprint)
        {
            self.recalled.fetch_add(1, Ordering::Relaxed);
            self.records.restore(&grade)?;
            return Ok(grade);
        }
        let attempt = Attempt {
            name: &handin.name,
            exam: self.exam,
            workshop: self.workshop,
        };
        // An interruption may also have cut short a look at the tools, and so spoilt the grade.
        let grade = attempt
            .grade(&contents)
            .filter(|_| !self.grader.cancel.is_cancelled());
        let mut grade = grade.ok_or(GradeError::Interrupted)?;
        grade.id.clone_from(&handin.student.id);
        self.exam.conclude(&mut grade);
        self.records.record(&grade, fingerprint)?;
        Ok(grade)
    }

    fn fingerprint(&self, handin: &HandIn, contents: &Result<Contents, String>) -> u64 {
        let damage = contents.as_ref().map(|contents| &contents.damage);
        let circumstances = format!("{:?}", (self.setting, &handin.student.id, damage));
        let files = contents.iter().flat_map(|contents| &contents.files);
        let parts = files.flat_map(|file| [file.path.as_bytes(), &file.content]);
        checksum(parts.chain([circumstances.as_bytes()]))
    }
}

//! `promet audit`.

use super::course::{self, CourseOption};
use super::export::Export;
use super::time_limit::TimeLimit;
use super::verified::{self, VerifiedOption};
use super::{Failure, audit_analysis, streams};
use crate::AuditError;
use crate::course::{Course, CourseScript};
use crate::judge::test_set::{SetError, TestSet};
use crate::maze::Answer;
use crate::trusted::maze::analysis::is_analysis;
use crate::trusted::text::counted;
use crate::verified::{Audited, VerifiedChecker};
use clap::Args;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Check a certificate with no solver, and print the answers it proves
#[derive(Args)]
#[command(after_help = "Examples:
  promet audit examples/vault.maze vault.cert
  promet audit examples/vault.maze vault.cert --export proofs
  promet audit examples/vault.maze vault.cert --verified
  promet audit tests --complete 20 --time-limit 60")]
pub(super) struct Audit {
    /// The script or JSON maze that the certificate is about, or a test set's folder; - is standard
    /// input
    file: PathBuf,

    /// The certificate, unless FILE is a folder; - is standard input
    #[arg(value_name = "CERT")]
    certificate: Option<PathBuf>,

    /// Write each refutation into this folder, as task-N.cnf and task-N.lrat, for an outside
    /// checker
    #[arg(long, value_name = "DIR", requires = "certificate")]
    export: Option<PathBuf>,

    /// Fail unless the test set is complete for mazes of N models
    #[arg(
        long,
        value_name = "N",
        value_delimiter = ',',
        conflicts_with = "certificate"
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    complete: Vec<u32>,

    #[command(flatten)]
    verified: VerifiedOption,

    #[command(flatten)]
    course: CourseOption,

    #[command(flatten)]
    limit: TimeLimit,
}

impl Audit {
    pub fn run(self) -> Result<(), Failure> {
        match &self.certificate {
            Some(certificate) => self.audit_file(certificate),
            None if self.file.is_file() || streams::is_standard(&self.file) => Err(Failure::Input(
                "expected CERT after the script; only a test set's folder stands alone".into(),
            )),
            None => self.audit_folder(),
        }
    }

    fn audit_file(&self, certificate: &Path) -> Result<(), Failure> {
        if streams::is_standard(&self.file) && streams::is_standard(certificate) {
            return Err(Failure::Input(
                "the script and the certificate cannot both be standard input".into(),
            ));
        }
        let course = self.course.read()?;
        let checker = self.verified.checker()?;
        let mut export = Export::start(self.export.as_deref())?;
        let files = Files {
            course,
            has_course: self.course.path.is_some(),
            script: self.file.clone(),
            certificate: certificate.to_owned(),
        };
        let second = checker.clone();
        let (lines, export) = self.limit.watch(move || {
            let lines = match second {
                Some(checker) => files.confirm_twice(&checker, export.as_mut())?,
                None => files.confirm(export.as_mut())?,
            };
            Ok((lines, export))
        })?;
        if let Some(export) = export {
            let mut inputs = self.course.beside(&self.file);
            inputs.push(certificate);
            export.finish(&inputs)?;
        }
        verified::report(checker.as_ref());
        streams::print_lines(lines)
    }

    fn audit_folder(&self) -> Result<(), Failure> {
        let folder = self.file.clone();
        let complete = self.complete.clone();
        let course = self.course.path.is_some().then(|| self.course.read());
        let course = course.transpose()?;
        let checker = self.verified.checker()?;
        let audit = move || recheck(&folder, course, &complete, checker.as_ref());
        let (lines, failure) = self.limit.watch(audit)?;
        let printed = streams::print_lines(lines);
        failure.map_or(printed, Err)
    }
}

/// A script in a course's syntax, and its certificate.
struct Files {
    course: Course,
    has_course: bool,
    script: PathBuf,
    certificate: PathBuf,
}

impl Files {
    /// What the certificate proves, as lines to print.
    fn confirm(&self, export: Option<&mut Export>) -> Result<Vec<String>, Failure> {
        let script = course::script(&self.course, &self.script)?;
        let (is_analysis, source) = audit_analysis::recognise(streams::open(&self.certificate)?);
        if is_analysis {
            let lines = audit_analysis::confirm(script, source, export);
            return lines.map_err(|error| self.failure(error));
        }
        Ok(self.phrases(&self.audit(script, source, export)?))
    }

    /// The same, once `checker` has proved them from the same bytes.
    fn confirm_twice(
        &self,
        checker: &VerifiedChecker,
        export: Option<&mut Export>,
    ) -> Result<Vec<String>, Failure> {
        let text = verified::read(&self.script)?;
        let certificate = verified::read(&self.certificate)?;
        if is_analysis(&certificate) {
            let message = "the verified checker proves answers, not analyses; leave out \
                           --verified, or audit the claims that `promet analyse --export` writes";
            return Err(Failure::Input(message.into()));
        }
        let script = || match streams::is_standard(&self.script) {
            true => self.course.conversation(&text[..]),
            false => self.course.script(&text[..]),
        };
        let answers = self.audit(script(), &certificate[..], export)?;

        let name = streams::name(&self.script);
        let tasks = script().tasks_given(&answers);
        let tasks = tasks.map_err(|error| Failure::reading(&name, error))?;
        let confirmed = checker.confirm(&Audited {
            course: &self.course,
            script: Some(&text),
            tasks: &tasks,
            answers: &answers,
            certificate: &certificate,
        });
        confirmed.map_err(|error| verified::failure(&streams::name(&self.certificate), error))?;
        Ok(self.phrases(&answers))
    }

    fn audit(
        &self,
        script: CourseScript<impl Read>,
        certificate: impl Read,
        export: Option<&mut Export>,
    ) -> Result<Vec<Answer>, Failure> {
        let audited = match export {
            None => script.audit(certificate, None),
            Some(export) => {
                let mut keep = |name: &str, refutation| export.add(name, &refutation);
                script.audit(certificate, Some(&mut keep))
            }
        };
        let name = streams::name(&self.script);
        match audited {
            Ok(answers) if answers.is_empty() => Err(Failure::Input(format!(
                "{name} has no `check` or `hack`, so there is nothing to audit"
            ))),
            Ok(answers) => Ok(answers),
            Err(error) => Err(self.failure(error)),
        }
    }

    fn phrases(&self, answers: &[Answer]) -> Vec<String> {
        // With no course, nothing outside the trusted core words an answer.
        let phrase = |answer: &Answer| match self.has_course {
            true => self.course.phrase(answer),
            false => answer.to_string(),
        };
        answers.iter().map(phrase).collect()
    }

    fn failure(&self, error: AuditError) -> Failure {
        let certificate = streams::name(&self.certificate);
        Failure::auditing(&streams::name(&self.script), &certificate, error)
    }
}

/// The lines to print about a test set, and how its audit fails, if it does. `course` replaces the
/// set's own.
fn recheck(
    folder: &Path,
    course: Option<Course>,
    complete: &[u32],
    checker: Option<&VerifiedChecker>,
) -> Result<(Vec<String>, Option<Failure>), Failure> {
    let mut set = TestSet::read(folder)?;
    set.course = course.unwrap_or(set.course);
    for note in &set.notes {
        streams::note(format_args!("note: {note}"));
    }
    let cases = counted(set.cases.len(), "case");
    let mut is_bad_input = false;
    let mut is_disputed = false;
    let recheck = set.recheck(checker, |error| {
        let failure = Failure::from(error);
        is_disputed |= matches!(failure, Failure::Disagreement(_));
        is_bad_input |= !matches!(failure, Failure::Verdict(_));
        failure.report();
    });
    let line = |(name, answers): &(String, usize)| {
        format!("{name}: {} proved", counted(answers, "answer"))
    };
    let mut lines: Vec<String> = recheck.proved.iter().map(line).collect();

    let mut summary = format!("{} of {cases}", recheck.rejected_cases);
    if recheck.other_faults > 0 {
        summary += &format!(" and {}", counted(recheck.other_faults, "other file"));
    }
    summary += " rejected";
    let failure = match recheck.rejected_cases + recheck.other_faults {
        0 => {
            verified::report(checker);
            lines.extend(recheck.guarantee());
            let gap = complete
                .iter()
                .find_map(|&models| recheck.shortfall(models));
            gap.map(Failure::Verdict)
        }
        _ if is_disputed => Some(Failure::Disagreement(summary)),
        _ if is_bad_input => Some(Failure::Input(summary)),
        _ => Some(Failure::Verdict(summary)),
    };
    Ok((lines, failure))
}

impl From<SetError> for Failure {
    fn from(error: SetError) -> Failure {
        match error {
            SetError::Audit(input, certificate, error) => {
                Failure::auditing(&streams::name(&input), &streams::name(&certificate), error)
            }
            SetError::Verified(certificate, error) => {
                verified::failure(&streams::name(&certificate), error)
            }
            SetError::Rejected(..) => Failure::Verdict(error.to_string()),
            SetError::Io(..) | SetError::Unusable(..) | SetError::Course(..) => {
                Failure::Input(error.to_string())
            }
        }
    }
}

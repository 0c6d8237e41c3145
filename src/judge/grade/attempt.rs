//! Builds one hand-in and has it sit the exam.

use super::exam::Exam;
use super::report::{CaseResult, Grade};
use super::test_case::TestCase;
use crate::judge::build::{Audition, Finalist, SAMPLES, Showing, Unbuilt, Workshop, ambiguous};
use crate::judge::handins::Contents;
use crate::judge::status::GradeStatus;
use crate::process::{Program, RunError};

pub(super) struct Attempt<'a> {
    pub name: &'a str,
    pub exam: &'a Exam<'a>,
    pub workshop: &'a Workshop,
}

impl Attempt<'_> {
    /// `None` if it was interrupted. Whatever else goes wrong becomes this hand-in's grade.
    pub fn grade(&self, contents: &Result<Contents, String>) -> Option<Grade> {
        let contents = match contents {
            Ok(contents) => contents,
            Err(reason) => return self.unbuilt(Unbuilt::Untried(reason.clone())),
        };
        let audition = Audition::new(self.workshop, &contents.files, self.exam.course.language);
        let grade = match audition.finalists(&mut |program| self.rehearse(program)) {
            Ok(finalists) => self.grade_finalists(&audition, finalists)?,
            Err(unbuilt) => self.unbuilt(unbuilt)?,
        };
        match &contents.damage {
            Some(damage) if grade.status != GradeStatus::Accepted => {
                self.unbuilt(Unbuilt::Untried(damage.clone()))
            }
            _ => Some(grade),
        }
    }

    /// Between programs that pass the same cases, there is nothing to guess.
    fn grade_finalists(&self, audition: &Audition, finalists: Vec<Finalist>) -> Option<Grade> {
        let mut titles = Vec::new();
        let mut grades = Vec::new();
        for finalist in finalists {
            titles.push(finalist.title.clone());
            grades.push(self.grade_finalist(audition, finalist)?);
        }
        // A draft that passes the sample must not hide the real program.
        if grades.iter().all(|grade| grade.passed < grade.total) {
            let understudies = audition.understudies(&titles, &mut |one| self.rehearse(one));
            for understudy in understudies.ok()? {
                let title = understudy.title.clone();
                let grade = self.grade_finalist(audition, understudy)?;
                if grade.passed > grades[0].passed {
                    titles.push(title);
                    grades.push(grade);
                }
            }
        }
        let passes = |grade: &Grade| -> Vec<bool> {
            grade.cases.iter().map(CaseResult::is_passed).collect()
        };
        if grades
            .iter()
            .all(|grade| passes(grade) == passes(&grades[0]))
        {
            return grades.into_iter().next();
        }
        let scored = |(title, grade): (&String, &Grade)| {
            format!("{title} ({}/{})", grade.passed, grade.total)
        };
        let titles = titles.iter().zip(&grades).map(scored);
        let language = self.exam.course.language;
        let why = language.pick(
            "the sample does not tell them apart",
            "los ejemplos no los distinguen",
        );
        self.unbuilt(ambiguous(titles, why, String::new(), language))
    }

    fn grade_finalist(&self, audition: &Audition, finalist: Finalist) -> Option<Grade> {
        let build_again = || audition.build_again(&finalist.entry);
        let sat = finalist.built.and_then(|built| {
            let mut grade = self.exam.blank(self.name);
            self.exam.sit(&built.program, build_again, &mut grade)?;
            if grade.passed == 0
                && grade.status == GradeStatus::Crash
                && let Some(fault) = self.workshop.tool_fault(finalist.toolchain)
            {
                return Err(Unbuilt::Untried(fault));
            }
            Ok(grade)
        });
        let mut grade = match sat {
            Ok(grade) => grade,
            Err(unbuilt) => self.unbuilt(unbuilt)?,
        };
        grade.language = Some(finalist.toolchain.name().into());
        grade.file = Some(finalist.file);
        grade.header = finalist.header;
        grade.instead_of = finalist.instead_of;
        Some(grade)
    }

    fn unbuilt(&self, unbuilt: Unbuilt) -> Option<Grade> {
        let mut grade = self.exam.blank(self.name);
        match unbuilt {
            Unbuilt::Failed { reason, details } => {
                grade.status = GradeStatus::BuildFailure;
                grade.reason = reason;
                grade.details = details;
            }
            Unbuilt::Ambiguous { reason, details } => {
                grade.status = GradeStatus::NotGraded;
                grade.reason = reason;
                grade.details = details;
            }
            Unbuilt::Untried(reason) => {
                grade.status = GradeStatus::NotGraded;
                grade.reason = reason;
            }
            Unbuilt::Interrupted => return None,
        }
        Some(grade)
    }

    /// Runs `program` on the first small cases, which in a written set are the samples.
    fn rehearse(&self, program: &Program) -> Result<Showing, RunError> {
        let grader = self.exam.grader;
        let mut samples: Vec<&TestCase> = self.exam.cases.iter().collect();
        samples.sort_by_key(|case| !case.is_small());
        let mut showings = Vec::new();
        for case in samples.into_iter().take(SAMPLES) {
            let run = program.run(&case.input.text, grader.limits, &grader.cancel)?;
            showings.push(Showing::of(&run, self.exam.course, &case.input));
        }
        Ok(Showing::over(&showings))
    }
}

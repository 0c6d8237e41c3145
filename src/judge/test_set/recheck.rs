//! Audits a whole test set, and works out what its cases guarantee together.

use super::case::StoredCase;
use super::guarantee::shortfall;
use super::{SetError, TestSet, guarantee};
use crate::course::{Course, Transcript};
use crate::trusted::maze::chain::Chains;
use crate::verified::{Audited, VerifiedChecker};
use std::fs;

/// How the audit of a test set ended.
pub(crate) struct Recheck {
    /// The name of each case that passed, and the number of its answers.
    pub proved: Vec<(String, usize)>,
    pub rejected_cases: usize,
    /// What is wrong with the folder apart from its cases.
    pub other_faults: usize,
    /// For each judge that the set is laid out for. A guarantee must hold with all of them.
    chains: Vec<Chains>,
    course: Course,
}

impl TestSet {
    /// Hands each fault to `report` and goes on, so that one run names them all.
    pub fn recheck(
        self,
        checker: Option<&VerifiedChecker>,
        mut report: impl FnMut(SetError),
    ) -> Recheck {
        let mut proved = Vec::new();
        let mut chains = Vec::from_iter(self.judges.iter().map(|_| Chains::new(self.course.limit)));
        for case in &self.cases {
            let script = match recheck_case(case, &self.course, checker) {
                Ok(script) => script,
                Err(error) => {
                    report(error);
                    continue;
                }
            };
            proved.push((case.name.clone(), script.answers.len()));
            for (&judge, chains) in self.judges.iter().zip(&mut chains) {
                if case.counts_for(judge) {
                    let tasks = script.tasks.iter().zip(&script.answers);
                    tasks.for_each(|(task, answer)| chains.add(task, answer));
                }
            }
        }
        let other_faults = self.faults.len();
        self.faults.into_iter().for_each(report);
        Recheck {
            rejected_cases: self.cases.len() - proved.len(),
            proved,
            other_faults,
            chains,
            course: self.course,
        }
    }
}

impl Recheck {
    /// In words, which wrong solvers cannot pass the cases.
    pub fn guarantee(&self) -> impl IntoIterator<Item = String> {
        let mut sizes = self.chains[0].complete_for();
        sizes.retain(|&models| self.shortfall(models).is_none());
        guarantee(&sizes, &self.course)
    }

    /// Why the cases are not complete for mazes of this many models, unless they are.
    pub fn shortfall(&self, models: u32) -> Option<String> {
        self.chains.iter().find_map(|one| shortfall(one, models))
    }
}

fn recheck_case(
    case: &StoredCase,
    course: &Course,
    checker: Option<&VerifiedChecker>,
) -> Result<Transcript, SetError> {
    let proved = case.recheck(course)?;
    if let Some(checker) = checker {
        let path = || case.certificate.clone();
        let certificate = fs::read(path()).map_err(|error| SetError::Io(path(), error))?;
        let confirmed = checker.confirm(&Audited {
            course,
            script: Some(&proved.text),
            tasks: &proved.transcript.tasks,
            answers: &proved.transcript.answers,
            certificate: &certificate,
        });
        confirmed.map_err(|error| SetError::Verified(path(), error))?;
    }
    Ok(proved.transcript)
}

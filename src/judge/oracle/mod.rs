//! Writes a test set: cases, proved answers, certificates, and a manifest of what catches what.

mod claim;
mod coverage;
mod documents;
mod export;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use export::Package;

use super::cases::{Plan, PlannedCase, Tier};
use super::catalogue::{Mistake, Session};
use super::steps::TestInput;
use super::test_set::{MANIFEST, manifest::UNFINISHED};
use crate::maze::{Command, Question, SolveError, Task};
use crate::verified::{Audited, VerifiedChecker, VerifiedError};
use crate::{Engine, files};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::{fs, io};
use survey::{SetSurvey, SurveyedCase};

/// A SAT formula for a check grows with rooms times steps, so larger checks go without.
const LARGEST_SAT_CHECK: u32 = 250;

pub(crate) struct Oracle {
    pub plan: Plan,
    pub package: Package,
    /// Random cases to add.
    pub random: u32,
    /// Mistakes that may survive.
    pub tolerated: Vec<Mistake>,
    pub shard: Shard,
    /// Confirms each case before it is written.
    pub checker: Option<VerifiedChecker>,
}

/// Of every `count` cases, number `index`, from 1.
#[derive(Clone, Copy)]
pub(crate) struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    fn is_partial(self) -> bool {
        self.count > 1
    }

    fn of<T>(self, cases: &[T]) -> impl Iterator<Item = &T> {
        cases.iter().skip(self.index - 1).step_by(self.count)
    }
}

pub(crate) struct WrittenSet {
    /// The cases and tasks written by this shard.
    pub cases: usize,
    pub tasks: usize,
    /// Of the mistakes that apply, those that the whole set catches, and the rest.
    pub caught: Vec<Mistake>,
    pub uncaught: Vec<Mistake>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum OracleError {
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("will not write into {}: {}; choose another folder", .0.display(), .1)]
    Occupied(PathBuf, String),
    #[error("case {0}: {1}")]
    Solve(String, SolveError),
    #[error("case {0}: {1}")]
    Unverified(String, VerifiedError),
}

impl Oracle {
    /// Every shard writes the same manifest and the same files beside the cases, so the shards of a
    /// run add up to exactly what one process writes.
    pub fn write(
        &self,
        folder: &Path,
        status: impl Fn(String) + Sync,
    ) -> Result<WrittenSet, OracleError> {
        status("running the faulty solvers".into());
        let survey = SetSurvey::of(self);
        let manifest = survey.manifest(self);
        let lock = claim::reserve(folder, self.shard.is_partial())?;
        claim::claim(folder, &manifest, self.shard)?;
        save(folder, MANIFEST, format!("{manifest:#}\n").as_bytes())?;
        let marker = folder.join(UNFINISHED);
        if self.shard.is_partial() {
            let shared = fs::write(&marker, "").and_then(|()| lock.share());
            shared.map_err(|error| OracleError::Write(folder.into(), error))?;
        }
        for (path, text) in &survey.files {
            save(folder, path, text.as_bytes())?;
        }

        let ours: Vec<&SurveyedCase> = self.shard.of(&survey.cases).collect();
        let tasks = ours.par_iter().with_max_len(1).map(|one| {
            status(format!("proving {}", one.case.name));
            self.write_case(folder, one)
        });
        let tasks = tasks.sum::<Result<usize, OracleError>>()?;
        let mut paths = survey.cases.iter().flat_map(|one| &one.paths);
        if paths.all(|path| folder.join(path).exists()) {
            // Another shard may have been quicker.
            let _ = fs::remove_file(marker);
        }
        let is_caught = |&mistake: &Mistake| !survey.catchers(mistake).is_empty();
        let (caught, uncaught) = survey.mistakes.iter().copied().partition(is_caught);
        Ok(WrittenSet {
            cases: ours.len(),
            tasks,
            caught,
            uncaught,
        })
    }

    /// Whether it is acceptable that no case catches `mistake`.
    pub fn tolerates(&self, mistake: Mistake) -> bool {
        let needs_size = matches!(mistake, Mistake::Recursion | Mistake::AllPairs);
        self.tolerated.contains(&mistake) || (self.plan.size == 0 && needs_size)
    }

    /// Returns the number of its tasks.
    fn write_case(&self, folder: &Path, surveyed: &SurveyedCase) -> Result<usize, OracleError> {
        let case = &surveyed.case;
        let input = self.plan.input(case);
        let certificate = self.prove(case, &input);
        let certificate =
            certificate.map_err(|error| OracleError::Solve(case.name.clone(), error))?;
        if let Some(checker) = &self.checker {
            let confirmed = checker.confirm(&Audited {
                course: self.plan.course(),
                script: Some(&input.text),
                tasks: &input.tasks,
                answers: &input.answers,
                certificate: &certificate,
            });
            confirmed.map_err(|error| OracleError::Unverified(case.name.clone(), error))?;
        }
        let line = |answer| self.plan.course().phrase(answer) + "\n";
        let answers: String = input.answers.iter().map(line).collect();
        let contents = [&input.text, answers.as_bytes(), &certificate];
        for (path, content) in surveyed.paths.iter().zip(contents) {
            save(folder, path, content)?;
        }
        Ok(input.tasks.len())
    }

    /// The audited certificate. The catalogue's plain solver gives the same answers, except to the
    /// large hacks that it is too slow for.
    fn prove(&self, case: &PlannedCase, input: &TestInput) -> Result<Vec<u8>, SolveError> {
        let is_check = |task: &Task| task.question() == Question::Check;
        let is_large = |task: &Task| task.maze().room_count() > LARGEST_SAT_CHECK;
        let engine = match case.tier {
            Tier::Exhaustive => Engine::Bfs,
            _ if input
                .tasks
                .iter()
                .all(|task| is_check(task) && is_large(task)) =>
            {
                Engine::Bfs
            }
            Tier::Scale if input.tasks.iter().any(is_check) => Engine::Auto,
            _ => Engine::Both,
        };
        let certificate = input.prove(engine)?;
        for (task, answer) in input.tasks.iter().zip(&input.answers) {
            if case.tier == Tier::Scale && !is_check(task) {
                continue;
            }
            let plain = Session::new(&[], self.plan.course(), &Command::asking(task)).next();
            if plain != Some(Ok(answer.clone())) {
                return Err(SolveError::Unconfirmed {
                    answer: answer.clone(),
                    reason: format!("the plain solver gives {plain:?}"),
                });
            }
        }
        Ok(certificate)
    }
}

fn save(folder: &Path, path: &str, content: &[u8]) -> Result<(), OracleError> {
    let path = folder.join(path);
    let written = fs::create_dir_all(path.parent().unwrap_or(folder))
        .and_then(|()| files::write_atomically(&path, content));
    written.map_err(|error| OracleError::Write(path, error))
}

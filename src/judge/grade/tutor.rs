//! Finds a small script that shows a student a mistake. It looks only among practice cases, so
//! nothing of the test set can reach the student through it.

use crate::course::Group;
use crate::judge::cases::{Plan, Tier};
use crate::judge::catalogue::{Mistake, Session};
use crate::judge::runner::{Examinee, Trial};
use crate::judge::steps::TestInput;
use crate::judge::stress::shrink::shrink;
use crate::process::RunError;
use crate::{Cancel, Engine};
use std::sync::OnceLock;
use std::time::Duration;

/// What shrinking may cost for a program whose mistake is not a known one.
const MOST_RUNS: usize = 150;
const MOST_TIME: Duration = Duration::from_secs(10);
/// A longer script is not shown.
const SHOWN_WORDS: usize = 3000;

fn sways_checks(mistake: &Mistake) -> bool {
    ["rooms", "distance"].contains(&mistake.area())
}

fn sways_hacks(mistake: &Mistake) -> bool {
    ["rooms", "hack", "ties"].contains(&mistake.area()) || *mistake == Mistake::NotUndone
}

pub(super) struct Tutor<'a> {
    practice: &'a Plan,
    /// For each mistake, the smallest script found on which its faulty solver errs.
    examples: Vec<OnceLock<Option<TestInput>>>,
}

impl<'a> Tutor<'a> {
    pub fn new(practice: &'a Plan) -> Self {
        let examples = Mistake::ALL.iter().map(|_| OnceLock::new()).collect();
        Tutor { practice, examples }
    }

    /// An account of a failure for each of the program's `mistakes`. If those leave some of the
    /// groups that it has `failed` unexplained, there is one of any failure in them.
    pub fn lessons(
        &self,
        examinee: &Examinee,
        mistakes: &[Mistake],
        failed: &[Group],
    ) -> Result<Vec<String>, RunError> {
        let mut lessons = Vec::new();
        for input in mistakes.iter().filter_map(|&one| self.example(one)) {
            lessons.extend(self.lesson(input, &examinee.try_on(input)?));
        }
        lessons.dedup();
        if lessons.is_empty() {
            lessons.extend(self.search(examinee, failed)?);
        } else if failed.contains(&Group::Check) && !mistakes.iter().any(sways_checks) {
            lessons.extend(self.search(examinee, &[Group::Check])?);
        } else if failed.contains(&Group::Hack) && !mistakes.iter().any(sways_hacks) {
            lessons.extend(self.search(examinee, &[Group::Hack])?);
        }
        Ok(lessons)
    }

    /// It is shrunk once, against the faulty solver, so each student costs only one more run.
    fn example(&self, mistake: Mistake) -> Option<&TestInput> {
        let plan = self.practice;
        let error = |input: &TestInput| {
            Session::new(&[mistake], plan.course(), &input.commands).first_error(&input.answers)
        };
        let find = || {
            let cases = plan.cases();
            let mut telling = cases.iter().filter(|case| case.tier == Tier::Telling);
            let (case, task) = telling.find_map(|case| Some((case, error(&plan.input(case))?)))?;
            let fails = |input: &TestInput| Some(error(input).is_some());
            let smallest = shrink(plan.steps(case), Some(task), &plan.style, fails);
            TestInput::write(&smallest, &plan.style)
        };
        match mistake.is_of_scale() {
            true => None,
            false => self.examples[mistake as usize].get_or_init(find).as_ref(),
        }
    }

    fn search(&self, examinee: &Examinee, failed: &[Group]) -> Result<Option<String>, RunError> {
        let cases = self.practice.cases();
        for case in cases.iter().filter(|case| failed.contains(&case.group)) {
            let input = self.practice.input(case);
            let trial = examinee.try_on(&input)?;
            if trial.trouble.is_none() {
                continue;
            }
            let deadline = Cancel::after(MOST_TIME.saturating_sub(trial.run.elapsed));
            let mut runs = 0;
            let goes_on = |_: &TestInput| {
                runs += 1;
                runs <= MOST_RUNS && !deadline.is_cancelled()
            };
            let (input, trial) = examinee.shrink(self.practice, case, input, trial, goes_on);
            return Ok(self.lesson(&input, &trial));
        }
        Ok(None)
    }

    /// `None` unless the trial failed, on a script that can be shown and whose answers are proved.
    fn lesson(&self, input: &TestInput, trial: &Trial) -> Option<String> {
        let teaches = trial.trouble.is_some()
            && input.words() <= SHOWN_WORDS
            && input.prove(Engine::Auto).is_ok();
        teaches.then(|| trial.account(self.practice.course(), input, SHOWN_WORDS))
    }
}

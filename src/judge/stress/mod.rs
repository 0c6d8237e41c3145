//! Feeds a program cases until it errs, and finds the smallest script on which it still does.

mod candidates;
pub(crate) mod encoder;
mod handin;
pub(super) mod shrink;
#[cfg(test)]
mod tests;

use super::cases::{Plan, PlannedCase, Tier};
use super::catalogue::{Lineup, Mistake, stops};
use super::runner::{Examinee, Trial};
use super::steps::TestInput;
use crate::maze::SolveError;
use crate::process::{Mishap, Program, RunError, RunLimits};
use crate::{Cancel, Engine};
use std::time::Duration;

/// The share of the time for shrinking that is kept for naming the mistake.
const NAMING_SHARE: u32 = 4;

pub(crate) struct StressTest {
    pub program: Program,
    pub plan: Plan,
    pub limits: RunLimits,
    pub strict: bool,
    /// How long to look for a failure, and how long to work on one.
    pub search_time: Duration,
    pub shrink_time: Duration,
    pub cancel: Cancel,
}

pub(crate) enum Conclusion {
    Passed {
        cases: usize,
        tasks: usize,
        /// The cases of a test set for which there was no time.
        untried: usize,
    },
    Failed(Box<Counterexample>),
}

pub(crate) struct Counterexample {
    /// The case on which the program first failed, and its size.
    pub case: String,
    pub case_words: usize,
    pub input: TestInput,
    pub trial: Trial,
    /// Whether its answers were right, but mixed with other text.
    pub is_noisy: bool,
    pub alike: Vec<Mistake>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StressError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl StressTest {
    fn examinee(&self) -> Examinee<'_> {
        Examinee {
            program: &self.program,
            course: self.plan.course(),
            limits: self.limits,
            strict: self.strict,
            cancel: &self.cancel,
        }
    }

    /// No case but the first is begun once the time is up. `status` is told what is going on.
    pub fn run(&self, status: impl Fn(String)) -> Result<Conclusion, StressError> {
        let deadline = Cancel::after(self.search_time);
        let mut planned = self.plan.cases();
        // Whoever asks for scale cases wants them tried, and these seldom find anything new.
        planned.sort_by_key(|case| case.tier == Tier::Exhaustive);
        let random = (1..).map(|number| self.plan.random_case(number));
        let mut cases = 0;
        let mut tasks = 0;
        for case in planned.iter().cloned().chain(random) {
            status(format!("trying {}", case.name));
            let input = self.plan.input(&case);
            let trial = self.examinee().try_on(&input)?;
            if trial.trouble.is_some() {
                let found = self.pursue(&case, input, trial, status)?;
                return Ok(Conclusion::Failed(found.into()));
            }
            cases += 1;
            tasks += input.tasks.len();
            if deadline.is_cancelled() {
                break;
            }
        }
        Ok(Conclusion::Passed {
            cases,
            tasks,
            untried: planned.len().saturating_sub(cases),
        })
    }

    /// The search trusts BFS alone, which is quick. The answers that are shown are then proved.
    fn pursue(
        &self,
        case: &PlannedCase,
        input: TestInput,
        trial: Trial,
        status: impl Fn(String),
    ) -> Result<Counterexample, SolveError> {
        let deadline = Cancel::after(self.shrink_time);
        let shrinking = Cancel::after(self.shrink_time - self.shrink_time / NAMING_SHARE);
        let case_words = input.words();
        let was_noisy = trial.is_noisy(self.plan.course(), &input);
        let mishap = trial.run.mishap;
        let of_scale = mishap.and_then(|mishap| self.mistake_of_scale(mishap, &input));
        let goes_on = |smallest: &TestInput| {
            let words = smallest.words();
            status(format!("{} fails; shrunk to {words} words", case.name));
            !shrinking.is_cancelled()
        };
        let (input, trial) = self
            .examinee()
            .shrink(&self.plan, case, input, trial, goes_on);
        input.prove(Engine::Auto)?;
        status("comparing with known mistakes".into());
        let is_noisy = was_noisy && trial.is_noisy(self.plan.course(), &input);
        let alike = match mishap {
            Some(_) => Vec::from_iter(of_scale),
            None if is_noisy => Vec::new(),
            None => self.alike(&deadline),
        };
        Ok(Counterexample {
            case: case.name.clone(),
            case_words,
            input,
            trial,
            is_noisy,
            alike,
        })
    }

    /// One small script fits many mistakes, so the program is compared on the telling cases.
    fn alike(&self, deadline: &Cancel) -> Vec<Mistake> {
        let mut inputs = Vec::new();
        let mut trials = Vec::new();
        let cases = self.plan.cases();
        for case in cases.iter().filter(|case| case.tier == Tier::Telling) {
            let input = self.plan.input(case);
            match (!deadline.is_cancelled()).then(|| self.examinee().try_on(&input)) {
                Some(Ok(trial)) => trials.push(trial),
                _ => break,
            }
            inputs.push(input);
        }
        let outputs: Vec<_> = trials.iter().map(Trial::output).collect();
        Lineup::new(&self.plan, inputs.iter().collect()).likeliest(&outputs)
    }

    /// The faulty solver that stops on `input` as the program did, which has passed every case
    /// before it.
    fn mistake_of_scale(&self, mishap: Mishap, input: &TestInput) -> Option<Mistake> {
        let suspects: &[Mistake] = match mishap {
            Mishap::Crash(_) => &[Mistake::Recursion, Mistake::NoVisitedSet],
            Mishap::TimeOut(_) => &[Mistake::AllPairs, Mistake::NoVisitedSet],
            Mishap::Memory(_) => &[Mistake::NoVisitedSet],
            Mishap::Flood(_) => &[],
        };
        let mut suspects = suspects.iter().copied();
        suspects.find(|&mistake| stops(mistake, self.plan.course(), &input.commands))
    }
}

//! Answers one part's claims, and writes its share of the certificate if one is wanted.

use super::error::{AnalyseError, Halt};
use crate::effort::Cancel;
use crate::maze::bounds::Bounds;
use crate::maze::prove::{Cancellable, Section, certificate_of};
use crate::maze::{Answer, Method, Solution, Solver, Task};
use crate::trusted::certificate::{AuditError, MAGIC};
use crate::trusted::logic::Terminated;
use crate::trusted::maze::analysis::derived::Derived;
use crate::trusted::maze::analysis::{Analysis, CLAIM_NUMBER, PROBLEM, VERSION, audit_analysis};
use std::fmt::Display;

/// The most bytes that one part of a certificate may take.
pub(super) const LONGEST_PART: usize = 1 << 30;

/// How much of the evidence is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    Nothing,
    Certificate,
    /// The certificate, and each claim on its own.
    Claims,
}

/// A claim as an ordinary task with an ordinary certificate.
#[derive(Clone, Debug)]
pub(crate) struct ProvedClaim {
    /// Its part and its place there, as in `hacks-3`.
    pub name: String,
    pub task: Task,
    pub certificate: Vec<u8>,
}

pub(super) struct Evidence<'a> {
    pub solver: &'a Solver,
    detail: Detail,
    keyword: String,
    text: Vec<u8>,
    pub claims: Vec<ProvedClaim>,
    /// Those that took part in choosing the result.
    pub methods: Vec<Method>,
}

impl<'a> Evidence<'a> {
    /// The evidence for the part that opens with `keyword`.
    pub fn new(keyword: impl Display, solver: &'a Solver, detail: Detail) -> Self {
        Evidence {
            solver,
            detail,
            keyword: keyword.to_string(),
            text: format!("{keyword}\n").into_bytes(),
            claims: Vec::new(),
            methods: Vec::new(),
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.detail > Detail::Nothing
    }

    pub fn cancel(&self) -> &'a Cancel {
        &self.solver.cancel
    }

    pub fn write(&mut self, line: impl Display) {
        if self.is_wanted() {
            self.text.extend(format!("{line}\n").bytes());
        }
    }

    pub fn credit(&mut self, methods: impl IntoIterator<Item = Method>) {
        self.methods.extend(methods);
        self.methods.sort_unstable_by_key(|&method| method as u8);
        self.methods.dedup();
    }

    pub fn write_routes<'r>(
        &mut self,
        routes: impl IntoIterator<Item = &'r Vec<u32>>,
    ) -> Result<(), Halt> {
        for route in routes {
            self.write(format_args!("route {}", Terminated(route)));
            self.check_length()?;
        }
        Ok(())
    }

    /// Solves `claim`, and proves the answer.
    pub fn ask(&mut self, claim: Derived) -> Result<Answer, Halt> {
        self.ask_reporting(within_limits(claim)?, &Bounds::default())
    }

    /// The same, keeping `bounds` up to date.
    pub fn ask_reporting(&mut self, task: Task, bounds: &Bounds) -> Result<Answer, Halt> {
        let solution = self.solve(task, bounds)?;
        self.credit(solution.engines);
        Ok(solution.answer)
    }

    /// As [`Evidence::ask`], for a claim that only checks a result, and so chooses nothing.
    pub fn confirm(&mut self, claim: Derived) -> Result<Answer, Halt> {
        Ok(self
            .solve(within_limits(claim)?, &Bounds::default())?
            .answer)
    }

    /// Proves an answer to `claim` that was found in another way, by its `steps` if it has them.
    pub fn state(
        &mut self,
        claim: Derived,
        answer: Answer,
        steps: Option<Vec<u8>>,
    ) -> Result<(), Halt> {
        let task = within_limits(claim)?;
        let solution = Solution::replayed(&task, answer, Vec::new())?;
        let section = match steps {
            None => self.solver.certify(CLAIM_NUMBER, &task, &solution)?,
            Some(_) => Section::new(CLAIM_NUMBER, &task, &solution, self.cancel(), |_| Ok(steps))?,
        };
        self.keep(task, section)
    }

    fn solve(&mut self, task: Task, bounds: &Bounds) -> Result<Solution, Halt> {
        if !self.is_wanted() {
            return Ok(self.solver.solve_reporting(&task, bounds)?);
        }
        let (solution, section) = self.solver.prove_task(CLAIM_NUMBER, &task, bounds)?;
        self.keep(task, section)?;
        Ok(solution)
    }

    fn keep(&mut self, task: Task, section: Section) -> Result<(), Halt> {
        self.text.extend(section.text());
        if self.detail == Detail::Claims {
            self.claims.push(ProvedClaim {
                name: format!("{}-{}", self.keyword, self.claims.len() + 1),
                task,
                certificate: certificate_of([section]),
            });
        }
        self.check_length()
    }

    fn check_length(&self) -> Result<(), Halt> {
        if self.text.len() > LONGEST_PART {
            return Err(Halt::Failed(AnalyseError::TooLarge));
        }
        Ok(())
    }

    /// Checks that this evidence, after its `basis`, proves just what `expected` says.
    pub fn audit(&self, basis: Option<&Evidence>, expected: &Analysis) -> Result<(), Halt> {
        if !self.is_wanted() {
            return Ok(());
        }
        let text = certificate(1, basis.into_iter().chain([self]));
        let source = Cancellable(&text[..], self.cancel());
        let part = &self.keyword;
        let mut confirmed = match audit_analysis([Ok(expected.task.clone())], source) {
            Ok(confirmed) => confirmed,
            Err(AuditError::Io(_)) => return Err(Halt::Stopped),
            Err(error) => {
                let reason = format!("the proof of `{part}` is rejected: {error}");
                return Err(Halt::unconfirmed(reason));
            }
        };
        confirmed.task_number = expected.task_number;
        if confirmed != *expected {
            let reason = format!("the proof of `{part}` shows another result");
            return Err(Halt::unconfirmed(reason));
        }
        Ok(())
    }
}

/// The certificate that `parts` make for task `number`.
pub(super) fn certificate<'a, 'b: 'a>(
    number: usize,
    parts: impl IntoIterator<Item = &'a Evidence<'b>>,
) -> Vec<u8> {
    let mut text = format!("{MAGIC} {PROBLEM} {VERSION}\ntask {number}\n").into_bytes();
    for part in parts {
        text.extend(&part.text);
    }
    text.extend(b"end\n");
    text
}

/// Size is all that can be wrong with a derived maze.
pub(super) fn within_limits(claim: Derived) -> Result<Task, Halt> {
    claim.map_err(|_| Halt::Failed(AnalyseError::TooLarge))
}

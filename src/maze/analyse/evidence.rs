//! Answers one part's claims, and writes its share of the certificate if one is wanted.

use super::error::{AnalyseError, Halt};
use crate::effort::Cancel;
use crate::maze::prove::{Cancellable, certificate_of};
use crate::maze::{Answer, Solution, Solver, Task};
use crate::trusted::certificate::{AuditError, MAGIC};
use crate::trusted::logic::Terminated;
use crate::trusted::maze::analysis::derived::Derived;
use crate::trusted::maze::analysis::{Analysis, CLAIM_NUMBER, PROBLEM, VERSION, audit_analysis};
use std::fmt::Display;

/// The most bytes that one part of a certificate may take.
const LONGEST_PART: usize = 1 << 30;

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

    pub fn write_routes(&mut self, routes: &[Vec<u32>]) -> Result<(), Halt> {
        for route in routes {
            self.write(format_args!("route {}", Terminated(route)));
            self.check_length()?;
        }
        Ok(())
    }

    /// Solves `claim`, and proves the answer.
    pub fn ask(&mut self, claim: Derived) -> Result<Answer, Halt> {
        let task = within_limits(claim)?;
        let solution = self.solver.solve(&task)?;
        self.prove(task, &solution)?;
        Ok(solution.answer)
    }

    /// Proves an answer to `claim` that was found in another way.
    pub fn state(&mut self, claim: Derived, answer: Answer) -> Result<(), Halt> {
        let task = within_limits(claim)?;
        let solution = Solution::replayed(&task, answer, Vec::new())?;
        self.prove(task, &solution)
    }

    fn prove(&mut self, task: Task, solution: &Solution) -> Result<(), Halt> {
        if !self.is_wanted() {
            return Ok(());
        }
        let section = self.solver.certify(CLAIM_NUMBER, &task, solution)?;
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
        confirmed.number = expected.number;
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

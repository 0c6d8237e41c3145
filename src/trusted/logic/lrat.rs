//! Checks refutations in textual LRAT.
//!
//! A step adds a clause by reverse unit propagation: with the clause assumed false, each hint must
//! force one literal, until one is false throughout. Such a clause follows from those before it,
//! so deriving the empty clause shows the formula unsatisfiable. RAT steps are refused.

use super::{Cnf, Lit, Terminated};
use crate::trusted::text::{Word, Words};
use std::fmt::Write;
use std::io::{self, Read};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProofError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("step {step} of the proof: {flaw}")]
    Step { line: u64, step: i64, flaw: BadStep },
    #[error("the proof ends without the empty clause")]
    Unfinished { line: u64 },
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum BadStep {
    #[error("it is cut short by {0}")]
    CutShort(String),
    #[error("its number is out of range")]
    Range,
    #[error("its number must be above {0}, the last one in use")]
    Number(i64),
    #[error("the formula has no variable {0}")]
    Variable(u64),
    #[error("its clause holds both signs of variable {0}")]
    Tautology(u32),
    #[error("hint {0} is a RAT hint; only unit propagation is accepted")]
    Rat(i64),
    #[error("clause {0} does not exist at this point")]
    Unknown(i64),
    #[error("clause {0} has been deleted")]
    Deleted(i64),
    #[error("hint {0} neither forces a literal nor conflicts")]
    NotUnit(i64),
    #[error("its hints lead to no conflict")]
    NoConflict,
}

/// Reads steps from `words` up to the one that derives the empty clause from `formula`, whose
/// clauses are numbered from 1. If `copy` is given, it receives the steps as they were checked.
pub(crate) fn check(
    formula: Cnf,
    words: &mut Words<impl Read>,
    mut copy: Option<&mut String>,
) -> Result<(), ProofError> {
    let mut checker = Checker {
        numbers: (1..=formula.len() as i64).collect(),
        deleted: vec![false; formula.len()],
        is_true: vec![false; 2 * formula.variables() as usize + 2],
        trail: Vec::new(),
        clauses: formula,
    };
    let (mut clause, mut hints) = (Vec::new(), Vec::new());
    loop {
        let first = words.next()?;
        let (line, Some(step)) = (first.line, first.number) else {
            return Err(ProofError::Unfinished { line: first.line });
        };
        let flawed = |flaw: BadStep| ProofError::Step { line, step, flaw };
        if !(0..i64::MAX).contains(&step) {
            return Err(flawed(BadStep::Range));
        }
        let second = words.next()?;
        let deletes = words.is(second, "d");
        if !deletes {
            read_list(words, second, &mut clause)?.map_err(flawed)?;
        }
        let next = words.next()?;
        read_list(words, next, &mut hints)?.map_err(flawed)?;
        if deletes {
            checker.delete(&hints)
        } else {
            checker.derive(step, &clause, &mut hints)
        }
        .map_err(flawed)?;
        if let Some(copy) = &mut copy {
            let middle = if deletes {
                "d".into()
            } else {
                Terminated(&clause).to_string()
            };
            let _ = writeln!(copy, "{step} {middle} {}", Terminated(&hints));
        }
        if !deletes && clause.is_empty() {
            return Ok(());
        }
    }
}

/// Reads the numbers from `word` up to a `0` into `list`.
fn read_list(
    words: &mut Words<impl Read>,
    mut word: Word,
    list: &mut Vec<i64>,
) -> io::Result<Result<(), BadStep>> {
    list.clear();
    loop {
        match word.number {
            Some(0) => return Ok(Ok(())),
            Some(number) => list.push(number),
            None => return Ok(Err(BadStep::CutShort(words.describe(word)))),
        }
        word = words.next()?;
    }
}

struct Checker {
    clauses: Cnf,
    /// Each clause's number, ascending. Nothing is indexed by a number that the proof chose.
    numbers: Vec<i64>,
    deleted: Vec<bool>,
    /// The current assignment, by `Lit::index`, and the literals it makes true.
    is_true: Vec<bool>,
    trail: Vec<Lit>,
}

impl Checker {
    fn find(&self, number: i64) -> Result<usize, BadStep> {
        let usual = (number as usize).wrapping_sub(1);
        let index = match self.numbers.get(usual) {
            Some(&found) if found == number => usual,
            _ => self
                .numbers
                .binary_search(&number)
                .map_err(|_| BadStep::Unknown(number))?,
        };
        if self.deleted[index] {
            Err(BadStep::Deleted(number))
        } else {
            Ok(index)
        }
    }

    fn delete(&mut self, numbers: &[i64]) -> Result<(), BadStep> {
        for &number in numbers {
            let index = self.find(number)?;
            self.deleted[index] = true;
        }
        Ok(())
    }

    fn derive(&mut self, number: i64, clause: &[i64], hints: &mut Vec<i64>) -> Result<(), BadStep> {
        let last = self.numbers.last().copied().unwrap_or(0);
        if number <= last {
            return Err(BadStep::Number(last));
        }
        for &literal in clause {
            if literal.unsigned_abs() > u64::from(self.clauses.variables()) {
                return Err(BadStep::Variable(literal.unsigned_abs()));
            }
            let literal = Lit::new(literal.unsigned_abs() as u32, literal > 0);
            if self.is_true[literal.index()] {
                return Err(BadStep::Tautology(literal.variable()));
            }
            self.assign(!literal);
        }
        let assumed = self.trail.len();
        let used = self.propagate(hints)?;
        hints.truncate(used);
        self.clauses
            .add(self.trail[..assumed].iter().map(|&literal| !literal));
        self.numbers.push(number);
        self.deleted.push(false);
        for literal in self.trail.drain(..) {
            self.is_true[literal.index()] = false;
        }
        Ok(())
    }

    /// The number of hints up to the conflict.
    fn propagate(&mut self, hints: &[i64]) -> Result<usize, BadStep> {
        for (used, &hint) in (1..).zip(hints) {
            if hint < 0 {
                return Err(BadStep::Rat(hint));
            }
            let clause = self.clauses.clause(self.find(hint)?);
            let mut open = clause
                .iter()
                .filter(|&&literal| !self.is_true[(!literal).index()]);
            match (open.next(), open.next()) {
                (None, _) => return Ok(used),
                (Some(&unit), None) => self.assign(unit),
                _ => return Err(BadStep::NotUnit(hint)),
            }
        }
        Err(BadStep::NoConflict)
    }

    fn assign(&mut self, literal: Lit) {
        if !std::mem::replace(&mut self.is_true[literal.index()], true) {
            self.trail.push(literal);
        }
    }
}

#[cfg(test)]
mod tests;

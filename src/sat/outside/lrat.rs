//! Reads an outside solver's LRAT, in text or in binary, and keeps the steps that the empty clause
//! rests on.
//!
//! Solvers number their clauses as they please and delete some; both are dropped here. They may
//! also take steps that our checker does not know, which matters only if the refutation needs one.

use crate::effort::{Meter, Stopped};
use crate::sat::Proof;
use crate::sat::output::literal;
use crate::trusted::logic::lrat::{self, ProofError};
use crate::trusted::logic::{Cnf, Lit};
use crate::trusted::text::{ReadError, Word, Words};
use std::collections::HashMap;
use std::io::{self, BufRead};

const NOT_DRAT: &str = "It must be LRAT, not DRAT; CaDiCaL writes that with --lrat";
const PLAINER: &str = "Only unit propagation is checked, so turn off bounded variable addition \
                       (CaDiCaL: --no-factor) and symmetry breaking";

#[derive(Debug, thiserror::Error)]
pub(crate) enum LratError {
    #[error("the work was stopped")]
    Stopped,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is malformed at {0}\n{NOT_DRAT}")]
    Malformed(String),
    #[error("it ends without the empty clause\n{NOT_DRAT}")]
    Unfinished,
    #[error("step {0} is a RAT step\n{PLAINER}\n{NOT_DRAT}")]
    Rat(i64),
    #[error("step {0} uses variable {1}, which the formula lacks\n{PLAINER}")]
    Extension(i64, u64),
    #[error("step {0} names clause {1}, which does not come before it\n{NOT_DRAT}")]
    Unknown(i64, i64),
    #[error("step {0} does not follow from its hints by unit propagation")]
    Unfounded(i64),
}

impl From<ReadError> for LratError {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io(error) => LratError::Io(error),
            ReadError::Syntax(error) => LratError::Malformed(error.to_string()),
        }
    }
}

/// A step that adds a clause, in the solver's own numbers.
#[derive(Default)]
struct Addition {
    number: i64,
    clause: Vec<i64>,
    hints: Vec<i64>,
}

/// The refutation of `cnf` in `source`, once it has passed the checker.
pub(crate) fn read(mut source: impl BufRead, cnf: &Cnf, meter: &Meter) -> Result<Proof, LratError> {
    // In text, a step starts with its number.
    if matches!(source.fill_buf()?.first(), Some(b'a' | b'd')) {
        let mut binary = BinarySteps { source, offset: 0 };
        gather(|step| binary.next(step), cnf, meter)
    } else {
        let mut words = Words::new(source);
        gather(|step| Ok(next_in_text(&mut words, step)?), cnf, meter)
    }
}

/// `next` fills in the next step, or returns false at the end.
fn gather(
    mut next: impl FnMut(&mut Addition) -> Result<bool, LratError>,
    cnf: &Cnf,
    meter: &Meter,
) -> Result<Proof, LratError> {
    let mut proof = Proof::new(cnf.len());
    // The solver's number for each step, and our index for each of its numbers.
    let mut numbers = Vec::new();
    let mut index_of = HashMap::new();
    let mut unusable = Vec::new();
    let mut step = Addition::default();
    loop {
        if !next(&mut step)? {
            return Err(LratError::Unfinished);
        }
        let spent = meter.spend(1 + step.hints.len());
        spent.map_err(|Stopped| LratError::Stopped)?;
        let index = cnf.len() + numbers.len();
        match translate(&step, cnf, &index_of) {
            Ok((clause, hints)) => proof.push(clause, hints),
            Err(error) => {
                proof.push([], []);
                unusable.push((index, error));
            }
        }
        numbers.push(step.number);
        index_of.insert(step.number, u32::try_from(index).map_err(io::Error::other)?);
        if step.clause.is_empty() {
            break;
        }
    }
    proof.mark_needed();
    if let Some((_, error)) = unusable.into_iter().find(|(index, _)| proof.uses(*index)) {
        return Err(error);
    }

    let mut text = Vec::new();
    proof.write(&mut text)?;
    match lrat::check(cnf.clone(), &mut Words::new(&text[..]), None) {
        Ok(()) => Ok(proof),
        Err(ProofError::Io(error)) => Err(error.into()),
        Err(ProofError::Unfinished { .. }) => Err(LratError::Unfinished),
        Err(ProofError::Step { step, .. }) => {
            let mut kept = (cnf.len()..).zip(numbers).filter(|&(i, _)| proof.uses(i));
            let faulty = kept.nth(step as usize - cnf.len() - 1);
            Err(LratError::Unfounded(faulty.expect("it was written").1))
        }
    }
}

/// The step's clause, and its hints as our indices.
fn translate(
    step: &Addition,
    cnf: &Cnf,
    index_of: &HashMap<i64, u32>,
) -> Result<(Vec<Lit>, Vec<u32>), LratError> {
    let to_literal = |&number: &i64| {
        let variable = number.unsigned_abs();
        let known = literal(variable, number > 0).filter(|l| l.variable() <= cnf.variables());
        known.ok_or(LratError::Extension(step.number, variable))
    };
    let to_index = |&hint: &i64| match index_of.get(&hint) {
        _ if hint < 0 => Err(LratError::Rat(step.number)),
        Some(&index) => Ok(index),
        None if hint <= cnf.len() as i64 => Ok(hint as u32 - 1),
        None => Err(LratError::Unknown(step.number, hint)),
    };
    let clause = step.clause.iter().map(to_literal);
    let hints = step.hints.iter().map(to_index);
    Ok((
        clause.collect::<Result<_, _>>()?,
        hints.collect::<Result<_, _>>()?,
    ))
}

/// A line is `NUMBER LITERALS 0 HINTS 0`, a deletion `NUMBER d NUMBERS 0`, or a comment.
fn next_in_text(words: &mut Words<impl BufRead>, step: &mut Addition) -> Result<bool, ReadError> {
    loop {
        let first = words.next()?;
        if first.is_end() {
            return Ok(false);
        }
        if !words.is(first, "c") {
            let Some(number @ 0..) = first.number else {
                return Err(expected(words, first, "the number of a step"));
            };
            let second = next_on_line(words, first)?;
            if !words.is(second, "d") {
                step.number = number;
                let zero = read_list(words, second, &mut step.clause)?;
                let first_hint = next_on_line(words, zero)?;
                read_list(words, first_hint, &mut step.hints)?;
                return Ok(true);
            }
        }
        while words.line_continues()? {
            words.next()?;
        }
    }
}

/// Reads the numbers from `word` on into `list`, and returns the `0` that ends them.
fn read_list(
    words: &mut Words<impl BufRead>,
    mut word: Word,
    list: &mut Vec<i64>,
) -> Result<Word, ReadError> {
    list.clear();
    while word.number != Some(0) {
        list.push(
            word.number
                .ok_or_else(|| expected(words, word, "a number"))?,
        );
        word = next_on_line(words, word)?;
    }
    Ok(word)
}

fn next_on_line(words: &mut Words<impl BufRead>, previous: Word) -> Result<Word, ReadError> {
    if words.line_continues()? {
        return Ok(words.next()?);
    }
    let message = "expected a clause and its hints on this line, each ended by 0".into();
    Err(words.error(previous.after(), message).into())
}

fn expected(words: &Words<impl BufRead>, word: Word, what: &str) -> ReadError {
    let message = format!("expected {what}, found {}", words.describe(word));
    words.error(word, message).into()
}

/// A step is `a NUMBER LITERALS 0 HINTS 0` or `d NUMBERS 0`. A number is twice its magnitude, plus
/// 1 if it is negative, in groups of 7 bits from the lowest. A set top bit says: more follow.
struct BinarySteps<R> {
    source: R,
    offset: u64,
}

impl<R: BufRead> BinarySteps<R> {
    fn next(&mut self, step: &mut Addition) -> Result<bool, LratError> {
        loop {
            match self.byte()? {
                None => return Ok(false),
                Some(b'd') => self.list(&mut step.hints)?,
                Some(b'a') => {
                    step.number = self.number()?;
                    if step.number < 0 {
                        return Err(self.malformed("expected the number of a step"));
                    }
                    self.list(&mut step.clause)?;
                    self.list(&mut step.hints)?;
                    return Ok(true);
                }
                Some(_) => return Err(self.malformed("expected `a` or `d`")),
            }
        }
    }

    fn list(&mut self, list: &mut Vec<i64>) -> Result<(), LratError> {
        list.clear();
        loop {
            match self.number()? {
                0 => return Ok(()),
                number => list.push(number),
            }
        }
    }

    fn number(&mut self) -> Result<i64, LratError> {
        let mut bits = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            let byte = byte.ok_or_else(|| self.malformed("the last step is cut short"))?;
            bits |= i64::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                return Ok(if bits & 1 == 0 { bits / 2 } else { -(bits / 2) });
            }
        }
        Err(self.malformed("a number is too long"))
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.source.fill_buf()?.first().copied();
        if byte.is_some() {
            self.source.consume(1);
            self.offset += 1;
        }
        Ok(byte)
    }

    fn malformed(&self, fault: &str) -> LratError {
        LratError::Malformed(format!("byte {}: {fault}", self.offset))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cancel;
    use crate::sat::dimacs;

    /// The kept steps of a proof that the four clauses over two variables have no model.
    fn kept(proof: &[u8]) -> String {
        let formula = "p cnf 2 4  1 2 0  1 -2 0  -1 2 0  -1 -2 0";
        let cnf = dimacs::read(formula.as_bytes(), 2).unwrap();
        match read(proof, &cnf, &Meter::new(&Cancel::new())) {
            Ok(proof) => {
                let mut text = Vec::new();
                proof.write(&mut text).unwrap();
                String::from_utf8(text).unwrap()
            }
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_proof_is_trimmed_and_renumbered_in_text_and_in_binary() {
        for proof in [
            &b"5 1 0 1 2 0\n6 0 5 3 4 0\n"[..],
            b"c comment\r\n900 1 0 1 2 0\r\n900 d 1 2 0\r\n7 0 900 3 4 0\r\nignored",
            b"5 3 -1 0 0\n6 2 0 -4 0\n7 1 0 99 0\n8 1 0 1 2 0\n9 0 8 3 4 0\n",
            b"a\x88\x0e\x02\0\x02\x04\0d\x02\x04\0a\x0e\0\x88\x0e\x06\x08\0",
        ] {
            assert_eq!(kept(proof), "5 1 0 1 2 0\n6 0 5 3 4 0\n");
        }
    }

    #[test]
    fn each_flaw_is_named_with_the_solver_s_number_for_its_step() {
        for (proof, reason) in [
            (&b""[..], "it ends without the empty clause"),
            (b"5 1 0 1 2 0\n", "it ends without the empty clause"),
            (
                b"1 2 0\n0\n",
                "it is malformed at 1:6: expected a clause and",
            ),
            (
                b"5 1 x 0 1 0\n",
                "it is malformed at 1:5: expected a number",
            ),
            (b"-1 2 0\n", "it is malformed at 1:1: expected the number"),
            (b"20 1 0 -3 1 0\n30 0 20 3 4 0\n", "step 20 is a RAT step"),
            (b"20 3 0 0\n30 0 20 0\n", "step 20 uses variable 3"),
            (b"20 0 20 0\n", "step 20 names clause 20"),
            (
                b"9 2 0 1 3 0\n20 1 0 1 0\n30 0 20 3 4 0\n",
                "step 20 does not",
            ),
            (b"20 0 0\n", "step 20 does not follow"),
            (
                b"a\x0a\x02\0\x02",
                "it is malformed at byte 5: the last step",
            ),
            (
                b"a\x0a\x02\0\x02\x04\0x",
                "it is malformed at byte 8: expected",
            ),
            (b"a\x03\0", "it is malformed at byte 2: expected the number"),
            (b"a\x0a\0\x07\0", "step 5 is a RAT step"),
            (
                b"d\xff\xff\xff\xff\xff\xff\xff\xff\xff",
                "it is malformed at byte 10",
            ),
        ] {
            assert!(kept(proof).starts_with(reason), "{}", kept(proof));
        }
    }
}

//! Reads DIMACS CNF as tools really write it.
//!
//! Comments may stand anywhere, clauses may span or share lines, and SATLIB's closing `%` ends the
//! formula. The header must agree with the body, since a file that was cut short would otherwise
//! read as an easier formula.

use crate::trusted::logic::{Cnf, Lit};
use crate::trusted::text::{ReadError, Word, Words, counted};
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;

/// Reads a formula that declares at most `most_variables`, which must be below 2^31.
///
/// It has as many variables as its header says, used or not. A literal that a clause repeats is
/// kept once.
pub(crate) fn read(source: impl Read, most_variables: u32) -> Result<Cnf, ReadError> {
    let mut numbers = Numbers::new(source);
    let header = numbers.header("cnf", "variable", most_variables, "clause")?;
    let mut formula = Cnf::default();
    formula.declare(header.members);
    let mut clause = Vec::new();
    loop {
        numbers.advance()?;
        if numbers.word.is_end() || numbers.is("%") {
            break;
        }
        if numbers.word.number.is_some() && formula.len() == header.sets as usize {
            return Err(numbers.fault(header.mismatch("more")));
        }
        match literal(&numbers, &header)? {
            Some(literal) => clause.push(literal),
            None => {
                drop_repeats(&mut clause);
                formula.add(clause.drain(..));
            }
        }
    }
    if !clause.is_empty() {
        return Err(numbers.expected("the 0 that ends this clause"));
    }
    if formula.len() < header.sets as usize {
        return Err(numbers.fault(header.mismatch(formula.len())));
    }
    // SATLIB follows its `%` with a 0, which is no clause.
    while !numbers.advance()?.is_end() {
        if numbers.word.number != Some(0) {
            return Err(numbers.expected("nothing after the closing `%`"));
        }
    }
    Ok(formula)
}

/// The word last taken as a literal, or `None` for the 0 that ends a clause.
fn literal(numbers: &Numbers<impl Read>, header: &Header) -> Result<Option<Lit>, ReadError> {
    let Some(number) = numbers.word.number else {
        return Err(numbers.expected("a literal, or the 0 that ends a clause"));
    };
    if number.unsigned_abs() > u64::from(header.members) {
        let variables = counted(header.members, "variable");
        let line = header.line;
        let what = format!("a literal of the {variables} that the header on line {line} declares");
        return Err(numbers.expected(what));
    }
    let variable = number.unsigned_abs() as u32;
    Ok((variable > 0).then(|| Lit::new(variable, number > 0)))
}

/// Keeps the first of each literal, in order.
pub(crate) fn drop_repeats(clause: &mut Vec<Lit>) {
    /// Up to this length, comparing all pairs is quicker than hashing.
    const SHORT: usize = 16;
    let is_repeat = |index: usize| clause[..index].contains(&clause[index]);
    if clause.len() > SHORT || (1..clause.len()).any(is_repeat) {
        let mut seen = HashSet::new();
        clause.retain(|&literal| seen.insert(literal));
    }
}

/// What a file is, if its `first` word gives that away.
fn other_format(first: &[u8]) -> Option<&'static str> {
    let is_xz = first.windows(4).any(|letters| letters == b"7zXZ");
    match first {
        [0x1f, ..] => Some("a gzip file; unpack it first"),
        [b'B', b'Z', b'h', ..] => Some("a bzip2 file; unpack it first"),
        _ if is_xz => Some("an xz file; unpack it first"),
        b"h" => Some("a hard clause of WCNF"),
        b"*" => Some("a comment of OPB"),
        _ => None,
    }
}

/// The line `p KIND MEMBERS SETS`: variables and clauses, or elements and sets.
pub(crate) struct Header {
    pub members: u32,
    pub sets: u32,
    pub line: u64,
    set_noun: &'static str,
}

impl Header {
    /// The message for a body that has `found` sets instead.
    pub fn mismatch(&self, found: impl Display) -> String {
        let sets = counted(self.sets, self.set_noun);
        let line = self.line;
        format!("expected the {sets} that the header on line {line} declares, found {found}")
    }
}

/// The words of a file in the DIMACS family, without its `c` comments.
pub(crate) struct Numbers<R> {
    words: Words<R>,
    /// The word last taken, and the one before it.
    pub word: Word,
    previous: Word,
}

impl<R: Read> Numbers<R> {
    pub fn new(source: R) -> Self {
        Numbers {
            words: Words::new(source),
            word: Word::default(),
            previous: Word::default(),
        }
    }

    /// Takes the next word that is not in a comment.
    pub fn advance(&mut self) -> io::Result<Word> {
        self.previous = self.word;
        self.word = self.words.next()?;
        while self.word.number.is_none() && self.opens_comment() {
            while self.words.line_continues()? {
                self.words.next()?;
            }
            self.word = self.words.next()?;
        }
        Ok(self.word)
    }

    /// A line that starts with `c` is a comment, and so is what follows a `c` on its own.
    fn opens_comment(&self) -> bool {
        let begins_line = self.word.line > self.previous.line;
        self.is("c") || (begins_line && matches!(self.text(), [b'c' | b'C', ..]))
    }

    /// Reads the header of a file of this `kind`. The nouns are for messages.
    pub fn header(
        &mut self,
        kind: &str,
        member_noun: &str,
        most_members: u32,
        set_noun: &'static str,
    ) -> Result<Header, ReadError> {
        let line = self.advance()?.line;
        if !self.is("p") {
            let counts = format!("{member_noun}s {set_noun}s").to_uppercase();
            let header = format!("the header `p {kind} {counts}`");
            return Err(match other_format(self.text()) {
                Some(other) => self.fault(format!("expected {header}, found {other}")),
                None => self.expected(header),
            });
        }
        self.advance()?;
        if !self.is(kind) {
            return Err(self.expected(format!("`{kind}` after `p`")));
        }
        let mut count = |noun: &str, most: u32| {
            let what = format!("the number of {noun}s (0 to {most})");
            if self.advance()?.line > line {
                let message = format!("expected {what} in the header");
                return Err(self.words.error(self.previous.after(), message).into());
            }
            self.within(0..=most, what)
        };
        Ok(Header {
            members: count(member_noun, most_members)?,
            sets: count(set_noun, u32::MAX)?,
            line,
            set_noun,
        })
    }

    /// The word last taken, which must be a number in `range`.
    pub fn within(&self, range: RangeInclusive<u32>, what: impl Display) -> Result<u32, ReadError> {
        match self.word.number.map(u32::try_from) {
            Some(Ok(number)) if range.contains(&number) => Ok(number),
            _ => Err(self.expected(what)),
        }
    }

    /// The text of the word last taken.
    pub fn text(&self) -> &[u8] {
        self.words.text(self.word)
    }

    fn is(&self, keyword: &str) -> bool {
        self.words.is(self.word, keyword)
    }

    /// The word last taken is not `what`.
    pub fn expected(&self, what: impl Display) -> ReadError {
        let found = self.words.describe(self.word);
        self.fault(format!("expected {what}, found {found}"))
    }

    /// A fault at the word last taken. At the end of the input, it is where a word is missing.
    pub fn fault(&self, message: String) -> ReadError {
        let place = if self.word.is_end() && self.previous.line > 0 {
            self.previous.after()
        } else {
            self.word
        };
        self.words.error(place, message).into()
    }
}

#[cfg(test)]
mod tests;

//! Reads answers by a course's templates.

use super::spelling::{SpeltWord, slip};
use super::{GivenAnswer, shortened};
use crate::course::lexer::{Lexer, Spot, Token};
use crate::course::syntax::Key;
use crate::course::template::{Placeholder, TemplatePart};
use crate::course::{Course, say};
use crate::trusted::maze::{Answer, Question};
use crate::trusted::text::printable;

const ANSWERS: [Key; 6] = [
    Key::Exit,
    Key::Trapped,
    Key::NoFlips,
    Key::OneFlip,
    Key::Flips,
    Key::Impossible,
];
/// A list with this many models over the limit is no answer, which bounds the look ahead.
const SURPLUS: usize = 1000;

pub(super) struct Phrases<'a> {
    course: &'a Course,
    lexer: Lexer<&'a [u8]>,
}

/// How far a template has been matched, and what it has read.
#[derive(Clone, Default)]
struct Match {
    tokens: usize,
    /// The rooms of a route, or the count of flips.
    amount: Option<u32>,
    models: Vec<u32>,
}

/// Where an answer may end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AnswerExtent {
    /// It is the rest of its line. No two templates can both fit that.
    OneLine,
    /// At the end of some line, or before the first word of another answer.
    Free,
}

impl<'a> Phrases<'a> {
    pub fn new(course: &'a Course, output: &'a [u8]) -> Self {
        let lexer = Lexer::new(output, course.templates.output_signs.clone());
        Phrases { course, lexer }
    }

    fn peek(&mut self, skipped: usize) -> &(Token, Spot) {
        let next = self.lexer.peek(skipped);
        next.expect("reading from memory cannot fail")
    }

    pub fn next(&mut self, question: Option<Question>) -> Option<GivenAnswer> {
        let (first, start) = self.peek(0).clone();
        if first == Token::End {
            return None;
        }
        let keys = match question {
            Some(Question::Check) => &ANSWERS[..2],
            Some(Question::Hack { .. }) => &ANSWERS[2..],
            None => &ANSWERS[..],
        };
        let found = [AnswerExtent::OneLine, AnswerExtent::Free]
            .into_iter()
            .find_map(|extent| keys.iter().find_map(|&key| self.take(key, extent)));
        let answer = found.ok_or_else(|| self.expectation(keys));
        if answer.is_err() {
            self.skip_line(start.line());
        }
        let end = &self.lexer.previous;
        Some(GivenAnswer {
            text: shortened(start.text_until(end)),
            answer,
            first_line: start.line(),
            last_line: end.line(),
        })
    }

    fn skip_line(&mut self, line: u64) {
        while let (token, spot) = self.peek(0)
            && *token != Token::End
            && spot.line() == line
        {
            self.lexer.advance(1);
        }
    }

    fn expectation(&mut self, keys: &[Key]) -> String {
        let shape = |key: &Key| format!("`{}`", printable(&self.course.templates[*key].text));
        let mut shapes: Vec<String> = keys.iter().map(shape).collect();
        let last = shapes.pop().unwrap_or_default();
        let others = shapes.join(", ");
        if let Some((given, wanted)) = self.misspelling(keys) {
            return say!(
                self.course.language,
                "expected {others} or {last}; it has `{given}` in place of `{wanted}`",
                "se esperaba {others} o {last}; pone `{given}` en lugar de `{wanted}`",
            );
        }
        say!(
            self.course.language,
            "expected {others} or {last}; other output belongs on standard error",
            "se esperaba {others} o {last}; lo demás debe ir a la salida de error",
        )
    }

    /// The word that keeps the coming line from being an answer, and the template's word.
    fn misspelling(&mut self, keys: &[Key]) -> Option<(String, String)> {
        let templates = &self.course.templates;
        let separates = |token: &Token| templates[Key::Separator].tokens().any(|own| own == token);
        let word = |token: &Token, spelling: &str| match token {
            Token::Word(_) if !separates(token) => Some(SpeltWord::new(spelling)),
            _ => None,
        };
        let line = self.peek(0).1.line();
        let mut given = Vec::new();
        for skipped in 0..SURPLUS {
            let (token, spot) = self.peek(skipped);
            if *token == Token::End || spot.line() != line {
                break;
            }
            given.extend(word(token, spot.text_until(spot)));
        }
        let words_of = |key: &Key| {
            let words = templates[*key].parts.iter().filter_map(|part| match part {
                TemplatePart::Fixed(token, spelling) => word(token, spelling),
                TemplatePart::Field(_) => None,
            });
            words.collect()
        };
        // An answer to the other question is no misspelling.
        let phrases: Vec<Vec<SpeltWord>> = keys.iter().chain(&ANSWERS).map(words_of).collect();
        let (given, wanted) = slip(&given, &phrases)?;
        Some((shortened(given), shortened(wanted)))
    }

    /// Takes an answer of the kind `key`, if one comes next.
    fn take(&mut self, key: Key, extent: AnswerExtent) -> Option<Answer> {
        let parts = &self.course.templates[key].parts;
        let list = parts
            .iter()
            .position(|part| matches!(part, TemplatePart::Field(Placeholder::Models)));
        let (head, tail) = parts.split_at(list.unwrap_or(parts.len()));
        let head = self.extend(Match::default(), head)?;
        // A list may have swallowed numbers that belong to the template's tail.
        let whole = self
            .lists(head, key, tail.len())
            .into_iter()
            .find_map(|listed| {
                let whole = self.extend(listed, tail)?;
                let adds_up = key == Key::Exit
                    || whole
                        .amount
                        .is_none_or(|count| count as usize == whole.models.len());
                (adds_up && self.can_end(whole.tokens, extent)).then_some(whole)
            })?;
        let answer = match key {
            Key::Exit => Answer::Exit(whole.amount.filter(|&rooms| rooms > 0)?),
            Key::Trapped => Answer::Trapped,
            Key::Impossible => Answer::Impossible,
            _ => Answer::Flip(whole.models),
        };
        self.lexer.advance(whole.tokens);
        Some(answer)
    }

    /// Matches `parts`, passing over their list of models.
    fn extend(&mut self, mut found: Match, parts: &[TemplatePart]) -> Option<Match> {
        for part in parts {
            match (part, &self.peek(found.tokens).0) {
                (TemplatePart::Field(Placeholder::Models), _) => continue,
                (TemplatePart::Fixed(fixed, _), token) if fixed == token => {}
                (TemplatePart::Field(_), &Token::Number(number)) => {
                    found.amount = Some(number.try_into().ok()?);
                }
                _ => return None,
            }
            found.tokens += 1;
        }
        Some(found)
    }

    /// `head` with the longest list of models that suits `key`, and with up to `shorter` fewer.
    fn lists(&mut self, head: Match, key: Key, shorter: usize) -> Vec<Match> {
        let (fewest, most) = match key {
            Key::OneFlip => (1, 1),
            Key::Flips => (2, (self.course.limit as usize).saturating_add(SURPLUS)),
            _ => return vec![head],
        };
        let most = head.amount.map_or(most, |count| most.min(count as usize));
        let separator = &self.course.templates[Key::Separator].parts;
        let mut models = Vec::new();
        let mut ends = vec![head.tokens];
        let mut next = head.tokens;
        while models.len() < most {
            let line = self.peek(next).1.line();
            let Token::Number(number @ 1..=0xffff_ffff) = self.peek(next).0 else {
                break;
            };
            // With no count, only the end of its line can end a list.
            if head.amount.is_none() && line != self.peek(head.tokens).1.line() {
                break;
            }
            models.push(number as u32);
            let tokens = *ends.push_mut(next + 1);
            let after_model = Match {
                tokens,
                ..Match::default()
            };
            match self.extend(after_model, separator) {
                Some(separated) => next = separated.tokens,
                None => break,
            }
        }
        let lengths = (fewest..=models.len()).rev().take(shorter + 1);
        lengths
            .map(|length| Match {
                tokens: ends[length],
                amount: head.amount,
                models: models[..length].into(),
            })
            .collect()
    }

    fn can_end(&mut self, tokens: usize, extent: AnswerExtent) -> bool {
        let templates = &self.course.templates;
        let first_line = self.peek(0).1.line();
        let last_line = self.peek(tokens - 1).1.line();
        let (next, spot) = self.peek(tokens);
        let ends_line = *next == Token::End || spot.line() > last_line;
        let opens_with_next = |key: &Key| match &templates[*key].parts[0] {
            TemplatePart::Fixed(word @ Token::Word(_), _) => word == next,
            _ => false,
        };
        match extent {
            AnswerExtent::OneLine => ends_line && first_line == last_line,
            AnswerExtent::Free => ends_line || ANSWERS.iter().any(opens_with_next),
        }
    }
}

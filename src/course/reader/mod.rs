//! Reads a script's commands by a course's templates.

mod maze;

use super::Course;
use super::clash::{Pattern, command_openings};
use super::lexer::{Lexer, Token};
use super::syntax::{Key, Templates};
use super::template::{Placeholder, TemplatePart};
use crate::trusted::maze::Question;
use crate::trusted::maze::script::{Command, Current};
use crate::trusted::text::{ReadError, counted, quoted};
use std::io::Read;

pub(super) struct TemplateReader<R> {
    lexer: Lexer<R>,
    course: Course,
    openings: Vec<(Key, Vec<Pattern>)>,
    /// Whether `end` ends the script at once, without waiting for the source to close.
    stops_at_end: bool,
}

impl<R: Read> TemplateReader<R> {
    pub fn new(course: &Course, source: R, stops_at_end: bool) -> Self {
        TemplateReader {
            lexer: Lexer::new(source, course.templates.input_signs.clone()),
            course: course.clone(),
            openings: command_openings(&course.templates),
            stops_at_end,
        }
    }

    pub fn command(&mut self, current: &Current) -> Result<Option<Command>, ReadError> {
        let templates = &*self.course.templates.clone();
        let (first, start) = self.lexer.peek(0)?.clone();
        if first == Token::End {
            return Ok(None);
        }
        let key = self.next_key()?;
        let question = match (key, current.models()) {
            (Key::Maze, _) => return Ok(Some(Command::Maze(self.maze(templates)?.into()))),
            (Key::End, _) => return self.end(templates).map(|()| None),
            (_, None) => {
                let message = format!("expected a maze before {}", start.describe());
                return Err(start.error(message).into());
            }
            (Key::Config, Some(models)) => return self.config(templates, models).map(Some),
            (Key::Check, _) => Question::Check,
            _ => self.course.hack(),
        };
        self.literal(templates, key)?;
        if current.task(question).is_none() {
            let models = counted(current.models().unwrap_or(0), "model");
            let task = start.describe();
            let message =
                format!("expected a configuration for this maze's {models} before {task}");
            return Err(start.error(message).into());
        }
        Ok(Some(Command::Ask(question)))
    }

    /// Looks ahead until only one command can be meant.
    fn next_key(&mut self) -> Result<Key, ReadError> {
        let mut candidates: Vec<&(Key, Vec<Pattern>)> = self.openings.iter().collect();
        let mut place = 0;
        loop {
            let (token, spot) = self.lexer.peek(place)?;
            // No opening is the start of another command's, so each still has a pattern here.
            candidates.retain(|(_, patterns)| patterns[place].admits(token));
            let Some(&&(key, _)) = candidates.first() else {
                let mut commands: Vec<String> = Vec::new();
                for (key, _) in &self.openings {
                    commands.push(quoted(&self.course.templates[*key].text));
                }
                // A configuration has a second opening, which comes last.
                commands.pop();
                let commands = commands.join(", ");
                let message = format!("expected a command ({commands}), found {}", spot.describe());
                return Err(spot.error(message).into());
            };
            if candidates.iter().all(|(other, _)| *other == key) {
                return Ok(key);
            }
            place += 1;
        }
    }

    fn end(&mut self, templates: &Templates) -> Result<(), ReadError> {
        self.literal(templates, Key::End)?;
        if self.stops_at_end {
            return Ok(());
        }
        match self.lexer.peek(0)? {
            (Token::End, _) => Ok(()),
            (_, spot) => {
                let end = quoted(&templates[Key::End].text);
                let message = format!("expected nothing after {end}, found {}", spot.describe());
                Err(spot.error(message).into())
            }
        }
    }

    fn config(&mut self, templates: &Templates, models: u32) -> Result<Command, ReadError> {
        let [open, closed] = [Key::Open, Key::Closed].map(|key| &templates[key]);
        let mut states = Vec::new();
        for part in &templates[Key::Config].parts {
            if self.field(part)?.is_none() {
                continue;
            }
            for model in 1..=models {
                let is_open = self.lexer.take_all(open.tokens())?;
                if !is_open && !self.lexer.take_all(closed.tokens())? {
                    let either = format!("{} or {}", quoted(&open.text), quoted(&closed.text));
                    let what = format!("the state of model {model} of {models} ({either})");
                    return Err(self.expected(&what));
                }
                states.push(is_open);
            }
        }
        Ok(Command::Config(states.into()))
    }

    fn literal(&mut self, templates: &Templates, key: Key) -> Result<(), ReadError> {
        for part in &templates[key].parts {
            self.field(part)?;
        }
        Ok(())
    }

    /// Reads `part` if it is fixed. A field is left to the caller.
    fn field(&mut self, part: &TemplatePart) -> Result<Option<Placeholder>, ReadError> {
        match part {
            TemplatePart::Field(field) => Ok(Some(*field)),
            TemplatePart::Fixed(token, spelling) => {
                match self.lexer.take_all([token].into_iter())? {
                    true => Ok(None),
                    false => Err(self.expected(&quoted(spelling))),
                }
            }
        }
    }

    fn number(&mut self, what: &str, low: u32, high: u32) -> Result<u32, ReadError> {
        match self.lexer.peek(0)?.0 {
            Token::Number(number) if (low.into()..=high.into()).contains(&number) => {
                self.lexer.advance(1);
                Ok(number as u32)
            }
            _ if low == high => Err(self.expected(&format!("{what} ({low})"))),
            _ => Err(self.expected(&format!("{what} ({low} to {high})"))),
        }
    }

    /// The next token is not `what`. If it starts a command on a later line, the fault is a missing
    /// value on the line before.
    fn expected(&mut self, what: &str) -> ReadError {
        let previous = self.lexer.previous.clone();
        let (token, spot) = match self.lexer.peek(0) {
            Ok(next) => next,
            Err(error) => return error.into(),
        };
        let opens_with_it = |(_, patterns): &(Key, Vec<Pattern>)| patterns[0].admits(token);
        let is_command =
            !matches!(token, Token::Number(_)) && self.openings.iter().any(opens_with_it);
        let message = format!("expected {what}, found {}", spot.describe());
        if *token == Token::End || (is_command && spot.line() > previous.line()) {
            previous.after().error(message).into()
        } else {
            spot.error(message).into()
        }
    }
}

//! Writes scripts and answers in a course's syntax.

use super::Course;
use super::lexer::{Lexer, Token};
use super::syntax::{KEYS, Key, Templates};
use super::template::{Placeholder, Snippet};
use crate::trusted::maze::script::Command;
use crate::trusted::maze::{Answer, ENTRANCE, EXIT, Maze, Question};
use std::fmt::Write;

/// Why a course's syntax cannot hold a script.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unwritable {
    #[error("the course has no command for `{0}`; its hack has a limit of {1}")]
    Limit(Question, u32),
    #[error("room {0} has more than two doors")]
    Doors(String),
    #[error("the course writes trees, and there is more than one way into room {0}")]
    Merge(String),
    #[error("the course writes trees, and no door leads from the entrance to room {0}")]
    Unreachable(String),
}

impl Course {
    /// The script that gives `commands`, with its `end`.
    pub fn write(&self, commands: &[Command]) -> Result<String, Unwritable> {
        let mut script = String::new();
        let mut writer = Writer::new(&self.templates, |_, text: &str| script.push_str(text));
        for command in commands {
            match command {
                Command::Maze(maze) => writer.maze(maze)?,
                Command::Config(states) => writer.config(states),
                Command::Ask(Question::Check) => writer.line(Key::Check),
                Command::Ask(hack) if *hack == self.hack() => writer.line(Key::Hack),
                Command::Ask(other) => return Err(Unwritable::Limit(*other, self.limit)),
            }
        }
        if self.has_end() {
            writer.line(Key::End);
        }
        Ok(script)
    }

    /// The line that gives `answer`, without its newline.
    pub fn phrase(&self, answer: &Answer) -> String {
        let mut line = String::new();
        Writer::new(&self.templates, |_, text: &str| line.push_str(text)).answer(answer);
        line.pop();
        line
    }

    /// Whether `text` is the script that gives `commands`, but for white space and letter case.
    pub fn is_rendering(&self, commands: &[Command], text: &[u8]) -> bool {
        let Ok(written) = self.write(commands) else {
            return false;
        };
        let tokens = |text| {
            let mut lexer = Lexer::new(text, self.templates.input_signs.clone());
            std::iter::from_fn(move || {
                let token = lexer.peek(0).ok()?.0.clone();
                lexer.advance(1);
                (token != Token::End).then_some(token)
            })
        };
        written.as_bytes() == text || tokens(written.as_bytes()).eq(tokens(text))
    }

    /// What the template under `key` writes.
    pub fn pieces(&self, key: Key) -> &[Snippet] {
        &self.templates[key].pieces
    }

    /// Whether each room is a row with an id.
    pub fn has_rows(&self) -> bool {
        self.templates.has_rows()
    }

    /// Whether a nested room opens with a door.
    pub fn is_postorder(&self) -> bool {
        self.templates.is_postorder()
    }

    /// Whether a script has a last command.
    pub fn has_end(&self) -> bool {
        !self.templates[Key::End].parts.is_empty()
    }

    pub fn has_line_breaks(&self) -> bool {
        self.texts().any(|text| text.contains('\n'))
    }

    pub fn is_ascii(&self) -> bool {
        self.texts().all(str::is_ascii)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        KEYS.iter().map(|(key, ..)| &*self.templates[*key].text)
    }
}

/// Hands each bit of text to `sink`, with the template that it comes from.
pub(super) struct Writer<'a, S> {
    templates: &'a Templates,
    sink: S,
    digits: String,
}

impl<'a, S: FnMut(Key, &str)> Writer<'a, S> {
    pub fn new(templates: &'a Templates, sink: S) -> Self {
        Writer {
            templates,
            sink,
            digits: String::new(),
        }
    }

    fn number(&mut self, key: Key, number: u32) {
        self.digits.clear();
        let _ = write!(self.digits, "{number}");
        (self.sink)(key, &self.digits);
    }

    fn literal(&mut self, key: Key) {
        (self.sink)(key, self.templates[key].literal());
    }

    fn line(&mut self, key: Key) {
        self.literal(key);
        (self.sink)(key, "\n");
    }

    pub fn maze(&mut self, maze: &Maze) -> Result<(), Unwritable> {
        for piece in &self.templates[Key::Maze].pieces {
            match piece {
                Snippet::Text(text) => (self.sink)(Key::Maze, text),
                Snippet::Field(Placeholder::Models) => self.number(Key::Maze, maze.model_count()),
                Snippet::Field(Placeholder::Count) => self.number(Key::Maze, maze.room_count()),
                Snippet::Field(_) if self.templates.has_rows() => self.rows(maze)?,
                Snippet::Field(_) => self.tree(maze)?,
            }
        }
        (self.sink)(Key::Maze, "\n");
        Ok(())
    }

    fn rows(&mut self, maze: &Maze) -> Result<(), Unwritable> {
        for number in 1..=maze.room_count() {
            if number > ENTRANCE {
                (self.sink)(Key::Room, "\n");
            }
            for piece in &self.templates[Key::Room].pieces {
                if let Some(next) = self.piece_of_room(maze, number, piece)? {
                    self.number(Key::Room, next);
                }
            }
        }
        Ok(())
    }

    fn tree(&mut self, maze: &Maze) -> Result<(), Unwritable> {
        let pieces = &self.templates[Key::Room].pieces;
        let mut begun = vec![false; maze.room_count() as usize + 1];
        begun[ENTRANCE as usize] = true;
        // The unfinished rooms, each with what is left of its template.
        let mut unfinished = vec![(ENTRANCE, pieces.iter())];
        while let Some((number, rest)) = unfinished.last_mut() {
            let Some(piece) = rest.next() else {
                unfinished.pop();
                continue;
            };
            if let Some(next) = self.piece_of_room(maze, *number, piece)? {
                if std::mem::replace(&mut begun[next as usize], true) {
                    return Err(Unwritable::Merge(maze.label(next)));
                }
                unfinished.push((next, pieces.iter()));
            }
        }
        match (1..=maze.room_count()).find(|&room| !begun[room as usize]) {
            Some(stray) => Err(Unwritable::Unreachable(maze.label(stray))),
            None => Ok(()),
        }
    }

    /// Writes one piece, unless it is a door to a room: that room is returned.
    fn piece_of_room(
        &mut self,
        maze: &Maze,
        number: u32,
        piece: &Snippet,
    ) -> Result<Option<u32>, Unwritable> {
        let room = maze.room(number);
        match piece {
            Snippet::Text(text) => (self.sink)(Key::Room, text),
            Snippet::Field(field) if let Some(side) = field.side() => {
                // Neither a door written twice nor one back to its own room changes any answer.
                let door = match *room.doors {
                    [] => number,
                    [only] => only,
                    [_, _] => room.doors[side],
                    _ => return Err(Unwritable::Doors(maze.label(number))),
                };
                if door != EXIT {
                    return Ok(Some(door));
                }
                self.literal(Key::ExitDoor);
            }
            Snippet::Field(Placeholder::Model) => self.number(Key::Room, room.model),
            Snippet::Field(Placeholder::Type) => self.number(Key::Room, room.room_type as u32),
            Snippet::Field(_) => self.number(Key::Room, number),
        }
        Ok(None)
    }

    pub fn config(&mut self, states: &[bool]) {
        for piece in &self.templates[Key::Config].pieces {
            if let Snippet::Text(text) = piece {
                (self.sink)(Key::Config, text);
                continue;
            }
            for (index, &open) in states.iter().enumerate() {
                if index > 0 {
                    (self.sink)(Key::Config, " ");
                }
                self.literal(if open { Key::Open } else { Key::Closed });
            }
        }
        (self.sink)(Key::Config, "\n");
    }

    pub fn answer(&mut self, answer: &Answer) {
        let flips = answer.flips();
        let (key, amount) = match answer {
            Answer::Exit(rooms) => (Key::Exit, *rooms),
            Answer::Trapped => (Key::Trapped, 0),
            Answer::Impossible => (Key::Impossible, 0),
            Answer::Flip(_) => match flips.len() {
                0 => (Key::NoFlips, 0),
                1 => (Key::OneFlip, 1),
                count => (Key::Flips, count as u32),
            },
        };
        for piece in &self.templates[key].pieces {
            match piece {
                Snippet::Text(text) => (self.sink)(key, text),
                Snippet::Field(Placeholder::Models) => self.models(key, flips),
                Snippet::Field(_) => self.number(key, amount),
            }
        }
        (self.sink)(key, "\n");
    }

    fn models(&mut self, key: Key, flips: &[u32]) {
        for (index, &model) in flips.iter().enumerate() {
            if index > 0 {
                self.literal(Key::Separator);
            }
            self.number(key, model);
        }
    }
}

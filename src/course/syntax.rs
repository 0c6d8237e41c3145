//! All the templates of a course.

use super::lexer::Signs;
use super::template::{Placeholder, Snippet, Template};
use std::fmt;
use std::ops::Index;

/// The key of a template in the course file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Maze,
    Room,
    ExitDoor,
    Config,
    Open,
    Closed,
    Check,
    Hack,
    End,
    Exit,
    Trapped,
    NoFlips,
    OneFlip,
    Flips,
    Separator,
    Impossible,
}

/// Each key with its name and its default, in the order of their declaration.
pub(super) const KEYS: [(Key, &str, &str); 16] = [
    (Key::Maze, "maze", "tree {models}\n{rooms}"),
    (Key::Room, "room", "{model} {type} {left} {right}"),
    (Key::ExitDoor, "exit", "0"),
    (Key::Config, "config", "config {states}"),
    (Key::Open, "open", "1"),
    (Key::Closed, "closed", "0"),
    (Key::Check, "check", "check"),
    (Key::Hack, "hack", "hack"),
    (Key::End, "end", "end"),
    (Key::Exit, "exit", "exit {rooms}"),
    (Key::Trapped, "trapped", "trapped"),
    (Key::NoFlips, "no-flips", "flip 0"),
    (Key::OneFlip, "one-flip", "flip 1 {models}"),
    (Key::Flips, "flips", "flip {count} {models}"),
    (Key::Separator, "separator", " "),
    (Key::Impossible, "impossible", "impossible"),
];

impl Key {
    /// The key that displays as `name`.
    pub fn named(name: &str) -> Option<Key> {
        let mut keys = KEYS.into_iter().map(|(key, ..)| key);
        keys.find(|key| key.to_string() == name)
    }

    pub fn is_input(self) -> bool {
        (self as usize) < Key::Exit as usize
    }

    pub(super) fn table(self) -> &'static str {
        if self.is_input() { "input" } else { "output" }
    }

    /// The placeholders that its template must have, and those that it may have.
    fn fields(self) -> (&'static [Placeholder], &'static [Placeholder]) {
        use Placeholder::*;
        match self {
            Key::Maze => (&[Models, Rooms], &[Count]),
            Key::Room => (&[Model, Type, Left, Right], &[Id]),
            Key::Config => (&[States], &[]),
            Key::Exit => (&[Rooms], &[]),
            Key::NoFlips => (&[], &[Count, Models]),
            Key::OneFlip | Key::Flips => (&[Models], &[Count]),
            _ => (&[], &[]),
        }
    }

    /// The template that `text` makes under this key, or how the key's name goes on to say why not.
    pub(super) fn template(self, text: &str) -> Result<Template, String> {
        let is_allowed = |c: char| !c.is_control() || c == '\t' || c == '\n';
        if !text.chars().all(is_allowed) {
            return Err("has a control character".into());
        }
        if !self.is_input() && text.contains('\n') {
            return Err("has a line break, but an answer is one line".into());
        }
        let (required, optional) = self.fields();
        let template = Template::new(text, required, optional)?;
        let writes_nothing = match self {
            Key::End | Key::Separator => false,
            Key::NoFlips => {
                template.tokens().next().is_none()
                    && template.position(Placeholder::Count).is_none()
            }
            _ => template.parts.is_empty(),
        };
        if writes_nothing {
            return Err("is blank, so it could not be read back".into());
        }
        Ok(template)
    }
}

/// Displays as the course file names it, such as `input.check`.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.table(), KEYS[*self as usize].1)
    }
}

#[derive(Debug)]
pub(super) struct Templates {
    /// In the order of [`KEYS`].
    all: Vec<Template>,
    pub has_plain_input: bool,
    pub has_plain_output: bool,
    pub input_signs: Signs,
    pub output_signs: Signs,
}

impl Templates {
    /// The defaults, but for those `given`.
    pub fn new(given: Vec<(Key, Template)>) -> Templates {
        let default = |(key, _, text): (Key, _, _)| key.template(text).expect("it is valid");
        let mut all = Vec::from(KEYS.map(default));
        for (key, template) in given {
            all[key as usize] = template;
        }
        let is_default = |(key, _, text): &(Key, &str, &str)| all[*key as usize].text == *text;
        let signs = |side: &[Template]| Signs::used_in(side.iter().map(|one| one.text.as_str()));
        let outputs = Key::Exit as usize;
        Templates {
            has_plain_input: KEYS[..outputs].iter().all(is_default),
            has_plain_output: KEYS[outputs..].iter().all(is_default),
            input_signs: signs(&all[..outputs]),
            output_signs: signs(&all[outputs..]),
            all,
        }
    }

    /// Whether each room is a row with an id, rather than written in the place of its door.
    pub fn has_rows(&self) -> bool {
        self[Key::Room].position(Placeholder::Id).is_some()
    }

    /// Whether a nested room opens with a door, so that it is known only once that has been read.
    pub fn is_postorder(&self) -> bool {
        let first = &self[Key::Room].pieces[0];
        !self.has_rows() && matches!(first, Snippet::Field(field) if field.side().is_some())
    }
}

impl Default for Templates {
    fn default() -> Templates {
        Templates::new(Vec::new())
    }
}

impl Index<Key> for Templates {
    type Output = Template;

    fn index(&self, key: Key) -> &Template {
        &self.all[key as usize]
    }
}

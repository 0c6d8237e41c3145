//! One template of a course file: text with placeholders.

use super::lexer::{self, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placeholder {
    Models,
    Count,
    Rooms,
    Id,
    Model,
    Type,
    Left,
    Right,
    States,
}

impl Placeholder {
    pub fn name(self) -> &'static str {
        match self {
            Placeholder::Models => "models",
            Placeholder::Count => "count",
            Placeholder::Rooms => "rooms",
            Placeholder::Id => "id",
            Placeholder::Model => "model",
            Placeholder::Type => "type",
            Placeholder::Left => "left",
            Placeholder::Right => "right",
            Placeholder::States => "states",
        }
    }

    /// Which of a room's doors it is, if it is one.
    pub fn side(self) -> Option<usize> {
        [Placeholder::Left, Placeholder::Right]
            .iter()
            .position(|&door| door == self)
    }
}

/// What a template writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Snippet {
    Text(String),
    Field(Placeholder),
}

/// What a template reads.
#[derive(Clone, Debug)]
pub(super) enum TemplatePart {
    /// A token, and how the template spells it.
    Fixed(Token, String),
    Field(Placeholder),
}

impl TemplatePart {
    /// Which of a room's doors it is, if it is one.
    pub fn side(&self) -> Option<usize> {
        match self {
            TemplatePart::Field(field) => field.side(),
            TemplatePart::Fixed(..) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Template {
    /// As the course file has it.
    pub text: String,
    pub pieces: Vec<Snippet>,
    pub parts: Vec<TemplatePart>,
}

/// The name in the placeholder at the start of `text`, and what follows the placeholder.
fn placeholder(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix('{')?;
    let (name, rest) = inner.split_at(inner.find(|c: char| !c.is_alphabetic())?);
    let rest = rest.strip_prefix('}')?;
    (!name.is_empty()).then_some((name, rest))
}

impl Template {
    /// `text` must have each of the `required` placeholders once, and may have each `optional` one.
    /// Any other brace is itself, and so is a doubled one.
    pub fn new(
        text: &str,
        required: &[Placeholder],
        optional: &[Placeholder],
    ) -> Result<Template, String> {
        let allowed = [required, optional].concat();
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            if let Some((name, after)) = placeholder(rest) {
                let Some(&field) = allowed.iter().find(|field| field.name() == name) else {
                    return Err(unknown_placeholder(name, &allowed));
                };
                if pieces.contains(&Snippet::Field(field)) {
                    return Err(format!("has {{{name}}} twice"));
                }
                pieces.push(Snippet::Field(field));
                rest = after;
                continue;
            }
            rest = &rest[first.len_utf8()..];
            // In `{{model} ...}` the first brace stands alone, but `{{model}}` is all text.
            let opens_field = placeholder(rest).is_some_and(|(_, after)| !after.starts_with('}'));
            if matches!(first, '{' | '}') && !opens_field {
                rest = rest.strip_prefix(first).unwrap_or(rest);
            }
            match pieces.last_mut() {
                Some(Snippet::Text(text)) => text.push(first),
                _ => pieces.push(Snippet::Text(first.into())),
            }
        }
        let is_missing = |field: &&Placeholder| !pieces.contains(&Snippet::Field(**field));
        if let Some(field) = required.iter().find(is_missing) {
            return Err(format!("needs {{{}}}", field.name()));
        }
        Ok(Template {
            text: text.into(),
            parts: pieces.iter().flat_map(parts_of).collect(),
            pieces,
        })
    }

    /// Where `field` stands among the pieces, if it is there.
    pub fn position(&self, field: Placeholder) -> Option<usize> {
        let wanted = Snippet::Field(field);
        self.pieces.iter().position(|piece| *piece == wanted)
    }

    /// The tokens of its own text.
    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.parts.iter().filter_map(|part| match part {
            TemplatePart::Fixed(token, _) => Some(token),
            TemplatePart::Field(_) => None,
        })
    }

    /// What a template with no placeholder writes.
    pub fn literal(&self) -> &str {
        match &self.pieces[..] {
            [Snippet::Text(text)] => text,
            _ => "",
        }
    }
}

fn parts_of(piece: &Snippet) -> Vec<TemplatePart> {
    match piece {
        Snippet::Field(field) => vec![TemplatePart::Field(*field)],
        Snippet::Text(text) => lexer::split(text)
            .into_iter()
            .map(|(token, spelling)| TemplatePart::Fixed(token, spelling.into()))
            .collect(),
    }
}

fn unknown_placeholder(name: &str, allowed: &[Placeholder]) -> String {
    let braced = |field: &Placeholder| format!("{{{}}}", field.name());
    let names: Vec<String> = allowed.iter().map(braced).collect();
    match names[..] {
        [] => format!("has {{{name}}}, but takes no placeholder"),
        _ => format!("has {{{name}}}, but takes only {}", names.join(", ")),
    }
}

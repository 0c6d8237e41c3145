//! JSON values that remember where they stand, so that any fault can point at its line.

use crate::text::{SyntaxError, is_space, quoted};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;

/// One value of a document, still as text.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    document: &'a str,
    pub text: &'a str,
}

/// The document as plain JSON: line ends become LF, and unusual spaces outside strings plain ones.
pub(super) fn normalise(bytes: Vec<u8>) -> Result<String, SyntaxError> {
    let text = String::from_utf8(bytes).map_err(|error| {
        let span = (error.utf8_error().valid_up_to(), 1);
        error_at(error.as_bytes(), span, "expected UTF-8 or UTF-16 text; save the file in one of them".into())
    })?;
    let (mut plain, mut in_string, mut escaped) = (String::with_capacity(text.len()), false, false);
    let mut characters = text.trim_start_matches('\u{feff}').chars().peekable();
    while let Some(c) = characters.next() {
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        match c {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\n' => plain.push('\n'),
            _ => plain.push(if !in_string && is_space(c) { ' ' } else { c }),
        }
    }
    Ok(plain)
}

fn error_at(text: &[u8], span: (usize, usize), message: String) -> SyntaxError {
    let ends_line = |at: &usize| text[*at] == b'\n' || (text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    SyntaxError::new(text, 0, 1 + (0..span.0).filter(ends_line).count() as u64, span, message)
}

impl<'a> Node<'a> {
    pub fn root(document: &'a str) -> Result<Node<'a>, SyntaxError> {
        serde_json::from_str(document).map(|raw: &RawValue| Node { document, text: raw.get() }).map_err(|error| {
            let line: usize = document.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = if error.is_eof() { document.trim_end().len() } else { line + error.column().saturating_sub(1) };
            let reason = error.to_string();
            let message =
                format!("expected well-formed JSON: {}", reason.split(" at line ").next().unwrap_or_default());
            error_at(document.as_bytes(), (document.floor_char_boundary(at), 1), message)
        })
    }

    pub fn error(self, message: String) -> SyntaxError {
        let at = self.text.as_ptr().addr() - self.document.as_ptr().addr();
        error_at(self.document.as_bytes(), (at, self.text.len()), message)
    }

    pub fn expected(self, what: &str) -> SyntaxError {
        self.error(format!("expected {what}, found {}", quoted(self.text)))
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        let inside = self.text.strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\') { serde_json::from_str(self.text).ok().map(Cow::Owned) } else { Some(inside.into()) }
    }

    /// Whether this is the string `keyword`, in any letter case.
    pub fn is(self, keyword: &str) -> bool {
        self.string().is_some_and(|text| text.eq_ignore_ascii_case(keyword))
    }

    pub fn number(self, high: u32, what: &str) -> Result<u32, SyntaxError> {
        self.text.parse().ok().filter(|number| (1..=high).contains(number)).ok_or_else(|| self.expected(what))
    }

    pub fn items(self, what: &str) -> Result<Vec<Node<'a>>, SyntaxError> {
        let items: Vec<&RawValue> = serde_json::from_str(self.text).map_err(|_| self.expected(what))?;
        Ok(items.into_iter().map(|item| Node { text: item.get(), ..self }).collect())
    }

    /// The values of an object's `keys`, in any letter case. Any other key is an error, so that a
    /// misspelt one is never ignored, and so is a repeated one.
    pub fn fields<const N: usize>(self, keys: [&str; N], what: &str) -> Result<[Option<Node<'a>>; N], SyntaxError> {
        let entries = serde_json::Deserializer::from_str(self.text).deserialize_map(Entries);
        let mut values = [None; N];
        for (key, value) in entries.map_err(|_| self.expected(what))? {
            let key = Node { text: key.get(), ..self };
            let name = key.string().unwrap_or_default();
            let index = keys.iter().position(|known| known.eq_ignore_ascii_case(&name));
            let index = index.ok_or_else(|| key.expected(&format!("one of the keys {}", keys.join(", "))))?;
            if values[index].replace(Node { text: value.get(), ..self }).is_some() {
                return Err(key.error(format!("expected each key once, found {} again", key.text)));
            }
        }
        Ok(values)
    }

    /// The value that `fields` found for `key`, which this object must have.
    pub fn required(self, key: &str, value: Option<Node<'a>>) -> Result<Node<'a>, SyntaxError> {
        value.ok_or_else(|| self.error(format!("expected the key \"{key}\" in this object")))
    }
}

struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

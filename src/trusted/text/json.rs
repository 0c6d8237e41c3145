//! The JSON reader: values that remember where they stand, so that any fault can point at its line.
//!
//! serde_json does the parsing. It hands each value over as a slice of the document, and the
//! slice's address tells its place.

use super::{SyntaxError, is_space, quoted};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;

/// A whole input.
pub(crate) struct Document(String);

/// One value of a [`Document`], still as text.
#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    document: &'a Document,
    pub text: &'a str,
}

/// A key of an object, and its value.
pub(crate) type Member<'a> = (Element<'a>, Element<'a>);

impl Document {
    /// JSON knows four kinds of white space. Outside strings, any other kind becomes a space.
    pub fn new(text: String) -> Document {
        if text.is_ascii() && !text.contains('\u{b}') && !text.contains('\u{c}') {
            return Document(text);
        }
        let mut plain = String::with_capacity(text.len());
        let mut in_string = false;
        let mut escaped = false;
        for c in text.trim_start_matches('\u{feff}').chars() {
            in_string ^= c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            let is_odd_space = !in_string && is_space(c) && !matches!(c, '\n' | '\r');
            plain.push(if is_odd_space { ' ' } else { c });
        }
        Document(plain)
    }

    /// The document as one value. If it is malformed, taking it apart will say so.
    pub fn root(&self) -> Element<'_> {
        Element {
            document: self,
            text: self.0.trim_ascii(),
        }
    }

    /// The document as any number of values, one after another.
    pub fn values(&self) -> impl Iterator<Item = Result<Element<'_>, SyntaxError>> {
        let root = self.root();
        let values = serde_json::Deserializer::from_str(root.text).into_iter();
        values.map(move |value| match value {
            Ok(value) => Ok(root.part(value)),
            Err(error) => Err(root.malformed(&error)),
        })
    }
}

impl<'a> Element<'a> {
    /// A value that serde_json found inside this one.
    pub fn part(self, raw: &'a RawValue) -> Element<'a> {
        Element {
            document: self.document,
            text: raw.get(),
        }
    }

    /// The characters of a string.
    pub fn string(self) -> Option<Cow<'a, str>> {
        let inside = self.text.strip_prefix('"')?.strip_suffix('"')?;
        if inside.bytes().any(|byte| byte == b'\\') {
            serde_json::from_str(self.text).ok().map(Cow::Owned)
        } else {
            Some(Cow::Borrowed(inside))
        }
    }

    /// Whether this is the string `keyword`, in any letter case.
    pub fn is(self, keyword: &str) -> bool {
        self.string()
            .is_some_and(|text| text.eq_ignore_ascii_case(keyword))
    }

    /// The value as a `T`. Here and below, `what` words the error if it is something else.
    pub fn parse<T: Deserialize<'a>>(self, what: &str) -> Result<T, SyntaxError> {
        serde_json::from_str(self.text).map_err(|_| self.unfit(what))
    }

    /// The items of a list.
    pub fn items(self, what: &str) -> Result<Vec<Element<'a>>, SyntaxError> {
        let items: Vec<&RawValue> = self.parse(what)?;
        Ok(items.into_iter().map(|item| self.part(item)).collect())
    }

    /// The members of an object in order, repeated ones too: a map would silently keep one of two.
    pub fn members(self, what: &str) -> Result<Vec<Member<'a>>, SyntaxError> {
        self.object(Members(self)).ok_or_else(|| self.unfit(what))
    }

    /// What `visitor` makes of this object, unless it or serde_json finds a fault.
    pub fn object<V: Visitor<'a>>(self, visitor: V) -> Option<V::Value> {
        let mut parser = serde_json::Deserializer::from_str(self.text);
        let value = parser.deserialize_map(visitor).ok()?;
        parser.end().ok().map(|()| value)
    }

    /// A fault in this value.
    pub fn error(self, message: String) -> SyntaxError {
        self.error_within(0, self.text.len(), message)
    }

    /// This value is not `what`.
    pub fn expected(self, what: &str) -> SyntaxError {
        self.error(format!("expected {what}, found {}", quoted(self.text)))
    }

    /// Why this did not parse as `what`: it is no JSON at all, or JSON of another kind.
    fn unfit(self, what: &str) -> SyntaxError {
        match serde_json::from_str::<&RawValue>(self.text) {
            Err(error) => self.malformed(&error),
            Ok(_) => self.expected(what),
        }
    }

    /// serde_json's complaint about this text. It counts lines by LF, and columns in bytes.
    fn malformed(self, error: &serde_json::Error) -> SyntaxError {
        let lines = self.text.split_inclusive('\n');
        let line_start: usize = lines
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum();
        let at = if error.is_eof() {
            self.text.len()
        } else {
            line_start + error.column().saturating_sub(1)
        };
        let at = self.text.floor_char_boundary(at);
        let (before, after) = self.text.split_at(at);
        let complaint = error.to_string();
        let reason = if before.trim_end().ends_with(',') && after.starts_with([']', '}']) {
            "trailing comma"
        } else if after.starts_with("//") || after.starts_with("/*") {
            "it has no comments"
        } else {
            complaint.split(" at line ").next().unwrap_or_default()
        };
        let message = format!("expected well-formed JSON: {reason}");
        self.error_within(at, 1, message)
    }

    fn error_within(self, offset: usize, length: usize, message: String) -> SyntaxError {
        let whole = self.document.0.as_bytes();
        let start = self.text.as_ptr().addr() - whole.as_ptr().addr() + offset;
        SyntaxError::in_text(whole, start..start + length, message)
    }
}

/// Reads the element as an object.
struct Members<'a>(Element<'a>);

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = object.next_entry()? {
            members.push((self.0.part(key), self.0.part(value)));
        }
        Ok(members)
    }
}

//! Errors that show the line they are about.

use std::ops::Range;
use std::{fmt, io};

/// Characters of a long line shown on each side of the fault.
const CONTEXT: usize = 50;
/// More bytes than that many characters can take.
const CONTEXT_BYTES: usize = 8 * CONTEXT;

/// Why an input could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not what the format allows.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
}

/// A fault at one place in a text. It displays as `line:column: message` above the marked line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct SyntaxError(Box<MarkedLine>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct MarkedLine {
    line: u64,
    column: u64,
    width: usize,
    message: String,
    /// What is shown of the line before the fault, and from the fault on.
    before: String,
    after: String,
    /// How many characters of `after` are marked.
    marked: usize,
}

impl SyntaxError {
    /// A fault over the bytes `span` of a whole text.
    pub(crate) fn in_text(text: &[u8], span: Range<usize>, message: String) -> Self {
        let ends_line = |&at: &usize| match text[at] {
            b'\n' => true,
            b'\r' => text.get(at + 1) != Some(&b'\n'),
            _ => false,
        };
        let line = 1 + (0..span.start).filter(ends_line).count() as u64;
        SyntaxError::in_window(text, 0, line, span, message)
    }

    /// A fault on `line`, over the bytes `span` of a `window` into a text. The window lacks `lost`
    /// characters of its first line.
    pub(crate) fn in_window(
        window: &[u8],
        lost: u64,
        line: u64,
        span: Range<usize>,
        message: String,
    ) -> Self {
        let (head, tail) = window.split_at(span.start);
        let (start, columns_before) = line_start(head, lost);
        let end = tail.iter().position(is_line_break).unwrap_or(tail.len());
        let fault = &tail[..span.len().min(tail.len())];
        let marked = &fault[..fault.len().min(end).min(CONTEXT)];
        SyntaxError(Box::new(MarkedLine {
            line,
            column: columns_before + 1,
            width: characters(fault),
            message,
            before: last_characters(&head[start..]),
            after: first_characters(&tail[..end]),
            marked: characters(marked).max(1),
        }))
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> u64 {
        self.0.column
    }

    /// The length of the text at fault, in characters. It is 0 where something is missing.
    pub fn width(&self) -> usize {
        self.0.width
    }

    /// What was expected there, and what was found.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = &self.0;
        let numbered = format!("{} | {}{}", fault.line, fault.before, fault.after);
        let gutter = " ".repeat(fault.line.to_string().len());
        let indent = " ".repeat(fault.before.chars().count());
        writeln!(f, "{}:{}: {}", fault.line, fault.column, fault.message)?;
        writeln!(f, "{}", numbered.trim_end())?;
        write!(f, "{gutter} | {indent}{}", "^".repeat(fault.marked))
    }
}

/// The end of `text`, fit to show.
fn last_characters(text: &[u8]) -> String {
    let near = &text[text.len().saturating_sub(CONTEXT_BYTES)..];
    let mut shown = printable(&String::from_utf8_lossy(near));
    if let Some((cut, _)) = shown.char_indices().nth_back(CONTEXT) {
        shown.replace_range(..cut, "...");
    }
    shown
}

/// The start of `text`, fit to show.
fn first_characters(text: &[u8]) -> String {
    let near = &text[..text.len().min(CONTEXT_BYTES)];
    let mut shown = printable(&String::from_utf8_lossy(near));
    if let Some((cut, _)) = shown.char_indices().nth(CONTEXT) {
        shown.replace_range(cut.., "...");
    }
    shown
}

pub(super) fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether a byte of UTF-8 continues a character.
pub(super) fn is_continuation(byte: u8) -> bool {
    (0x80..0xc0).contains(&byte)
}

fn characters(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| !is_continuation(byte)).count()
}

/// Where the last line of `text` starts, and its length in characters. If it is also the first
/// line, that includes the `lost` characters that came before `text`.
pub(super) fn line_start(text: &[u8], lost: u64) -> (usize, u64) {
    let (line, lost) = match text.iter().rposition(is_line_break) {
        Some(at) => (&text[at + 1..], 0),
        None => (text, lost),
    };
    let line = super::without_bom(line);
    (text.len() - line.len(), lost + characters(line) as u64)
}

/// Someone's text on one line, with nothing left that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        // These change the direction of writing.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// Someone's text, shortened and quoted for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

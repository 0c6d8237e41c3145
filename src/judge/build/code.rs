//! A source file as text, and the little that is read from it without parsing.

use super::languages::Toolchain;
use crate::judge::handins::{SubmittedFile, decode};
use std::borrow::Cow;

const HEADER_ENDINGS: [&str; 11] = [
    "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp", "txx",
];

pub(super) struct SourceFile<'a> {
    pub file: &'a SubmittedFile,
    /// `None` for a header, or any other file that may be included.
    pub toolchain: Option<Toolchain>,
    /// The folder that holds all of the hand-in's code.
    pub root: &'a str,
}

impl<'a> SourceFile<'a> {
    pub fn path(&self) -> &'a str {
        &self.file.path
    }

    pub fn text(&self) -> Cow<'a, str> {
        decode(&self.file.content)
    }

    /// Whether it is a program, a part of one or a header.
    pub fn is_code(&self) -> bool {
        self.toolchain.is_some() || is_header(self)
    }

    /// With its final `/`, unless it is the hand-in's own.
    pub fn folder(&self) -> &'a str {
        &self.path()[..self.path().len() - self.file.name().len()]
    }

    pub fn stem(&self) -> &'a str {
        let name = self.file.name();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// Its folder and those above it, from the nearest to the hand-in's own.
    pub fn ancestors(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let path = self.path();
        let inner = path.rmatch_indices('/').map(|(at, _)| &path[..=at]);
        inner.chain([""])
    }

    /// Orders files by how far they lie from this one: the steps up, and then the depth. Of two as
    /// far, one in a folder where projects keep their code comes first.
    pub fn distance(&self, other: &SourceFile) -> (usize, usize, bool) {
        const USUAL: [&str; 5] = ["src", "source", "include", "inc", "lib"];
        let is_apart = |folder: &&str| !other.path().starts_with(folder);
        let steps_up = self.ancestors().take_while(is_apart).count();
        let mut folders = other.folder().split('/');
        let is_usual = folders.any(|name| USUAL.contains(&name.to_lowercase().as_str()));
        (steps_up, other.path().matches('/').count(), !is_usual)
    }
}

pub(super) fn is_header(source: &SourceFile) -> bool {
    is_header_ending(source.file.ending())
}

pub(super) fn is_header_ending(ending: &str) -> bool {
    let ending = ending.to_ascii_lowercase();
    HEADER_ENDINGS.contains(&ending.as_str())
}

/// `maze` for `maze (1)` and `maze 2`, as browsers and file managers number a second file.
pub(super) fn unnumbered(stem: &str) -> &str {
    let is_number = |word: &str| word.trim_end_matches(')').parse::<u8>().is_ok();
    match stem.rsplit_once([' ', '(']) {
        Some((rest, number)) if is_number(number) && !rest.trim().is_empty() => rest.trim_end(),
        _ => stem,
    }
}

/// What `text` may give as a file's name: all that lies between quotes, brackets and slashes.
pub(super) fn quoted_names(text: &str) -> impl Iterator<Item = &str> {
    text.split(['"', '\'', '<', '>', '/', '\\'])
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub(super) fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c| !is_in_word(c))
        .filter(|word| !word.is_empty())
}

/// C, C++ or Java with a space for each byte of a comment, string or character.
pub(super) fn without_comments_or_literals(source: &str) -> String {
    let mut code = String::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let is_in_number = first == '\'' && ends_in_number(&code);
        let skipped = match first {
            '/' if rest.starts_with("//") => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |at| at + 4),
            '"' if code.ends_with('R') => {
                raw_length(rest).unwrap_or_else(|| literal_length(rest, "\""))
            }
            '"' if rest.starts_with("\"\"\"") => literal_length(rest, "\"\"\""),
            '"' => literal_length(rest, "\""),
            '\'' if !is_in_number => literal_length(rest, "'"),
            _ => 0,
        };
        match skipped {
            0 => code.push(first),
            _ => code.extend(std::iter::repeat_n(' ', skipped)),
        }
        rest = &rest[skipped.max(first.len_utf8())..];
    }
    code
}

/// The bytes of the raw string that starts `text`, such as `"x(...)x"`, if it is one.
fn raw_length(text: &str) -> Option<usize> {
    let delimiter = &text[1..][..text[1..].find(['(', '"', ' ', '\n'])?];
    let body = text[1 + delimiter.len()..].strip_prefix('(')?;
    let after = body.split_once(&format!("){delimiter}\""));
    Some(text.len() - after.map_or(0, |(_, after)| after.len()))
}

/// C++ may write `1'000`.
fn ends_in_number(code: &str) -> bool {
    let word = code.rsplit(|c| !is_in_word(c)).next().unwrap_or_default();
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// The bytes of the literal that starts `text`. Only a text block goes past its line.
pub(super) fn literal_length(text: &str, quote: &str) -> usize {
    let mut chars = text.char_indices().skip(quote.len());
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if text[at..].starts_with(quote) {
            return at + quote.len();
        } else if c == '\n' && quote.len() == 1 {
            return at;
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_a_comment_or_literal_hides_code_or_passes_for_it() {
        let source =
            "a /* b */ c // d\ne \"f\\\" g\" '\"' 1'000 h\n#error it's\ni \"\"\"\nj\"\"\" k \"\\";
        let code = without_comments_or_literals(source);
        let words: Vec<&str> = identifiers(&code).collect();
        assert_eq!(words.join(" "), "a c e 1 000 h error it i k");
        let raw = without_comments_or_literals("a R\"x(ñ)\"\nb)x\" c R\"d\" e R\"(\nf");
        assert_eq!(Vec::from_iter(identifiers(&raw)).join(" "), "a R c R e R");
    }
}

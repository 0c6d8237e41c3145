//! Reading text as people save it, and pointing at what is wrong with it.

mod error;
pub(crate) mod json;
mod words;

pub use error::{ReadError, SyntaxError};
pub(crate) use error::{printable, quoted};
pub(crate) use words::{Word, Words, is_space};

/// A number with its noun: `1 room`, `2 rooms`.
pub(crate) fn counted(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// `text` without the mark that some editors put before UTF-8.
pub(crate) fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

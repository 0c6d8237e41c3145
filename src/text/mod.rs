//! Reading text as people save it, and pointing at what is wrong with it.

mod error;
mod utf16;
mod words;

pub use error::{ReadError, SyntaxError};
pub(crate) use error::{printable, quoted};
pub(crate) use words::{Word, Words, is_space};

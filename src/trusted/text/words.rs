//! Splits a stream into words, holding only a window of it in memory.
//!
//! White space of any kind, commas, semicolons and byte-order marks separate words. `#` comments
//! to the end of the line, in any encoding. A line ends in LF, CRLF or CR.

use super::error::{SyntaxError, is_continuation, is_line_break, line_start, quoted};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, BufRead, BufReader, Read};

/// The most bytes read at once.
const CHUNK: usize = 1 << 16;
/// The decoder looks for a byte-order mark in this many bytes, and hands them over on their own.
const SNIFFED: usize = 3;
/// Bytes kept behind the reading position, for errors to show.
const HISTORY: usize = 1 << 15;
/// A longer word is cut off and is never a number, so endless input fails at once.
const LONGEST_WORD: usize = 1 << 10;

pub(crate) struct Words<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    ended: bool,
    window: Vec<u8>,
    /// The reading position in the window.
    at: usize,
    /// Bytes before the window, and the characters of its first line that are among them.
    lost: u64,
    lost_columns: u64,
    line: u64,
}

/// A word's place, and its value if it is an integer. The end of the input is an empty word.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Word {
    offset: u64,
    length: usize,
    pub line: u64,
    /// Saturates, so a huge number is simply out of range.
    pub number: Option<i64>,
}

impl Word {
    pub fn is_end(&self) -> bool {
        self.length == 0
    }

    /// The place just after this word, where a missing one belongs.
    pub fn after(&self) -> Word {
        Word {
            offset: self.offset + self.length as u64,
            length: 0,
            line: self.line.max(1),
            number: None,
        }
    }
}

pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';')
}

impl<R: Read> Words<R> {
    /// UTF-16 with a byte-order mark becomes UTF-8. Any other bytes pass as they are.
    pub fn new(source: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Words {
            source: BufReader::with_capacity(CHUNK, decoded),
            ended: false,
            window: Vec::new(),
            at: 0,
            lost: 0,
            lost_columns: 0,
            line: 1,
        }
    }

    /// The next word. It waits for no more input than it takes to see the word's end.
    #[inline]
    pub fn next(&mut self) -> io::Result<Word> {
        // Nearly every word of a large input is a short number after one space or line feed.
        if let Some([gap @ (b' ' | b'\n'), rest @ ..]) = self.window[self.at..].first_chunk::<12>()
        {
            let is_negative = rest[0] == b'-';
            let mut length = usize::from(is_negative);
            let mut value = 0;
            while length < 10 && rest[length].is_ascii_digit() {
                value = 10 * value + i64::from(rest[length] - b'0');
                length += 1;
            }
            let is_number = if is_negative { value > 0 } else { length > 0 };
            if is_number && matches!(rest[length], b' ' | b'\n' | b'\r') {
                self.line += u64::from(*gap == b'\n');
                let offset = self.lost + self.at as u64 + 1;
                self.at += 1 + length;
                return Ok(Word {
                    offset,
                    length,
                    line: self.line,
                    number: Some(if is_negative { -value } else { value }),
                });
            }
        }
        self.next_of_any_kind()
    }

    fn next_of_any_kind(&mut self) -> io::Result<Word> {
        self.skip_to_word()?;
        let mut length = 0;
        while let Some((c, size)) = self.character(length)? {
            if is_separator(c) || c == '#' || length >= LONGEST_WORD {
                break;
            }
            length += size;
        }
        let text = &self.window[self.at..self.at + length];
        let number = if length < LONGEST_WORD {
            integer(text)
        } else {
            None
        };
        let offset = self.lost + self.at as u64;
        self.at += length;
        Ok(Word {
            offset,
            length,
            line: self.line,
            number,
        })
    }

    fn skip_to_word(&mut self) -> io::Result<()> {
        while let Some(byte @ (b'\n' | b'\r')) = self.skip_within_line()? {
            self.line += 1;
            self.at += 1;
            if byte == b'\r' && self.peek(0)? == Some(b'\n') {
                self.at += 1;
            }
        }
        Ok(())
    }

    /// Whether the current line holds another word. It never waits for the next line.
    pub fn line_continues(&mut self) -> io::Result<bool> {
        let next = self.skip_within_line()?;
        Ok(next.is_some_and(|byte| !is_line_break(&byte)))
    }

    /// Skips separators and a comment, and returns the byte that follows them.
    fn skip_within_line(&mut self) -> io::Result<Option<u8>> {
        while let Some((c, size)) = self.character(0)? {
            match c {
                '\n' | '\r' => break,
                '#' => self.skip_comment()?,
                _ if is_separator(c) => self.at += size,
                _ => break,
            }
        }
        self.peek(0)
    }

    fn skip_comment(&mut self) -> io::Result<()> {
        while self.peek(0)?.is_some_and(|byte| !is_line_break(&byte)) {
            self.at += 1;
        }
        Ok(())
    }

    /// The character `ahead` bytes on, and its size. What is not UTF-8 is read as Latin-1.
    fn character(&mut self, ahead: usize) -> io::Result<Option<(char, usize)>> {
        let Some(first) = self.peek(ahead)? else {
            return Ok(None);
        };
        let latin1 = (char::from(first), 1);
        if first.is_ascii() || is_continuation(first) {
            return Ok(Some(latin1));
        }
        let announced = first.leading_ones() as usize;
        let mut size = 1;
        while size < announced && self.peek(ahead + size)?.is_some_and(is_continuation) {
            size += 1;
        }
        let bytes = &self.window[self.at + ahead..][..size];
        match str::from_utf8(bytes) {
            Ok(text) => Ok(text.chars().next().map(|c| (c, size))),
            Err(_) => Ok(Some(latin1)),
        }
    }

    #[inline]
    fn peek(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        while self.at + ahead >= self.window.len() && !self.ended {
            self.refill()?;
        }
        Ok(self.window.get(self.at + ahead).copied())
    }

    fn refill(&mut self) -> io::Result<()> {
        if self.at > 2 * HISTORY {
            let cut = self.at - HISTORY;
            (_, self.lost_columns) = line_start(&self.window[..cut], self.lost_columns);
            self.window.drain(..cut);
            self.lost += cut as u64;
            self.at -= cut;
        }
        self.read_once()?;
        // An error in those first bytes must still show the rest of their line.
        if self.window.len() == SNIFFED && !self.ended && !self.window.iter().any(is_line_break) {
            self.read_once()?;
        }
        Ok(())
    }

    /// Appends what one read brings, so that a conversation never waits for more.
    fn read_once(&mut self) -> io::Result<()> {
        let chunk = match self.source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        let count = chunk.len();
        self.window.extend_from_slice(chunk);
        self.source.consume(count);
        self.ended = count == 0;
        Ok(())
    }

    /// The first character that is not white space. Nothing is consumed.
    pub fn first_character(&mut self) -> io::Result<Option<char>> {
        let mut ahead = 0;
        loop {
            match self.character(ahead)? {
                Some((c, size)) if is_space(c) => ahead += size,
                other => return Ok(other.map(|(c, _)| c)),
            }
        }
    }

    /// Everything not yet consumed.
    pub fn rest(&mut self) -> io::Result<Vec<u8>> {
        let mut rest = self.window.split_off(self.at);
        if !self.ended {
            self.source.read_to_end(&mut rest)?;
            self.ended = true;
        }
        Ok(rest)
    }

    /// The text from `word` to the end of the window; empty once the window has moved past it.
    pub fn text_from(&self, word: Word) -> &[u8] {
        match word.offset.checked_sub(self.lost) {
            Some(start) => self.window.get(start as usize..).unwrap_or_default(),
            None => &[],
        }
    }

    /// The text of a recent word.
    pub fn text(&self, word: Word) -> &[u8] {
        self.text_from(word).get(..word.length).unwrap_or_default()
    }

    /// Whether a recent word is `keyword`, in any letter case.
    pub fn is(&self, word: Word, keyword: &str) -> bool {
        self.text(word).eq_ignore_ascii_case(keyword.as_bytes())
    }

    /// A recent word as a message names it.
    pub fn describe(&self, word: Word) -> String {
        if word.is_end() {
            return "the end of the input".into();
        }
        quoted(&String::from_utf8_lossy(self.text(word)))
    }

    /// A fault at `word`. Once the window has moved past it, only its line is known.
    pub fn error(&self, word: Word, message: String) -> SyntaxError {
        let Some(start) = word.offset.checked_sub(self.lost) else {
            return SyntaxError::in_window(&[], 0, word.line, 0..0, message);
        };
        let span = start as usize..start as usize + word.length;
        SyntaxError::in_window(&self.window, self.lost_columns, word.line, span, message)
    }
}

/// The value of digits after an optional `-`. Neither a bare `-` nor `-0` is a number.
fn integer(text: &[u8]) -> Option<i64> {
    match text.strip_prefix(b"-") {
        None => natural(text),
        Some(digits) => match natural(digits)? {
            0 => None,
            value => Some(-value),
        },
    }
}

fn natural(digits: &[u8]) -> Option<i64> {
    if digits.is_empty() {
        return None;
    }
    let mut value: i64 = 0;
    for &digit in digits {
        let digit = char::from(digit).to_digit(10)?;
        value = value.saturating_mul(10).saturating_add(digit.into());
    }
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_reads_the_same_after_a_space_as_after_a_tab() {
        for (written, number) in [
            ("0", Some(0)),
            ("007", Some(7)),
            ("-7", Some(-7)),
            ("-07", Some(-7)),
            ("-999999999", Some(-999_999_999)),
            ("-1234567890", Some(-1_234_567_890)),
            ("12345678901", Some(12_345_678_901)),
            ("-", None),
            ("-0", None),
            ("-00", None),
            ("--7", None),
            ("+7", None),
            ("-7-", None),
            ("-7x", None),
        ] {
            for gap in [' ', '\n', '\t'] {
                let text = format!("first{gap}{written} and enough to fill the window");
                let mut words = Words::new(text.as_bytes());
                words.next().unwrap();
                let word = words.next().unwrap();
                assert_eq!(word.number, number, "{text:?}");
                assert_eq!(words.text(word), written.as_bytes());
            }
        }
    }
}

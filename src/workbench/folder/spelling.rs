//! How a file spells its text, so that an edited text can be saved as the file was.

use crate::trusted::text::quoted;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, WINDOWS_1252};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::workbench) struct Spelling {
    charset: Charset,
    newline: Newline,
}

/// A page shows these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Charset {
    /// Such a file does not tell how its other readers would take an accent.
    #[serde(rename = "ASCII")]
    Ascii,
    #[default]
    #[serde(rename = "UTF-8")]
    Utf8,
    #[serde(rename = "UTF-8 with BOM")]
    MarkedUtf8,
    #[serde(rename = "UTF-16LE")]
    Utf16Le,
    #[serde(rename = "UTF-16BE")]
    Utf16Be,
    /// Or its superset, Windows-1252.
    #[serde(rename = "Latin-1")]
    Latin1,
    /// As when two editors have added lines to one file.
    #[serde(rename = "UTF-8 and Latin-1")]
    Mixed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Newline {
    #[default]
    Lf,
    CrLf,
    Cr,
    /// Excel ends a row with CR LF, and breaks the line in a quoted cell with LF alone.
    Excel,
}

/// The text, with `\n` for every line end. `None` if the bytes are not text.
pub(super) fn decode(bytes: &[u8]) -> Option<(String, Spelling)> {
    let (text, charset) = match Encoding::for_bom(bytes) {
        Some((utf16, mark)) if utf16 != UTF_8 => {
            let text = utf16.decode_without_bom_handling_and_without_replacement(&bytes[mark..])?;
            let charset = if utf16 == UTF_16BE {
                Charset::Utf16Be
            } else {
                Charset::Utf16Le
            };
            (text.into_owned(), charset)
        }
        Some((_, mark)) => decode_lines(&bytes[mark..], Charset::MarkedUtf8),
        None => decode_lines(bytes, Charset::Utf8),
    };
    if text.contains('\0') {
        return None;
    }
    let plain = text.replace("\r\n", "\n").replace('\r', "\n");
    let first = match text.find(['\r', '\n']).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => Newline::CrLf,
        Some([b'\r', ..]) => Newline::Cr,
        _ => Newline::Lf,
    };
    let is_exact = |newline: Newline| newline.ending(&plain) == text;
    let newline = if !is_exact(first) && is_exact(Newline::Excel) {
        Newline::Excel
    } else {
        first
    };
    Some((plain, Spelling { charset, newline }))
}

/// A line that is not UTF-8 is Latin-1.
fn decode_lines(bytes: &[u8], utf8: Charset) -> (String, Charset) {
    let mut text = String::new();
    let mut has_utf8 = utf8 == Charset::MarkedUtf8;
    let mut has_latin1 = false;
    for line in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
        if let Ok(line) = str::from_utf8(line) {
            has_utf8 |= !line.is_ascii();
            text.push_str(line);
        } else {
            has_latin1 = true;
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(line).0);
        }
    }
    let charset = match (has_latin1, has_utf8) {
        (false, false) => Charset::Ascii,
        (false, true) => utf8,
        (true, false) => Charset::Latin1,
        (true, true) => Charset::Mixed,
    };
    (text, charset)
}

impl Spelling {
    /// The bytes, or why this spelling cannot hold the text.
    pub(super) fn encode(self, text: &str) -> Result<Vec<u8>, String> {
        let text = self.newline.ending(text);
        let marked = || format!("\u{feff}{text}");
        match self.charset {
            Charset::Ascii => match text.chars().find(|c| !c.is_ascii()) {
                None => Ok(text.into_bytes()),
                Some(lost) => Err(cannot_hold("ASCII", lost)),
            },
            Charset::Utf8 => Ok(text.into_bytes()),
            Charset::MarkedUtf8 => Ok(marked().into_bytes()),
            // encoding_rs reads UTF-16, but does not write it.
            Charset::Utf16Le => Ok(marked().encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Charset::Utf16Be => Ok(marked().encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Charset::Latin1 => encode_latin1(&text),
            Charset::Mixed => Err("it mixes UTF-8 with Latin-1".into()),
        }
    }

    pub(super) fn is_ascii(self) -> bool {
        self.charset == Charset::Ascii
    }

    /// UTF-8 holds any text.
    pub(super) fn encode_as_utf8(self, text: &str) -> Vec<u8> {
        self.newline.ending(text).into_bytes()
    }
}

impl Newline {
    /// `text` with these line ends.
    fn ending(self, text: &str) -> String {
        match self {
            Newline::Lf => text.to_owned(),
            Newline::CrLf => text.replace('\n', "\r\n"),
            Newline::Cr => text.replace('\n', "\r"),
            Newline::Excel => {
                let outside_then_inside = [Newline::CrLf, Newline::Lf].into_iter().cycle();
                let parts = text.split_inclusive('"').zip(outside_then_inside);
                parts.map(|(part, newline)| newline.ending(part)).collect()
            }
        }
    }
}

fn encode_latin1(text: &str) -> Result<Vec<u8>, String> {
    let (bytes, _, _) = WINDOWS_1252.encode(text);
    // This also catches two letters that would be read back as one in UTF-8.
    let (read_back, _) = decode_lines(&bytes, Charset::Utf8);
    let mut pairs = text.chars().zip(read_back.chars());
    match pairs.find(|(written, read)| written != read) {
        None => Ok(bytes.into_owned()),
        Some((lost, _)) => Err(cannot_hold("Latin-1", lost)),
    }
}

fn cannot_hold(charset: &str, lost: char) -> String {
    format!("{charset} cannot hold {}", quoted(&lost.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_reads_the_same_and_is_written_back_byte_for_byte() {
        for bytes in [
            "é€\nb".as_bytes(),
            "\u{feff}é€\r\nb".as_bytes(),
            b"\xe9\x80\rb",
            b"\xff\xfe\xe9\0\xac\x20\r\0\n\0b\0",
            b"\xfe\xff\0\xe9\x20\xac\0\n\0b",
        ] {
            let (text, spelling) = decode(bytes).unwrap();
            assert_eq!(text, "é€\nb");
            assert_eq!(spelling.encode(&text).unwrap(), bytes);
        }
    }

    #[test]
    fn a_line_break_in_one_of_excels_cells_stays_as_it_was() {
        for bytes in ["a;b\r\n\"c\nd\";e\r\n", "\"a\n\"\"b\"\"\";c\r\nd;e\r\n"] {
            let (text, spelling) = decode(bytes.as_bytes()).unwrap();
            let longer = spelling.encode(&format!("{text}f;g\n")).unwrap();
            assert_eq!(longer, format!("{bytes}f;g\r\n").as_bytes());
        }
    }

    #[test]
    fn every_latin_1_byte_survives() {
        let bytes: Vec<u8> = (1..=255).filter(|&byte| byte != b'\r').collect();
        let (text, spelling) = decode(&bytes).unwrap();
        assert_eq!(spelling.encode(&text), Ok(bytes));
    }

    #[test]
    fn what_a_spelling_cannot_hold_is_named() {
        let (_, latin1) = decode(b"\xe9\r\n").unwrap();
        let refusal = |text| latin1.encode(text).unwrap_err();
        assert_eq!(refusal("é\nŁ\n"), "Latin-1 cannot hold `Ł`");
        assert_eq!(refusal("Ã©"), "Latin-1 cannot hold `Ã`");
        assert_eq!(latin1.encode_as_utf8("Ł\n"), "Ł\r\n".as_bytes());

        let (_, ascii) = decode(b"e\n").unwrap();
        assert_eq!(ascii.encode("eé").unwrap_err(), "ASCII cannot hold `é`");

        let (text, mixed) = decode(b"\xe9\n\xc3\xa9\n").unwrap();
        assert_eq!(text, "é\né\n");
        assert!(mixed.encode(&text).unwrap_err().contains("mixes"));
    }

    #[test]
    fn binary_and_broken_utf_16_are_not_text() {
        for bytes in [&b"a\0b"[..], b"\xff\xfea", b"\xff\xfe\0\xd8a\0"] {
            assert_eq!(decode(bytes), None);
        }
    }
}

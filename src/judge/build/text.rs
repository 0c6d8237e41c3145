//! The text of a source file as this machine's tools need it.

use super::c;
use super::code::{SourceFile, is_header};
use super::languages::Toolchain;

/// Python has these names for the system's code page only on Windows.
const WINDOWS_ENCODINGS: [&str; 3] = ["mbcs", "ansi", "dbcs"];

/// The file in plain UTF-8, if it is code that the `build` command will read so.
pub(super) fn recoded(source: &SourceFile, build: &[String], is_lenient: bool) -> Option<String> {
    let text = || source.text().replace("\r\n", "\n");
    let is_other_encoding =
        |pair: &[String]| pair[0] == "-encoding" && !pair[1].to_lowercase().starts_with("utf");
    match source.toolchain {
        _ if is_lenient && c::is_code(source) => Some(c::with_int_main(&text())),
        Some(Toolchain::Cpp | Toolchain::C) => Some(text()),
        Some(Toolchain::Java) => (!build.windows(2).any(is_other_encoding)).then(text),
        Some(Toolchain::Python) => match declared_encoding(source) {
            None => Some(text()),
            Some(name) if WINDOWS_ENCODINGS.contains(&&*name.to_lowercase()) => {
                Some(text().replacen(&name, "utf-8", 1))
            }
            Some(_) => None,
        },
        Some(Toolchain::Executable) => {
            let content = &source.file.content;
            (content.starts_with(b"#!") && str::from_utf8(content).is_ok()).then(text)
        }
        None => is_header(source).then(text),
    }
}

/// Python reads a file in the encoding that one of its first two lines declares.
fn declared_encoding(source: &SourceFile) -> Option<String> {
    let declared = |line: &[u8]| {
        let line = String::from_utf8_lossy(line);
        let comment = line.strip_prefix('#')?;
        let (_, rest) = (comment.split_once("coding:")).or(comment.split_once("coding="))?;
        rest.split_whitespace().next().map(String::from)
    };
    let lines = source.file.content.split(|&byte| byte == b'\n');
    lines.take(2).find_map(declared)
}

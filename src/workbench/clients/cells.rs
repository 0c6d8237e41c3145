//! A line as cells, and cells as a line.

use csv::{Position, QuoteStyle, Reader, ReaderBuilder, StringRecord, WriterBuilder};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{Cursor, SeekFrom};

const UNCLOSED: &str = "a double quote is not closed";
/// Four cells have three separators between them.
const FEWEST_SEPARATORS: usize = 3;
/// The top of a longer file tells its separator.
const MOST_VOTERS: usize = 2000;

/// A page shows these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum CellSeparator {
    #[serde(rename = "tabs")]
    Tab,
    #[serde(rename = "semicolons")]
    Semicolon,
    #[serde(rename = "commas")]
    Comma,
    #[serde(rename = "bars")]
    Bar,
    /// Any run of white space.
    #[default]
    #[serde(rename = "spaces")]
    Space,
}

impl CellSeparator {
    /// In order of preference.
    const ALL: [CellSeparator; 5] = [
        CellSeparator::Tab,
        CellSeparator::Semicolon,
        CellSeparator::Comma,
        CellSeparator::Bar,
        CellSeparator::Space,
    ];

    fn character(self) -> char {
        match self {
            CellSeparator::Tab => '\t',
            CellSeparator::Semicolon => ';',
            CellSeparator::Comma => ',',
            CellSeparator::Bar => '|',
            CellSeparator::Space => ' ',
        }
    }

    /// The one that most lines with a digit, and so perhaps a client, use. Failing such lines,
    /// the one that most headings and short rows use.
    pub fn commonest<'a>(lines: impl Iterator<Item = &'a str>) -> Option<CellSeparator> {
        let mut votes: BTreeMap<CellSeparator, (usize, usize)> = BTreeMap::new();
        for line in lines
            .filter(|line| !line.trim().is_empty())
            .take(MOST_VOTERS)
        {
            let separator = match CellSeparator::of_line(line, CellSeparator::Space) {
                CellSeparator::Space => CellSeparator::of_wordy_row(line),
                other => other,
            };
            let is_full = separator.count_in(line) >= FEWEST_SEPARATORS;
            if is_full || separator != CellSeparator::Space {
                let (with_digit, all) = votes.entry(separator).or_default();
                *with_digit += usize::from(is_full && line.contains(|c: char| c.is_ascii_digit()));
                *all += 1;
            }
        }
        // Of equals, `max_by_key` takes the last.
        let voted = CellSeparator::ALL.into_iter().rev();
        let voted = voted.filter(|separator| votes.contains_key(separator));
        voted.max_by_key(|separator| votes[separator])
    }

    /// `Ana María Gil Sá;600111222;41` has words enough for a client, but is a row of three cells.
    /// Tabs are left out, since people use them to line words up.
    fn of_wordy_row(line: &str) -> CellSeparator {
        let fits = |other: &CellSeparator| {
            let last = line.rsplit(other.character()).next().unwrap_or_default();
            other.count_in(line) > 1 && last.split_whitespace().count() == 1
        };
        let signs = [
            CellSeparator::Semicolon,
            CellSeparator::Comma,
            CellSeparator::Bar,
        ];
        signs.into_iter().find(fits).unwrap_or_default()
    }

    /// Each line is judged by itself, since several programs may have added to one file.
    pub fn of_line(line: &str, usual: CellSeparator) -> CellSeparator {
        let first_with = |fewest: usize| {
            let mut candidates = [usual].into_iter().chain(CellSeparator::ALL);
            candidates
                .find(|&other| other != CellSeparator::Space && other.count_in(line) >= fewest)
        };
        if let Some(separator) = first_with(FEWEST_SEPARATORS) {
            return separator;
        }
        // The line has too few cells. It is a line of words unless it looks like a short row.
        if usual != CellSeparator::Space && usual.count_in(line) > 0 {
            return usual;
        }
        let has_few_words = CellSeparator::Space.count_in(line) < FEWEST_SEPARATORS;
        first_with(1).filter(|_| has_few_words).unwrap_or_default()
    }

    fn count_in(self, line: &str) -> usize {
        match self {
            CellSeparator::Space => line.split_whitespace().count().saturating_sub(1),
            // Tabs around a line of words are only its margins.
            CellSeparator::Tab if !line.trim().contains('\t') => 0,
            _ => count_unquoted(line, self.character()),
        }
    }

    /// Whether people type it to line words up.
    pub fn is_blank(self) -> bool {
        self.character().is_whitespace()
    }

    /// What to do about a line with too many cells.
    pub fn advice(self) -> &'static str {
        match self {
            CellSeparator::Space => "put a value with spaces in \"double quotes\"",
            _ => "name every column in a heading, and quote a value that holds the separator",
        }
    }

    pub fn join(self, cells: &[&str]) -> Result<String, String> {
        if self == CellSeparator::Space {
            let words: Vec<String> = cells.iter().map(|cell| word(cell)).collect();
            return Ok(words.join(" "));
        }
        let quoting = if cells.iter().any(|cell| is_misleading(cell)) {
            QuoteStyle::Always
        } else {
            QuoteStyle::Necessary
        };
        let mut writer = WriterBuilder::new()
            .delimiter(self.character() as u8)
            .quote_style(quoting)
            .from_writer(Vec::new());
        writer
            .write_record(cells)
            .map_err(|error| error.to_string())?;
        let bytes = writer.into_inner().map_err(|error| error.to_string())?;
        Ok(String::from_utf8_lossy(&bytes)
            .trim_end_matches('\n')
            .into())
    }
}

/// Whether, without quotes, the value could make its line look like a comment or another dialect.
fn is_misleading(value: &str) -> bool {
    value.starts_with(['#', '\u{feff}']) || value.contains([',', ';', '|'])
}

/// The places of the cells that are not empty.
pub(super) fn filled(cells: &[String]) -> impl Iterator<Item = usize> {
    (0..cells.len()).filter(|&place| !cells[place].is_empty())
}

pub(super) fn has_odd_quote(line: &str) -> bool {
    count_byte(line, b'"') % 2 == 1
}

fn count_byte(text: &str, wanted: u8) -> usize {
    text.bytes().filter(|&byte| byte == wanted).count()
}

fn count_unquoted(line: &str, wanted: char) -> usize {
    let all = count_byte(line, wanted as u8);
    if all == 0 || has_odd_quote(line) {
        return all;
    }
    let mut is_quoted = false;
    let unquoted = line.bytes().filter(|&byte| {
        is_quoted ^= byte == b'"';
        !is_quoted && byte == wanted as u8
    });
    unquoted.count()
}

/// Keeps a reader for each separator, because building one costs as much as reading many lines.
#[derive(Default)]
pub(super) struct Splitter {
    readers: BTreeMap<CellSeparator, Reader<Cursor<Vec<u8>>>>,
    record: StringRecord,
}

impl Splitter {
    pub fn split(&mut self, line: &str, separator: CellSeparator) -> Result<Vec<String>, String> {
        if separator == CellSeparator::Space {
            return words(line.trim());
        }
        let delimiter = separator.character();
        let opens_quote = |cell: &str| cell.trim_start().starts_with('"');
        if has_odd_quote(line) && line.split(delimiter).any(opens_quote) {
            return Err(UNCLOSED.into());
        }
        let reader = self.readers.entry(separator).or_insert_with(|| {
            ReaderBuilder::new()
                .delimiter(delimiter as u8)
                .has_headers(false)
                .flexible(true)
                .from_reader(Cursor::default())
        });
        let input = reader.get_mut().get_mut();
        input.clear();
        input.extend_from_slice(close_up_quotes(line, delimiter).as_bytes());
        reader
            .seek_raw(SeekFrom::Start(0), Position::new())
            .and_then(|()| reader.read_record(&mut self.record))
            .map_err(|error| error.to_string())?;
        let cells = self
            .record
            .iter()
            .map(|cell| cell.trim().replace('\n', " "));
        Ok(cells.collect())
    }
}

/// People type a space after a comma, but in CSV a quote counts only at a cell's very start.
fn close_up_quotes(line: &str, delimiter: char) -> Cow<'_, str> {
    if !line.contains(" \"") && !line.contains("\u{a0}\"") {
        return line.into();
    }
    let mut parts: Vec<&str> = line.split('"').collect();
    for (index, unquoted) in parts.iter_mut().enumerate().step_by(2) {
        let trimmed = unquoted.trim_end_matches([' ', '\u{a0}']);
        if trimmed.ends_with(delimiter) || (index == 0 && trimmed.is_empty()) {
            *unquoted = trimmed;
        }
    }
    parts.join("\"").into()
}

/// The values of a line that runs of white space separate, which CSV cannot express.
pub(super) fn words(mut rest: &str) -> Result<Vec<String>, String> {
    let mut values = Vec::new();
    while !rest.is_empty() {
        let after = if let Some(inside) = rest.strip_prefix('"') {
            let (value, after) = unquote(inside)?;
            values.push(value);
            after
        } else {
            let end = rest.find(char::is_whitespace).unwrap_or(rest.len());
            let (value, after) = rest.split_at(end);
            if value.ends_with([',', ';']) {
                return Err("only some of the values have a comma or semicolon after them".into());
            }
            values.push(value.to_owned());
            after
        };
        rest = after.trim_start();
    }
    Ok(values)
}

/// The value up to its closing quote, and what follows that.
fn unquote(mut rest: &str) -> Result<(String, &str), &'static str> {
    let mut value = String::new();
    loop {
        let (part, after) = rest.split_once('"').ok_or(UNCLOSED)?;
        value.push_str(part);
        match after.chars().next() {
            Some('"') => {
                value.push('"');
                rest = &after[1..];
            }
            Some(next) if !next.is_whitespace() => {
                return Err("expected white space after a closing quote");
            }
            _ => return Ok((value, after)),
        }
    }
}

fn word(value: &str) -> String {
    let needs_quotes = |c: char| c == '"' || c.is_whitespace();
    if value.is_empty() || is_misleading(value) || value.contains(needs_quotes) {
        format!("\"{}\"", value.replace('"', "\"\""))
    } else {
        value.to_owned()
    }
}

//! CSV files as platforms and spreadsheets write and read them.

use crate::judge::handins::decode;

/// What separates the cells of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CellSeparator {
    #[default]
    Comma,
    Semicolon,
    Tab,
}

impl CellSeparator {
    fn byte(self) -> u8 {
        match self {
            CellSeparator::Comma => b',',
            CellSeparator::Semicolon => b';',
            CellSeparator::Tab => b'\t',
        }
    }
}

pub(crate) struct Spreadsheet {
    pub rows: Vec<Vec<String>>,
    pub separator: CellSeparator,
}

impl Spreadsheet {
    /// Reads `bytes` with the separator that gives the first row the most cells. Rows with
    /// nothing in them are dropped.
    pub fn read(bytes: &[u8]) -> Result<Spreadsheet, csv::Error> {
        let text = decode(bytes);
        // A hint for Excel, which makes it ignore the byte-order mark.
        let text = match text.split_once(['\r', '\n']) {
            Some((hint, rest)) if hint.starts_with("sep=") => rest,
            _ => &text,
        };
        let width = |separator: &CellSeparator| {
            let header = rows(text, *separator).next();
            header.and_then(Result::ok).map_or(0, |header| header.len())
        };
        let separators = [
            CellSeparator::Tab,
            CellSeparator::Semicolon,
            CellSeparator::Comma,
        ];
        let separator = separators.into_iter().max_by_key(width).unwrap_or_default();
        let rows = rows(text, separator).collect::<Result<_, _>>()?;
        Ok(Spreadsheet { rows, separator })
    }

    pub fn text(&self) -> String {
        // The writer quotes a cell that holds its comment sign, and LibreOffice splits at both.
        let other = if self.separator == CellSeparator::Semicolon {
            b','
        } else {
            b';'
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator.byte())
            .comment(Some(other))
            .flexible(true)
            .from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(row).expect("a vector takes any row");
        }
        let bytes = writer.into_inner().expect("a vector takes any row");
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

fn rows(text: &str, separator: CellSeparator) -> impl Iterator<Item = csv::Result<Vec<String>>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator.byte())
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let is_blank = |row: &Vec<String>| row.iter().all(|cell| cell.trim().is_empty());
    reader
        .into_records()
        .map(|record| Ok(record?.iter().map(String::from).collect()))
        .filter(move |row| !row.as_ref().is_ok_and(is_blank))
}

/// `csv` as a file. Excel takes it for UTF-8 only after a byte-order mark, which plain ASCII can
/// do without.
pub(crate) fn for_excel(csv: String) -> String {
    if csv.is_ascii() {
        csv
    } else {
        format!("\u{feff}{csv}")
    }
}

/// Someone's text as a cell that a spreadsheet will not take for a formula.
pub(crate) fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

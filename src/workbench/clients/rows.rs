//! A file's text as rows of cells.

use super::WIDEST_TITLE;
use super::cells::{CellSeparator, Splitter, filled, has_odd_quote};
use super::client::FIELDS;
use super::heading::{self, Flaw, Heading};

/// A quoted cell may hold line breaks. Past this many lines, its quote counts as not closed.
const TALLEST_ROW: usize = 10;
/// How many titles and comments may stand above the first row of a table.
const DEEPEST_TOP: usize = 100;

/// A line that has been split, but not yet understood; or several, if a cell holds a line break.
pub(super) struct SplitLine {
    pub text: String,
    pub separator: CellSeparator,
    pub cells: Result<Vec<String>, String>,
    /// Unless it is not meant for one.
    pub heading: Option<Result<Heading, Flaw>>,
}

/// The separator that most of `text` uses.
pub(super) fn usual_separator(text: &str) -> CellSeparator {
    let lines = || text.lines().filter(|line| !is_prose(line));
    CellSeparator::commonest(lines().filter(|line| !has_hash(line)))
        .or_else(|| CellSeparator::commonest(lines()))
        .unwrap_or_default()
}

/// Whether the line starts as a comment does. So may a row that a spreadsheet wrote.
pub(super) fn has_hash(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Whether the line starts as a comment usually does, and a row seldom.
pub(super) fn is_prose(line: &str) -> bool {
    line.trim_start().starts_with("# ")
}

/// The line by which Excel is told the separator.
fn is_hint(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("sep=") && line.len() <= "sep=;".len()
}

pub(super) fn split(text: &str, usual: CellSeparator) -> Vec<SplitLine> {
    let lines: Vec<&str> = text.lines().collect();
    let mut splitter = Splitter::default();
    let mut rows = Vec::with_capacity(lines.len());
    let mut rest = &lines[..];
    let mut is_top = true;
    while let Some(&first) = rest.first() {
        let mut height = 1;
        let mut row = SplitLine::new(first.to_owned(), usual, &mut splitter);
        if row.cells.is_err() && usual != CellSeparator::Space && !is_prose(first) {
            let mut below = rest.iter().take(TALLEST_ROW).skip(1);
            if let Some(closing) = below.position(|line| has_odd_quote(line)) {
                let tall = SplitLine::new(rest[..closing + 2].join("\n"), usual, &mut splitter);
                if tall.cells.is_ok() {
                    height = closing + 2;
                    row = tall;
                }
            }
        }
        row.heading = row.as_heading(usual, is_top);
        is_top = is_top && rows.len() < DEEPEST_TOP && row.full_cells().is_none();
        rows.push(row);
        rest = &rest[height..];
    }
    rows
}

impl SplitLine {
    fn new(text: String, usual: CellSeparator, splitter: &mut Splitter) -> SplitLine {
        let separator = CellSeparator::of_line(&text, usual);
        let cells = if is_hint(&text) {
            Ok(Vec::new())
        } else if separator == CellSeparator::Space {
            splitter.split(text.trim_start().trim_start_matches('#'), separator)
        } else {
            splitter.split(&text, separator)
        };
        SplitLine {
            text,
            separator,
            cells,
            heading: None,
        }
    }

    fn as_heading(&self, usual: CellSeparator, is_top: bool) -> Option<Result<Heading, Flaw>> {
        let cells = self.cells.as_deref().ok()?;
        let is_comment = has_hash(&self.text);
        let heading = heading::read(&self.text, cells, self.separator, is_top && !is_comment)?;
        // A comment that merely mentions the fields must not reorder them.
        let is_csv = self.separator == usual && usual != CellSeparator::Space;
        let is_meant = !is_comment
            || (is_csv && !is_prose(&self.text) && self.value_count() > WIDEST_TITLE)
            || heading.as_ref().is_ok_and(|heading| !heading.has_others);
        is_meant.then_some(heading)
    }

    pub fn sound_heading(&self) -> Option<&Heading> {
        self.heading.as_ref()?.as_ref().ok()
    }

    /// How many of its cells are not empty.
    pub fn value_count(&self) -> usize {
        self.cells
            .as_deref()
            .map_or(0, |cells| filled(cells).count())
    }

    /// Its cells, if it is no comment and has values enough for a client.
    pub fn full_cells(&self) -> Option<&[String]> {
        let is_full = self.value_count() >= FIELDS.len() && !has_hash(&self.text);
        self.cells.as_deref().ok().filter(|_| is_full)
    }
}

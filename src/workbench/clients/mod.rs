//! The clients file. `docs/workbench.md` gives its format.
//!
//! `rows` splits the text, by way of `cells`. `titles`, `heading` and `columns` say which cell is
//! which, and `client` checks the values. Every line keeps its text, so that a page can save back
//! even those that it cannot show as clients.

mod cells;
mod client;
mod columns;
mod heading;
mod packed;
mod rows;
#[cfg(test)]
mod tests;
mod titles;

pub(super) use client::Client;
pub(super) use packed::PackedLines;

use crate::trusted::text::quoted;
use cells::CellSeparator;
use columns::ColumnPlan;
use rows::SplitLine;
use serde::{Deserialize, Serialize};

/// A title above a heading fills a cell or two.
const WIDEST_TITLE: usize = 2;
const UNCLEAR_ORDER: &str =
    "it has another separator than the rows around it, so its order is unclear";

/// How one file writes its clients.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct ClientsDialect {
    separator: CellSeparator,
    #[serde(default)]
    columns: ColumnPlan,
}

/// A line of the file, or several if a cell holds a line break.
#[derive(Debug, Serialize)]
pub(super) struct ClientsLine {
    text: String,
    #[serde(flatten)]
    meaning: Meaning,
    /// Why its client may be misread.
    #[serde(skip)]
    doubt: Option<String>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Meaning {
    /// None for a blank line, a comment, a title or a heading.
    Client(Option<Client>),
    Problem(String),
}

/// The dialect in which `text` ends, and its lines. Each heading governs the rows beneath it.
pub(super) fn read(text: &str) -> (ClientsDialect, Vec<ClientsLine>) {
    let usual = rows::usual_separator(text);
    let mut rows = rows::split(text, usual);
    if usual != CellSeparator::Space {
        pass_over_titles(&mut rows);
    }
    let mut dialect = ClientsDialect::default();
    let mut lines = Vec::with_capacity(rows.len());
    for section in rows.chunk_by_mut(|_, next| next.heading.is_none()) {
        dialect = ClientsDialect::of(section, usual);
        let heading = section[0].sound_heading();
        let is_of_words = heading.is_some_and(|top| top.separator == CellSeparator::Space);
        lines.extend(section.iter_mut().map(|row| {
            let meaning = dialect.understand(row);
            ClientsLine {
                doubt: doubt(row, &meaning).filter(|_| !is_of_words),
                text: std::mem::take(&mut row.text),
                meaning,
            }
        }));
    }
    (dialect, lines)
}

/// One line, whatever stands around it. Its values must be in the usual order.
pub(super) fn read_alone(line: &str) -> ClientsLine {
    let meaning = match rows::split(line, CellSeparator::Space).pop() {
        None => Meaning::Client(None),
        Some(row) => match row.sound_heading() {
            Some(heading) if !heading.places.is_sorted() && !rows::has_hash(line) => {
                Meaning::Problem("the heading's order is not name, surname, phone, age".into())
            }
            _ if row.heading.is_some() && rows::has_hash(line) => Meaning::Client(None),
            _ => ClientsDialect::default().understand(&row),
        },
    };
    ClientsLine {
        text: line.into(),
        meaning,
        doubt: None,
    }
}

/// Empties the short rows that stand above the heading, unless a client does too.
fn pass_over_titles(rows: &mut [SplitLine]) {
    let Some(heading) = rows.iter().position(|row| row.sound_heading().is_some()) else {
        return;
    };
    let above = &mut rows[..heading];
    let is_client = |row: &SplitLine| {
        let pick = |cells| ColumnPlan::default().pick(cells, row.separator).is_ok();
        row.full_cells().is_some_and(pick)
    };
    if above.iter().any(is_client) {
        return;
    }
    for row in above {
        if row.separator == CellSeparator::Space || row.value_count() <= WIDEST_TITLE {
            row.cells = Ok(Vec::new());
            row.heading = None;
        }
    }
}

/// The client in a line of words that tabs help to line up. A spreadsheet's row is never one, since
/// it gives the age a cell of its own.
fn lined_up_by_hand(row: &SplitLine, cells: &[String]) -> Option<Client> {
    let last = cells.iter().rfind(|cell| !cell.is_empty())?;
    if row.separator != CellSeparator::Tab || !last.contains(' ') {
        return None;
    }
    let words = cells::words(row.text.trim()).ok()?;
    let client = ColumnPlan::default().pick(&words, CellSeparator::Space);
    client.ok().filter(Client::is_unmistakable)
}

/// Whether a line of words may as well be a spreadsheet's row that lacks a column.
fn may_be_three_cells(row: &SplitLine) -> bool {
    let is_cells = |text: &str| {
        let cells = Vec::from_iter(text.trim().split('\t'));
        matches!(cells[..], [_, _, age] if !age.contains(' '))
    };
    row.separator == CellSeparator::Space && row.text.contains('\t') && is_cells(&row.text)
}

/// Nothing in its line tells `Eva Paz`, a name and a surname, from `Ana María`, a name.
fn doubt(row: &SplitLine, meaning: &Meaning) -> Option<String> {
    let Meaning::Client(Some(client)) = meaning else {
        return None;
    };
    may_be_three_cells(row).then(|| {
        let [name, surname, ..] = client.values().map(quoted);
        format!(
            "its tabs make only 3 cells, so {name} is taken for the name and {surname} for the \
             surname; a column may be missing"
        )
    })
}

impl ClientsDialect {
    /// A CSV heading's own separator comes first, if any row beneath it has that.
    fn of(section: &[SplitLine], usual: CellSeparator) -> ClientsDialect {
        let own = section[0].sound_heading().map(|heading| heading.separator);
        let is_used = |own: &CellSeparator| section[1..].iter().any(|row| row.separator == *own);
        let own = own.filter(|&own| own != CellSeparator::Space);
        let separator = own.filter(is_used).unwrap_or(usual);
        let columns = ColumnPlan::of(section, separator);
        ClientsDialect { separator, columns }
    }

    /// The line that is read back as this client, at the end of a file in this dialect.
    pub fn write(&self, client: Client) -> Result<ClientsLine, String> {
        client.check()?;
        if self.separator != CellSeparator::Space {
            client.check_for_spreadsheets()?;
        }
        let cells = self.columns.spread(&client)?;
        Ok(ClientsLine {
            text: self.separator.join(&cells)?,
            meaning: Meaning::Client(Some(client)),
            doubt: None,
        })
    }

    fn understand(&self, row: &SplitLine) -> Meaning {
        let client = match &row.heading {
            Some(Ok(_)) => Ok(None),
            Some(Err(flaw)) => Err(self.consequence(&flaw.reason)),
            None if rows::has_hash(&row.text) => self.client_after_hash(row),
            None => self.client_in(row),
        };
        client.map_or_else(Meaning::Problem, Meaning::Client)
    }

    fn consequence(&self, flaw: &str) -> String {
        let rows = if self.columns.is_unknown() {
            "correct it to read the rows beneath"
        } else {
            "the rows beneath are taken for name, surname, phone and age, which may be wrong"
        };
        format!("this seems a heading, but {flaw}; {rows}")
    }

    fn client_in(&self, row: &SplitLine) -> Result<Option<Client>, String> {
        let cells = row.cells.as_deref().map_err(String::clone)?;
        if cells.iter().all(String::is_empty) {
            return Ok(None);
        }
        let has_usual_order = self.columns.has_usual_order();
        let picked = if row.separator == self.separator {
            self.columns.pick(cells, row.separator)
        } else {
            match ColumnPlan::default().pick(cells, row.separator) {
                Ok(_) if !has_usual_order => Err(UNCLEAR_ORDER.into()),
                picked => picked,
            }
        };
        match picked {
            Ok(client) if !client.has_lettered_surname() && may_be_three_cells(row) => {
                Err("expected name, surname, phone and age, found 3 values".into())
            }
            Err(problem) if has_usual_order && !self.columns.is_unknown() => {
                lined_up_by_hand(row, cells).map(Some).ok_or(problem)
            }
            picked => picked.map(Some),
        }
    }

    /// A spreadsheet knows no comments and does not quote a `#`, so a row must not pass for one.
    fn client_after_hash(&self, row: &SplitLine) -> Result<Option<Client>, String> {
        let is_csv = row.separator == self.separator && self.separator != CellSeparator::Space;
        if !is_csv || row.value_count() <= WIDEST_TITLE {
            return Ok(None);
        }
        match self.client_in(row) {
            Err(_) if rows::is_prose(&row.text) => Ok(None),
            client if self.columns.starts_with_other() => client,
            _ => Err(
                "it starts with `#`, as a comment does; if it is a client, put its first \
                      value in double quotes"
                    .into(),
            ),
        }
    }
}

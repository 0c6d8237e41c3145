//! The clients file. `docs/workbench.md` gives its format.
//!
//! `rows` splits the text, by way of `cells`. `heading` and `columns` say which cell is which, and
//! `client` checks the values. Every line keeps its text, so that a page can save back even those
//! that it cannot show as clients.

mod cells;
mod client;
mod columns;
mod heading;
mod rows;
#[cfg(test)]
mod tests;

pub(super) use client::Client;

use cells::CellSeparator;
use columns::ColumnPlan;
use rows::SplitLine;
use serde::{Deserialize, Serialize};

/// A title above a heading fills a cell or two.
const WIDEST_TITLE: usize = 2;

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
    let mut meanings = Vec::with_capacity(rows.len());
    for section in rows.chunk_by(|_, next| next.heading.is_none()) {
        dialect = ClientsDialect {
            separator: usual,
            columns: ColumnPlan::of(section, usual),
        };
        meanings.extend(section.iter().map(|row| dialect.understand(row)));
    }
    let lines = rows.into_iter().zip(meanings);
    let lines = lines.map(|(SplitLine { text, .. }, meaning)| ClientsLine { text, meaning });
    (dialect, lines.collect())
}

/// One line, whatever stands around it. Its values must be in the usual order.
pub(super) fn read_alone(line: &str) -> ClientsLine {
    let meaning = match rows::split(line, CellSeparator::Space).pop() {
        None => Meaning::Client(None),
        Some(row) => match &row.heading {
            Some(heading) if !heading.has_usual_order() && !rows::has_hash(line) => {
                Meaning::Problem("the heading's order is not name, surname, phone, age".into())
            }
            _ => ClientsDialect::default().understand(&row),
        },
    };
    ClientsLine {
        text: line.into(),
        meaning,
    }
}

/// Empties the short rows that stand above the heading, unless a client does too.
fn pass_over_titles(rows: &mut [SplitLine]) {
    let Some(heading) = rows.iter().position(|row| row.heading.is_some()) else {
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

impl ClientsDialect {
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
        })
    }

    fn understand(&self, row: &SplitLine) -> Meaning {
        let client = if row.heading.is_some() {
            Ok(None)
        } else if rows::has_hash(&row.text) {
            self.client_after_hash(row)
        } else {
            self.client_in(row)
        };
        client.map_or_else(Meaning::Problem, Meaning::Client)
    }

    fn client_in(&self, row: &SplitLine) -> Result<Option<Client>, String> {
        let cells = row.cells.as_deref().map_err(String::clone)?;
        if cells.iter().all(String::is_empty) {
            return Ok(None);
        }
        let picked = if row.separator == self.separator {
            self.columns.pick(cells, row.separator)
        } else {
            ColumnPlan::default().pick(cells, row.separator)
        };
        let picked = picked.or_else(|problem| lined_up_by_hand(row, cells).ok_or(problem));
        let cause = |problem| heading::shortcoming(cells, row.separator).unwrap_or(problem);
        picked.map(Some).map_err(cause)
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

//! A row that names the columns, or is meant to.

use super::cells::{self, CellSeparator, filled};
use super::client::FIELDS;
use super::titles::{Title, plain};
use crate::trusted::text::quoted;

#[derive(Debug)]
pub(super) struct Heading {
    /// Where the name, the surname, the phone and the age stand, from 0.
    pub places: [usize; 4],
    pub width: usize,
    /// Whether it names other columns too.
    pub has_others: bool,
    pub separator: CellSeparator,
}

/// Why a row that is meant for a heading is not one.
#[derive(Debug)]
pub(super) struct Flaw {
    pub reason: String,
    /// Whether it agrees, as far as it goes, with just a name, a surname, a phone and an age.
    pub fits_usual_order: bool,
}

struct Column<'a> {
    written: &'a str,
    title: Option<Title>,
}

/// What the cells of `line` come to as a heading, if they are meant for one. At the top of a
/// spreadsheet, a row of words is, in whatever language.
pub(super) fn read(
    line: &str,
    cells: &[String],
    separator: CellSeparator,
    is_top: bool,
) -> Option<Result<Heading, Flaw>> {
    let has_letter = |cell: &str| cell.contains(char::is_alphabetic);
    let is_number = |cell: &String| cell.contains(char::is_numeric) && !has_letter(cell);
    // A client has a number for its age. This spares most rows the comparison of their words.
    if !is_top && cells.iter().rev().any(is_number) {
        return None;
    }
    let is_words = separator == CellSeparator::Space;
    let is_full = filled(cells).count() >= FIELDS.len();
    if separator == CellSeparator::Tab && !is_full {
        // Tabs may only help to line the words up.
        let words = cells::words(line.trim()).unwrap_or_default();
        if let Ok(heading) = judge(&of_words(&words), CellSeparator::Space) {
            return Some(Ok(heading));
        }
    }
    let columns = if is_words {
        of_words(cells)
    } else {
        of_cells(cells)
    };
    let named = (0..FIELDS.len()).filter(|&field| candidates(&columns, field).next().is_some());
    let has_letters = filled(cells).all(|place| has_letter(&cells[place]));
    let is_meant = match named.count() {
        0 | 1 => has_letters && is_top && is_full && !is_words,
        2 => has_letters && (!is_words || columns.len() >= FIELDS.len()),
        _ => true,
    };
    is_meant.then(|| judge(&columns, separator))
}

fn of_cells(cells: &[String]) -> Vec<Column<'_>> {
    let columns = cells.iter().map(|written| Column {
        written,
        title: Title::of(&plain(written)),
    });
    columns.collect()
}

/// Neighbours that make a title together, as `First` and `Name` do, are one column.
fn of_words(words: &[String]) -> Vec<Column<'_>> {
    let mut columns: Vec<Column> = Vec::new();
    let mut last = String::new();
    for written in words {
        let word = plain(written);
        if word.is_empty() {
            continue;
        }
        last = format!("{last} {word}");
        if let Some((column, title)) = columns.last_mut().zip(Title::of(&last)) {
            column.title = Some(title);
        } else {
            let title = Title::of(&word);
            columns.push(Column { written, title });
            last = word;
        }
    }
    columns
}

fn judge(columns: &[Column], separator: CellSeparator) -> Result<Heading, Flaw> {
    let flaw = |reason| Flaw {
        reason,
        fits_usual_order: fits_usual_order(columns, separator),
    };
    let places = places(columns).map_err(flaw)?;
    let mut others = (0..columns.len()).filter(|place| !places.contains(place));
    let other = others.find(|&place| !columns[place].written.is_empty());
    if let (Some(other), CellSeparator::Space) = (other, separator) {
        let word = quoted(columns[other].written);
        return Err(flaw(format!(
            "between spaces it is unclear whether {word} is a column"
        )));
    }
    Ok(Heading {
        places,
        width: columns.len(),
        has_others: other.is_some(),
        separator,
    })
}

/// Where each field's surest title stands.
fn places(columns: &[Column]) -> Result<[usize; 4], String> {
    let mut places = [0; 4];
    let mut missing = Vec::new();
    for (field, name) in FIELDS.into_iter().enumerate() {
        let mut found = Vec::from_iter(candidates(columns, field));
        found.sort_unstable();
        match found[..] {
            [] => missing.push(name),
            [(rank, one), (next, other), ..] if rank == next => {
                let [one, other] = [one, other].map(|place| quoted(columns[place].written));
                return Err(format!("both {one} and {other} could be the {name}"));
            }
            [(_, place), ..] => places[field] = place,
        }
    }
    if missing.is_empty() {
        return Ok(places);
    }
    let missing = missing.join(" or ");
    Err(format!("it has no separate column called {missing}"))
}

/// The rank and the place of each title of `field`.
fn candidates(columns: &[Column], field: usize) -> impl Iterator<Item = (usize, usize)> {
    columns.iter().zip(0..).filter_map(move |(column, place)| {
        let title = column.title.filter(|title| title.field == field)?;
        Some((title.rank, place))
    })
}

fn fits_usual_order(columns: &[Column], separator: CellSeparator) -> bool {
    let written = columns.iter().filter(|column| !column.written.is_empty());
    let fields = Vec::from_iter(written.map(|column| column.title.map(|title| title.field)));
    if separator == CellSeparator::Space {
        return fields.len() >= FIELDS.len() && fields.iter().flatten().is_sorted();
    }
    let is_in_place = |(field, place): (&Option<usize>, usize)| field.is_none_or(|at| at == place);
    fields.len() == FIELDS.len() && fields.iter().zip(0..).all(is_in_place)
}
